/* The kernels of rank/, which each backend compiles for itself. */
#ifndef DRAMAHA_RANK_KERNELS_H
#define DRAMAHA_RANK_KERNELS_H

#include "rank/draw_rank.h"
#include "rank/kernel_table.h"
#include "rank/omaha_rank.h"
#include "rank/omaha_table.h"
#include "rank/shares.h"

const struct rank_kernels KERNELS(rank) = {
    .draw_ranks = draw_ranks,
    .omaha_ranks = omaha_ranks,
    .omaha_ranks_on = omaha_ranks_on,
    .omaha_table = omaha_table,
    .shares = shares,
};

#endif
