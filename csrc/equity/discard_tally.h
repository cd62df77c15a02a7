/* Exact results for all of seat 0's discards at once, against known cards.
 *
 * vectors/scenarios.h counts the Omaha results of every hand in a deck made of the stub and then
 * seat 0's own five cards, sorted. Each such hand is the end of exactly one discard: the one that
 * throws the own cards that it lacks. So it only remains to judge the draw half, and add up. */
#ifndef DRAMAHA_EQUITY_DISCARD_TALLY_H
#define DRAMAHA_EQUITY_DISCARD_TALLY_H

#include "equity/equity.h"
#include "rank/showdown.h"

/* How a hand does against the best of its rivals. The last is for the draw half alone. */
typedef enum { LOSES, TIES, WINS, FOLLOWS_OMAHA, RESULTS } half_result;

INLINE half_result draw_result(const dramaha_showdown *showdown, int rank, int to_beat) {
    if (draw_follows_omaha(showdown->busts_play_omaha, (unsigned)MAX(rank, to_beat)))
        return FOLLOWS_OMAHA;
    return rank > to_beat ? WINS : rank == to_beat ? TIES : LOSES;
}

/* Scenarios, by the result in the draw half and then in the Omaha half. */
typedef uint64_t result_counts[RESULTS][FOLLOWS_OMAHA];

static void add_outcomes(result_counts counts, const dramaha_rivals *rivals, double *outcomes) {
    int omaha_sharers[] = {[LOSES] = 0, [TIES] = rivals->omaha_holders + 1, [WINS] = 1};
    int draw_sharers[RESULTS] = {[LOSES] = 0, [TIES] = rivals->draw_holders + 1, [WINS] = 1};
    for (int omaha = LOSES; omaha <= WINS; omaha++) {
        draw_sharers[FOLLOWS_OMAHA] = omaha_sharers[omaha];
        for (int draw = LOSES; draw < RESULTS; draw++) {
            outcomes[outcome_of(draw_sharers[draw], omaha_sharers[omaha])] +=
                (double)counts[draw][omaha];
        }
    }
}

/* Adds the hands whose last card is deck[top] to outcomes[discard mask][DRAMAHA_OUTCOMES].
 * `scenarios` includes the unused ones of each batch. */
static void tally_discards(const dramaha_spot *spot, const uint8_t *deck, int top,
                           const dramaha_scenario_counts *counts, int scenarios,
                           const dramaha_rivals *rivals, double *outcomes) {
    int stub = count_bits(spot->stub);
    assert(top >= 4 && top < stub + 5 && set_of(deck + stub, 5) == spot->seats[0].held);
    uint8_t places[5] = {0, 1, 2, 3, (uint8_t)top}, kept_bit[DECK] = {0}, masks[TILE];
    for (int i = 0; i < 5; i++) kept_bit[stub + i] = (uint8_t)(1 << i);
    result_counts by_mask[DRAMAHA_MASKS] = {{{0}}};
    showdown_tile tile = {0};
    for (uint32_t left = CHOOSE[4][top], count; left; left -= count) {
        count = MIN(left, TILE);
        for (uint32_t lane = 0; lane < count; lane++, next_set(places, 5)) {
            int mask = 31;
            UNROLLED for (int i = 0; i < 5; i++) {
                tile.holes[0][i][lane] = deck[places[i]];
                mask -= kept_bit[places[i]];
            }
            masks[lane] = (uint8_t)mask;
        }
        rank_draw_half(&spot->showdown, &tile, 0, (int)count);
        for (uint32_t lane = 0; lane < count; lane++, counts++) {
            half_result draw = draw_result(&spot->showdown, tile.draw[0][lane], rivals->draw_rank);
            uint64_t *by_omaha = by_mask[masks[lane]][draw];
            by_omaha[LOSES] += (uint64_t)(scenarios - counts->blocked_won_or_tied);
            by_omaha[TIES] += (uint64_t)(counts->blocked_won_or_tied - counts->blocked_or_won);
            by_omaha[WINS] += (uint64_t)(counts->blocked_or_won - counts->blocked);
        }
    }
    for (int mask = 0; mask < DRAMAHA_MASKS; mask++) {
        add_outcomes(by_mask[mask], rivals, outcomes + mask * DRAMAHA_OUTCOMES);
    }
}

#endif
