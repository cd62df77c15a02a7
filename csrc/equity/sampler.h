/* Samples any spot: deal a group, show it down, count each seat's outcomes, and repeat. Those that
 * tile_sampler.h can take are several times quicker there. */
#ifndef DRAMAHA_EQUITY_SAMPLER_H
#define DRAMAHA_EQUITY_SAMPLER_H

#include "equity/options.h"
#include "equity/tile_dealer.h"

/* Scores one row for each seat, once every draw is played. */
static void score_seats(const dramaha_spot *spot, const deal_group *group, group_scores *scores) {
    rank_seats(spot, group->deals, all_seats(spot), scores);
    compare_seats(&spot->showdown, &scores->tile, scores->rows, scores->count);
    for (int seat = 0; seat < scores->rows; seat++) record(scores, seat, seat);
}

/* Deals and scores one group, or at most `wanted` of its deals. Returns how many were scored. */
static int sample_group(const dramaha_spot *spot, const dramaha_move *options, bool weighted,
                        int wanted, deal_group *group, group_scores *scores) {
    deal_to_next_draw(spot, group);
    /* Any step may refill the group, so these come before its boards are laid out. */
    play_draws(spot, group, draws_to_come(spot),
               options ? seats_not_replayed(spot) : all_seats(spot));
    if (!group->count) return 0;

    scores->count = MIN(group->count, wanted);
    scores->weight = weighted ? group->weight / group->count : 1;
    for (int i = 0; i < scores->count; i++) scores->weights[i] = group->deals[i].weight;
    lay_out_boards(group->deals, scores);
    if (options) score_options(spot, options, group, scores);
    else score_seats(spot, group, scores);

    /* For independent deals, the outcomes give each seat's variance. Comparing options needs their
     * covariances too. */
    if (weighted) add_moments_of_group(scores);
    else if (options) add_moments_of_deals(scores);
    return scores->count;
}

/* Adds a chunk of deals to the tally, with a row for each seat, or else for each of seat 0's
 * `options`. Returns how many it dealt, which is fewer than asked if it gave up. */
static int sample(const dramaha_spot *spot, const dramaha_move *options, int option_count,
                  const dramaha_chunk *chunk, dramaha_tally *tally) {
    assert(option_count >= 0 && option_count <= DRAMAHA_MASKS);
    assert(spot->dealt_together >= 1 && spot->dealt_together <= spot->showdown.seat_count);
    random_stream random = start_stream(chunk->seed, chunk->stream);
    deal_state states[2][GROUP] = {{{0}}};
    weights_seen seen[DRAMAHA_MAX_SEATS][1 + DRAMAHA_MOST_DRAWS] = {{{0}}};
    deal_group group = {.seen = seen, .deals = states[0], .spare = states[1], .random = random};
    group_scores scores = {.tally = tally,
                           .rows = option_count ? option_count : spot->showdown.seat_count};
    for (int seat = 0; seat < spot->showdown.seat_count; seat++) {
        if (!is_settled(spot, seat)) continue;
        lay_out(spot->seats[seat].held, scores.tile.holes[seat], NULL, 0);
        rank_draw_half(&spot->showdown, &scores.tile, seat, GROUP);
    }

    bool weighted = needs_weights(spot);
    int done = 0;
    double tries_left = chunk->spare_tries;
    while (done < chunk->deals && tries_left > 0) {
        int scored = sample_group(spot, option_count ? options : NULL, weighted,
                                  chunk->deals - done, &group, &scores);
        done += scored;
        tries_left += scored * chunk->tries_a_deal - group.tries;
        tally->tries += group.tries;
        tally->rarest_tries += group.rarest_tries;
    }
    return done;
}

#endif
