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

/* Writes `playable` as if the deepest stacks' forced bets were posted. Returns whether they are. */
INLINE bool outlasts_forced_bets(const dramaha_setup *deepest, const int64_t *stacks,
                                 int64_t *playable) {
    bool outlasts = true;
    for (int seat = 0; seat < deepest->betting.seats; seat++) {
        playable[seat] = stacks[seat] - deepest->dead_antes[seat];
        outlasts &= playable[seat] > deepest->start.stakes[seat];
    }
    return outlasts;
}

/* It lasts until the next call. */
INLINE const dramaha_setup *setup_of_row(row_setups *rows, size_t row) {
    const dramaha_setup *shared = rows->shared;
    if (!shared->row_stacks) return shared;
    size_t seats = (size_t)shared->betting.seats;
    const int64_t *stacks = shared->row_stacks + row * seats;
    if (shared->are_rows_plain) {
        memcpy(rows->deep.playable, stacks, seats * sizeof *stacks);
    } else if (!outlasts_forced_bets(shared, stacks, rows->deep.playable)) {
        dramaha_seat_stacks(&rows->shallow, stacks);
        return &rows->shallow;
    }
    return &rows->deep;
}

#endif
