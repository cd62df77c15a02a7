/* The draw half: one table read for each hand, whatever the ranking.
 *
 * Like all the row kernels, these take whole vectors only and return how many rows they finished.
 * They stop before a vector with a faulty row, and a narrower backend carries on from there. */
#ifndef DRAMAHA_RANK_DRAW_RANK_H
#define DRAMAHA_RANK_DRAW_RANK_H

#include "rank/draw_offsets.h"

/* In pieces that UNROLLED leaves no loop in. */
INLINE void read_vector(int layout, const uint16_t *table, const draw_offsets *offsets, int at,
                        uint16_t *ranks) {
    enum { PIECE = MIN(LANES, 32) };
    UNROLLED for (int i = 0; i < LANES; i += PIECE) {
        read_draws(layout, table, offsets, at + i, PIECE, ranks + i);
    }
}

/* Reads trail the offsets by one vector, so that the scalar and vector units work side by side. */
INLINE size_t draw_ranks_in(int layout, const uint16_t *table, const uint8_t *holes, size_t rows,
                            uint16_t *ranks) {
    draw_offsets offsets;
    size_t done = 0;
    int at = 0;
    for (v8 hole[5]; rows - done >= LANES; done += LANES, at ^= LANES) {
        if (v8_bits(load_sorted(holes + 5 * done, 5, hole))) break;
        locate_draws(layout, hole, &offsets, at);
        if (done) read_vector(layout, table, &offsets, at ^ LANES, ranks + done - LANES);
    }
    if (done) read_vector(layout, table, &offsets, at ^ LANES, ranks + done - LANES);
    return done;
}

/* A table by hand is too large for the caches. A tile's reads, all together, overlap their waits.
 */
INLINE size_t draw_ranks_by_hand(const uint16_t *table, const uint8_t *holes, size_t rows,
                                 uint16_t *ranks) {
    size_t done = 0;
    for (int count; (count = tile_rows(rows - done)) != 0; done += (size_t)count) {
        draw_offsets offsets;
        int at = 0;
        for (v8 hole[5]; at < count; at += LANES) {
            if (v8_bits(load_sorted(holes + 5 * (done + (size_t)at), 5, hole))) break;
            locate_draws(DRAMAHA_BY_HAND, hole, &offsets, at);
        }
        read_draws(DRAMAHA_BY_HAND, table, &offsets, 0, at, ranks + done);
        if (at < count) return done + (size_t)at;
    }
    return done;
}

static size_t draw_ranks(const dramaha_ranking *ranking, const uint8_t *holes, size_t rows,
                         uint16_t *ranks) {
    const uint16_t *table = ranking->ranks;
    switch (ranking->layout) {
    case DRAMAHA_BY_FLUSH: return draw_ranks_in(DRAMAHA_BY_FLUSH, table, holes, rows, ranks);
    case DRAMAHA_BY_SUITS: return draw_ranks_in(DRAMAHA_BY_SUITS, table, holes, rows, ranks);
    default: return draw_ranks_by_hand(table, holes, rows, ranks);
    }
}

#endif
