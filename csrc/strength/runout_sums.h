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

/* The rows of a hand's ten pairs under one flush suit, at C2(higher place) + lower place. This is
 * pair_kind, with the work that depends on one card done once for each. */
INLINE void find_pair_rows(const uint8_t *percentiles, size_t lanes, const uint8_t cards[5],
                           int flush_suit, const uint8_t *rows[10]) {
    size_t as_low[5], if_suited[5];
    UNROLLED for (int high = 0; high < 5; high++) {
        size_t as_high = CHOOSE[2][rank_of(cards[high]) + 1] * lanes;
        as_low[high] = (size_t)rank_of(cards[high]) * lanes;
        if_suited[high] = RANK_PAIRS * lanes & (0 - (size_t)(suit_of(cards[high]) == flush_suit));
        UNROLLED for (int low = 0; low < high; low++) {
            rows[C2(high) + low] =
                percentiles + as_high + as_low[low] + (if_suited[high] & if_suited[low]);
        }
    }
}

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
        find_pair_rows(table->percentiles, lanes, cards, group, pairs);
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

/* A table, and the map that takes a board's suits to the table's. */
typedef struct {
    const runout_table *table;
    suit_map suits;
} board_runouts;

/* The table is NULL if memory runs out. */
INLINE board_runouts runouts_of_flop(card_set flop) {
    suit_map suits = standard_suits(flop);
    return (board_runouts){dramaha_flop_runouts(rename_set(flop, suits)), suits};
}

INLINE void list_renamed(card_set hand, suit_map map, uint8_t cards[5]) {
    list_hand(hand, cards);
    UNROLLED for (int i = 0; i < 5; i++) cards[i] = (uint8_t)rename_card(cards[i], map);
}

/* Over all the run-outs, for a hand whose suits the map takes to the table's. */
INLINE percentile_sums sum_runouts(const runout_table *table, suit_map map, card_set hand) {
    uint8_t cards[5];
    list_renamed(hand, map, cards);
    return sum_lane_groups(table, cards, 0, NO_SUIT);
}

/* The sample of boards before the flop favours some suits by chance. So that isomorphic hands
 * agree, they are all measured as one hand. */
INLINE suit_map preflop_suits(card_set hand) { return standard_suits(hand); }

/* A mean is a total times this, over 2^32: that way many hands can share one division. */
INLINE uint64_t mean_scale(uint32_t count) {
    return ((uint64_t)(FULL_STRENGTH / TOP_PERCENTILE) << 32) / count;
}

/* From a total of percentiles to their mean, out of FULL_STRENGTH. */
INLINE uint16_t mean_strength(uint32_t total, uint64_t scale) {
    return (uint16_t)((total * scale + (1u << 31)) >> 32);
}

/* The scale for any hand on a board that has a flop, where all have equally many run-outs. */
INLINE uint64_t runout_scale(const dramaha_prepared_board *board) {
    return mean_scale(CHOOSE[5 - count_bits(board->cards)][board->stub_size]);
}

#endif
