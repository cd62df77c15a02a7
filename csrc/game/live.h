/* One real hand, as one seat sees it: live.c. */
#ifndef DRAMAHA_GAME_LIVE_H
#define DRAMAHA_GAME_LIVE_H

#include "game/game.h"

typedef struct {
    dramaha_state stand_in; /* the same play, with made-up cards */
    uint64_t seed;
    int64_t age; /* the actions so far */
    int seat;
    uint8_t folded_in[DRAMAHA_MAX_SEATS]; /* the phase, for a seat that has */
    /* The real cards, as far as they have been told. */
    uint64_t hole, discards[DRAMAHA_MOST_DRAWS], face_down[DRAMAHA_MOST_DRAWS];
    uint8_t board[5], open_cards[DRAMAHA_MAX_SEATS][DRAMAHA_MOST_DRAWS];
} dramaha_live;

/* Why a call is refused. A status from 0 up is a card that cannot have been dealt again. A refused
 * call changes nothing. */
enum {
    DRAMAHA_ILLEGAL_MOVE = -4,
    DRAMAHA_NOT_A_COUNT = -5,   /* another seat's discard is not the lowest mask of its size */
    DRAMAHA_HAND_UNTOLD = -6,   /* the seat discards from a hand that is not all known */
    DRAMAHA_BOARD_IS_FULL = -7, /* these three: more cards than the play so far can have dealt */
    DRAMAHA_HAND_IS_FULL = -8,
    DRAMAHA_NO_OPEN_CARD = -9
};

/* The cards that a table would be showing by now, and that have not been told. */
typedef struct {
    int board, face_down; /* how many */
    uint16_t open_cards;  /* whose */
} dramaha_untold;

void dramaha_start_live(const dramaha_setup *setup, dramaha_live *live, int seat, uint64_t hole,
                        uint64_t seed);

/* `total` is as in dramaha_play_action. */
dramaha_status dramaha_step_live(const dramaha_setup *setup, dramaha_live *live, int action,
                                 int64_t total, dramaha_history_entry *entry);

/* Each card takes the first place of its kind that is untold. `open_card` may be DRAMAHA_NO_CARD.
 */
dramaha_status dramaha_deal_live(const dramaha_setup *setup, dramaha_live *live,
                                 const uint8_t *board, int board_size, uint64_t replacements,
                                 int open_card);

/* The observation is whole if the seat is to act and nothing is untold. Its play always is. */
dramaha_untold dramaha_observe_live(const dramaha_setup *setup, const dramaha_live *live,
                                    dramaha_observation *observation, dramaha_prompt *prompt);

#endif
