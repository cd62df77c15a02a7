/* The kernels of solver/, which each backend compiles for itself. */
#ifndef DRAMAHA_SOLVER_KERNELS_H
#define DRAMAHA_SOLVER_KERNELS_H

#include "simd/vector.h"
#include "solver/passes.h"
#include "solver/rounding.h"

const struct solver_kernels KERNELS(solver) = {
    .walk_trunk = walk_trunk,
    .walk_branch = walk_branch,
    .round_decision = round_decision,
};

#endif
