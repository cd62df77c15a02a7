/* Keeps the weights of a group's deals close together, by rejection control (Liu, Chen and Wong).
 *
 * A seen draw leaves most deals with tiny weights, and playing those out would be wasted. So a deal
 * below some bar survives with a chance of its weight over the bar, and is then raised to the bar.
 * That changes no mean, wherever the bar is, so it can be learnt from the groups that came before.
 * Best is the largest weight, which leaves all deals equal, unless then too few would survive. */
#ifndef DRAMAHA_EQUITY_THINNING_H
#define DRAMAHA_EQUITY_THINNING_H

#include "equity/steps.h"

enum { MOST_TRIES_A_SURVIVOR = 32 };

/* The weights that one step has given so far. */
typedef struct {
    double count, total, largest;
} weights_seen;

INLINE void see_weights(weights_seen *seen, const deal_state *deals, deal_set passed) {
    for (; passed; passed &= passed - 1) {
        double weight = deals[lowest_bit(passed)].weight;
        seen->count++;
        seen->total += weight;
        seen->largest = MAX(seen->largest, weight);
    }
}

INLINE double bar_for(const weights_seen *seen) {
    if (seen->count == 0) return 1;
    return MIN(seen->largest, MOST_TRIES_A_SURVIVOR * seen->total / seen->count);
}

/* Returns the survivors, with their weights in units of the bar. */
INLINE deal_set thin_out(deal_state *deals, deal_set passed, double bar, random_stream *random) {
    deal_set survivors = 0;
    for (; passed; passed &= passed - 1) {
        deal_state *deal = &deals[lowest_bit(passed)];
        survivors |= (deal_set)(random_fraction(random) * bar < deal->weight) << lowest_bit(passed);
        deal->weight = MAX(deal->weight / bar, 1);
    }
    return survivors;
}

#endif
