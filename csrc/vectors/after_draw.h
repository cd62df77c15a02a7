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

#include "vectors/open_card.h"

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

/* Plays the one-card draws, with the open card. `top` is that of the four kept cards, and tops
 * must run in turn. */
static void deal_open_card(const double *weights, const uint32_t *choices, card_set live,
                           const dramaha_hand_worth *finals, int top, double *after) {
    for (hand_family family = before_families(top); next_family(&family, live);) {
        int count = family.count, stub = count - 1;
        double worth[DECK], arrived[DECK] = {0};
        bool anyone_drew = false;
        for (int thrower = 0; thrower < count; thrower++) {
            uint32_t hand = family.hand[thrower], choice = choices[hand];
            if (!(choice >> family.mask[thrower] & 1) || weights[hand] == 0) continue;
            for (int i = 0; !anyone_drew && i < count; i++)
                worth[i] = finals->worth[family.hand[i]];
            anyone_drew = true;

            double mean = draw_to(finals, family.slot, true, hand).worth;
            int refused = is_worth_keeping(finals, worth[thrower], mean) - 1;
            for (int i = 0; i < count; i++) refused += !is_worth_keeping(finals, worth[i], mean);
            double first = weights[hand] / (count_bits(choice) * stub), second = first / (stub - 1);
            double if_kept = first + second * refused, if_refused = second * (refused - 1);
            double own = arrived[thrower];
            for (int i = 0; i < count; i++) {
                arrived[i] += is_worth_keeping(finals, worth[i], mean) ? if_kept : if_refused;
            }
            arrived[thrower] = own;
        }
        for (int i = 0; anyone_drew && i < count; i++) after[family.hand[i]] += arrived[i];
    }
}

#endif
