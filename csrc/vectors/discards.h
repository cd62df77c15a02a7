/* The best discard for every hand.
 *
 * First sum the worth of all the hands that contain each subset of cards. A draw ends in a hand
 * that has the kept cards and none of the discards, so inclusion-exclusion over a hand's 32
 * subsets gives the totals of all 32 discards together, in 80 subtractions. */
#ifndef DRAMAHA_VECTORS_DISCARDS_H
#define DRAMAHA_VECTORS_DISCARDS_H

#include "vectors/open_card.h"

/* Bit m is set in MASKS_OF_SIZE[k] if discard mask m throws k cards. */
static const uint32_t MASKS_OF_SIZE[6] = {0x00000001, 0x00010116, 0x01161668,
                                          0x16686880, 0x68808000, 0x80000000};

/* Adds values * weights, or plain values, over live hands into DRAMAHA_SUBSETS zeros. */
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

INLINE void upper_totals(const double *sums, const hand_run *run, double upper[16]) {
    UNROLLED for (int kept = 0; kept < 16; kept++) upper[kept] = sums[run->without[kept]];
    exclude_the_rest(upper);
}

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

/* Of the masks within the tolerance of the best, those that throw the fewest cards. */
INLINE uint32_t best_masks(const double means[32], int max_draw, double tolerance) {
    double best_of_size[6];
    UNROLLED for (int size = 0; size <= 5; size++) best_of_size[size] = means[(1 << size) - 1];
    UNROLLED for (int mask = 1; mask < 32; mask++) {
        best_of_size[subset_size(mask)] = MAX(best_of_size[subset_size(mask)], means[mask]);
    }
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

/* Writes the live hands' entries only. */
static void best_discards(const dramaha_hand_worth *finals, int max_draw, int top,
                          uint32_t *choices, double *expected) {
    assert(max_draw >= 0 && max_draw <= 5 && !finals->weights == !finals->masses);
    double chance[32];
    for (int mask = 0; mask < 32; mask++) {
        uint32_t ways = CHOOSE[subset_size(mask)][count_bits(finals->live) - 5];
        chance[mask] = 1.0 / MAX(ways, 1);
    }
    for (hand_run run = before_runs(top); next_run(&run, finals->live);) {
        double upper_sums[16], upper_masses[16] = {0};
        upper_totals(finals->sums, &run, upper_sums);
        if (finals->weights) upper_totals(finals->masses, &run, upper_masses);
        for (card_set rest = run.lowest; rest; rest &= rest - 1) {
            int lowest = lowest_bit(rest);
            uint32_t hand = run_slot(&run, lowest, 31);
            double worth = finals->worth[hand], weight = weight_in(finals, hand);
            double means[32], masses[32];
            discard_totals(finals->sums, &run, upper_sums, lowest, worth * weight, means);
            if (finals->weights) {
                discard_totals(finals->masses, &run, upper_masses, lowest, weight, masses);
                double noise = NOISE * finals->masses[0];
                for (int mask = 0; mask < 32; mask++) {
                    means[mask] =
                        masses[mask] > noise * chance[31 - mask] ? means[mask] / masses[mask] : 0;
                }
                means[0] = worth;
            } else {
                for (int mask = 0; mask < 32; mask++) means[mask] *= chance[mask];
            }
            choices[hand] = best_masks(means, max_draw, finals->tolerance);
            expected[hand] = means[lowest_bit(choices[hand])];
        }
    }
}

/* Raises each one-card draw by what refusing a poor open card gains, and lets it compete again.
 * `top` is that of the four kept cards, and tops must run in turn. */
static void offer_open_card(const dramaha_hand_worth *finals, int top, uint32_t *choices,
                            double *expected) {
    double tolerance = finals->tolerance;
    for (hand_family family = before_families(top); next_family(&family, finals->live);) {
        int count = family.count;
        double mean[DECK], mass[DECK], gain[DECK] = {0}, highest_mean = 0;
        for (int i = 0; i < count; i++) {
            one_card_draw draw = draw_to(finals, family.slot, true, family.hand[i]);
            mean[i] = draw.worth;
            mass[i] = draw.mass;
            highest_mean = i ? MAX(highest_mean, draw.worth) : draw.worth;
        }
        for (int open = 0; open < count; open++) {
            double worth = finals->worth[family.hand[open]], own_gain = gain[open];
            double weight = weight_in(finals, family.hand[open]);
            if (is_worth_keeping(finals, worth, highest_mean)) continue;
            for (int i = 0; i < count; i++) {
                double refusal = (mean[i] - worth) * weight / (mass[i] - weight);
                gain[i] += is_worth_keeping(finals, worth, mean[i]) ? 0 : refusal;
            }
            gain[open] = own_gain; /* nobody is shown their own discard */
        }
        for (int i = 0; i < count; i++) {
            uint32_t hand = family.hand[i], choice = 1u << family.mask[i];
            double value = mean[i] + gain[i];
            if (value < expected[hand] - tolerance) continue;
            if (value > expected[hand] + tolerance || choices[hand] & ~(MASKS_OF_SIZE[1] | 1)) {
                choices[hand] = choice;
                expected[hand] = value;
            } else if (choices[hand] != 1) {
                choices[hand] |= choice;
            }
        }
    }
}

#endif
