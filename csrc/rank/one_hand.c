/* One hand at a time, as card sets. A set lists its cards already sorted, so there is no network to
 * run and no tile to fill. The tables and their reads are those of the row kernels. */
#include "rank/draw_offsets.h"

/* Lists up to five cards, and returns how many. 0 if there are more, or they are not cards. */
INLINE int list_few(card_set set, uint8_t cards[5]) {
    int count = 0;
    bool in_deck = set <= FULL_DECK;
    UNROLLED for (int i = 0; i < 5; i++, set &= set - 1) {
        cards[i] = (uint8_t)lowest_bit(set | just(63));
        count += cards[i] < DECK;
    }
    return in_deck && !set ? count : 0;
}

int dramaha_draw_rank(const dramaha_ranking *ranking, uint64_t hole) {
    uint8_t cards[5];
    if (!is_ranking(ranking) || list_few(hole, cards) != 5) return DRAMAHA_BAD_ARGUMENT;
    draw_offsets offsets;
    uint16_t rank;
    locate_draws(ranking->layout, cards, &offsets, 0);
    read_draws(ranking->layout, ranking->ranks, &offsets, 0, 1, &rank);
    return rank;
}

int dramaha_plain_draw_rank(int order, uint64_t hole) {
    return dramaha_draw_rank(dramaha_builtin_ranking(order, 0), hole);
}

int dramaha_omaha_rank(uint64_t hole, uint64_t board) {
    uint8_t hand[5], table[5], hand_ranks[5];
    int size = list_few(board, table);
    if (size < 3 || list_few(hole, hand) != 5 || hole & board) {
        return DRAMAHA_BAD_ARGUMENT;
    }
    const omaha_tables *tables = dramaha_omaha_tables();
    if (!tables) return DRAMAHA_NO_MEMORY;

    /* Four bits a suit, which carry into the top one at two hole cards and three board cards. */
    unsigned in_hand = 0x6666, on_table = 0x5555, multiset = 0;
    UNROLLED for (int i = 0; i < 5; i++) {
        hand_ranks[i] = (uint8_t)rank_of(hand[i]);
        in_hand += 1u << 4 * suit_of(hand[i]);
        if (i >= size) continue;
        multiset += CHOOSE[i + 1][rank_of(table[i]) + i];
        on_table += 1u << 4 * suit_of(table[i]);
    }
    hole_pairs pairs = pairs_of(hand_ranks);
    unsigned rank = best_pair(tables->rows[size][multiset], pairs.low, pairs.high, 1);
    if (in_hand & on_table & 0x8888) {
        int suit = lowest_bit(on_table & 0x8888) / 4;
        unsigned flush =
            best_flush(tables, ranks_in_suit(table, size, suit), ranks_in_suit(hand, 5, suit));
        rank = MAX(rank, flush);
    }
    return (int)rank;
}
