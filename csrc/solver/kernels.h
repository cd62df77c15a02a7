/* The kernels of solver/, which each backend compiles for itself. */
#ifndef DRAMAHA_SOLVER_KERNELS_H
#define DRAMAHA_SOLVER_KERNELS_H

#include "simd/vector.h"
#include "solver/by_bucket.h"
#include "solver/pairs.h"
#include "solver/rounding.h"
#include "solver/sampled_regrets.h"
#include "solver/sampling.h"
#include "solver/sweeps.h"

const struct solver_kernels KERNELS(solver) = {
    .by_bucket = WALK_KERNELS,
    .round_decision = round_decision,
    .value_by_sweep = value_by_sweep,
    .value_by_pairs = value_by_pairs,
    .sampling = {walk_hand, learn_samples},
};

#endif
