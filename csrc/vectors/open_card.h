/* Sviten's open card: it is kept when the hand it makes is worth at least the mean of the hands
 * that the four kept cards could make. */
#ifndef DRAMAHA_VECTORS_OPEN_CARD_H
#define DRAMAHA_VECTORS_OPEN_CARD_H

#include "base/subsets.h"
#include "vectors/vectors.h"

INLINE double weight_in(const dramaha_hand_worth *finals, uint32_t hand) {
    return finals->weights ? finals->weights[hand] : 1;
}

typedef struct {
    double worth, mass; /* the weighted mean, and the weight behind it */
} one_card_draw;

/* A draw to four cards. If the discard is known, it cannot make `old_hand` again. */
INLINE one_card_draw draw_to(const dramaha_hand_worth *finals, uint32_t kept_slot, bool discarded,
                             uint32_t old_hand) {
    double sum = finals->sums[kept_slot];
    double all = finals->masses ? finals->masses[kept_slot] : count_bits(finals->live) - 4;
    double mass = all;
    if (discarded) {
        sum -= finals->worth[old_hand] * weight_in(finals, old_hand);
        mass -= weight_in(finals, old_hand);
    }
    return (one_card_draw){mass > NOISE * all ? sum / mass : 0, mass};
}

INLINE bool is_worth_keeping(const dramaha_hand_worth *finals, double worth, double mean) {
    return worth >= mean - finals->tolerance;
}

/* `discard` is the card that was thrown, or 0 if that is not known. */
INLINE bool is_open_card_kept(const dramaha_hand_worth *finals, card_set kept, card_set discard,
                              card_set open) {
    uint32_t old_hand = discard ? index_of(kept | discard, 5) : 0;
    one_card_draw draw = draw_to(finals, FIRST_SLOT[4] + index_of(kept, 4), discard != 0, old_hand);
    return is_worth_keeping(finals, finals->worth[index_of(kept | open, 5)], draw.worth);
}

/* The live hands that hold four given cards. Each is both a hand that may throw its fifth card
 * and a hand that the others may draw. */
typedef struct {
    uint8_t kept[4];
    uint32_t slot;
    int count;
    uint32_t hand[DECK - 4];
    uint8_t mask[DECK - 4]; /* the discard that leaves the four */
} hand_family;

INLINE hand_family before_families(int top) {
    assert(top >= 3 && top < DECK);
    return (hand_family){.kept = {0, 1, 2, (uint8_t)top}};
}

/* Lists the hands of `family->kept`, by rising fifth card. */
INLINE void fill_family(hand_family *family, card_set live) {
    const uint8_t *kept = family->kept;
    family->slot = subset_slot(kept, 15, 0);
    family->count = 0;
    /* `place` is where the fifth card sorts among the four, and `others` is what the four then add
     * to the hand's index. Each kept card that the fifth passes moves down one place. */
    uint32_t others = subset_slot(kept, 15, 1);
    for (int place = 0, card = 0; place < 5; place++, card++) {
        for (int end = place < 4 ? kept[place] : DECK; card < end; card++) {
            if (!(live & just(card))) continue;
            family->hand[family->count] = others + CHOOSE[place + 1][card];
            family->mask[family->count++] = (uint8_t)(1 << place);
        }
        if (place < 4) others += CHOOSE[place + 1][card] - CHOOSE[place + 2][card];
    }
}

/* Steps to the next four live cards with the same top card. */
INLINE bool next_family(hand_family *family, card_set live) {
    int top = family->kept[3];
    for (bool step = family->slot != 0;; step = true) {
        if (step) next_set(family->kept, 4);
        if (family->kept[3] != top) return false;
        if (!(set_of(family->kept, 4) & ~live)) break;
    }
    fill_family(family, live);
    return true;
}

/* What throwing its fifth card is worth to each of the family's hands from `first` to before `end`.
 *
 * That is the mean of a plain draw, plus what refusing gains. An open card comes with the chance
 * weight / mass, and refusing it trades its worth for the mean of the cards that are then left,
 * which is higher by (mean - worth) * mass / (mass - weight). */
INLINE void one_card_values(const dramaha_hand_worth *finals, const hand_family *family, int first,
                            int end, double values[DECK]) {
    double mean[DECK], mass[DECK], gain[DECK] = {0}, highest_mean = 0;
    for (int i = first; i < end; i++) {
        one_card_draw draw = draw_to(finals, family->slot, true, family->hand[i]);
        mean[i] = draw.worth;
        mass[i] = draw.mass;
        highest_mean = i == first ? draw.worth : MAX(highest_mean, draw.worth);
    }
    double noise = finals->masses ? NOISE * finals->masses[family->slot] : 0;
    for (int open = 0; open < family->count; open++) {
        double worth = finals->worth[family->hand[open]], own_gain = gain[open];
        if (is_worth_keeping(finals, worth, highest_mean)) continue;
        double weight = weight_in(finals, family->hand[open]);
        for (int i = first; i < end; i++) {
            double mass_left = mass[i] - weight, refusal = (mean[i] - worth) * weight / mass_left;
            bool is_kept = is_worth_keeping(finals, worth, mean[i]) | (mass_left <= noise);
            gain[i] += is_kept ? 0 : refusal;
        }
        gain[open] = own_gain; /* nobody is shown their own discard */
    }
    for (int i = first; i < end; i++) values[i] = mean[i] + gain[i];
}

#endif
