/* What it takes to read a real hand in either kind of tree.
 *
 * A bet that falls between two of the tree's is read as both, with the chances of the
 * pseudo-harmonic mapping (Ganzfried and Sandholm, 2013). A call counts as a bet of 0. So a hand
 * has several *readings*, each with a chance. */
#ifndef DRAMAHA_SOLVER_READINGS_H
#define DRAMAHA_SOLVER_READINGS_H

#include "game/row_setups.h"
#include "solver/nodes.h"

/* The real raise is read as the tree's `above` with the chance `up`, and otherwise as `below`. */
typedef struct {
    int below, above;
    float up;
} bracket;

/* `sizes` has a call's and then each raise's. With `is_surely_a_raise`, it is never read as a call.
 * With `is_crowded`, there is no room for another reading. */
INLINE bracket bracket_raise(const float *sizes, int count, float size, bool is_surely_a_raise,
                             bool is_crowded, bool is_first_reading) {
    int below = 0, above = 0;
    for (int i = 1; i < count; i++) {
        if (sizes[i] <= size && sizes[i] >= sizes[below]) below = i;
        if (sizes[i] > size && (!above || sizes[i] < sizes[above])) above = i;
    }
    if (!above) return (bracket){below, below, 0};

    /* In this measure of size, the mapping is a straight line. */
    float up = (size - sizes[below]) / (sizes[above] - sizes[below]);
    if (up == 1 || (!below && is_surely_a_raise) || (is_crowded && !is_first_reading && up > 0.5f))
        return (bracket){above, above, 0};
    return (bracket){below, above, is_crowded ? 0 : up};
}

/* The legal action that is most like one of the tree's, which if it raises has this size. */
INLINE uint8_t nearest_move(int action, float size, const dramaha_play *play,
                            const dramaha_choices *choices) {
    if (action < DRAMAHA_RAISE)
        return (uint8_t)(has_action(choices->legal, action) ? action : DRAMAHA_CALL);
    int nearest = DRAMAHA_CALL;
    float least_apart = 1;
    for (int each = 0; each < DRAMAHA_MAX_RAISES; each++) {
        if (!has_action(choices->legal, DRAMAHA_RAISE + each)) continue;
        float apart = raise_size(play, choices->raise_to[each]) - size;
        if (MAX(apart, -apart) < least_apart) {
            nearest = DRAMAHA_RAISE + each;
            least_apart = MAX(apart, -apart);
        }
    }
    return (uint8_t)nearest;
}

/* One row of the histories, in follow_merged.c. Returns the end of its readings. */
dramaha_reading *dramaha_follow_merged(const dramaha_tree *tree, const dramaha_setup *setup,
                                       const dramaha_real_histories *histories, size_t row,
                                       dramaha_reading *out);

#endif
