/* The weights of final hands after a draw: the transpose of discards.h.
 *
 * Each hand spreads its weight over the sets between the cards it keeps and all five, with
 * alternating signs. A final hand then collects from its own 32 subsets, and the signs cancel
 * whatever came from a hand that threw one of its cards.
 *
 * `kept` is [DRAMAHA_SUBSETS][2]: that signed sum, and the weight that kept exactly this subset,
 * which tells how much rounding noise to expect. */
#ifndef DRAMAHA_VECTORS_AFTER_DRAW_H
#define DRAMAHA_VECTORS_AFTER_DRAW_H

#include "vectors/discards.h"

/* Plays the discards in `masks` alone. Tops must run in turn. */
static void throw_discards(const double *weights, const uint32_t *choices, card_set live,
                           uint32_t masks, int top, double *kept, double *after) {
    for (hand_run run = before_runs(top); next_run(&run, live);) {
        for (card_set rest = run.lowest; rest; rest &= rest - 1) {
            int lowest = lowest_bit(rest);
            uint32_t hand = run_slot(&run, lowest, 31), choice = choices[hand];
            double weight = weights[hand];
            for (uint32_t left = weight != 0 ? choice & masks : 0; left; left &= left - 1) {
                int mask = lowest_bit(left), size = count_bits((unsigned)mask);
                double part =
                    weight / (count_bits(choice) * (double)CHOOSE[size][count_bits(live) - 5]);
                /* `gone` is the discards left out of a set. The sign flips with each one in it. */
                double sign[2] = {part, -part};
                after[hand] += sign[size & 1];
                if (mask) kept[2 * run_slot(&run, lowest, 31 - mask) + 1] += part;
                for (int gone = mask; gone; gone = (gone - 1) & mask) {
                    kept[2 * run_slot(&run, lowest, 31 - gone)] +=
                        sign[count_bits((unsigned)(mask ^ gone)) & 1];
                }
            }
        }
    }
}

/* The transpose of exclude_the_rest: from what kept exactly each subset, to its signed sum. */
INLINE void spread_upwards(double by_kept[16]) {
    UNROLLED for (int card = 1; card < 16; card *= 2) {
        UNROLLED for (int kept = 0; kept < 16; kept++) {
            if (kept & card) by_kept[kept] -= by_kept[kept ^ card];
        }
    }
}

/* throw_discards for a mixed policy. A hand may play all 32 masks, so they are spread together, by
 * the steps of discard_totals in reverse. */
static void throw_mixed_discards(const double *weights, const float *chances, card_set live,
                                 uint32_t masks, int top, double *kept, double *after) {
    double chance[32];
    replacement_chances(live, chance);
    for (int mask = 0; mask < 32; mask++) chance[mask] = masks >> mask & 1 ? chance[mask] : 0;
    for (hand_run run = before_runs(top); next_run(&run, live);) {
        double without[16] = {0}; /* the whole run's parts that throw the lowest card */
        for (card_set rest = run.lowest; rest; rest &= rest - 1) {
            int lowest = lowest_bit(rest);
            uint32_t hand = run_slot(&run, lowest, 31);
            double weight = weights[hand], parts[32], with[16];
            if (weight == 0) continue;
            const float *row = chances + (size_t)hand * 32;
            for (int mask = 0; mask < 32; mask++) parts[mask] = weight * row[mask] * chance[mask];
            UNROLLED for (int upper = 0; upper < 16; upper++) {
                with[upper] = parts[30 - 2 * upper] - parts[31 - 2 * upper];
                without[upper] += parts[31 - 2 * upper];
            }
            spread_upwards(with);
            UNROLLED for (int upper = 0; upper < 15; upper++) {
                double *sums = kept + 2 * (run.with[upper] + (uint32_t)lowest);
                sums[0] += with[upper];
                sums[1] += parts[30 - 2 * upper];
            }
            after[hand] += with[15];
        }
        for (int upper = 0; upper < 16; upper++) kept[2 * run.without[upper] + 1] += without[upper];
        spread_upwards(without);
        for (int upper = 0; upper < 16; upper++) kept[2 * run.without[upper]] += without[upper];
    }
}

/* Once all discards are thrown, each final hand collects from its subsets. */
static void deal_replacements(const double *kept, card_set live, int top, double *after) {
    for (hand_run run = before_runs(top); next_run(&run, live);) {
        double upper[2] = {0};
        UNROLLED for (int subset = 0; subset < 16; subset++) {
            for (int i = 0; i < 2; i++) upper[i] += (kept + 2 * run.without[subset])[i];
        }
        for (card_set rest = run.lowest; rest; rest &= rest - 1) {
            int lowest = lowest_bit(rest);
            double sum[2] = {upper[0], upper[1]};
            UNROLLED for (int subset = 1; subset < 31; subset += 2) {
                for (int i = 0; i < 2; i++)
                    sum[i] += (kept + 2 * run_slot(&run, lowest, subset))[i];
            }
            double *weight = &after[run_slot(&run, lowest, 31)];
            *weight = *weight + sum[0] > NOISE * sum[1] ? *weight + sum[0] : 0;
        }
    }
}

/* Adds one family's one-card draws, with the open card, to `after`. `throwers` has a bit for each
 * hand that throws its fifth card, and `shown` the weight with which it is shown any one card. */
INLINE void deal_to_family(const dramaha_hand_values *finals, const hand_family *family,
                           uint64_t throwers, const double *shown, double *after) {
    int count = family->count, stub = count - 1;
    double value[FAMILY_LIMIT], arrived[FAMILY_LIMIT] = {0};
    for (int i = 0; i < count; i++) value[i] = finals->value[family->hand[i]];
    for (int i = count; i < FAMILY_LIMIT; i++) value[i] = DBL_MAX; /* never refused */
    for (; throwers; throwers &= throwers - 1) {
        int thrower = lowest_bit(throwers);
        double mean = draw_to(finals, family->slot, true, family->hand[thrower]).value;
        int refused = keeps_open_card(finals, value[thrower], mean) ? 0 : -1; /* never shown */
        for (int i = 0; i < FAMILY_LIMIT; i++) refused += !keeps_open_card(finals, value[i], mean);

        double face_down = shown[thrower] / (stub - 1);
        double if_kept = shown[thrower] + face_down * ways_face_down(true, refused);
        double if_refused = face_down * ways_face_down(false, refused);
        for (int i = 0; i < FAMILY_LIMIT; i++) {
            double weight = keeps_open_card(finals, value[i], mean) ? if_kept : if_refused;
            bool is_own_discard = FAMILY_PLACES[i] == FAMILY_PLACES[thrower];
            arrived[i] += is_own_discard ? 0 : weight;
        }
    }
    for (int i = 0; i < count; i++) after[family->hand[i]] += arrived[i];
}

/* Plays the one-card draws, with the open card. `chances` is NULL unless the policy is mixed.
 * `top` is that of the four kept cards, and tops must run in turn. */
static void deal_open_card(const double *weights, const uint32_t *choices, const float *chances,
                           card_set live, const dramaha_hand_values *finals, int top,
                           double *after) {
    for (hand_family family = before_families(top); next_family(&family, live);) {
        int stub = family.count - 1;
        uint64_t throwers = 0;
        for (int i = 0; i < family.count; i++) {
            throwers |= (uint64_t)(choices[family.hand[i]] >> family.mask[i] & 1) << i;
        }
        double shown[FAMILY_LIMIT];
        for (uint64_t rest = throwers; rest; rest &= rest - 1) {
            int i = lowest_bit(rest);
            size_t hand = family.hand[i];
            shown[i] = chances ? weights[hand] * chances[hand * 32 + family.mask[i]] / stub
                               : weights[hand] / (count_bits(choices[hand]) * stub);
            if (shown[i] == 0) throwers ^= (uint64_t)1 << i;
        }
        if (throwers) deal_to_family(finals, &family, throwers, shown, after);
    }
}

#endif
