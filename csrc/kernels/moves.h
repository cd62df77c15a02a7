/* What a dramaha_move throws. */
#ifndef DRAMAHA_MOVES_H
#define DRAMAHA_MOVES_H

#include "open_card.h"

/* The masks that a move plays with equal chances. Named discards count as one choice. */
INLINE uint32_t choices_for(const dramaha_move *move, card_set hand) {
    return move->choices ? move->choices[index_of(hand, 5)] : 1;
}

INLINE card_set discards_for(const dramaha_move *move, card_set hand, int mask) {
    if (!move->choices) return move->discards;
    card_set discards = 0;
    UNROLLED for (int i = 0; i < 5; i++, hand &= hand - 1) {
        discards |= hand & (0 - hand) & (0 - (card_set)(mask >> i & 1));
    }
    return discards;
}

INLINE bool draws_as_seen(const dramaha_move *move, card_set discards) {
    return move->count < 0 || move->count == count_bits(discards);
}

#endif
