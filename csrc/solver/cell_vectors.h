/* Arithmetic on vectors with a float for each cell.
 *
 * These are plain loops, which each backend's compiler turns into its own vectors. No lane depends
 * on another, and every sum has its order written out, so the bits are the same at any width. */
#ifndef DRAMAHA_SOLVER_CELL_VECTORS_H
#define DRAMAHA_SOLVER_CELL_VECTORS_H

#include "base/platform.h"
#include "solver/solver.h"

/* Regrets and reaches fade geometrically. They are cut off well before they, or their products,
 * become denormal numbers, which some CPUs take a hundred times as long over. */
#define NEGLIGIBLE 1e-15f

INLINE float unless_negligible(float x) { return x > NEGLIGIBLE || x < -NEGLIGIBLE ? x : 0; }

INLINE void fill_cells(float *to, float value, int count) {
    for (int i = 0; i < count; i++) to[i] = value;
}

INLINE void copy_cells(float *restrict to, const float *restrict from, int count) {
    memcpy(to, from, (size_t)count * sizeof *to);
}

INLINE void scale_cells(float *restrict to, const float *restrict from, float scale, int count) {
    for (int i = 0; i < count; i++) to[i] = scale * from[i];
}

INLINE void add_cells(float *restrict to, const float *restrict from, int count) {
    for (int i = 0; i < count; i++) to[i] += from[i];
}

INLINE void add_scaled_cells(float *restrict to, const float *restrict from, float scale,
                             int count) {
    for (int i = 0; i < count; i++) to[i] += scale * from[i];
}

INLINE void add_products(float *restrict to, const float *restrict a, const float *restrict b,
                         int count) {
    for (int i = 0; i < count; i++) to[i] += a[i] * b[i];
}

INLINE float sum_cells(const float *cells, int count) {
    enum { PARTS = 8 };
    float parts[PARTS] = {0}, rest = 0;
    int done = 0;
    for (; done + PARTS <= count; done += PARTS) add_cells(parts, cells + done, PARTS);
    for (; done < count; done++) rest += cells[done];
    return ((parts[0] + parts[4]) + (parts[2] + parts[6])) +
           ((parts[1] + parts[5]) + (parts[3] + parts[7])) + rest;
}

/* Writes whole blocks. A block's sums stay in registers while its inputs go by. */
static inline void multiply_cells(const dramaha_matrix *matrix, const float *restrict inputs,
                                  float *restrict outputs) {
    const float *weights = matrix->weights;
    for (int block = 0; block < matrix->blocks; block++, outputs += DRAMAHA_BLOCK) {
        float sums[DRAMAHA_BLOCK] = {0};
        int end = matrix->spans[2 * block + 1];
        for (int input = matrix->spans[2 * block]; input < end; input++, weights += DRAMAHA_BLOCK) {
            add_scaled_cells(sums, weights, inputs[input], DRAMAHA_BLOCK);
        }
        copy_cells(outputs, sums, DRAMAHA_BLOCK);
    }
}

/* Scales chances[actions][count], which are not negative, so that each cell's add up to 1.
 * `scales` gets the factors. */
INLINE void normalise_actions(float *restrict chances, int actions, int count,
                              float *restrict scales) {
    copy_cells(scales, chances, count);
    for (int action = 1; action < actions; action++) {
        add_cells(scales, chances + action * count, count);
    }
    for (int i = 0; i < count; i++) scales[i] = 1 / scales[i];
    for (int action = 0; action < actions; action++, chances += count) {
        for (int i = 0; i < count; i++) chances[i] *= scales[i];
    }
}

/* Regret matching: each action in proportion to its positive regret. The floor makes a cell that
 * regrets nothing play all its actions alike. `scales` is scratch. */
INLINE void match_regrets(const float *restrict regrets, int actions, int count,
                          float *restrict chances, float *restrict scales) {
    const float floor = NEGLIGIBLE / 1000;
    for (int i = 0; i < actions * count; i++) chances[i] = MAX(regrets[i], floor);
    normalise_actions(chances, actions, count, scales);
}

#endif
