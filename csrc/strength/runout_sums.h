/* One hand's percentiles, added up over the run-outs of a board.
 *
 * A percentile rises with the rank, so a hand's is the largest of its ten pairs'. Along the lanes
 * of a runout_table that is ten vector maxima, and five masks drop the run-outs that hold one of
 * the hand's own cards. A flop's 1,176 run-outs are about 40 vectors of AVX2. */
#ifndef DRAMAHA_STRENGTH_RUNOUT_SUMS_H
#define DRAMAHA_STRENGTH_RUNOUT_SUMS_H

#include "simd/vector.h"
#include "strength/suit_maps.h"

_Static_assert(LANE_BLOCK % LANES == 0, "a group of lanes is whole vectors");

typedef struct {
    uint32_t count, total, squares;
} percentile_sums;

/* Over the groups from `first` to `last`, for cards in order of rank. The compiler drops whichever
 * sums the caller leaves unread. */
INLINE percentile_sums sum_lane_groups(const runout_table *table, const uint8_t cards[5], int first,
                                       int last) {
    size_t lanes = lane_count(table);
    const uint8_t *lacks[5], *pairs[10];
    UNROLLED for (int i = 0; i < 5; i++) lacks[i] = table->lacks_card + cards[i] * lanes;
    vsum possible_lanes = vsum_zero(), total = vsum_zero(), squares = vsum_zero();
    for (int group = first; group <= last; group++) {
        size_t start = table->group_start[group], end = table->group_start[group + 1];
        if (start == end) continue;
        UNROLLED for (int high = 1; high < 5; high++) {
            UNROLLED for (int low = 0; low < high; low++) {
                size_t kind = (size_t)pair_kind(cards[low], cards[high], group);
                pairs[C2(high) + low] = table->percentiles + kind * lanes;
            }
        }
        for (size_t lane = start; lane < end; lane += LANES) {
            v8 best = v8_load(pairs[0] + lane), possible = v8_load(lacks[0] + lane);
            UNROLLED for (int i = 1; i < 10; i++) best = v8_max(best, v8_load(pairs[i] + lane));
            UNROLLED for (int i = 1; i < 5; i++) {
                possible = v8_and(possible, v8_load(lacks[i] + lane));
            }
            best = v8_and(best, possible);
            possible_lanes = vsum_add(possible_lanes, possible);
            total = vsum_add(total, best);
            squares = vsum_add_squares(squares, best);
        }
    }
    return (percentile_sums){vsum_total(possible_lanes) / 0xff, vsum_total(total),
                             vsum_total(squares)};
}

/* Over all the run-outs, for a hand whose suits the map takes to the table's. */
INLINE percentile_sums sum_runouts(const runout_table *table, suit_map map, card_set hand) {
    uint8_t cards[5];
    UNROLLED for (int i = 0; i < 5; i++, hand &= hand - 1) {
        cards[i] = (uint8_t)rename_card(lowest_bit(hand), map);
    }
    return sum_lane_groups(table, cards, 0, NO_SUIT);
}

/* The sample of boards favours no suit on purpose, but does by chance. Twins are measured as one
 * hand, so that they agree. */
INLINE percentile_sums sum_sampled_boards(const runout_table *table, card_set hand) {
    return sum_runouts(table, standard_suits(hand), hand);
}

/* The mean of `count` percentiles, out of FULL_STRENGTH. */
INLINE uint16_t mean_strength(uint32_t total, uint32_t count) {
    return (uint16_t)(total * ((double)(FULL_STRENGTH / TOP_PERCENTILE) / count) + 0.5);
}

#endif
