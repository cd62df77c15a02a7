/* The kernels that each backend provides. passes.h explains them. */
#ifndef DRAMAHA_STRATEGY_KERNEL_TABLE_H
#define DRAMAHA_STRATEGY_KERNEL_TABLE_H

#include "strategy/strategy.h"

typedef enum { DOWN_THE_TRUNK, IN_A_BRANCH, UP_THE_TRUNK } pass_step;

struct strategy_kernels {
    void (*walk_trunk)(const dramaha_pass *pass, pass_step step, float *values, float *scratch);
    void (*walk_branch)(const dramaha_pass *pass, const dramaha_node *node, float *scratch);
    void (*round_decision)(const dramaha_pass *pass, const dramaha_node *node, float total_weight,
                           uint8_t *strategy, float *scratch);
};

#endif
