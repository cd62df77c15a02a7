/* Omaha strength before the flop, over a fixed sample of boards. Each of the 134,459 suit classes
 * of hand is summed when it is first met, at ten vector maxima for each vector of boards. */
#ifndef DRAMAHA_STRENGTH_PREFLOP_H
#define DRAMAHA_STRENGTH_PREFLOP_H

#include "simd/vector.h"
#include "strength/runout_sums.h"

enum { LANE_BLOCK = 64, SUIT_SPLITS = 52 };
_Static_assert(LANE_BLOCK % LANES == 0, "a group of lanes is whole vectors");

/* One lane for each board. Lanes are grouped by flush suit, with NO_SUIT last, and unused ones pad
 * each group to whole blocks. */
typedef struct {
    size_t group_start[NO_SUIT + 2]; /* the last is the length of a row */
    uint8_t *percentiles;            /* [PAIR_KINDS][lanes] */
    uint8_t *lacks_card;             /* [DECK][lanes]: 0xff in the used lanes without that card */

    /* Numbers the ways to split five places among the suits, by two bits of suit for each. */
    uint8_t suit_split[1 << 2 * 5];
    /* Write-once slots, by ranks and split. Each holds the bits of an omaha_strength. */
    void *(*strengths)[SUIT_SPLITS];
} preflop_table;

/* It lasts as long as the process. NULL if memory runs out. */
const preflop_table *dramaha_preflop_table(void);

/* The sample favours some suits by chance. So that isomorphic hands agree, they are all measured as
 * one hand. */
static omaha_strength sum_sampled_boards(const preflop_table *table, const uint8_t sorted[5]) {
    size_t lanes = table->group_start[NO_SUIT + 1];
    uint8_t cards[5];
    const uint8_t *lacks[5], *pairs[10];
    rename_cards(sorted, 5, standard_suits(set_of(sorted, 5)), cards);
    UNROLLED for (int i = 0; i < 5; i++) lacks[i] = table->lacks_card + cards[i] * lanes;
    hand_pairs of_hand;
    find_hand_pairs(cards, 5, &of_hand);
    vsum possible_lanes = vsum_zero(), total = vsum_zero(), squares = vsum_zero();
    for (int suit = 0; suit <= NO_SUIT; suit++) {
        size_t start = table->group_start[suit], end = table->group_start[suit + 1];
        uint16_t kinds[PAIR_LANES];
        find_row_starts(&of_hand, suit, 1, kinds);
        UNROLLED for (int i = 0; i < 10; i++) pairs[i] = table->percentiles + kinds[i] * lanes;
        for (size_t lane = start; lane < end; lane += LANES) {
            v8 best = v8_load(pairs[0] + lane), possible = v8_load(lacks[0] + lane);
            UNROLLED for (int i = 1; i < 10; i++) best = v8_max(best, v8_load(pairs[i] + lane));
            UNROLLED for (int i = 1; i < 5; i++) {
                possible = v8_and(possible, v8_load(lacks[i] + lane));
            }
            best = v8_and(best, possible);
            possible_lanes = vsum_add(possible_lanes, possible);
            total = vsum_add(total, best);
            squares = vsum_add_squares(squares, best);
        }
    }
    return mean_and_spread((percentile_sums){vsum_total(possible_lanes) / 0xff, vsum_total(total),
                                             vsum_total(squares)});
}

INLINE void **preflop_slot(const preflop_table *table, const uint8_t sorted[5]) {
    uint8_t ranks[5];
    unsigned suits = 0;
    UNROLLED for (int i = 0; i < 5; i++) {
        ranks[i] = (uint8_t)rank_of(sorted[i]);
        suits |= (unsigned)suit_of(sorted[i]) << 2 * i;
    }
    return &table->strengths[multiset_index(ranks, 5)][table->suit_split[suits]];
}

/* Threads that race to a slot write the same bits. Where a pointer is too small, none are kept. */
INLINE omaha_strength preflop_strength(const preflop_table *table, void **slot,
                                       const uint8_t sorted[5]) {
    union {
        void *bits;
        omaha_strength strength;
    } kept = {load_shared(slot)};
    if (kept.bits) return kept.strength;
    kept.strength = sum_sampled_boards(table, sorted);
    if (sizeof kept == sizeof kept.bits) store_shared(slot, kept.bits);
    return kept.strength;
}

#endif
