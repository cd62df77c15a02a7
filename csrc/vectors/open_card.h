/* What a one-card draw is worth with the open card, whose rules are in base/open_card.h. */
#ifndef DRAMAHA_VECTORS_OPEN_CARD_H
#define DRAMAHA_VECTORS_OPEN_CARD_H

#include "base/open_card.h"
#include "base/subsets.h"
#include "vectors/vectors.h"

INLINE double weight_in(const dramaha_hand_values *finals, uint32_t hand) {
    return finals->weights ? finals->weights[hand] : 1;
}

typedef struct {
    double value, mass; /* the weighted mean, and the weight behind it */
} one_card_draw;

/* The totals over all the hands that hold four cards. */
typedef struct {
    double sum, mass;
} family_totals;

INLINE family_totals totals_of(const dramaha_hand_values *finals, uint32_t kept_slot) {
    double mass = finals->masses ? finals->masses[kept_slot] : count_bits(finals->live) - 4;
    return (family_totals){finals->sums[kept_slot], mass};
}

/* A draw to any of those hands but one, which has this worth and weight. */
INLINE one_card_draw draw_without(family_totals all, double value, double weight) {
    double sum = all.sum - value * weight, mass = all.mass - weight;
    return (one_card_draw){mass > NOISE * all.mass ? sum / mass : 0, mass};
}

/* A draw to four cards. If the discard is known, it cannot make `old_hand` again. */
INLINE one_card_draw draw_to(const dramaha_hand_values *finals, uint32_t kept_slot, bool discarded,
                             uint32_t old_hand) {
    family_totals all = totals_of(finals, kept_slot);
    if (!discarded) return draw_without(all, 0, 0);
    return draw_without(all, finals->value[old_hand], weight_in(finals, old_hand));
}

INLINE bool keeps_open_card(const dramaha_hand_values *finals, double value, double mean) {
    return KEEPS_OPEN_CARD(OPEN_CARD_LEAD(value, mean - finals->tolerance));
}

/* `discard` is the card that was thrown, or 0 if that is not known. */
INLINE double margin_of_keeping(const dramaha_hand_values *finals, card_set kept, card_set discard,
                                card_set open) {
    uint32_t old_hand = discard ? index_of(kept | discard, 5) : 0;
    one_card_draw draw = draw_to(finals, FIRST_SLOT[4] + index_of(kept, 4), discard != 0, old_hand);
    return OPEN_CARD_LEAD(finals->value[index_of(kept | open, 5)], draw.value - finals->tolerance);
}

/* Loops over a family run to this limit whatever its size, so that they are whole vectors. */
enum { FAMILY_LIMIT = DECK - 4 };

/* Each hand's place in its family, as a double, so that it compares in the same vector lanes. */
static const double FAMILY_PLACES[FAMILY_LIMIT] = {SIXTEEN(C1, 0), SIXTEEN(C1, 16),
                                                   SIXTEEN(C1, 32)};

/* The live hands that hold four given cards. Each is both a hand that may throw its fifth card
 * and a hand that the others may draw. */
typedef struct {
    uint8_t kept[4];
    uint32_t slot;
    int count;
    uint32_t hand[FAMILY_LIMIT];
    uint8_t mask[FAMILY_LIMIT]; /* the discard that leaves the four */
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
 * weight / mass, and refusing it trades its value for the mean of the cards that are then left,
 * which is higher by (mean - value) * mass / (mass - weight). */
INLINE void one_card_values(const dramaha_hand_values *finals, const hand_family *family, int first,
                            int end, double values[FAMILY_LIMIT]) {
    assert(first >= 0 && first < end && end <= FAMILY_LIMIT);
    double value[FAMILY_LIMIT], weight[FAMILY_LIMIT];
    for (int i = 0; i < family->count; i++) {
        value[i] = finals->value[family->hand[i]];
        weight[i] = weight_in(finals, family->hand[i]);
    }
    for (int i = family->count; i < FAMILY_LIMIT; i++) value[i] = weight[i] = 0;

    family_totals all = totals_of(finals, family->slot);
    double mean[FAMILY_LIMIT], mass[FAMILY_LIMIT], gain[FAMILY_LIMIT];
    for (int i = first; i < end; i++) {
        one_card_draw draw = draw_without(all, value[i], weight[i]);
        mean[i] = draw.value;
        mass[i] = draw.mass;
        gain[i] = 0;
    }
    double highest_mean = mean[first];
    for (int i = first; i < end; i++) highest_mean = MAX(highest_mean, mean[i]);

    /* The open cards that some thrower refuses, as bits, since a branch would be a coin toss. */
    uint64_t poor = 0;
    for (int open = 0; open < family->count; open++) {
        poor |= (uint64_t)!keeps_open_card(finals, value[open], highest_mean) << open;
    }
    for (; poor; poor &= poor - 1) {
        int open = lowest_bit(poor);
        for (int i = first; i < end; i++) {
            double mass_left = mass[i] - weight[open];
            double refusal = (mean[i] - value[open]) * weight[open] / mass_left;
            bool is_own_discard = FAMILY_PLACES[i] == FAMILY_PLACES[open];
            bool is_kept =
                keeps_open_card(finals, value[open], mean[i]) | (mass_left <= NOISE * all.mass);
            gain[i] += (is_own_discard | is_kept) ? 0 : refusal;
        }
    }
    for (int i = first; i < end; i++) values[i] = mean[i] + gain[i];
}

#endif
