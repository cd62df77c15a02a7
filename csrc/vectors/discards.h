/* What each discard is worth, and every hand's best one.
 *
 * First sum the values of all the hands that contain each subset of cards. A draw ends in a hand
 * that has the kept cards and none of the discards. For one discard x, that is the sum for the kept
 * cards, less the sum for the kept cards with x. Doing the same for each card in turn, which is
 * inclusion-exclusion, gives the totals of all 32 discards together, in 80 subtractions.
 *
 * Hands are taken in runs that share their four upper cards (see base/subsets.h), so the half of
 * that work which leaves out the lowest card is done once a run. */
#ifndef DRAMAHA_VECTORS_DISCARDS_H
#define DRAMAHA_VECTORS_DISCARDS_H

#include <float.h>

#include "vectors/open_card.h"

/* Adds values * weights, or plain values, over live hands into DRAMAHA_SUBSETS zeros. Each hand
 * goes to its five subsets of four cards, and then each size of subset fills the size below. */
static void sum_subsets(const double *values, const double *weights, card_set live, double *sums) {
    for (int top = 4; top < DECK; top++) {
        for (hand_run run = before_runs(top); next_run(&run, live);) {
            double total = 0;
            for (card_set rest = run.lowest; rest; rest &= rest - 1) {
                int lowest = lowest_bit(rest);
                uint32_t hand = run_slot(&run, lowest, 31);
                double value = weights ? values[hand] * weights[hand] : values[hand];
                total += value;
                UNROLLED for (int i = 1; i < 5; i++) sums[run_slot(&run, lowest, 31 - (1 << i))] +=
                    value;
            }
            sums[run.without[15]] += total;
        }
    }
    for (int size = 4; size > 0; size--) {
        uint8_t cards[5] = {0, 1, 2, 3};
        for (uint32_t i = 0; i < CHOOSE[size][DECK]; i++, next_set(cards, size)) {
            /* A hand reaches a smaller subset once through each card that the subset lacks. */
            double part = sums[FIRST_SLOT[size] + i] / (6 - size);
            for (int j = 0; j < size; j++) {
                sums[subset_slot(cards, (1 << size) - 1 - (1 << j), 0)] += part;
            }
        }
    }
}

/* From sums over the hands that have some of four cards, to those that lack the others too. */
INLINE void exclude_the_rest(double by_kept[16]) {
    UNROLLED for (int card = 1; card < 16; card *= 2) {
        UNROLLED for (int kept = 0; kept < 16; kept++) {
            if (!(kept & card)) by_kept[kept] -= by_kept[kept | card];
        }
    }
}

/* For each subset of a run's upper cards, the total of the hands that hold just that subset. */
INLINE void upper_totals(const double *sums, const hand_run *run, double upper[16]) {
    UNROLLED for (int kept = 0; kept < 16; kept++) upper[kept] = sums[run->without[kept]];
    exclude_the_rest(upper);
}

/* For each mask, the total of the hands that it can draw to. `own` is the hand's own term, since
 * `sums` stops at four cards. Keeping a subset k of the upper cards is mask 30 - 2k with the lowest
 * card, and 31 - 2k without it. */
INLINE void discard_totals(const double *sums, const hand_run *run, const double upper[16],
                           int lowest, double own, double by_mask[32]) {
    double with[16];
    UNROLLED for (int kept = 0; kept < 15; kept++) with[kept] =
        sums[run->with[kept] + (uint32_t)lowest];
    with[15] = own;
    exclude_the_rest(with);
    UNROLLED for (int kept = 0; kept < 16; kept++) {
        by_mask[30 - 2 * kept] = with[kept];
        by_mask[31 - 2 * kept] = upper[kept] - with[kept];
    }
}

/* For each mask, the chance of any one set of replacements when all count equally. */
INLINE void replacement_chances(card_set live, double chance[32]) {
    for (int mask = 0; mask < 32; mask++) {
        uint32_t ways = CHOOSE[subset_size(mask)][count_bits(live) - 5];
        chance[mask] = 1.0 / MAX(ways, 1);
    }
}

/* What the hands of a run share: upper_totals of the sums, and of the masses if there are any. */
typedef struct {
    double sums[16], masses[16];
} run_totals;

INLINE void total_run(const dramaha_hand_values *finals, const hand_run *run, run_totals *upper) {
    upper_totals(finals->sums, run, upper->sums);
    if (finals->weights) upper_totals(finals->masses, run, upper->masses);
}

/* For each mask, the mean value of the hands that it can draw to, or 0 if they have no weight. */
INLINE void discard_means(const dramaha_hand_values *finals, const hand_run *run,
                          const run_totals *upper, const double chance[32], int lowest,
                          double means[32]) {
    uint32_t hand = run_slot(run, lowest, 31);
    double value = finals->value[hand], weight = weight_in(finals, hand);
    discard_totals(finals->sums, run, upper->sums, lowest, value * weight, means);
    if (!finals->weights) {
        for (int mask = 0; mask < 32; mask++) means[mask] *= chance[mask];
        return;
    }
    double masses[32];
    discard_totals(finals->masses, run, upper->masses, lowest, weight, masses);
    /* A mass is what is left of sums over the hands that hold the kept cards. Those are about
     * chance[31 - mask] of all hands, which sets the size of its rounding error. */
    double noise = NOISE * finals->masses[0];
    for (int mask = 0; mask < 32; mask++) {
        means[mask] = masses[mask] > noise * chance[31 - mask] ? means[mask] / masses[mask] : 0;
    }
    means[0] = value;
}

/* For each number of cards thrown, the best mean of any mask. */
INLINE void best_by_size(const double means[32], double best_of_size[6]) {
    UNROLLED for (int size = 0; size <= 5; size++) best_of_size[size] = means[(1 << size) - 1];
    UNROLLED for (int mask = 1; mask < 32; mask++) {
        best_of_size[subset_size(mask)] = MAX(best_of_size[subset_size(mask)], means[mask]);
    }
}

/* Of the masks within the tolerance of the best, those that throw the fewest cards. */
INLINE uint32_t best_masks(const double means[32], int max_draw, double tolerance) {
    double best_of_size[6];
    best_by_size(means, best_of_size);
    double best = means[0];
    for (int size = 1; size <= max_draw; size++) best = MAX(best, best_of_size[size]);
    double enough = best - tolerance;
    int fewest = 0;
    UNROLLED for (int size = 5; size >= 0; size--) fewest =
        best_of_size[size] >= enough ? size : fewest;
    uint32_t good = 0;
    for (uint32_t rest = MASKS_OF_SIZE[fewest]; rest; rest &= rest - 1) {
        good |= (uint32_t)(means[lowest_bit(rest)] >= enough) << lowest_bit(rest);
    }
    return good | !good; /* never empty, even if another thread has put NaN in the input */
}

/* Chooses among the masks that throw from `fewest` to `most` cards, for the live hands only. */
static void choose_discards(const dramaha_hand_values *finals, int fewest, int most, int top,
                            uint32_t *choices, double *expected) {
    assert(fewest >= 0 && fewest <= most && most <= 5 && !finals->weights == !finals->masses);
    uint32_t too_few = 0;
    for (int size = 0; size < fewest; size++) too_few |= MASKS_OF_SIZE[size];
    double chance[32];
    replacement_chances(finals->live, chance);
    run_totals upper = {0};
    for (hand_run run = before_runs(top); next_run(&run, finals->live);) {
        total_run(finals, &run, &upper);
        for (card_set rest = run.lowest; rest; rest &= rest - 1) {
            int lowest = lowest_bit(rest);
            uint32_t hand = run_slot(&run, lowest, 31);
            double means[32];
            discard_means(finals, &run, &upper, chance, lowest, means);
            for (uint32_t left = too_few; left; left &= left - 1)
                means[lowest_bit(left)] = -DBL_MAX;
            choices[hand] = best_masks(means, most, finals->tolerance);
            expected[hand] = means[lowest_bit(choices[hand])];
        }
    }
}

static void best_discards(const dramaha_hand_values *finals, int max_draw, int top,
                          uint32_t *choices, double *expected) {
    choose_discards(finals, 0, max_draw, top, choices, expected);
}

static void best_discards_of_size(const dramaha_hand_values *finals, int size, int top,
                                  uint32_t *choices, double *expected) {
    choose_discards(finals, size, size, top, choices, expected);
}

/* Lists and values the family's hands whose one-card draw may be as good as what they expect now,
 * and returns how many there are. Most cannot be, and are spared their divisions. */
INLINE int value_contenders(const dramaha_hand_values *finals, const hand_family *family,
                            const double *expected, thrower_list *hands) {
    double enough[FAMILY_LIMIT];
    for (int i = 0; i < family->count; i++)
        enough[i] = expected[family->hand[i]] - finals->tolerance;
    open_cards cards;
    list_open_cards(finals, family, &cards);
    list_throwers(&cards, 0, FAMILY_LIMIT, hands);
    double highest_mean = highest_of(hands->mean, 1), least_mass = -highest_of(hands->mass, -1);
    uint64_t poor = poor_cards(finals, &cards, highest_mean);
    double most = most_gained(&cards, poor, highest_mean, least_mass);
    int count = 0;
    for (int i = 0; i < family->count; i++) {
        bool contends = hands->mean[i] + most >= enough[i];
        hands->place[count] = hands->place[i];
        hands->mean[count] = hands->mean[i];
        hands->mass[count] = hands->mass[i];
        count += contends;
    }
    int in_whole_vectors = (count + 3) / 4 * 4;
    for (; count && poor; poor &= poor - 1)
        offer_to(finals, &cards, lowest_bit(poor), in_whole_vectors, hands);
    return count;
}

/* After best_discards, lets each one-card draw compete again, now with the choice to refuse.
 * `top` is that of the four kept cards, and tops must run in turn. */
static void offer_open_card(const dramaha_hand_values *finals, int top, uint32_t *choices,
                            double *expected) {
    const uint32_t pat = MASKS_OF_SIZE[0];
    double tolerance = finals->tolerance;
    for (hand_family family = before_families(top); next_family(&family, finals->live);) {
        thrower_list hands;
        int count = value_contenders(finals, &family, expected, &hands);
        for (int i = 0; i < count; i++) {
            int place = (int)hands.place[i];
            uint32_t hand = family.hand[place], choice = 1u << family.mask[place];
            double value = hands.mean[i] + hands.gain[i];
            if (value < expected[hand] - tolerance) continue;
            /* In a tie the fewest cards win, and other one-card draws share the choice. */
            bool throws_more = (choices[hand] & ~(MASKS_OF_SIZE[1] | pat)) != 0;
            if (value > expected[hand] + tolerance || throws_more) {
                choices[hand] = choice;
                expected[hand] = value;
            } else if (choices[hand] != pat) {
                choices[hand] |= choice;
            }
        }
    }
}

#endif
