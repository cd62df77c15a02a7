/* Arithmetic on vectors with a number for each entry.
 *
 * These are plain loops, which each backend's compiler turns into its own vectors. No lane depends
 * on another, and every sum has its order written out, so the bits are the same at any width. */
#ifndef DRAMAHA_SOLVER_ENTRIES_H
#define DRAMAHA_SOLVER_ENTRIES_H

#include "solver/nodes.h"

/* Card removal subtracts sums that nearly cancel, so real hands need doubles. */
#ifdef ENTRIES_ARE_HANDS
typedef double real;
#else
typedef float real;
#endif

/* Regrets and reaches fade geometrically. They are cut off well before they, or their products,
 * become denormal numbers, which some CPUs take a hundred times as long over. */
#define NEGLIGIBLE 1e-20f

INLINE real unless_negligible(real x) { return x > NEGLIGIBLE || x < -NEGLIGIBLE ? x : 0; }

INLINE void fill_entries(real *to, real value, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] = value;
}

INLINE void copy_entries(real *restrict to, const real *restrict from, size_t count) {
    memcpy(to, from, count * sizeof *to);
}

INLINE void add_entries(real *restrict to, const real *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] += from[i];
}

INLINE void add_scaled(real *restrict to, const real *restrict from, real scale, size_t count) {
    for (size_t i = 0; i < count; i++) to[i] += scale * from[i];
}

INLINE real sum_entries(const real *entries, size_t count) {
    enum { PARTS = 8 };
    real parts[PARTS] = {0}, rest = 0;
    size_t done = 0;
    for (; done + PARTS <= count; done += PARTS) add_entries(parts, entries + done, PARTS);
    for (; done < count; done++) rest += entries[done];
    return ((parts[0] + parts[4]) + (parts[2] + parts[6])) +
           ((parts[1] + parts[5]) + (parts[3] + parts[7])) + rest;
}

/* Scales chances[actions][count], which are not negative, so that each entry's add up to 1.
 * `scales` gets the factors. */
INLINE void normalise_actions(real *restrict chances, size_t actions, size_t count,
                              real *restrict scales) {
    copy_entries(scales, chances, count);
    for (size_t action = 1; action < actions; action++) {
        add_entries(scales, chances + action * count, count);
    }
    for (size_t i = 0; i < count; i++) scales[i] = 1 / scales[i];
    for (size_t action = 0; action < actions; action++, chances += count) {
        for (size_t i = 0; i < count; i++) chances[i] *= scales[i];
    }
}

/* Regret matching: each action in proportion to its positive regret. The floor makes an entry that
 * regrets nothing play all its actions alike. Rows are `width` apart, and `scales` is scratch. */
INLINE void match_regrets(const float *restrict regrets, size_t width, size_t actions, size_t count,
                          real *restrict chances, real *restrict scales) {
    const float floor = NEGLIGIBLE / 1e4f;
    for (size_t action = 0; action < actions; action++, regrets += width) {
        for (size_t i = 0; i < count; i++) chances[action * count + i] = MAX(regrets[i], floor);
    }
    normalise_actions(chances, actions, count, scales);
}

/* Where a decision's first row starts. */
INLINE size_t row_start(const dramaha_tables *tables, const dramaha_node *node) {
    return (size_t)node->number * tables->width;
}

/* Some leaves of a street, with the rival's reach at each and room for the hero's values. */
typedef struct {
    const int32_t *nodes;
    size_t count;
    const real *reaches;
    real *values;
} leaf_list;

INLINE size_t vectors_a_leaf(const dramaha_pass *pass) {
    return pass->job >= DRAMAHA_RESPOND ? 2 : 1;
}

INLINE size_t hero_entries(const dramaha_pass *pass, const dramaha_street *street) {
    return (size_t)street->entries[pass->hero];
}

INLINE size_t rival_entries(const dramaha_pass *pass, const dramaha_street *street) {
    return (size_t)street->entries[1 - pass->hero];
}

/* What a leaf pays the hero for each rival that it meets, or else for its *edge* over one, which is
 * its share of the pot less a half. */
INLINE double chips_at(const dramaha_pass *pass, const dramaha_node *leaf, bool for_edge) {
    if (!is_ending(leaf)) return 0;
    if (pass->job == DRAMAHA_COUNT) return !for_edge;
    return for_edge ? leaf->contested : leaf->payoffs[pass->hero];
}

#endif
