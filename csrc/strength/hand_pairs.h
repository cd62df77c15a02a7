/* The kinds of a hand's pairs of cards, all worked out side by side. */
#ifndef DRAMAHA_STRENGTH_HAND_PAIRS_H
#define DRAMAHA_STRENGTH_HAND_PAIRS_H

#include "strength/tables.h"

enum { PAIR_LANES = 16 };

/* A pair is at C2(higher place) + lower place. Its suit has all bits set if its cards' differ. */
typedef struct {
    uint16_t plain_kind[PAIR_LANES], suit[PAIR_LANES];
} hand_pairs;

/* For four or five cards in order of rank. */
INLINE void find_hand_pairs(const uint8_t *cards, int count, hand_pairs *restrict pairs) {
    static const uint16_t LOW_PLACE[PAIR_LANES] = {0, 0, 1, 0, 1, 2, 0, 1, 2, 3};
    static const uint16_t HIGH_PLACE[PAIR_LANES] = {1, 2, 2, 3, 3, 3, 4, 4, 4, 4};
    uint16_t at_place[5];
    UNROLLED for (int place = 0; place < count; place++) at_place[place] = cards[place];
    ROLLED for (int i = 0; i < PAIR_LANES; i++) {
        uint16_t low = 0, high = 0;
        UNROLLED for (int place = 1; place < count; place++) {
            low |= all_bits_if(LOW_PLACE[i] == place - 1) & at_place[place - 1];
            high |= all_bits_if(HIGH_PLACE[i] == place) & at_place[place];
        }
        uint16_t high_rank = high / SUITS, low_suit = low % SUITS, high_suit = high % SUITS;
        uint16_t twice_offset = (uint16_t)(high_rank * (high_rank + 1));
        pairs->plain_kind[i] = (uint16_t)(low / SUITS + twice_offset / 2);
        pairs->suit[i] = low_suit | all_bits_if(low_suit != high_suit);
    }
}

/* Each pair's pair_kind, times the length of a row. */
INLINE void find_row_starts(const hand_pairs *pairs, int flush_suit, size_t lanes,
                            uint16_t *restrict starts) {
    assert((PAIR_KINDS - 1) * lanes <= UINT16_MAX);
    ROLLED for (int i = 0; i < PAIR_LANES; i++) {
        uint16_t if_suited = all_bits_if(pairs->suit[i] == (uint16_t)flush_suit) & RANK_PAIRS;
        starts[i] = (uint16_t)((uint16_t)(pairs->plain_kind[i] + if_suited) * (uint16_t)lanes);
    }
}

INLINE uint8_t larger_byte(uint8_t a, uint8_t b) { return MAX(a, b); }

/* A percentile rises with the rank, so a hand's is the largest of its pairs'. */
INLINE uint8_t best_in_lane(const uint8_t *lane, const uint16_t *starts, int count) {
    uint8_t best = lane[starts[0]];
    UNROLLED for (int i = 1; i < count; i++) best = larger_byte(best, lane[starts[i]]);
    return best;
}

#endif
