/* How an unknown hand draws, and what its draw says about it.
 *
 * Left to itself, it makes the discard that is worth most. But real players make other draws too,
 * so a draw that was seen must never rule a hand out. Each way to go on has odds that fall with
 * what it costs against the best, and the hand's likelihood is the seen way's share of the odds. */
#ifndef DRAMAHA_EQUITY_DEFAULT_OPPONENT_H
#define DRAMAHA_EQUITY_DEFAULT_OPPONENT_H

#include "equity/equity.h"
#include "strength/mask_values.h"
#include "vectors/discard_values.h"

/* In shares of one half of the pot. The errors of the strengths are about this large. */
#define COST_SCALE 0.04

/* 1 at no cost. Unlike an exponential, it needs no libm, and leaves even a bad draw some odds. */
INLINE double odds_at(double cost) {
    double root = 1 / (1 + cost / COST_SCALE), square = root * root;
    return square * square;
}

INLINE void values_by_mask(const dramaha_spot *spot, const dramaha_move *move, card_set hand,
                           double values[32]) {
    if (move->board) {
        mask_values(move->board, hand, values);
        return;
    }
    uint8_t cards[5];
    double chance[32];
    list_hand(hand, cards);
    replacement_chances(move->finals->live, chance);
    value_one_hand(move->finals, chance, spot->open_card, cards, values);
}

/* Each count competes with its best discard. */
INLINE double count_likelihood(const double values[32], int max_draw, int count) {
    double by_count[6], best = values[0], all_odds = 0;
    best_by_size(values, by_count);
    for (int size = 1; size <= max_draw; size++) best = MAX(best, by_count[size]);
    for (int size = 0; size <= max_draw; size++) all_odds += odds_at(best - by_count[size]);
    return odds_at(best - by_count[count]) / all_odds;
}

static dramaha_decision judge_hand(const dramaha_spot *spot, const dramaha_move *move,
                                   card_set hand) {
    assert(move->count <= spot->max_draw);
    double values[32];
    values_by_mask(spot, move, hand, values);
    if (move->count == DRAMAHA_ANY_COUNT) {
        return (dramaha_decision){best_masks(values, spot->max_draw, TIED_VALUES), 1};
    }
    double likelihood = count_likelihood(values, spot->max_draw, move->count);
    return (dramaha_decision){best_masks_of_count(values, move->count), (float)likelihood};
}

/* The chance that it keeps, or else refuses, a card that is better than another by `margin`. */
INLINE double open_card_likelihood(double margin, bool kept) {
    double keeping = odds_at(MAX(-margin, 0)), refusing = odds_at(MAX(margin, 0));
    return (kept ? keeping : refusing) / (keeping + refusing);
}

/* Judges a list of hands ahead of time. One that holds a card of the move's board stands pat. */
static void decide_by_default(const dramaha_spot *spot, const dramaha_move *move,
                              const uint64_t *hands, size_t count, dramaha_decision *decisions) {
    card_set board = move->board ? move->board->cards : 0;
    for (size_t i = 0; i < count; i++) {
        decisions[i] =
            hands[i] & board ? (dramaha_decision){1, 0} : judge_hand(spot, move, hands[i]);
    }
}

#endif
