/* The kernels of vectors/, which each backend compiles for itself. */
#ifndef DRAMAHA_VECTORS_KERNELS_H
#define DRAMAHA_VECTORS_KERNELS_H

#include "vectors/after_draw.h"
#include "vectors/chances.h"
#include "vectors/discard_values.h"
#include "vectors/discards.h"
#include "vectors/scenarios.h"

const struct vectors_kernels KERNELS(vectors) = {
    .sum_subsets = sum_subsets,
    .best_discards = best_discards,
    .best_discards_of_size = best_discards_of_size,
    .offer_open_card = offer_open_card,
    .value_discards = value_discards,
    .value_open_cards = value_open_cards,
    .value_listed_discards = value_listed_discards,
    .check_chances = check_chances,
    .throw_discards = throw_discards,
    .throw_mixed_discards = throw_mixed_discards,
    .deal_open_card = deal_open_card,
    .deal_replacements = deal_replacements,
    .sample_scenarios = sample_scenarios,
    .mark_scenarios = mark_scenarios,
    .count_scenarios = count_scenarios,
};

#endif
