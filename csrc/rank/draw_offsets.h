/* Where sorted hands fall in a draw table, under each of its layouts. See tables.h. */
#ifndef DRAMAHA_RANK_DRAW_OFFSETS_H
#define DRAMAHA_RANK_DRAW_OFFSETS_H

#include "rank/tables.h"
#include "simd/hands.h"

typedef struct {
    uint16_t slot[TILE];   /* the multiset, moved on by MULTISETS for a flush */
    uint8_t pattern[TILE]; /* under DRAMAHA_BY_SUITS */
    uint32_t hand[TILE];   /* the hand index, under DRAMAHA_BY_HAND */
} draw_offsets;

INLINE uint16_t ordered_pairs(int n) { return (uint16_t)(n * (n - 1)); }

/* The hand indexes of sorted cards a to e: a + C(b, 2) + C(c, 3) + C(d, 4) + C(e, 5).
 *
 * A vector lookup cannot reach 52 entries, so this multiplies instead, in a loop that compilers
 * turn into vector code. Since k! C(n, k) is n (n - 1) ... (n - k + 1), 120 times each of the last
 * three terms is a plain product: those are `three`, `four` and `five`. Each is written as two
 * factors of 16 bits, the width that vectors multiply best. Where a card is low enough to make one
 * factor negative, another is 0. */
INLINE void store_hand_indexes(const v8 hole[5], uint32_t *restrict indexes) {
    uint8_t cards[5][LANES];
    UNROLLED for (int i = 0; i < 5; i++) v8_store(cards[i], hole[i]);
    if (LANES == 1) { /* with no vector to gain, five reads are quicker */
        uint32_t index = 0;
        UNROLLED for (int i = 0; i < 5; i++) index += CHOOSE[i + 1][cards[i][0]];
        *indexes = index;
        return;
    }
    for (int lane = 0; lane < LANES; lane++) {
        int a = cards[0][lane], b = cards[1][lane], c = cards[2][lane], d = cards[3][lane],
            e = cards[4][lane];
        uint32_t three = (uint32_t)ordered_pairs(c) * (uint16_t)(20 * (c - 2));
        uint32_t four = (uint32_t)ordered_pairs(d) * (uint16_t)(5 * ordered_pairs(d - 2));
        uint32_t five = (uint32_t)(uint16_t)(ordered_pairs(e) / 2 * (e - 2)) *
                        (uint16_t)(2 * ordered_pairs(e - 3));
        indexes[lane] = (three + four + five) / 120 + (uint16_t)(a + ordered_pairs(b) / 2);
    }
}

INLINE void locate_draws(int layout, const v8 hole[5], draw_offsets *offsets, int at) {
    if (layout == DRAMAHA_BY_HAND) {
        store_hand_indexes(hole, offsets->hand + at);
        return;
    }
    _Static_assert(MULTISETS % INDEX_BASE == 0, "a flush moves the high digit alone");
    v8 flushes = v8_all(0);
    if (layout == DRAMAHA_BY_SUITS) v8_store(offsets->pattern + at, suit_pattern(hole));
    else flushes = v8_keep(is_flush(hole), v8_all(MULTISETS / INDEX_BASE));
    v16_store(offsets->slot + at, multiset_indexes(hole, 5, flushes));
}

INLINE void read_draws(int layout, const uint16_t *table, const draw_offsets *offsets, int first,
                       int count, uint16_t *restrict ranks) {
    if (layout == DRAMAHA_BY_FLUSH) {
        read_table(table, offsets->slot + first, count, ranks);
    } else if (layout == DRAMAHA_BY_SUITS) {
        UNROLLED for (int i = 0; i < count; i++) {
            ranks[i] = table[(size_t)(offsets->pattern + first)[i] * MULTISETS +
                             (offsets->slot + first)[i]];
        }
    } else {
        UNROLLED for (int i = 0; i < count; i++) ranks[i] = table[(offsets->hand + first)[i]];
    }
}

#endif
