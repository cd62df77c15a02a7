/* Learns from what the walks of sampling.h met.
 *
 * An action that lost much while the others played badly must be quick to come back, or a bluff
 * that has begun to pay is never tried. But discounting regrets, as walk.h does, lets the samples'
 * noise through. So a regret has a *floor* instead, about as deep as noise could have taken it. */
#ifndef DRAMAHA_SOLVER_SAMPLED_REGRETS_H
#define DRAMAHA_SOLVER_SAMPLED_REGRETS_H

#include "solver/entries.h"
#include "solver/multiway.h"

#define FLOOR_IN_NOISES 0.4f

INLINE void add_chips(real *restrict sums, const real *restrict values, dramaha_sample sample,
                      size_t count) {
    for (size_t i = 0; i < count; i++) sums[i] += sample.weight * (values[i] + sample.stake);
}

static void learn_decision(const dramaha_tables *tables, const dramaha_node *node,
                           dramaha_sample sample, real least, const real *restrict reach,
                           real *restrict expected, real *restrict chances) {
    size_t entries = tables->width, size = node->children * entries;
    const real *restrict values = reach + entries;
    real *restrict regrets = tables->regrets + row_start(tables, node);
    real *restrict averages = tables->averages + row_start(tables, node);
    match_regrets(regrets, entries, node->children, entries, chances, expected);
    fill_entries(expected, 0, entries);
    for (size_t i = 0; i < size; i++) chances[i] = chances[i] > 1e-9f ? chances[i] : 0;
    for (size_t row = 0; row < size; row += entries) {
        for (size_t i = 0; i < entries; i++) expected[i] += chances[row + i] * values[row + i];
    }
    for (size_t row = 0; row < size; row += entries) {
        for (size_t i = 0; i < entries; i++) {
            real regret = regrets[row + i] + sample.weight * (values[row + i] - expected[i]);
            regrets[row + i] = MAX(regret, least);
            averages[row + i] += sample.pot * reach[i] * chances[row + i];
        }
    }
}

static dramaha_status learn_samples(const dramaha_sampler *sampler, const dramaha_samples *samples,
                                    int part, int parts) {
    const dramaha_tree *tree = sampler->passes[0].tree;
    real *scratch = malloc((size_t)((tree->widest + 1) * sampler->widest) * sizeof *scratch);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    for (int32_t number = 0; number < samples->sample_count; number++) {
        dramaha_sample sample = samples->samples[number];
        if (sample.node / 16 % parts != part) continue; /* 16 share a cache line of the sums */
        const dramaha_node *node = &tree->nodes[sample.node];
        const dramaha_street *street = sampler->streets[0];
        for (int each = 0; each < node->street; each++) street = street->next[0];
        const real *numbers = samples->numbers + sample.first_number;
        /* Noise adds up as the root of a sum of squares. This step stays close to that. */
        real *noise = &sampler->noises[sample.node], added = sample.weight * sample.pot;
        *noise += added * (added / (2 * *noise + added + NEGLIGIBLE));
        learn_decision(&street->tables, node, sample, -FLOOR_IN_NOISES * *noise, numbers, scratch,
                       scratch + sampler->widest);

        size_t entries = street->tables.width, row = (size_t)node->number, rows = node->children;
        sampler->pots[sample.node] += sample.weight * sample.pot;
        add_chips(sampler->values[node->street] + row * entries, numbers += entries, sample,
                  rows * entries);
        if (node->kind != DRAMAHA_DECLARE_NODE) continue;
        size_t declared = (size_t)street->next[0]->moves[0]->draw[0].forward.outputs;
        add_chips(sampler->values[DRAMAHA_STREETS] + row * declared, numbers + rows * entries,
                  sample, rows * declared);
    }
    free(scratch);
    return DRAMAHA_OK;
}

#endif
