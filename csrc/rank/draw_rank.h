/* The draw half: one table read for each hand, whatever the ranking.
 *
 * Like all the row kernels, these take whole vectors only and return how many rows they finished.
 * They stop before a vector with a faulty row, and the one-lane backend carries on from there. */
#ifndef DRAMAHA_RANK_DRAW_RANK_H
#define DRAMAHA_RANK_DRAW_RANK_H

#include "rank/draw_offsets.h"

/* Reads trail the offsets by one vector, so that the scalar and vector units work side by side. */
INLINE size_t draw_ranks_in(int layout, const uint16_t *table, const uint8_t *holes, size_t rows,
                            uint16_t *ranks) {
    draw_offsets offsets;
    size_t done = 0;
    int at = 0;
    for (v8 hole[5]; rows - done >= LANES; done += LANES, at ^= LANES) {
        if (v8_bits(load_sorted(holes + 5 * done, 5, hole))) break;
        locate_draws(layout, hole, &offsets, at);
        if (done) read_draws(layout, table, &offsets, at ^ LANES, LANES, ranks + done - LANES);
    }
    if (done) read_draws(layout, table, &offsets, at ^ LANES, LANES, ranks + done - LANES);
    return done;
}

static size_t draw_ranks(const dramaha_ranking *ranking, const uint8_t *holes, size_t rows,
                         uint16_t *ranks) {
    const uint16_t *table = ranking->ranks;
    switch (ranking->layout) {
    case DRAMAHA_BY_FLUSH: return draw_ranks_in(DRAMAHA_BY_FLUSH, table, holes, rows, ranks);
    case DRAMAHA_BY_SUITS: return draw_ranks_in(DRAMAHA_BY_SUITS, table, holes, rows, ranks);
    default: return draw_ranks_in(DRAMAHA_BY_HAND, table, holes, rows, ranks);
    }
}

#endif
