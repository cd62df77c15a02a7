/* What a dramaha_move throws. */
#ifndef DRAMAHA_EQUITY_MOVES_H
#define DRAMAHA_EQUITY_MOVES_H

#include "equity/equity.h"
#include "vectors/open_card.h"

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
    return move->count == DRAMAHA_ANY_COUNT || move->count == count_bits(discards);
}

INLINE bool keeps_open_card(const dramaha_move *move, card_set kept, card_set discard,
                            card_set open) {
    if (!move->finals) return (move->keeps & open) != 0;
    return is_open_card_kept(move->finals, kept, discard, open);
}

INLINE bool decides_as_seen(const dramaha_move *move, bool keeps) {
    return move->open_card_fate != (keeps ? DRAMAHA_SEEN_REFUSED : DRAMAHA_SEEN_KEPT);
}

#endif
