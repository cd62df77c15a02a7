/* Turns the sums of learning into a finished strategy, with a byte for each action of each cell. */
#ifndef DRAMAHA_SOLVER_ROUNDING_H
#define DRAMAHA_SOLVER_ROUNDING_H

#include "solver/passes.h"

/* How often a player is in a cell and has played this way. Below the first, the average has too
 * little to go on, and the latest strategy takes over. Below the second, which is most of the tree,
 * rounding is coarse, so that a file compresses well. */
#define HARDLY_EVER 1e-9f
#define SELDOM 1e-6f

static void round_decision(const dramaha_pass *pass, const dramaha_node *node, float total_weight,
                           uint8_t *strategy, float *scratch) {
    int street = street_of(node), cells = pass->hero.cells[street], actions = node->children;
    size_t entry = first_entry(node, cells);
    const float *average = pass->averages[street] + entry;
    float *chances = take_vectors(&scratch, actions, cells), *restrict steps = scratch;
    match_regrets(pass->regrets[street] + entry, actions, cells, chances, steps);
    for (int i = 0; i < actions * cells; i++) {
        chances[i] = average[i] / total_weight + HARDLY_EVER * chances[i];
    }
    normalise_actions(chances, actions, cells, steps);

    /* That leaves 1 / reach in `steps`. The likeliest action is at least one coarse step. */
    float coarse_step = (float)(DRAMAHA_CERTAIN / actions);
    for (int i = 0; i < cells; i++) steps[i] = steps[i] > 1 / SELDOM ? coarse_step : 1;
    uint8_t *restrict weights = strategy + entry;
    for (int action = 0; action < actions; action++, weights += cells, chances += cells) {
        for (int i = 0; i < cells; i++) {
            int whole_steps = (int)(chances[i] * DRAMAHA_CERTAIN / steps[i] + 0.5f);
            weights[i] = (uint8_t)(whole_steps * (int)steps[i]);
        }
    }
}

#endif
