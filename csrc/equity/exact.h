/* Exact equity: go through every hand, discard and replacement, and count the run-outs of each.
 * No seat may have more than one draw to play, and the stub must not run out.
 *
 * All parts of a job walk the top of the same tree. Where it has grown wide enough, they take its
 * branches in turn. */
#ifndef DRAMAHA_EQUITY_EXACT_H
#define DRAMAHA_EQUITY_EXACT_H

#include "equity/moves.h"
#include "equity/runouts.h"
#include "rank/showdown.h"

typedef struct {
    const dramaha_spot *spot;
    card_set hands[DRAMAHA_MAX_SEATS], discards[DRAMAHA_MAX_SEATS];
    unsigned draw_ranks[DRAMAHA_MAX_SEATS];
    int parts, until_mine;
    double *outcomes, deals;
    runout_count runouts;
} exact_walk;

typedef struct {
    card_set stub;
    double weight;
    double width; /* of the tree so far, roughly. 0 once this branch belongs to this part alone */
} branch;

typedef void walk_step(exact_walk *walk, int seat, branch at);

/* Widens a branch, and tells whether this is where its children are shared out. */
INLINE bool fork_branch(const exact_walk *walk, branch *at, double children) {
    at->width *= children;
    if (at->width < 256.0 * walk->parts) return false;
    at->width = 0;
    return true;
}

INLINE bool is_mine(exact_walk *walk) {
    if (walk->until_mine--) return false;
    walk->until_mine = walk->parts - 1;
    return true;
}

static void count_showdown(exact_walk *walk, branch at) {
    if (at.width > 0 && !is_mine(walk)) return;
    const dramaha_spot *spot = walk->spot;
    runout_count *runouts = &walk->runouts;
    unsigned best_draw = 0, draw_winners = 0;
    for (int seat = 0; seat < spot->showdown.seat_count; seat++) {
        if (runouts->hands[seat].cards != walk->hands[seat]) {
            prepare_hand(walk->hands[seat], &runouts->hands[seat]);
            walk->draw_ranks[seat] =
                (unsigned)dramaha_draw_rank(spot->showdown.ranking, walk->hands[seat]);
        }
        add_winner(walk->draw_ranks[seat], seat, &best_draw, &draw_winners);
    }
    count_runouts(runouts, at.stub);
    double boards = CHOOSE[5 - runouts->dealt][count_bits(at.stub)];
    walk->deals += boards;
    for (int i = 0; i < runouts->winner_set_count; i++) {
        unsigned omaha = runouts->winner_sets[i];
        unsigned draw =
            draw_follows_omaha(spot->showdown.busts_play_omaha, best_draw) ? omaha : draw_winners;
        double weight = at.weight * runouts->won_by[omaha] / boards;
        runouts->won_by[omaha] = 0;
        for (int seat = 0; seat < spot->showdown.seat_count; seat++) {
            int outcome = outcome_of(draw >> seat & 1 ? count_bits(draw) : 0,
                                     omaha >> seat & 1 ? count_bits(omaha) : 0);
            walk->outcomes[seat * DRAMAHA_OUTCOMES + outcome] += weight;
        }
    }
}

static void add_each_set(exact_walk *walk, int seat, branch at, card_set pool, int count,
                         walk_step *then) {
    if (!count) {
        then(walk, seat, at);
        return;
    }
    card_set hand = walk->hands[seat], stub = at.stub;
    bool shared = fork_branch(walk, &at, count_bits(pool) / (double)count);
    while (count_bits(pool) >= count) {
        card_set card = just(lowest_bit(pool));
        pool ^= card;
        if (shared && !is_mine(walk)) continue;
        walk->hands[seat] = hand | card;
        at.stub = stub ^ card;
        add_each_set(walk, seat, at, pool, count - 1, then);
    }
    walk->hands[seat] = hand;
}

static void add_random_cards(exact_walk *walk, int seat, branch at, int count, walk_step *then) {
    at.weight /= CHOOSE[count][count_bits(at.stub)];
    add_each_set(walk, seat, at, at.stub, count, then);
}

static void serve_seat(exact_walk *walk, int seat, branch at);

static void serve_next(exact_walk *walk, int seat, branch at) { serve_seat(walk, seat + 1, at); }

static void offer_each_card(exact_walk *walk, int seat, branch at) {
    const dramaha_move *move = &walk->spot->seats[seat].moves[walk->spot->draws - 1];
    card_set kept = walk->hands[seat], stub = at.stub, pool = move->shown ? move->shown : stub;
    at.weight /= count_bits(pool);
    bool shared = fork_branch(walk, &at, count_bits(pool));
    for (; pool; pool &= pool - 1) {
        if (shared && !is_mine(walk)) continue;
        card_set open = just(lowest_bit(pool));
        open_card_decision decision =
            decide_on_open_card(move, kept, walk->discards[seat], open, 0);
        if (decision.likelihood == 0) continue;
        walk->hands[seat] = decision.keeps ? kept | open : kept;
        branch next = {stub & ~open, at.weight * decision.likelihood, at.width};
        add_random_cards(walk, seat, next, decision.keeps ? 0 : 1, serve_next);
    }
    walk->hands[seat] = kept;
}

static void serve_seat(exact_walk *walk, int seat, branch at) {
    if (seat == walk->spot->showdown.seat_count) {
        count_showdown(walk, at);
        return;
    }
    int count = 5 - count_bits(walk->hands[seat]);
    if (is_face_up(walk->spot->open_card, count)) offer_each_card(walk, seat, at);
    else add_random_cards(walk, seat, at, count, serve_next);
}

static void deal_seat(exact_walk *walk, int turn, branch at);

static void throw_each_discard(exact_walk *walk, int seat, branch at) {
    const dramaha_spot *spot = walk->spot;
    int next_turn = 1;
    while (spot->deal_order[next_turn - 1] != seat) next_turn++;
    if (spot->seats[seat].first_draw == spot->draws) {
        deal_seat(walk, next_turn, at);
        return;
    }
    const dramaha_move *move = &spot->seats[seat].moves[spot->draws - 1];
    card_set hand = walk->hands[seat];
    dramaha_decision decision = decision_for(spot, move, hand, 0);
    double weight = at.weight * decision.likelihood;
    for (uint32_t choices = decision.choices; choices; choices &= choices - 1) {
        int mask = lowest_bit(choices);
        at.weight = move->chances ? weight * chances_for(move, hand)[mask]
                                  : weight / count_bits(decision.choices);
        walk->discards[seat] = discards_for(move, hand, mask);
        walk->hands[seat] = hand & ~walk->discards[seat];
        if (draws_as_seen(move, walk->discards[seat])) deal_seat(walk, next_turn, at);
    }
    walk->hands[seat] = hand;
}

/* The ranges come first in deal_order, so that they clash with known cards and each other only. */
static void deal_seat(exact_walk *walk, int turn, branch at) {
    if (turn == walk->spot->showdown.seat_count) {
        serve_seat(walk, 0, at);
        return;
    }
    int seat = walk->spot->deal_order[turn];
    const dramaha_seat *player = &walk->spot->seats[seat];
    if (!player->listed) {
        walk->hands[seat] = player->held;
        add_random_cards(walk, seat, at, player->unknown, throw_each_discard);
        return;
    }
    bool shared = fork_branch(walk, &at, player->listed);
    for (uint32_t i = 0; i < player->listed; i++) {
        if (player->hands[i] & ~at.stub || (shared && !is_mine(walk))) continue;
        walk->hands[seat] = player->hands[i];
        branch next = {at.stub ^ player->hands[i], at.weight * player->weights[i], at.width};
        throw_each_discard(walk, seat, next);
    }
}

/* Adds one part's weights to outcomes[seats][DRAMAHA_OUTCOMES], and returns its count of deals. */
static double enumerate(const dramaha_spot *spot, int part, int parts, double *outcomes) {
    assert(part >= 0 && part < parts);
    exact_walk walk = {.spot = spot, .parts = parts, .until_mine = part, .outcomes = outcomes};
    walk.runouts.tables = spot->showdown.tables;
    walk.runouts.seats = spot->showdown.seat_count;
    set_board(&walk.runouts, spot->board);
    deal_seat(&walk, 0, (branch){spot->stub, 1, 1});
    return walk.deals;
}

#endif
