/* The order of a hand's phases, and whose turn it is. */
#ifndef DRAMAHA_GAME_STREETS_H
#define DRAMAHA_GAME_STREETS_H

#include "base/open_card.h"
#include "game/betting.h"

INLINE const uint8_t *phases_of(int draws, bool turn_first, bool bomb_pot) {
    enum {
        BET = DRAMAHA_BETTING,
        BOARD = DRAMAHA_BOARD,
        DECLARE = DRAMAHA_DECLARATIONS,
        SERVE = DRAMAHA_REPLACEMENTS,
        OVER = DRAMAHA_OVER
    };
    /* clang-format off */
    static const uint8_t ONE_DRAW[] = {
        BET,  BOARD, BET,  DECLARE, SERVE, BOARD, BET,  BOARD, BET,  OVER};
    static const uint8_t TURN_FIRST[] = {
        BET,  BOARD, BET,  DECLARE, BOARD, SERVE, BET,  BOARD, BET,  OVER};
    static const uint8_t THREE_DRAWS[DRAMAHA_MAX_PHASES] = {
        BET,  BOARD, DECLARE, SERVE, BET,  BOARD, DECLARE, SERVE, BET,  BOARD, DECLARE, SERVE, BET,
        OVER};
    /* clang-format on */
    const uint8_t *phases = draws > 1 ? THREE_DRAWS : turn_first ? TURN_FIRST : ONE_DRAW;
    return bomb_pot ? phases + 1 : phases;
}

INLINE int board_size_on(int street) { return street ? street + 2 : 0; }

INLINE bool gets_open_card(const dramaha_setup *setup, const dramaha_play *play, int seat,
                           int draw) {
    return is_face_up(setup->game.open_card, play->drew[seat][draw]);
}

/* Sets `to_act` to the seats that have a decision in the new phase, which may be none. */
INLINE void open_phase(const dramaha_setup *setup, dramaha_play *play) {
    play->phase = setup->phases[play->phases_done];
    switch (play->phase) {
    case DRAMAHA_BETTING: open_betting(setup, play); break;
    case DRAMAHA_BOARD: play->opening_prices[++play->street] = play->price; break;
    case DRAMAHA_DECLARATIONS: play->to_act = play->live; break;
    case DRAMAHA_REPLACEMENTS:
        for (int seat = 0; seat < setup->betting.seats; seat++) {
            if (gets_open_card(setup, play, seat, play->draws_done))
                play->to_act |= only_seat(seat);
        }
    }
}

INLINE void end_hand(dramaha_play *play) {
    play->phase = DRAMAHA_OVER;
    play->player = -1;
    play->to_act = 0;
}

/* Finds the next decision after the seat `last`: in this phase, or from the button's left in a
 * later one. */
INLINE void pass_turn(const dramaha_setup *setup, dramaha_play *play, int last) {
    if (is_one_seat(play->live)) {
        end_hand(play);
        return;
    }
    while (!play->to_act) {
        if (play->phase == DRAMAHA_REPLACEMENTS) play->draws_done++;
        play->phases_done++;
        open_phase(setup, play);
        if (play->phase == DRAMAHA_OVER) {
            end_hand(play);
            return;
        }
        last = setup->betting.seats - 1;
    }
    play->player = (int8_t)next_seat(play->to_act, last);
}

#endif
