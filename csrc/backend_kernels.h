/* Every kernel. A backend includes this after its vector layer, and so compiles them all anew. */
#ifndef DRAMAHA_BACKEND_KERNELS_H
#define DRAMAHA_BACKEND_KERNELS_H

#include "rank/kernels.h"
#include "index/kernels.h"
#include "vectors/kernels.h"
#include "strength/kernels.h"
#include "game/kernels.h"
#include "equity/kernels.h"
#include "solver/kernels.h"
#include "simd/backend.h"

#define ALL_KERNELS                                                                                \
    .rank = &KERNELS(rank), .index = &KERNELS(index), .vectors = &KERNELS(vectors),                \
    .strength = &KERNELS(strength), .game = &KERNELS(game), .equity = &KERNELS(equity),            \
    .solver = &KERNELS(solver)

#endif
