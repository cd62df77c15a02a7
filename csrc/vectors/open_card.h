/* What a one-card draw is worth with the open card, whose rules are in base/open_card.h. */
#ifndef DRAMAHA_VECTORS_OPEN_CARD_H
#define DRAMAHA_VECTORS_OPEN_CARD_H

#include <float.h>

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
    /* What the four add to a hand's index, by the place where the fifth card sorts among them. Each
     * kept card that the fifth passes moves down one place. */
    uint32_t others[5] = {subset_slot(kept, 15, 1)};
    UNROLLED for (int i = 0; i < 4; i++) {
        others[i + 1] = others[i] + CHOOSE[i + 1][kept[i]] - CHOOSE[i + 2][kept[i]];
    }
    card_set four = set_of(kept, 4);
    int count = 0;
    for (card_set rest = live & ~four; rest; rest &= rest - 1, count++) {
        int place = count_bits(four & (rest ^ (rest - 1)));
        family->hand[count] = others[place] + CHOOSE[place + 1][lowest_bit(rest)];
        family->mask[count] = (uint8_t)(1 << place);
    }
    family->count = count;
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

/* A family's hands as the results of a draw, with zeros past the last. */
typedef struct {
    double value[FAMILY_LIMIT], weight[FAMILY_LIMIT];
    family_totals all;
    int count;
} open_cards;

/* Some of its hands as they throw their fifth card. That is worth the mean of a plain draw, plus
 * what refusing gains. */
typedef struct {
    double place[FAMILY_LIMIT], mean[FAMILY_LIMIT], mass[FAMILY_LIMIT], gain[FAMILY_LIMIT];
} thrower_list;

INLINE void list_open_cards(const dramaha_hand_values *finals, const hand_family *family,
                            open_cards *cards) {
    for (int i = 0; i < family->count; i++) {
        cards->value[i] = finals->value[family->hand[i]];
        cards->weight[i] = weight_in(finals, family->hand[i]);
    }
    for (int i = family->count; i < FAMILY_LIMIT; i++) cards->value[i] = cards->weight[i] = 0;
    cards->all = totals_of(finals, family->slot);
    cards->count = family->count;
}

/* Lists `count` hands, from the family's place `first`, with no gain yet. */
INLINE void list_throwers(const open_cards *cards, int first, int count, thrower_list *hands) {
    assert(first >= 0 && first + count <= FAMILY_LIMIT);
    for (int i = 0; i < count; i++) {
        one_card_draw draw =
            draw_without(cards->all, cards->value[first + i], cards->weight[first + i]);
        hands->place[i] = FAMILY_PLACES[first + i];
        hands->mean[i] = draw.value;
        hands->mass[i] = draw.mass;
        hands->gain[i] = 0;
    }
}

INLINE double higher(double a, double b) { return MAX(a, b); }

/* The highest of `sign` times the numbers. By halves, so that the steps are vectors. */
INLINE double highest_of(const double numbers[FAMILY_LIMIT], double sign) {
    _Static_assert(FAMILY_LIMIT == 3 * 16, "halving ends at three");
    double best[FAMILY_LIMIT];
    for (int i = 0; i < FAMILY_LIMIT; i++) best[i] = sign * numbers[i];
    UNROLLED for (int half = FAMILY_LIMIT / 2; half >= 3; half /= 2) {
        for (int i = 0; i < half; i++) best[i] = higher(best[i], best[half + i]);
    }
    return higher(best[0], higher(best[1], best[2]));
}

#define ONE_BIT(place) (uint64_t)1 << (place)

/* The open cards that a thrower with this mean refuses, as bits, since a branch would be a coin
 * toss. */
INLINE uint64_t poor_cards(const dramaha_hand_values *finals, const open_cards *cards,
                           double mean) {
    static const uint64_t OPEN_BITS[64] = SIXTY_FOUR(ONE_BIT);
    uint64_t poor = 0;
    for (int open = 0; open < FAMILY_LIMIT; open++) {
        poor |= keeps_open_card(finals, cards->value[open], mean) ? 0 : OPEN_BITS[open];
    }
    return poor & (just(cards->count) - 1);
}

/* An open card comes with the chance weight / mass, and refusing it trades its value for the mean
 * of the cards that are then left, which is higher by (mean - value) * mass / (mass - weight). */
INLINE double refusal_gain(const open_cards *cards, int open, double mean, double mass) {
    return (mean - cards->value[open]) * cards->weight[open] / (mass - cards->weight[open]);
}

INLINE bool is_only_card(const open_cards *cards, int open, double mass) {
    return mass - cards->weight[open] <= NOISE * cards->all.mass;
}

/* Adds what one open card gains for each thrower that refuses it. */
INLINE void offer_to(const dramaha_hand_values *finals, const open_cards *cards, int open,
                     int count, thrower_list *restrict hands) {
    for (int i = 0; i < count; i++) {
        double gain = refusal_gain(cards, open, hands->mean[i], hands->mass[i]);
        bool is_own_discard = hands->place[i] == FAMILY_PLACES[open];
        bool is_kept = keeps_open_card(finals, cards->value[open], hands->mean[i]) |
                       is_only_card(cards, open, hands->mass[i]);
        hands->gain[i] += (is_own_discard | is_kept) ? 0 : gain;
    }
}

/* What a thrower would gain with the highest mean and the least mass. Rounding keeps order, so no
 * real one gains more, even by a last bit. */
INLINE double most_gained(const open_cards *cards, uint64_t poor, double mean, double mass) {
    double gain = 0;
    for (; poor; poor &= poor - 1) {
        if (is_only_card(cards, lowest_bit(poor), mass)) return DBL_MAX;
        gain += refusal_gain(cards, lowest_bit(poor), mean, mass);
    }
    return gain;
}

#endif
