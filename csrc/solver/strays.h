/* Good play seldom limps in six ways, or caps every street. Real
 * opponents do. So some walks *stray*: the seats first make a run of odd moves, and learning starts
 * from there. No value ever comes back through an odd move, so nobody learns to expect one. */
#ifndef DRAMAHA_SOLVER_STRAYS_H
#define DRAMAHA_SOLVER_STRAYS_H

#include "solver/sampled_hands.h"

/* Each hand's chance of an odd move. One that no hand would make thus tells nothing. */
#define STRAY_TREMBLE 0.02f

/* A move is any at all with the chance `whims`, else a call with the chance `calls`, and otherwise
 * the seat's own. The hero never folds. Returns whether the move was odd. */
static bool stray_move(const sampled_walk *walk, sampled_hand *hand, double whims, double calls,
                       random_stream *stream) {
    split_range split;
    split_by_action(walk, hand, STRAY_TREMBLE, &split);
    int call = first_raise(&split) - 1;
    int usual = sample_child(&split, 0, next_random(stream)), child = usual;
    if (random_fraction(stream) < whims) child = (int)random_below(stream, (uint32_t)split.count);
    else if (random_fraction(stream) < calls && split.actions[call] == DRAMAHA_CALL) child = call;
    if (hand->play.player == walk->hero) child = MAX(child, call);
    /* In limit, where a wrong guess costs little, a loose rival's call is read as loose. */
    bool is_rivals_call = hand->play.player != walk->hero && split.actions[child] == DRAMAHA_CALL;
    if (is_rivals_call && is_limit(walk->setup)) {
        add_scaled(split.reaches + (size_t)child * split.entries, hand->reaches[hand->play.player],
                   (real)calls, split.entries);
    }
    take_child(walk, hand, &split, child);
    return child != usual;
}

/* Stops at one of the hero's decisions after a rival's odd move, or else at the end. */
static void stray(const sampled_walk *walk, sampled_hand *hand) {
    random_stream stream = start_stream(walk->seed, UINT64_MAX);
    double whims = random_fraction(&stream) / 2;
    double calls = random_fraction(&stream);
    for (bool has_strayed = false; hand->play.phase != DRAMAHA_OVER;) {
        int kind = kind_of_node(&hand->play, hand->street);
        bool is_hero = hand->play.player == walk->hero;
        if (kind == DRAMAHA_DEAL_NODE) deal_street(walk, hand);
        else if (kind == DRAMAHA_OPEN_CARD_NODE) sample_open_card(walk, hand);
        else if (is_hero && has_strayed && random_below(&stream, 5) == 0) return;
        else has_strayed |= stray_move(walk, hand, whims, calls, &stream) && !is_hero;
    }
}

/* Real tables have short stacks too, whose all-ins are of every size. */
static void shorten_stacks(dramaha_setup *setup, random_stream *stream) {
    int64_t stacks[DRAMAHA_MAX_SEATS];
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        double part = 2 * random_fraction(stream);
        stacks[seat] = setup->betting.stacks[seat];
        if (part < 1) stacks[seat] = 1 + (int64_t)(part * part * (double)(stacks[seat] - 1));
    }
    dramaha_seat_stacks(setup, stacks);
}

#endif
