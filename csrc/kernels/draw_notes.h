/* Where sorted hands fall in a draw table, under each of its layouts. See tables.h. */
#ifndef DRAMAHA_DRAW_NOTES_H
#define DRAMAHA_DRAW_NOTES_H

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

INLINE void read_draws(int layout, const uint16_t *table, const draw_notes *notes, int first,
                       int count, uint16_t *restrict ranks) {
    if (layout == DRAMAHA_BY_FLUSH) {
        UNROLLED for (int i = 0; i < count; i++) ranks[i] = table[(notes->slot + first)[i]];
    } else if (layout == DRAMAHA_BY_SUITS) {
        UNROLLED for (int i = 0; i < count; i++) {
            ranks[i] =
                table[(size_t)(notes->pattern + first)[i] * MULTISETS + (notes->slot + first)[i]];
        }
    } else {
        for (int i = 0; i < count; i++) ranks[i] = table[noted_hand_index(notes, first + i)];
    }
}

#endif
