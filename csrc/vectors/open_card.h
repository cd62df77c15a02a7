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

/* Steps to the next four live cards with the same top card. */
static bool next_family(hand_family *family, card_set live) {
    int top = family->kept[3];
    for (bool step = family->slot != 0;; step = true) {
        if (step) next_set(family->kept, 4);
        if (family->kept[3] != top) return false;
        if (!(set_of(family->kept, 4) & ~live)) break;
    }
    const uint8_t *kept = family->kept;
    family->slot = subset_slot(kept, 15, 0);
    family->count = 0;
    uint32_t others = subset_slot(kept, 15, 1);
    for (int place = 0, card = 0; place < 5; place++, card++) {
        for (int end = place < 4 ? kept[place] : DECK; card < end; card++) {
            if (!(live & just(card))) continue;
            family->hand[family->count] = others + CHOOSE[place + 1][card];
            family->mask[family->count++] = (uint8_t)(1 << place);
        }
        if (place < 4) others += CHOOSE[place + 1][card] - CHOOSE[place + 2][card];
    }
    return true;
}

#endif
