/* Good play seldom limps in six ways, caps every street or bets the least that it may. Real
 * opponents do. So some walks *stray*: the seats first make a run of odd moves, and learning starts
 * from there. No value ever comes back through an odd move, so nobody learns to expect one. */
#ifndef DRAMAHA_SOLVER_STRAYS_H
#define DRAMAHA_SOLVER_STRAYS_H

#include "solver/sampled_hands.h"

/* Each hand's chance of an odd move. One that no hand would make thus tells nothing. */
#define STRAY_TREMBLE 0.02f

/* Half of the raises are to any amount, and more of those to a small one. */
static int64_t stray_total(const dramaha_setup *setup, const dramaha_play *play,
                           random_stream *stream) {
    double part = 2 * random_fraction(stream) - 1;
    int64_t least = least_raise_stake(setup, play), most = most_raise_stake(setup, play);
    if (part < 0) return 0;
    return total_for_round(play, least + (int64_t)(part * part * (double)(most - least)));
}

/* A move is any at all with the chance `whims`, else a call with the chance `calls`, and otherwise
 * as the seat would play. The hero never folds. */
static void stray_move(const sampled_walk *walk, sampled_hand *hand, double whims, double calls,
                       random_stream *stream) {
    split_range split;
    split_by_action(walk, hand, STRAY_TREMBLE, &split);
    int call = split.actions[0] == DRAMAHA_FOLD,
        child = sample_child(&split, 0, next_random(stream));
    if (random_fraction(stream) < whims) child = (int)random_below(stream, (uint32_t)split.count);
    else if (random_fraction(stream) < calls && split.actions[call] == DRAMAHA_CALL) child = call;
    if (hand->play.player == walk->hero) child = MAX(child, call);
    bool raises = split.actions[child] >= DRAMAHA_RAISE;
    take_child(walk, hand, &split, child,
               raises ? stray_total(walk->setup, &hand->play, stream) : 0);
}

static void stray(const sampled_walk *walk, sampled_hand *hand) {
    random_stream stream = start_stream(walk->seed, UINT64_MAX);
    double whims = random_fraction(&stream) / 2;
    double calls = random_fraction(&stream);
    uint32_t steps = 2 + random_below(&stream, 6 * (uint32_t)walk->setup->betting.seats);
    for (; steps && hand->play.phase != DRAMAHA_OVER; steps--) {
        switch (kind_of_node(&hand->play, hand->street)) {
        case DRAMAHA_DEAL_NODE: deal_street(walk, hand); break;
        case DRAMAHA_OPEN_CARD_NODE: sample_open_card(walk, hand); break;
        default: stray_move(walk, hand, whims, calls, &stream);
        }
    }
}

#endif
