/* 21's house rule that the Omaha half takes the whole pot when every hand is bust. */
#ifndef DRAMAHA_RANK_ALL_BUST_H
#define DRAMAHA_RANK_ALL_BUST_H

#include "base/platform.h"

/* A bust has rank 0. Showdowns ask this in vector loops, so it does not branch. */
INLINE bool draw_follows_omaha(int busts_play_omaha, unsigned best_draw_rank) {
    return (busts_play_omaha != 0) & (best_draw_rank == 0);
}

#endif
