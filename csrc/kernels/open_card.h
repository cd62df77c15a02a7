/* Sviten's open card: it is kept when the hand it makes is worth at least the mean of the hands
 * that the four kept cards could make. */
#ifndef DRAMAHA_OPEN_CARD_H
#define DRAMAHA_OPEN_CARD_H

#include "../subsets.h"

INLINE double weight_in(const dramaha_outlook *outlook, uint32_t hand) {
    return outlook->weights ? outlook->weights[hand] : 1;
}

typedef struct {
    double worth, mass; /* the weighted mean, and the weight behind it */
} one_card_draw;

/* A draw to four cards. If the discard is known, it cannot make `old_hand` again. */
INLINE one_card_draw draw_to(const dramaha_outlook *outlook, uint32_t kept_slot, bool discarded,
                             uint32_t old_hand) {
    double sum = outlook->sums[kept_slot];
    double all = outlook->masses ? outlook->masses[kept_slot] : count_bits(outlook->live) - 4;
    double mass = all;
    if (discarded) {
        sum -= outlook->worth[old_hand] * weight_in(outlook, old_hand);
        mass -= weight_in(outlook, old_hand);
    }
    return (one_card_draw){mass > NOISE * all ? sum / mass : 0, mass};
}

INLINE bool is_worth_keeping(const dramaha_outlook *outlook, double worth, double mean) {
    return worth >= mean - outlook->tolerance;
}

INLINE bool keeps_open_card(const dramaha_move *move, card_set kept, card_set discard,
                            card_set open) {
    if (!move->outlook) return (move->keeps & open) != 0;
    uint32_t old_hand = discard ? index_of(kept | discard, 5) : 0;
    one_card_draw draw =
        draw_to(move->outlook, FIRST_SLOT[4] + index_of(kept, 4), discard != 0, old_hand);
    return is_worth_keeping(move->outlook, move->outlook->worth[index_of(kept | open, 5)],
                            draw.worth);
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
