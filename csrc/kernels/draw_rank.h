/* The draw half: one table read for each hand, whatever the ranking.
 *
 * Like all the row kernels, these take whole vectors only and return how many rows they finished.
 * They stop before a vector with a faulty row, and the one-lane backend carries on from there. */
#ifndef DRAMAHA_DRAW_RANK_H
#define DRAMAHA_DRAW_RANK_H

#include "hands.h"

typedef struct {
    uint16_t slot[TILE];
    uint8_t pattern[TILE];
    uint8_t card[5][TILE];
} draw_notes;

INLINE void note_draw(int layout, const v8 hole[5], draw_notes *notes, int at) {
    if (layout == DRAMAHA_BY_HAND) {
        UNROLLED for (int i = 0; i < 5; i++) v8_store(notes->card[i] + at, hole[i]);
        return;
    }
    v16 slot = multiset_indexes(hole, 5);
    if (layout == DRAMAHA_BY_SUITS) {
        v8_store(notes->pattern + at, suit_pattern(hole));
    } else {
        v8 flush = is_flush(hole);
        slot = v16_add(slot, v16_join(v8_and(flush, v8_all(MULTISETS & 255)),
                                      v8_and(flush, v8_all(MULTISETS >> 8))));
    }
    v16_store(notes->slot + at, slot);
}

INLINE uint32_t noted_hand_index(const draw_notes *notes, int row) {
    uint32_t index = notes->card[0][row];
    UNROLLED for (int i = 1; i < 5; i++) index += CHOOSE[i + 1][notes->card[i][row]];
    return index;
}

INLINE void read_draws(int layout, const uint16_t *table, const draw_notes *notes, int count,
                       uint16_t *restrict ranks) {
    if (layout == DRAMAHA_BY_FLUSH) {
        UNROLLED for (int i = 0; i < count; i++) ranks[i] = table[notes->slot[i]];
    } else if (layout == DRAMAHA_BY_SUITS) {
        UNROLLED for (int i = 0; i < count; i++) {
            ranks[i] = table[(size_t)notes->pattern[i] * MULTISETS + notes->slot[i]];
        }
    } else {
        for (int i = 0; i < count; i++) ranks[i] = table[noted_hand_index(notes, i)];
    }
}

INLINE size_t draw_ranks_in(int layout, const uint16_t *table, const uint8_t *holes, size_t rows,
                            uint16_t *ranks) {
    size_t done = 0;
    for (int count; (count = tile_rows(rows - done)) != 0; done += (size_t)count) {
        draw_notes notes;
        int at = 0;
        for (v8 hole[5]; at < count; at += LANES) {
            if (v8_bits(load_sorted(holes + 5 * (done + (size_t)at), 5, hole))) break;
            note_draw(layout, hole, &notes, at);
        }
        read_draws(layout, table, &notes, at, ranks + done);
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
    default: return draw_ranks_in(DRAMAHA_BY_HAND, table, holes, rows, ranks);
    }
}

static size_t hand_indexes(const uint8_t *holes, size_t rows, int32_t *indexes) {
    size_t done = 0;
    for (; rows - done >= LANES; done += LANES) {
        draw_notes notes;
        v8 hole[5];
        if (v8_bits(load_sorted(holes + 5 * done, 5, hole))) break;
        note_draw(DRAMAHA_BY_HAND, hole, &notes, 0);
        for (int i = 0; i < LANES; i++) {
            indexes[done + (size_t)i] = (int32_t)noted_hand_index(&notes, i);
        }
    }
    return done;
}

#endif
