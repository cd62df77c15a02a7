/* How an unknown hand draws, and what its draw says about it.
 *
 * Left to itself, it makes the discard that is worth most. But real players make other draws too,
 * so a draw that was seen must never rule a hand out. Each way to go on has odds that fall with
 * what it costs against the best, and the hand's likelihood is the seen way's share of the odds. */
#ifndef DRAMAHA_EQUITY_DEFAULT_OPPONENT_H
#define DRAMAHA_EQUITY_DEFAULT_OPPONENT_H

#include "equity/equity.h"
#include "simd/hands.h"
#include "strength/mask_values.h"
#include "strength/quick_draw.h"

/* In shares of one half of the pot. The errors of the strengths are about this large. */
#define COST_SCALE 0.04

/* 1 at no cost. Unlike an exponential, it needs no libm, and leaves even a bad draw some odds. */
INLINE double odds_at(double cost) {
    double root = 1 / (1 + cost / COST_SCALE), square = root * root;
    return square * square;
}

/* Each count competes with the value of its best discard. */
INLINE float count_likelihood(const double by_count[6], int max_draw, int count) {
    double best = by_count[0], all_odds = 0;
    for (int size = 1; size <= max_draw; size++) best = MAX(best, by_count[size]);
    for (int size = 0; size <= max_draw; size++) all_odds += odds_at(best - by_count[size]);
    return (float)(odds_at(best - by_count[count]) / all_odds);
}

/* Here and elsewhere, `shown` is the deal's board at this draw. Only the quick draw looks at it. */
static dramaha_decision judge_hand(const dramaha_spot *spot, const dramaha_move *move,
                                   card_set hand, card_set shown) {
    assert(move->count <= spot->max_draw);
    double values[32], by_count[6];
    if (move->quick) quick_values(move->quick, hand, shown, values);
    else mask_values(move->board, hand, values);
    if (move->count == DRAMAHA_ANY_COUNT) {
        return (dramaha_decision){best_masks(values, spot->max_draw, TIED_VALUES), 1};
    }
    best_by_size(values, by_count);
    return (dramaha_decision){best_masks_of_count(values, move->count),
                              count_likelihood(by_count, spot->max_draw, move->count)};
}

enum { AHEAD = 6 }; /* hands whose reads are under way */

/* The likelihoods alone, for up to a tile of hands on a known flop. The loops are apart so that
 * no hand waits for its own reads or divisions. */
static void find_likelihoods(const dramaha_spot *spot, const dramaha_move *move,
                             const card_set *hands, int count, float *restrict likelihoods) {
    if (move->decisions) {
        const dramaha_decision *found[TILE];
        for (int i = 0; i < count; i++)
            prefetch(found[i] = &move->decisions[index_of(hands[i], 5)]);
        for (int i = 0; i < count; i++) likelihoods[i] = found[i]->likelihood;
        return;
    }
    double by_count[TILE][6];
    for (int i = 0; i < count; i++) {
        double values[32];
        prefetch_values(move->board, hands[MIN(i + AHEAD, count - 1)]);
        mask_values(move->board, hands[i], values);
        best_by_size(values, by_count[i]);
    }
    for (int i = 0; i < count; i++)
        likelihoods[i] = count_likelihood(by_count[i], spot->max_draw, move->count);
}

/* The chance that it keeps, or else refuses, a card that is better than another by `margin`. */
INLINE double open_card_likelihood(double margin, bool kept) {
    double keeping = odds_at(MAX(-margin, 0)), refusing = odds_at(MAX(margin, 0));
    return (kept ? keeping : refusing) / (keeping + refusing);
}

/* Judges a list of hands ahead of time. One that holds a card of the move's board stands pat. */
static void decide_by_default(const dramaha_spot *spot, const dramaha_move *move,
                              const uint64_t *hands, size_t count, dramaha_decision *decisions) {
    card_set board = move->board->cards;
    for (size_t i = 0; i < count; i++) {
        decisions[i] =
            hands[i] & board ? (dramaha_decision){1, 0} : judge_hand(spot, move, hands[i], board);
    }
}

#endif
