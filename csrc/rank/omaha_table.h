/* Every hand's Omaha rank on one board, at one vector max and one store for 16 hands.
 *
 * The best pair in a set of cards either lacks its top card, lacks its second card, or is those
 * two. In index order, the sets that share those two cards are consecutive, and so are both lists
 * of smaller sets. So each size is made from the one below in long straight runs.
 *
 * Values are stored less one. A blocked pair is then 0xffff, wins every max, and ends as 0. */
#ifndef DRAMAHA_RANK_OMAHA_TABLE_H
#define DRAMAHA_RANK_OMAHA_TABLE_H

#include "rank/tables.h"

INLINE void grow_sets(const uint16_t *pairs, const uint16_t *smaller, int size, int plus,
                      uint16_t *restrict sets) {
    for (int top = size - 1; top < DECK; top++) {
        const uint16_t *with_top = smaller + CHOOSE[size - 1][top];
        for (int second = size - 2; second < top; second++) {
            const uint16_t *with_second = smaller + CHOOSE[size - 1][second];
            uint16_t both = pairs[C2(top) + second];
            size_t count = CHOOSE[size - 2][second];
            for (size_t rest = 0; rest < count; rest++) {
                uint16_t either = MAX(with_top[rest], with_second[rest]);
                sets[rest] = (uint16_t)(MAX(either, both) + plus);
            }
            sets += count;
        }
    }
}

static bool omaha_table(const omaha_tables *tables, card_set board, uint16_t *ranks) {
    uint16_t *pairs = malloc((C2(DECK) + C3(DECK) + C4(DECK)) * sizeof *pairs);
    if (!pairs) return false;
    uint16_t *triples = pairs + C2(DECK), *fours = triples + C3(DECK);
    board_lookup lookup = dramaha_look_up_board(tables, board);
    for (int high = 1; high < DECK; high++) {
        for (int low = 0; low < high; low++) {
            unsigned rank = lookup.row[rank_of(low) + pair_offset(rank_of(high))];
            if (suit_of(low) == lookup.suit && suit_of(high) == lookup.suit) {
                unsigned hole = 1u << rank_of(low) | 1u << rank_of(high);
                unsigned flush = best_flush(tables, lookup.suited, hole);
                rank = MAX(rank, flush);
            }
            pairs[C2(high) + low] =
                board & (just(low) | just(high)) ? 0xffff : (uint16_t)(rank - 1);
        }
    }
    grow_sets(pairs, pairs, 3, 0, triples);
    grow_sets(pairs, triples, 4, 0, fours);
    grow_sets(pairs, fours, 5, 1, ranks);
    free(pairs);
    return true;
}

#endif
