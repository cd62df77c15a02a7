/* Takes a group of deals through the steps of steps.h, replacing those that fail.
 *
 * Redealing the whole table until every step passes could take for ever, since six wide ranges fit
 * together once in 50,000 tries. So a step that can fail extends deals picked at random from the
 * group, until the group is full again, and multiplies the group's weight by its rate of success.
 * This is the alive particle filter (Le Gland and Oudjane), whose weighted sums are unbiased. The
 * cost is the sum of the steps' tries, where redealing costs their product.
 *
 * The deals of a group then share their past, so the independent sample is the whole group. That
 * sharing has a price where a step rarely passes. The few earlier hands that would let it pass may
 * carry much of the answer, and yet be in hardly any group. So the caller can have the first seats
 * dealt together, as one step that starts afresh at each try. */
#ifndef DRAMAHA_EQUITY_GROUPS_H
#define DRAMAHA_EQUITY_GROUPS_H

#include "equity/thinning.h"

enum { GROUP = 32, MOST_TRIES_A_STEP = 1 << 13, LEARNING_ROUNDS = 8 };

typedef struct {
    int count;     /* below GROUP if a step gave up */
    double weight; /* of the whole group */
    deal_state *deals, *spare;
    random_stream random;
    int tries, rarest_tries;                      /* as in a dramaha_tally, for this group */
    weights_seen (*seen)[1 + DRAMAHA_MOST_DRAWS]; /* by seat and step, since sampling began */
} deal_group;

/* The step that deals the first seat deals all those that go together. */
INLINE bool is_first_step(const dramaha_spot *spot, int seat, int draw) {
    return draw == THE_DEAL && seat == spot->deal_order[0];
}

/* Takes a step in `count` deals picked from the group, and returns those that passed. */
static deal_set try_from_group(const dramaha_spot *spot, deal_group *group, deal_state *trials,
                               int count, int seat, int draw) {
    for (int i = 0; i < count; i++) {
        trials[i] = group->deals[random_below(&group->random, (uint32_t)group->count)];
        trials[i].key = next_random(&group->random);
    }
    deal_set passed = try_step(spot, trials, first_deals(count), seat, draw);
    for (int turn = 1; is_first_step(spot, seat, draw) && turn < spot->dealt_together; turn++) {
        passed = try_step(spot, trials, passed, spot->deal_order[turn], THE_DEAL);
    }
    return passed;
}

/* What is known of this step's weights, or NULL if it changes none. The first group to get here
 * takes the step a few times only to learn them. */
static weights_seen *weights_of_step(const dramaha_spot *spot, deal_group *group, int seat,
                                     int draw) {
    bool changes = changes_weights(spot, seat, draw);
    for (int turn = 1; is_first_step(spot, seat, draw) && turn < spot->dealt_together; turn++) {
        changes |= changes_weights(spot, spot->deal_order[turn], THE_DEAL);
    }
    if (!changes) return NULL;
    weights_seen *seen = &group->seen[seat][draw - THE_DEAL];
    for (int round = seen->count == 0 ? LEARNING_ROUNDS : 0; round > 0; round--) {
        deal_state trials[GROUP];
        see_weights(seen, trials, try_from_group(spot, group, trials, GROUP, seat, draw));
    }
    return seen;
}

/* Takes a step that can fail. To keep the rate of success unbiased, tries are counted up to one
 * success more than the group needs, and that last one is thrown away. */
static void refill(const dramaha_spot *spot, deal_group *group, int seat, int draw) {
    weights_seen *seen = weights_of_step(spot, group, seat, draw);
    double bar = seen ? bar_for(seen) : 1;
    int kept = 0, tries = 0;
    for (bool full = false; !full && tries < MOST_TRIES_A_STEP;) {
        /* Where most tries pass, a few are enough to finish. */
        int count = kept > GROUP - 4 && tries < 2 * GROUP ? 4 : GROUP;
        deal_state trials[GROUP];
        deal_set passed = try_from_group(spot, group, trials, count, seat, draw);
        if (seen) {
            see_weights(seen, trials, passed);
            passed = thin_out(trials, passed, bar, &group->random);
        }
        for (; passed && kept < GROUP; passed &= passed - 1) {
            group->spare[kept++] = trials[lowest_bit(passed)];
        }
        full = passed != 0;
        tries += full ? lowest_bit(passed) : count;
    }
    /* Every group gets the same factor. It stops many unlikely draws from making a weight of 0. */
    if (seen) group->weight *= bar * 256;
    deal_state *parents = group->deals;
    group->deals = group->spare;
    group->spare = parents;
    group->count = kept;
    group->weight *= (double)kept / tries;
    group->tries += tries;
    if (!is_first_step(spot, seat, draw)) group->rarest_tries = MAX(group->rarest_tries, tries);
}

static void take_step(const dramaha_spot *spot, deal_group *group, int seat, int draw) {
    if (!group->count) return;
    bool deals_several = is_first_step(spot, seat, draw) && spot->dealt_together > 1;
    if (deals_several || can_fail(spot, seat, draw)) refill(spot, group, seat, draw);
    else try_step(spot, group->deals, first_deals(group->count), seat, draw);
}

/* Some numbers in a row, from `first` up to but not including `end`. */
typedef struct {
    int first, end;
} span;

INLINE span all_seats(const dramaha_spot *spot) { return (span){0, spot->showdown.seat_count}; }
INLINE span draws_to_come(const dramaha_spot *spot) { return (span){spot->next_draw, spot->draws}; }

/* At each draw, every seat throws its discards before the first is served. */
static void play_draws(const dramaha_spot *spot, deal_group *group, span draws, span seats) {
    for (int draw = draws.first; draw < draws.end; draw++) {
        for (int seat = seats.first; seat < seats.end; seat++) {
            for (int i = 0; spot->seats[seat].first_draw <= draw && i < group->count; i++) {
                deal_state *deal = &group->deals[i];
                move_cards(&deal->seats[seat].hand, &deal->piles.waiting,
                           deal->seats[seat].discards);
            }
        }
        for (int seat = seats.first; seat < seats.end; seat++) {
            if (spot->seats[seat].first_draw <= draw) take_step(spot, group, seat, draw);
        }
    }
}

/* Starts a new group: deals the hands and the whole board, and plays the draws that are past. */
static void deal_to_next_draw(const dramaha_spot *spot, deal_group *group) {
    group->count = GROUP;
    group->weight = 1;
    group->tries = group->rarest_tries = 0;
    for (int i = 0; i < GROUP; i++) {
        deal_state *deal = &group->deals[i];
        deal->key = next_random(&group->random);
        deal->piles = (card_piles){.stub = spot->stub};
        deal->weight = 1;
        deal->board = spot->board;
    }
    for (int turn = 0; turn < spot->showdown.seat_count; turn++) {
        int seat = spot->deal_order[turn];
        bool is_dealt = is_settled(spot, seat) || (turn > 0 && turn < spot->dealt_together);
        if (!is_dealt) take_step(spot, group, seat, THE_DEAL);
    }
    for (int i = 0; i < group->count; i++) finish_board(&group->deals[i]);
    play_draws(spot, group, (span){0, spot->next_draw}, all_seats(spot));
}

/* If only the very first step can fail, deals are independent and all weigh the same. */
static bool needs_weights(const dramaha_spot *spot) {
    for (int turn = 0; turn < spot->showdown.seat_count; turn++) {
        int seat = spot->deal_order[turn];
        if (changes_weights(spot, seat, THE_DEAL)) return true;
        if (turn >= spot->dealt_together && can_fail(spot, seat, THE_DEAL)) return true;
        for (int draw = spot->seats[seat].first_draw; draw < spot->draws; draw++) {
            if (can_fail(spot, seat, draw)) return true;
        }
    }
    return false;
}

#endif
