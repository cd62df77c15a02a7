/* The kernels of strength/, which each backend compiles for itself. */
#ifndef DRAMAHA_STRENGTH_KERNELS_H
#define DRAMAHA_STRENGTH_KERNELS_H

#include "strength/discard_rows.h"
#include "strength/hand_strengths.h"
#include "strength/percentiles.h"
#include "strength/prepare.h"

const struct strength_kernels KERNELS(strength) = {
    .count_percentiles = count_percentiles,
    .strengths = hand_strengths,
    .prepare_last_draw = prepare_last_draw,
    .prepare_earlier_draw = prepare_earlier_draw,
    .choose_by_strength = choose_by_strength,
    .discard_strengths = discard_strengths,
    .judge_discards = judge_discards,
    .judge_open_cards = judge_open_cards,
};

#endif
