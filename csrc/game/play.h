/* Actions by number: which are legal, and what each does to the play. */
#ifndef DRAMAHA_GAME_PLAY_H
#define DRAMAHA_GAME_PLAY_H

#include "base/masks.h"
#include "game/streets.h"

_Static_assert(DRAMAHA_MAX_RAISES == DRAMAHA_MAX_SIZES + 1, "each size, and all-in");
_Static_assert(DRAMAHA_RAISE + DRAMAHA_MAX_RAISES <= 64, "a set of actions fits in 64 bits");

/* Bit a stands for action a. */
typedef uint64_t action_set;

INLINE action_set only_action(int action) { return (action_set)1 << action; }

INLINE bool has_action(action_set actions, int64_t action) {
    return action >= 0 && action < 64 && actions >> action & 1;
}

INLINE action_set action_if(int action, bool is_legal) { return (action_set)is_legal << action; }

INLINE action_set betting_actions(const dramaha_setup *setup, const dramaha_play *play) {
    action_set actions = only_action(DRAMAHA_CALL) | action_if(DRAMAHA_FOLD, may_fold(play)) |
                         action_if(DRAMAHA_RAISE, may_raise(setup, play));
    if (setup->raise_actions > 1 && has_action(actions, DRAMAHA_RAISE)) {
        actions |= distinct_sizes(setup, play) << DRAMAHA_RAISE;
    }
    return actions;
}

INLINE action_set legal_actions(const dramaha_setup *setup, const dramaha_play *play) {
    switch (play->phase) {
    case DRAMAHA_BETTING: return betting_actions(setup, play);
    case DRAMAHA_DECLARATIONS: return MASKS_UP_TO[setup->game.max_draw];
    case DRAMAHA_REPLACEMENTS: return only_action(DRAMAHA_KEEP) | only_action(DRAMAHA_REFUSE);
    default: return 0;
    }
}

/* For a player who may raise. */
INLINE bool is_legal_total(const dramaha_setup *setup, const dramaha_play *play, int64_t total) {
    return total >= total_for_round(play, least_raise_stake(setup, play)) &&
           total <= total_for_round(play, most_raise_stake(setup, play));
}

/* A `total` of 0 leaves a raise to its size, and only DRAMAHA_RAISE reads one. */
INLINE bool is_legal(const dramaha_setup *setup, const dramaha_play *play, int action,
                     int64_t total) {
    if (!has_action(legal_actions(setup, play), action)) return false;
    return action != DRAMAHA_RAISE || !total || is_legal_total(setup, play, total);
}

/* Real tables also let a player fold who could have checked. */
INLINE bool could_happen(const dramaha_setup *setup, const dramaha_play *play, int action,
                         int64_t total) {
    if (action == DRAMAHA_FOLD) return play->phase == DRAMAHA_BETTING;
    return is_legal(setup, play, action, total);
}

/* Plays the action, but leaves the turn with the player. */
INLINE void apply_action(const dramaha_setup *setup, dramaha_play *play, int action,
                         int64_t total) {
    assert(could_happen(setup, play, action, total));
    int seat = play->player;
    if (action >= DRAMAHA_RAISE) {
        raise_to_stake(setup, play,
                       action == DRAMAHA_RAISE && total
                           ? stake_for_total(play, total)
                           : sized_raise_stake(setup, play, action - DRAMAHA_RAISE));
    } else if (action == DRAMAHA_CALL) {
        bring_stake_to(setup, play, seat, play->price);
    } else if (action == DRAMAHA_FOLD) {
        play->live = without(play->live, only_seat(seat));
    } else if (action == DRAMAHA_REFUSE) {
        play->refused[play->draws_done] |= only_seat(seat);
    } else if (action < DRAMAHA_KEEP) {
        play->drew[seat][play->draws_done] = MASK_SIZES[action];
    }
    play->to_act = without(play->to_act, only_seat(seat));
    if (play->phase == DRAMAHA_BETTING) {
        play->acted |= only_seat(seat);
        if (play->all_in) excuse_last_bettor(play);
    }
}

/* Returns the action as the whole table sees it. */
INLINE dramaha_history_entry play_action(const dramaha_setup *setup, dramaha_play *play, int action,
                                         int64_t total) {
    int seat = play->player;
    dramaha_history_entry entry = {
        .action = (int8_t)action, .seat = (int8_t)seat, .street = (int8_t)play->street};
    apply_action(setup, play, action, total);
    if (action >= DRAMAHA_FOLD) {
        entry.amount = total_for_round(play, play->stakes[seat]);
    } else if (action < DRAMAHA_KEEP) {
        entry.amount = MASK_SIZES[action];
        entry.action = (int8_t)((1 << MASK_SIZES[action]) - 1);
    }
    pass_turn(setup, play, seat);
    return entry;
}

#endif
