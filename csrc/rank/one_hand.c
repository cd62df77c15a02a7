/* One hand at a time, as card sets. A set lists its cards already sorted, so there is no network to
 * run and no tile to fill. The tables are those of the row kernels, and Omaha reads all ten pairs.
 */
#include "rank/draw_offsets.h"

/* Lists five cards, or fails if the set has more or fewer, or they are not cards. */
INLINE bool list_five(card_set set, uint8_t cards[5]) {
    if (set > FULL_DECK) return false;
    UNROLLED for (int i = 0; i < 5; i++, set &= set - 1) {
        if (!set) return false;
        cards[i] = (uint8_t)lowest_bit(set);
    }
    return !set;
}

int dramaha_draw_rank(const dramaha_ranking *ranking, uint64_t hole) {
    uint8_t cards[5];
    if (!is_ranking(ranking) || !list_five(hole, cards)) return DRAMAHA_BAD_ARGUMENT;
    draw_offsets offsets;
    uint16_t rank;
    locate_draws(ranking->layout, cards, &offsets, 0);
    read_draws(ranking->layout, ranking->ranks, &offsets, 0, 1, &rank);
    return rank;
}

int dramaha_plain_draw_rank(int order, uint64_t hole) {
    return dramaha_draw_rank(dramaha_builtin_ranking(order, 0), hole);
}

/* Cards are counted by suit in one number, at four bits a suit. Each count starts so that it
 * carries into its top bit when there are enough for a flush. */
enum { TWO_TO_CARRY = 0x6666, THREE_TO_CARRY = 0x5555, CARRIED = 0x8888 };
#define ONE_OF_ITS_SUIT(card) (1u << 4 * ((card) % SUITS))
static const uint32_t SUIT_COUNT[64] = SIXTY_FOUR(ONE_OF_ITS_SUIT);

/* What the card in each place adds to a board: its suit's count, above its term of the multiset's
 * index. The fewer instructions a call has, the sooner the next one's cache miss can start. */
#define BOARD_TERM(card, term) (ONE_OF_ITS_SUIT(card) << 16 | (term))
#define FIRST_TERM(card) BOARD_TERM(card, (card) / SUITS)
#define SECOND_TERM(card) BOARD_TERM(card, TERM1((card) / SUITS))
#define THIRD_TERM(card) BOARD_TERM(card, TERM2((card) / SUITS))
#define FOURTH_TERM(card) BOARD_TERM(card, TERM3((card) / SUITS))
#define FIFTH_TERM(card) BOARD_TERM(card, TERM4((card) / SUITS))
static const uint32_t BOARD_TERMS[5][64] = {SIXTY_FOUR(FIRST_TERM), SIXTY_FOUR(SECOND_TERM),
                                            SIXTY_FOUR(THIRD_TERM), SIXTY_FOUR(FOURTH_TERM),
                                            SIXTY_FOUR(FIFTH_TERM)};

/* A card's two parts in a pair. Left to pairs_of, GCC does them in a vector, which is far slower.
 */
#define RANK_OF(card) (card) / SUITS
#define PAIR_OFFSET_OF(card) C2((card) / SUITS + 1)
static const uint8_t CARD_RANK[64] = SIXTY_FOUR(RANK_OF);
static const uint8_t PAIR_OFFSET[64] = SIXTY_FOUR(PAIR_OFFSET_OF);

/* ranks_in_suit for a set. Each step closes the gaps between twice as many of the suit's bits. */
INLINE unsigned suited_ranks(card_set set, int suit) {
    uint64_t bits = set >> suit & CLUBS;
    bits = (bits | bits >> 3) & 0x0303030303030303;
    bits = (bits | bits >> 6) & 0x000f000f000f000f;
    bits = (bits | bits >> 12) & 0x000000ff000000ff;
    return (uint16_t)(bits | bits >> 24);
}

int dramaha_omaha_rank(uint64_t hole, uint64_t board) {
    const omaha_tables *tables = dramaha_omaha_tables();
    if (!tables) return DRAMAHA_NO_MEMORY;
    if (board > FULL_DECK || hole & board) return DRAMAHA_BAD_ARGUMENT;

    uint32_t terms = THREE_TO_CARRY << 16;
    card_set rest = board;
    int size = 0;
    UNROLLED for (; size < 5; size++, rest &= rest - 1) {
        if (!rest) break;
        terms += BOARD_TERMS[size][(unsigned)lowest_bit(rest)];
    }
    uint8_t cards[5];
    if (size < 3 || rest) return DRAMAHA_BAD_ARGUMENT;
    const uint16_t *row = tables->rows[size][terms & 0xffff];
    prefetch_row(row); /* while the hole is read */
    if (!list_five(hole, cards)) return DRAMAHA_BAD_ARGUMENT;

    unsigned hole_suits = TWO_TO_CARRY, board_suits = terms >> 16;
    hole_pairs pairs;
    UNROLLED for (int i = 0; i < 5; i++) {
        if (i < 4) pairs.low[i] = CARD_RANK[cards[i]];
        if (i > 0) pairs.high[i - 1] = PAIR_OFFSET[cards[i]];
        hole_suits += SUIT_COUNT[cards[i]];
    }
    unsigned rank = best_pair(row, pairs.low, pairs.high, 1);
    if (hole_suits & board_suits & CARRIED) {
        int suit = lowest_bit(board_suits & CARRIED) / 4;
        unsigned flush = best_flush(tables, suited_ranks(board, suit), suited_ranks(hole, suit));
        rank = MAX(rank, flush);
    }
    return (int)rank;
}
