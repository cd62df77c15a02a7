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
#define ONE_OF_ITS_SUIT(card) 1 << 4 * ((card) % SUITS)
static const uint32_t SUIT_COUNT[64] = SIXTY_FOUR(ONE_OF_ITS_SUIT);

/* pair_offset by card. Left to pairs_of, GCC does the four in a vector, which is far slower. */
#define PAIR_OFFSET_OF(card) C2((card) / SUITS + 1)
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

    unsigned multiset = 0, board_suits = THREE_TO_CARRY;
    card_set rest = board;
    int size = 0;
    UNROLLED for (; size < 5; size++, rest &= rest - 1) {
        if (!rest) break;
        int card = lowest_bit(rest);
        multiset += CHOOSE[size + 1][rank_of(card) + size];
        board_suits += SUIT_COUNT[card];
    }
    uint8_t cards[5];
    if (size < 3 || rest || !list_five(hole, cards)) return DRAMAHA_BAD_ARGUMENT;

    unsigned hole_suits = TWO_TO_CARRY;
    hole_pairs pairs;
    UNROLLED for (int i = 0; i < 5; i++) {
        if (i < 4) pairs.low[i] = (uint8_t)rank_of(cards[i]);
        if (i > 0) pairs.high[i - 1] = PAIR_OFFSET[cards[i]];
        hole_suits += SUIT_COUNT[cards[i]];
    }
    unsigned rank = best_pair(tables->rows[size][multiset], pairs.low, pairs.high, 1);
    if (hole_suits & board_suits & CARRIED) {
        int suit = lowest_bit(board_suits & CARRIED) / 4;
        unsigned flush = best_flush(tables, suited_ranks(board, suit), suited_ranks(hole, suit));
        rank = MAX(rank, flush);
    }
    return (int)rank;
}
