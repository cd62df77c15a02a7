/* Adds a hand vector up by subset of cards.
 *
 * In index order, the sets that share a top card are consecutive, and without it they are the first
 * of the smaller sets. So leaving out each card in turn is mostly long straight additions. */
#ifndef DRAMAHA_STRENGTH_SUBSET_TOTALS_H
#define DRAMAHA_STRENGTH_SUBSET_TOTALS_H

#include "strength/tables.h"

_Static_assert((uint64_t)C3(DECK - 2) * 3 * FULL_STRENGTH <= UINT32_MAX,
               "the total of two cards fits in 32 bits, even before it is divided by three");

/* A run is the hands that differ only in their lowest card. Runs are short, so loops over one go on
 * to the end of a block, into the next runs. The last of all has 48 hands, and needs no padding. */
enum { RUN_BLOCK = 16, CARD_LANES = 64 };

INLINE size_t padded_run(int length) {
    return ((size_t)length + RUN_BLOCK - 1) / RUN_BLOCK * RUN_BLOCK;
}

/* The index of the first hand whose upper four cards are these. */
INLINE uint32_t run_start(card_set upper) {
    uint32_t index = 0;
    UNROLLED for (int i = 2; i <= 5; i++, upper &= upper - 1) index += CHOOSE[i][lowest_bit(upper)];
    return index;
}

INLINE void add_strengths(const uint16_t *strengths, size_t count, uint32_t *restrict totals) {
    for (size_t i = 0; i < count; i++) totals[i] += strengths[i];
}

/* Adds each pair among the first `cards` to both of its cards. */
INLINE void add_pairs_to_cards(const uint16_t *pairs, int cards, uint32_t *restrict totals) {
#define ALL_BITS(n) 0xffff
    static const uint16_t ONES_THEN_ZEROS[2][CARD_LANES] = {SIXTY_FOUR(ALL_BITS)};
    uint32_t as_low[CARD_LANES] = {0};
    for (int high = 1; high < cards; pairs += high++) {
        const uint16_t *is_in_run = (const uint16_t *)ONES_THEN_ZEROS + CARD_LANES - high;
        uint32_t as_high = 0;
        for (size_t low = 0, end = padded_run(high); low < end; low++) {
            uint16_t strength = pairs[low] & is_in_run[low];
            as_low[low] += strength;
            as_high += strength;
        }
        totals[high] += as_high;
    }
    for (int card = 0; card < cards; card++) totals[card] += as_low[card];
}

/* Adds the hands whose highest card is `top` to their sets of four. */
static void add_hands_to_fours(const uint16_t *hands, int top, card_set dead,
                               subset_totals *totals) {
    uint32_t *fours = totals->by_slot + FIRST_SLOT[4];
    add_strengths(hands, CHOOSE[4][top], fours);
    for (int fourth = 3; fourth < top; fourth++) {
        if (dead & just(fourth)) continue;
        const uint16_t *triples = hands + CHOOSE[4][fourth];
        uint32_t *with_top = fours + CHOOSE[4][top], *with_both = with_top + CHOOSE[3][fourth];
        add_strengths(triples, CHOOSE[3][fourth], with_top);
        for (int third = 2; third < fourth; third++) {
            if (dead & just(third)) continue;
            const uint16_t *pairs = triples + CHOOSE[3][third];
            add_strengths(pairs, CHOOSE[2][third], with_both);
            add_pairs_to_cards(pairs, third, with_both + CHOOSE[2][third]);
        }
    }
}

/* Adds each set of `size` among the first `cards` to its subsets of one card fewer. */
static void add_to_subsets(const uint32_t *sets, int size, int cards, uint32_t *restrict subsets) {
    if (size == 1) {
        for (int card = 0; card < cards; card++) *subsets += sets[card];
        return;
    }
    for (int top = size - 1; top < cards; top++) {
        const uint32_t *with_top = sets + CHOOSE[size][top];
        size_t count = CHOOSE[size - 1][top];
        for (size_t i = 0; i < count; i++) subsets[i] += with_top[i];
        add_to_subsets(with_top, size - 1, top, subsets + count);
    }
}

/* From the sets of four, over zeros. A hand reaches a set once through each card that it lacks. */
static void total_smaller_sets(subset_totals *totals) {
    uint32_t *by_slot = totals->by_slot;
    UNROLLED for (int size = 3; size >= 2; size--) {
        add_to_subsets(by_slot + FIRST_SLOT[size + 1], size + 1, DECK, by_slot + FIRST_SLOT[size]);
        for (uint32_t slot = FIRST_SLOT[size]; slot < FIRST_SLOT[size + 1]; slot++) {
            by_slot[slot] /= (uint32_t)(5 - size);
        }
    }
    for (int card = 0; card < DECK; card++) {
        int64_t with_card = 0;
        for (int other = 0; other < DECK; other++) {
            if (other == card) continue;
            with_card += by_slot[FIRST_SLOT[2] + index_of(just(card) | just(other), 2)];
        }
        totals->wide[1 + card] = with_card / 4;
        totals->wide[0] += with_card / 4;
    }
    totals->wide[0] /= 5;
}

static void total_subsets(const uint16_t *hands, subset_totals *totals) {
    memset(totals, 0, sizeof *totals);
    for (int top = 4; top < DECK; top++) add_hands_to_fours(hands + CHOOSE[5][top], top, 0, totals);
    total_smaller_sets(totals);
}

#endif
