/* The kernels of equity/, which each backend compiles for itself. */
#ifndef DRAMAHA_EQUITY_KERNELS_H
#define DRAMAHA_EQUITY_KERNELS_H

#include "equity/discard_tally.h"
#include "equity/exact.h"
#include "equity/sampler.h"
#include "equity/tile_sampler.h"

const struct equity_kernels KERNELS(equity) = {
    .sample = sample,
    .sample_tiles = sample_tiles,
    .enumerate = enumerate,
    .decide_by_default = decide_by_default,
    .tally_discards = tally_discards,
};

#endif
