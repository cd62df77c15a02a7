/* Rows with their own stacks. Each is played under a setup of its own, which is made as the row's
 * turn comes, so that no rule knows of them and no state grows.
 *
 * While every stack outlasts its forced bets, a hand begins as it does with the deepest stacks, and
 * only `playable` differs. */
#ifndef DRAMAHA_GAME_ROW_SETUPS_H
#define DRAMAHA_GAME_ROW_SETUPS_H

#include "base/platform.h"
#include "game/game.h"

typedef struct {
    const dramaha_setup *shared;
    dramaha_setup deep, shallow;
} row_setups;

INLINE void open_rows(row_setups *rows, const dramaha_setup *shared) {
    rows->shared = shared;
    if (shared->row_stacks) rows->deep = rows->shallow = *shared;
}

/* It lasts until the next call. */
INLINE const dramaha_setup *setup_of_row(row_setups *rows, size_t row) {
    const dramaha_setup *shared = rows->shared;
    if (!shared->row_stacks) return shared;
    int seats = shared->betting.seats;
    const int64_t *restrict stacks = shared->row_stacks + row * (size_t)seats;
    int64_t to_spare = 0; /* only its sign counts, which needs no comparison a seat */
    UNROLLED for (int seat = 0; seat < DRAMAHA_MAX_SEATS; seat++) {
        if (seat == seats) break;
        int64_t playable = stacks[seat] - shared->dead_antes[seat];
        rows->deep.playable[seat] = playable;
        to_spare |= playable - shared->start.stakes[seat] - 1;
    }
    if (to_spare >= 0) return &rows->deep;
    dramaha_seat_stacks(&rows->shallow, stacks);
    return &rows->shallow;
}

#endif
