/* The value of every discard, as a row of 32 floats for each hand. The sums are in discards.h.
 *
 * `offsets` are added to each row. They are NaN for the masks past the game's cap. */
#ifndef DRAMAHA_VECTORS_DISCARD_VALUES_H
#define DRAMAHA_VECTORS_DISCARD_VALUES_H

#include "vectors/discards.h"

INLINE void store_values(const double means[32], const double offsets[32], float *row) {
    for (int mask = 0; mask < 32; mask++) row[mask] = (float)(means[mask] + offsets[mask]);
}

/* Blocked hands hold 0, and NaN past the cap like any other. */
INLINE void blank_rows(const double offsets[32], size_t first, size_t end, float *values) {
    for (size_t hand = first; hand < end; hand++) {
        for (size_t mask = 0; mask < 32; mask++) {
            values[hand * 32 + mask] = (float)(offsets[mask] - offsets[mask]);
        }
    }
}

/* Fills the rows of all the hands whose highest card is `top`, in values[DRAMAHA_HANDS][32]. */
static void value_discards(const dramaha_hand_values *finals, const double *offsets, int top,
                           float *values) {
    double chance[32];
    replacement_chances(finals->live, chance);
    run_totals upper = {0};
    size_t unwritten = CHOOSE[5][top];
    for (hand_run run = before_runs(top); next_run(&run, finals->live);) {
        total_run(finals, &run, &upper);
        for (card_set rest = run.lowest; rest; rest &= rest - 1) {
            size_t hand = run_slot(&run, lowest_bit(rest), 31);
            double means[32];
            discard_means(finals, &run, &upper, chance, lowest_bit(rest), means);
            blank_rows(offsets, unwritten, hand, values);
            store_values(means, offsets, values + hand * 32);
            unwritten = hand + 1;
        }
    }
    blank_rows(offsets, unwritten, CHOOSE[5][top + 1], values);
}

/* After value_discards, rewrites the one-card draws with the choice to refuse the open card.
 * `top` is that of the four kept cards. */
static void value_open_cards(const dramaha_hand_values *finals, const double *offsets, int top,
                             float *values) {
    for (hand_family family = before_families(top); next_family(&family, finals->live);) {
        float *entries[FAMILY_LIMIT];
        for (int i = 0; i < family.count; i++) {
            entries[i] = values + (size_t)family.hand[i] * 32 + family.mask[i];
        }
        open_cards cards;
        thrower_list hands;
        list_open_cards(finals, &family, &cards);
        list_throwers(&cards, 0, FAMILY_LIMIT, &hands);
        uint64_t poor = poor_cards(finals, &cards, highest_of(hands.mean, 1));
        /* Every entry is a cache miss. Asked for a few at a time, they arrive during the divisions.
         */
        for (int fetched = 0; poor; poor &= poor - 1) {
            UNROLLED for (int i = 0; i < 3; i++, fetched++)
                prefetch(entries[MIN(fetched, family.count - 1)]);
            offer_to(finals, &cards, lowest_bit(poor), FAMILY_LIMIT, &hands);
        }
        for (int i = 0; i < family.count; i++) {
            *entries[i] = (float)(hands.mean[i] + hands.gain[i] + offsets[family.mask[i]]);
        }
    }
}

/* What one hand, of sorted cards, gets for throwing the card at `place` and being shown another. */
INLINE double open_card_value(const dramaha_hand_values *finals, const uint8_t cards[5],
                              int place) {
    card_set kept = set_of(cards, 5) & ~just(cards[place]);
    hand_family family;
    list_cards(kept, family.kept);
    fill_family(&family, finals->live);
    int thrower = count_bits(finals->live & ~kept & (just(cards[place]) - 1));
    open_cards open;
    thrower_list hand;
    list_open_cards(finals, &family, &open);
    list_throwers(&open, thrower, 1, &hand);
    for (uint64_t poor = poor_cards(finals, &open, hand.mean[0]); poor; poor &= poor - 1) {
        offer_to(finals, &open, lowest_bit(poor), 1, &hand);
    }
    return hand.mean[0] + hand.gain[0];
}

/* The means of one hand, of sorted cards. `chance` is from replacement_chances. */
INLINE void value_one_hand(const dramaha_hand_values *finals, const double chance[32],
                           bool open_card, const uint8_t cards[5], double means[32]) {
    assert(!(set_of(cards, 5) & ~finals->live));
    hand_run run;
    run_totals upper = {0};
    memcpy(run.upper, cards + 1, 4);
    find_slots(&run);
    total_run(finals, &run, &upper);
    discard_means(finals, &run, &upper, chance, cards[0], means);
    for (int place = 0; open_card && place < 5; place++) {
        means[1 << place] = open_card_value(finals, cards, place);
    }
}

/* The same rows as those two give, for a list of the indexes of live hands. */
static void value_listed_discards(const dramaha_hand_values *finals, const double *offsets,
                                  bool open_card, const int32_t *hands, size_t count,
                                  float *values) {
    double chance[32];
    replacement_chances(finals->live, chance);
    for (size_t i = 0; i < count; i++) {
        uint8_t cards[5];
        hand_at((uint32_t)hands[i], cards);
        double means[32];
        value_one_hand(finals, chance, open_card, cards, means);
        store_values(means, offsets, values + i * 32);
    }
}

#endif
