/* The draw half's totals for one hand on a flop, from the game's own, which have no board.
 *
 * The live hands that hold some cards are those that hold them and none of the flop's three. By
 * inclusion-exclusion, that takes the totals of the subsets of all eight cards. */
#ifndef DRAMAHA_STRENGTH_FLOP_DRAWS_H
#define DRAMAHA_STRENGTH_FLOP_DRAWS_H

#include "strength/tables.h"

/* The slot or hand index of each subset, with bit i for the i-th lowest card. */
typedef struct {
    uint32_t slots[1 << 8];
} subsets_of_eight;

/* Also starts to fetch the totals that are likely to miss the cache. */
static void find_subsets_of_eight(const dramaha_strength_game *game, card_set eight,
                                  subsets_of_eight *restrict subsets) {
    uint8_t cards[DECK];
    uint32_t of_lower[32], of_upper[6][8];
    list_cards(eight, cards);
    UNROLLED for (int lower = 0; lower < 32; lower++) {
        of_lower[lower] = subset_slot(cards, lower, 0) - FIRST_SLOT[subset_size(lower)];
    }
    UNROLLED for (int below = 0; below <= 5; below++) {
        UNROLLED for (int upper = 0; upper < 8; upper++) {
            if (below + subset_size(upper) > 5) continue;
            of_upper[below][upper] = subset_slot(cards + 5, upper, below);
        }
    }
    UNROLLED for (int lower = 0; lower < 32; lower++) {
        UNROLLED for (int upper = 0; upper < 8; upper++) {
            int size = subset_size(lower) + subset_size(upper);
            if (size > 5) continue;
            uint32_t slot = of_lower[lower] + of_upper[subset_size(lower)][upper];
            subsets->slots[32 * upper + lower] = slot;
            if (size == 5) prefetch(&game->draw[slot]);
            if (size == 4) prefetch(&game->draw_totals.by_slot[slot]);
        }
    }
}

/* For each subset of `some`, its bits among `all`. */
INLINE void find_places(card_set some, int count, card_set all, uint8_t *places) {
    places[0] = 0;
    UNROLLED for (int i = 0; i < count; i++, some &= some - 1) {
        uint8_t bit = (uint8_t)(1 << count_bits(all & (just(lowest_bit(some)) - 1)));
        int count_below = 1 << i;
        UNROLLED for (int lower = 0; lower < count_below; lower++) {
            places[count_below + lower] = places[lower] | bit;
        }
    }
}

/* By mask, the total over the live hands that hold the mask's kept cards. */
static void total_draws_on_flop(const dramaha_strength_game *game, const subsets_of_eight *subsets,
                                card_set hand, card_set flop, int64_t *restrict totals) {
    uint8_t of_hand[32], of_flop[8];
    find_places(hand, 5, hand | flop, of_hand);
    find_places(flop, 3, hand | flop, of_flop);
    UNROLLED for (int kept = 0; kept < 32; kept++) {
        const uint32_t *with_kept = subsets->slots + of_hand[kept];
        int64_t total = 0;
        UNROLLED for (int dead = 0; dead < 8; dead++) {
            int size = subset_size(kept) + subset_size(dead);
            if (size > 5) continue;
            uint32_t slot = with_kept[of_flop[dead]];
            int64_t term = size == 5  ? game->draw[slot]
                           : size < 2 ? game->draw_totals.wide[slot]
                                      : game->draw_totals.by_slot[slot];
            total += subset_size(dead) % 2 ? -term : term;
        }
        totals[31 - kept] = total;
    }
}

/* Hand indexes, by the place of the card thrown and then by the new card. */
typedef struct {
    uint32_t index[5][DECK];
} hands_one_away;

/* Also starts to fetch their strengths. */
static void find_hands_one_away(const dramaha_strength_game *game, const uint8_t sorted[5],
                                hands_one_away *restrict away) {
    for (int place = 0; place < 5; place++) {
        uint8_t kept[5] = {[4] = DECK};
        UNROLLED for (int i = 0; i < 4; i++) kept[i] = sorted[i + (i >= place)];
        /* The kept cards' part of the index, while the new card has `below` of them below it. */
        uint32_t of_kept = subset_slot(kept, 15, 1);
        int card = 0;
        UNROLLED for (int below = 0; below < 5; below++, card++) {
            for (; card < kept[below]; card++) {
                uint32_t index = away->index[place][card] = of_kept + CHOOSE[below + 1][card];
                prefetch(&game->draw[index]);
            }
            if (below < 4) of_kept += CHOOSE[below + 1][card] - CHOOSE[below + 2][card];
        }
    }
}

#endif
