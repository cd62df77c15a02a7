/* The kernels of strategy/, which each backend compiles for itself. */
#ifndef DRAMAHA_STRATEGY_KERNELS_H
#define DRAMAHA_STRATEGY_KERNELS_H

#include "strategy/passes.h"
#include "strategy/rounding.h"

static const struct strategy_kernels STRATEGY_KERNELS = {
    .walk_trunk = walk_trunk,
    .walk_branch = walk_branch,
    .round_decision = round_decision,
};

#endif
