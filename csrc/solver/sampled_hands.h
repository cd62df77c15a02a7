/* A hand in which each seat holds a range over buckets, and how it moves on. */
#ifndef DRAMAHA_SOLVER_SAMPLED_HANDS_H
#define DRAMAHA_SOLVER_SAMPLED_HANDS_H

#include "base/random.h"
#include "solver/by_bucket.h"
#include "solver/multiway.h"

/* A rarer move is never made, since rounding could be all of its range. */
#define RAREST_MOVE 1e-4f

/* What stays the same through one walk. */
typedef struct {
    const dramaha_sampler *sampler;
    const dramaha_setup *setup;
    dramaha_samples *samples;
    int hero, texture;
    uint64_t seed;
    bool is_stray;
} sampled_walk;

/* A rival's reach adds up to 1. The hero's adds up to its chance of having played this way. */
typedef struct {
    dramaha_play play;
    int street;                       /* as far as the buckets have been dealt */
    const dramaha_street *streets[2]; /* the hero's, and its rivals' */
    const real *reaches[DRAMAHA_MAX_SEATS];
    size_t hero_entries;
    real chance;   /* of the rivals' moves that were weighed, and not sampled */
    real *scratch; /* all from here on is free */
} sampled_hand;

INLINE real *take_scratch(sampled_hand *hand, size_t count) {
    return (hand->scratch += count) - count;
}

static void move_seat(const sampled_walk *walk, sampled_hand *hand, int seat,
                      const dramaha_transition *transition) {
    size_t entries = (size_t)transition->forward.outputs;
    real *moved = take_scratch(hand, entries);
    hand->reaches[seat] = multiply(&transition->forward, hand->reaches[seat], moved);
    if (seat == walk->hero) hand->hero_entries = entries;
}

/* Returns the seats' move, or NULL for the turn, to which each has come with its own draw. */
static const dramaha_transition *deal_street(const sampled_walk *walk, sampled_hand *hand) {
    int outcome = hand->street++ == DRAMAHA_PREFLOP ? walk->texture : 0;
    for (int side = 0; side < 2; side++) hand->streets[side] = hand->streets[side]->next[outcome];
    if (hand->street == DRAMAHA_TURN) return NULL;
    const dramaha_transition *deal = &hand->streets[0]->moves[0]->deal[0];
    for (seat_set rest = hand->play.live; rest; rest = without_first(rest)) {
        move_seat(walk, hand, lowest_bit(rest), deal);
    }
    return deal;
}

INLINE const dramaha_moves *draws_of(const sampled_hand *hand) {
    return hand->streets[0]->next[0]->moves[0];
}

/* The move to the turn, if this action settles what its seat draws, and otherwise NULL. */
INLINE const dramaha_transition *replacements_for(const sampled_walk *walk,
                                                  const sampled_hand *hand, int action) {
    if (action >= DRAMAHA_FOLD) return NULL;
    const dramaha_transition *by_outcome = draws_of(hand)->deal;
    if (action >= DRAMAHA_KEEP)
        return &by_outcome[action == DRAMAHA_KEEP ? 1 : DRAMAHA_ONE_REFUSED];
    int count = MASK_SIZES[action];
    return is_face_up(walk->setup->game.open_card, count) ? NULL : &by_outcome[count];
}

/* Plays the action, and moves the seat's buckets through whatever it draws. */
static void take_action(const sampled_walk *walk, sampled_hand *hand, int action) {
    int seat = hand->play.player;
    if (action < DRAMAHA_KEEP)
        move_seat(walk, hand, seat, &draws_of(hand)->draw[MASK_SIZES[action]]);
    const dramaha_transition *replacements = replacements_for(walk, hand, action);
    if (replacements) move_seat(walk, hand, seat, replacements);
    dramaha_follow_action(walk->setup, &hand->play, action, 0);
}

/* A decision, as the range that makes it splits among its actions. */
typedef struct {
    dramaha_merged_decision decision;
    int count, actions[DRAMAHA_MOST_CHILDREN];
    size_t entries;
    real *chances, *reaches; /* [actions][entries] */
    real totals[DRAMAHA_MOST_CHILDREN];
} split_range;

/* Of a bet. It is past the last child if there is none. */
INLINE int first_raise(const split_range *split) { return 1 + (split->actions[0] == DRAMAHA_FOLD); }

/* Each bucket also has the chance `tremble` of every action. */
static void split_by_action(const sampled_walk *walk, sampled_hand *hand, real tremble,
                            split_range *split) {
    int side = hand->play.player != walk->hero;
    const dramaha_pass *pass = &walk->sampler->passes[side];
    split->decision = dramaha_find_decision(pass->tree, walk->setup, &hand->play, walk->texture);
    const dramaha_node *node = &pass->tree->nodes[split->decision.node];
    size_t entries = split->entries = (size_t)hand->streets[side]->entries[0];
    split->count = node->children;
    real *restrict chances = split->chances = take_scratch(hand, node->children * entries);
    real *restrict taken = split->reaches = take_scratch(hand, node->children * entries);
    find_chances(&(walker){pass, hand->streets[side], .count = entries}, node, chances, taken);

    const real *restrict reach = hand->reaches[hand->play.player];
    action_set rest = split->decision.actions;
    for (int child = 0; rest; child++, rest &= rest - 1, chances += entries, taken += entries) {
        for (size_t i = 0; i < entries; i++) {
            real product = (chances[i] + tremble) * reach[i];
            taken[i] = product > NEGLIGIBLE ? product : 0;
        }
        split->actions[child] = lowest_bit(rest);
        split->totals[child] = sum_entries(taken, entries);
    }
}

/* So that it adds up to 1. What is then next to nothing would soon make denormal products. */
static void normalise_reach(real *reach, size_t entries) {
    real scale = 1 / sum_entries(reach, entries);
    for (size_t i = 0; i < entries; i++) reach[i] = reach[i] * scale > 1e-9f ? reach[i] * scale : 0;
}

/* The seat's range becomes the hands that take this child. */
static void take_child(const sampled_walk *walk, sampled_hand *hand, const split_range *split,
                       int child) {
    real *reach = split->reaches + (size_t)child * split->entries;
    normalise_reach(reach, split->entries);
    hand->reaches[hand->play.player] = reach;
    take_action(walk, hand, split->actions[child]);
}

/* A seat's answer has the same luck after each of the hero's actions, so that their values differ
 * by less noise. The stronger actions come later, so a lucky seat is strong in all of them. */
static random_stream luck_of(const sampled_walk *walk, const dramaha_play *play) {
    bool acts_again = play->phase == DRAMAHA_BETTING && has_seat(play->acted, play->player);
    int64_t turn = acts_again ? 1 + play->full_bets : 0;
    return start_stream(walk->seed, (uint64_t)(turn << 8 | play->phases_done << 4 | play->player));
}

/* One of the children from `first` on, as often as the range takes it, or -1 if it takes none. */
static int sample_child(const split_range *split, int first, random_stream luck) {
    real left = 0;
    for (int child = first; child < split->count; child++) left += split->totals[child];
    left *= (real)random_fraction(&luck);
    int picked = -1;
    for (int child = first; child < split->count && (left >= 0 || picked < 0); child++) {
        if (split->totals[child] > RAREST_MOVE) picked = child;
        left -= split->totals[child];
    }
    return picked;
}

static void sample_open_card(const sampled_walk *walk, sampled_hand *hand) {
    int seat = hand->play.player;
    random_stream luck = luck_of(walk, &hand->play);
    size_t entries = (size_t)draws_of(hand)->deal[1].forward.outputs;
    sampled_hand before = *hand;
    take_action(walk, hand, DRAMAHA_KEEP);
    real keeps = sum_entries(hand->reaches[seat], entries);
    if (keeps < RAREST_MOVE || (keeps < 1 - RAREST_MOVE && random_fraction(&luck) < 1 - keeps)) {
        *hand = before;
        take_action(walk, hand, DRAMAHA_REFUSE);
    }
    normalise_reach((real *)hand->reaches[seat], entries);
}

#endif
