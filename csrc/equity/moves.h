/* What a dramaha_move does with one hand, and how well that fits what the table saw.
 *
 * The fit is a likelihood, by which the deal's weight is multiplied. Under a policy it is 1 or 0.
 */
#ifndef DRAMAHA_EQUITY_MOVES_H
#define DRAMAHA_EQUITY_MOVES_H

#include "equity/default_opponent.h"

/* The masks that a move may play. Named discards count as one choice. */
INLINE dramaha_decision decision_for(const dramaha_spot *spot, const dramaha_move *move,
                                     card_set hand, card_set shown) {
    if (move->picked_by == DRAMAHA_NAMED) return (dramaha_decision){1, 1};
    if (move->choices) return (dramaha_decision){move->choices[index_of(hand, 5)], 1};
    return move->decisions ? move->decisions[index_of(hand, 5)]
                           : judge_hand(spot, move, hand, shown);
}

INLINE void prefetch_decision(const dramaha_move *move, card_set hand) {
    if (move->picked_by == DRAMAHA_NAMED) return;
    if (move->choices) prefetch(&move->choices[index_of(hand, 5)]);
    else if (move->decisions) prefetch(&move->decisions[index_of(hand, 5)]);
    else if (move->board) prefetch_values(move->board, hand);
    else prefetch_quick_values(move->quick, hand);
}

/* For a mixed policy. Any other move plays its choices equally. */
INLINE const float *chances_for(const dramaha_move *move, card_set hand) {
    return move->chances + (size_t)index_of(hand, 5) * DRAMAHA_MASKS;
}

INLINE card_set discards_for(const dramaha_move *move, card_set hand, int mask) {
    if (move->picked_by == DRAMAHA_NAMED) return move->discards;
    card_set discards = 0;
    UNROLLED for (int i = 0; i < 5; i++, hand &= hand - 1) {
        card_set lowest = hand & (0 - hand), if_thrown = 0 - (card_set)(mask >> i & 1);
        discards |= lowest & if_thrown;
    }
    return discards;
}

INLINE bool draws_as_seen(const dramaha_move *move, card_set discards) {
    return move->count == DRAMAHA_ANY_COUNT || move->count == count_bits(discards);
}

typedef struct {
    bool keeps;
    double likelihood;
} open_card_decision;

/* `discard` is the card that was thrown, or 0 if that is not known. */
INLINE open_card_decision decide_on_open_card(const dramaha_move *move, card_set kept,
                                              card_set discard, card_set open, card_set shown) {
    double margin = move->board   ? open_card_margin(move->board, kept, discard, open)
                    : move->quick ? quick_open_card_margin(move->quick, kept, open, shown)
                                  : margin_of_keeping(move->finals, kept, discard, open);
    bool would_keep = KEEPS_OPEN_CARD(margin), did_keep = move->open_card_fate == DRAMAHA_SEEN_KEPT;
    if (move->open_card_fate == DRAMAHA_NOT_SEEN) return (open_card_decision){would_keep, 1};
    if (move->picked_by == DRAMAHA_BY_DEFAULT) {
        return (open_card_decision){did_keep, open_card_likelihood(margin, did_keep)};
    }
    return (open_card_decision){did_keep, did_keep == would_keep ? 1 : 0};
}

#endif
