/* The kernels of strength/, which each backend compiles for itself. */
#ifndef DRAMAHA_STRENGTH_KERNELS_H
#define DRAMAHA_STRENGTH_KERNELS_H

#include "strength/discard_rows.h"
#include "strength/flop_rows.h"
#include "strength/hand_strengths.h"
#include "strength/percentiles.h"
#include "strength/prepare.h"

const struct strength_kernels KERNELS(strength) = {
    .count_percentiles = count_percentiles,
    .strengths = hand_strengths,
    .total_subsets = total_subsets,
    .measure_omaha = measure_omaha,
    .total_flop = total_flop,
    .prepare_last_draw = prepare_last_draw,
    .prepare_earlier_draw = prepare_earlier_draw,
    .choose_by_strength = choose_by_strength,
    .discard_strengths = discard_strengths,
    .judge_on_board = judge_on_board,
    .judge_on_flops = judge_on_flops,
};

#endif
