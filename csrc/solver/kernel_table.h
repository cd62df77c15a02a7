/* The kernels that each backend provides. passes.h explains them. */
#ifndef DRAMAHA_SOLVER_KERNEL_TABLE_H
#define DRAMAHA_SOLVER_KERNEL_TABLE_H

#include "base/platform.h"
#include "solver/solver.h"

typedef enum { DOWN_THE_TRUNK, IN_A_BRANCH, UP_THE_TRUNK } pass_part;

struct solver_kernels {
    void (*walk_trunk)(const dramaha_pass *pass, pass_part part, float *values, float *scratch);
    void (*walk_branch)(const dramaha_pass *pass, const dramaha_node *node, float *scratch);
    void (*round_decision)(const dramaha_pass *pass, const dramaha_node *node, float total_weight,
                           uint8_t *strategy, float *scratch);
};

INLINE int in_whole_blocks(int floats) {
    return (floats + DRAMAHA_BLOCK - 1) / DRAMAHA_BLOCK * DRAMAHA_BLOCK;
}

/* A node takes a vector for each option and at most two more, and the last on a path takes as many
 * again. Only the part that is used is ever touched. */
static inline float *new_scratch(const dramaha_pass *pass) {
    int vectors_a_node = pass->tree->widest * pass->hero.styles + 4;
    size_t vectors = (size_t)(pass->tree->depth + 2) * (size_t)vectors_a_node;
    return malloc(vectors * pass->vector_size * sizeof(float));
}

#endif
