/* Turns the sums of learning into a finished strategy. */
#ifndef DRAMAHA_SOLVER_ROUNDING_H
#define DRAMAHA_SOLVER_ROUNDING_H

#include "solver/entries.h"

/* How often a player is in a bucket and has played this way. Below the first, the average has too
 * little to go on, and the latest strategy takes over. Below the second, which is most of the tree,
 * rounding is coarse, so that a file compresses well. */
#define HARDLY_EVER 1e-9f
#define SELDOM 1e-6f

/* A smaller chance is what is left of the first iterations. */
#define LEAST_CHANCE 1e-4f

/* `scratch` has room for a row of each action, and one more. */
static void round_decision(const dramaha_tables *tables, const dramaha_node *node,
                           float total_weight, float *weights, uint8_t *bytes, float *scratch) {
    size_t width = tables->width, actions = node->children, start = row_start(tables, node);
    const float *average = tables->averages + start;
    float *chances = scratch, *restrict steps = scratch + actions * width;
    match_regrets(tables->regrets + start, width, actions, width, chances, steps);
    for (size_t i = 0; i < actions * width; i++) {
        chances[i] = average[i] / total_weight + HARDLY_EVER * chances[i];
    }
    normalise_actions(chances, actions, width, steps);

    for (size_t i = 0; i < actions * width && weights; i++) {
        weights[start + i] = chances[i] < LEAST_CHANCE ? 0 : chances[i];
    }
    if (weights) return;

    /* That leaves 1 / reach in `steps`. The likeliest action is at least one coarse step. */
    float coarse_step = (float)(DRAMAHA_CERTAIN / actions);
    for (size_t i = 0; i < width; i++) steps[i] = steps[i] > 1 / SELDOM ? coarse_step : 1;
    uint8_t *restrict row = bytes + start;
    for (size_t action = 0; action < actions; action++, row += width, chances += width) {
        for (size_t i = 0; i < width; i++) {
            int whole_steps = (int)(chances[i] * DRAMAHA_CERTAIN / steps[i] + 0.5f);
            row[i] = (uint8_t)(whole_steps * (int)steps[i]);
        }
    }
}

#endif
