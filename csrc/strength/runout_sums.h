/* One hand's percentiles, added up over the run-outs of a flop or a turn: in each lane, the largest
 * of ten bytes, times the lane's weight. */
#ifndef DRAMAHA_STRENGTH_RUNOUT_SUMS_H
#define DRAMAHA_STRENGTH_RUNOUT_SUMS_H

#include "strength/runouts.h"

typedef struct {
    uint32_t count, total, squares;
} percentile_sums;

/* A hand in its board's renamed suits, and where its pairs' rows start in each group's table. */
typedef struct {
    uint16_t starts[MOST_GROUPS][PAIR_LANES];
    uint8_t cards[5];
} hand_rows;

INLINE void find_hand_rows(const board_runouts *board, const uint8_t sorted[5],
                           hand_rows *restrict rows) {
    hand_pairs pairs;
    rename_cards(sorted, 5, board->suits, rows->cards);
    find_hand_pairs(rows->cards, 5, &pairs);
    for (int g = 0; g < board->layout->group_count; g++) {
        const lane_group *group = &board->layout->groups[g];
        find_row_starts(&pairs, group->suit, group->lanes, rows->starts[g]);
    }
}

INLINE void prefetch_hand_rows(const board_runouts *board, const hand_rows *rows) {
    for (int g = 0; g < board->layout->group_count; g++) {
        for (size_t lane = 0; lane < board->layout->groups[g].lanes; lane += CACHE_LINE) {
            const uint8_t *line = board->tables[g] + lane;
            UNROLLED for (int pair = 0; pair < 10; pair++) prefetch(line + rows->starts[g][pair]);
        }
    }
}

/* How many run-outs a board has, for any one hand. */
INLINE uint32_t runouts_for_a_hand(int board_size) {
    return CHOOSE[5 - board_size][DECK - 5 - board_size];
}

INLINE void find_best_pairs(const uint8_t *first, const uint16_t starts[10], size_t lanes,
                            uint8_t *restrict best) {
    const uint8_t *pairs[10];
    UNROLLED for (int i = 0; i < 10; i++) pairs[i] = first + starts[i];
    ROLLED for (size_t lane = 0; lane < lanes; lane++) {
        uint8_t largest = pairs[0][lane];
        UNROLLED for (int i = 1; i < 10; i++) largest = larger_byte(largest, pairs[i][lane]);
        best[lane] = largest;
    }
}

INLINE void add_lanes(const uint8_t *best, const uint8_t *weights, size_t lanes,
                      percentile_sums *sums) {
    int32_t total = 0, squares = 0;
    ROLLED for (size_t lane = 0; lane < lanes; lane++) {
        int16_t weighted = (int16_t)(best[lane] * weights[lane]);
        total += weighted;
        squares += weighted * (int16_t)best[lane];
    }
    sums->total += (uint32_t)total;
    sums->squares += (uint32_t)squares;
}

INLINE percentile_sums sum_runouts(const board_runouts *board, int size,
                                   const lane_weights *on_board, const hand_rows *rows) {
    const runout_layout *layout = board->layout;
    uint8_t best[MOST_LANES];
    for (int g = 0; g < layout->group_count; g++) {
        const uint8_t *table = board->tables[g];
        uint8_t *in_group = best + layout->groups[g].start;
        size_t lanes = layout->groups[g].lanes;
        if (lanes == TURN_BLOCK) find_best_pairs(table, rows->starts[g], TURN_BLOCK, in_group);
        else find_best_pairs(table, rows->starts[g], in_blocks(lanes, FLOP_BLOCK), in_group);
    }
    lane_weights weights;
    size_t lanes = in_blocks(layout->lanes, block_after(size));
    drop_cards(layout, on_board->of, rows->cards, 5, 0, size == 3 ? lanes : MOST_TURN_LANES,
               weights.of);
    if (size == 3) restore_pairs(layout, board->cards, size, rows->cards, 5, &weights);
    percentile_sums sums = {.count = runouts_for_a_hand(size)};
    if (size == 3) add_lanes(best, weights.of, lanes, &sums);
    for (size_t at = 0; size == 4 && at < lanes; at += TURN_BLOCK) {
        add_lanes(best + at, weights.of + at, TURN_BLOCK, &sums);
    }
    return sums;
}

/* A mean is a total times this, over 2^32: that way many hands can share one division. */
INLINE uint64_t mean_scale(uint32_t count) {
    return ((uint64_t)(FULL_STRENGTH / TOP_PERCENTILE) << 32) / count;
}

/* From a total of percentiles to their mean, out of FULL_STRENGTH. */
INLINE uint16_t mean_strength(uint32_t total, uint64_t scale) {
    return (uint16_t)((total * scale + (1u << 31)) >> 32);
}

/* Newton's method, from a guess that halves the exponent. It is good to a float's precision. */
INLINE double square_root(double square) {
    uint64_t bits;
    double root;
    memcpy(&bits, &square, sizeof bits);
    bits = (bits >> 1) + ((uint64_t)1023 << 51);
    memcpy(&root, &bits, sizeof root);
    UNROLLED for (int step = 0; step < 3; step++) root = (root + square / root) / 2;
    return square == 0 ? 0 : root;
}

typedef struct {
    uint32_t mean; /* out of FULL_STRENGTH */
    float spread;
} omaha_strength;

INLINE omaha_strength mean_and_spread(percentile_sums sums) {
    double total = (int32_t)sums.total;
    double scaled_variance = (double)sums.count * (int32_t)sums.squares - total * total;
    return (omaha_strength){mean_strength(sums.total, mean_scale(sums.count)),
                            (float)(square_root(scaled_variance) / (sums.count * TOP_PERCENTILE))};
}

#endif
