/* Included once by each backend, after its vector layer. */
#include "../backend.h"
#include "after_draw.h"
#include "class_index.h"
#include "deal.h"
#include "discards.h"
#include "draw_rank.h"
#include "exact.h"
#include "omaha_rank.h"
#include "omaha_table.h"
#include "sampler.h"
#include "scenarios.h"
#include "showdown.h"

const backend BACKEND = {
    .name = BACKEND_NAME,
    .draw_ranks = draw_ranks,
    .hand_indexes = hand_indexes,
    .omaha_ranks = omaha_ranks,
    .omaha_ranks_on = omaha_ranks_on,
    .omaha_table = omaha_table,
    .shares = shares,
    .deal = deal,
    .class_indexes = class_indexes,
    .solver.sum_subsets = sum_subsets,
    .solver.best_discards = best_discards,
    .solver.offer_open_card = offer_open_card,
    .solver.throw_discards = throw_discards,
    .solver.deal_open_card = deal_open_card,
    .solver.deal_replacements = deal_replacements,
    .solver.sample_scenarios = sample_scenarios,
    .solver.mark_scenarios = mark_scenarios,
    .solver.count_scenarios = count_scenarios,
    .solver.tally_discards = tally_discards,
    .solver.sample = sample,
    .solver.enumerate = enumerate,
};
