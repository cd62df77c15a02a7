/* Where sorted hands fall in a draw table, under each of its layouts. See tables.h. */
#ifndef DRAMAHA_RANK_DRAW_OFFSETS_H
#define DRAMAHA_RANK_DRAW_OFFSETS_H

#include "rank/tables.h"
#include "simd/hands.h"

typedef struct {
    uint16_t slot[TILE];   /* the multiset, moved on by MULTISETS for a flush */
    uint8_t pattern[TILE]; /* under DRAMAHA_BY_SUITS */
    uint8_t card[5][TILE]; /* under DRAMAHA_BY_HAND */
} draw_offsets;

INLINE void locate_draws(int layout, const v8 hole[5], draw_offsets *offsets, int at) {
    if (layout == DRAMAHA_BY_HAND) {
        UNROLLED for (int i = 0; i < 5; i++) v8_store(offsets->card[i] + at, hole[i]);
        return;
    }
    v16 slot = multiset_indexes(hole, 5);
    if (layout == DRAMAHA_BY_SUITS) {
        v8_store(offsets->pattern + at, suit_pattern(hole));
    } else {
        v8 flush = is_flush(hole);
        slot = v16_add(slot, v16_join(v8_and(flush, v8_all(MULTISETS & 255)),
                                      v8_and(flush, v8_all(MULTISETS >> 8))));
    }
    v16_store(offsets->slot + at, slot);
}

INLINE uint32_t hand_index_at(const draw_offsets *offsets, int row) {
    uint32_t index = offsets->card[0][row];
    UNROLLED for (int i = 1; i < 5; i++) index += CHOOSE[i + 1][offsets->card[i][row]];
    return index;
}

INLINE void read_draws(int layout, const uint16_t *table, const draw_offsets *offsets, int first,
                       int count, uint16_t *restrict ranks) {
    if (layout == DRAMAHA_BY_FLUSH) {
        UNROLLED for (int i = 0; i < count; i++) ranks[i] = table[(offsets->slot + first)[i]];
    } else if (layout == DRAMAHA_BY_SUITS) {
        UNROLLED for (int i = 0; i < count; i++) {
            ranks[i] = table[(size_t)(offsets->pattern + first)[i] * MULTISETS +
                             (offsets->slot + first)[i]];
        }
    } else {
        for (int i = 0; i < count; i++) ranks[i] = table[hand_index_at(offsets, first + i)];
    }
}

#endif
