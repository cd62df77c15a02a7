/* Where replacements come from, and the reshuffle when the stub runs out.
 *
 * The stub is dealt to its end. Then other piles are shuffled in, one at a time and each only when
 * all before it is gone, so that nobody gets back a card that they have just thrown while there is
 * any other. The rest of the board must be set aside first. */
#ifndef DRAMAHA_GAME_STUB_H
#define DRAMAHA_GAME_STUB_H

#include "base/random.h"

/* The cards that are in no hand and not on the board. */
typedef struct {
    card_set stub;
    card_set muck;    /* folded hands, and the discards of everyone who has been served */
    card_set waiting; /* the discards of the seats that are still to be served in this draw */
    card_set refused; /* open cards */
} card_piles;

/* In the order that they join the stub. The last is a seat's own discard that an earlier seat was
 * offered as an open card, and refused. */
typedef enum {
    THE_MUCK,
    OTHERS_DISCARDS,
    OWN_DISCARDS,
    REFUSED_CARDS,
    OWN_REFUSED
} reshuffled_pile;

INLINE void move_cards(card_set *from, card_set *to, card_set cards) {
    *to |= *from & cards;
    *from &= ~cards;
}

/* Shuffles one pile into the stub, for a seat that has just thrown `own`. Returns the part of the
 * stub that the seat may now be dealt. That can be less than all of it: a reshuffle for an earlier
 * seat may have put this seat's discards there already. */
INLINE card_set shuffle_in(card_piles *piles, reshuffled_pile pile, card_set own) {
    switch (pile) {
    case THE_MUCK: move_cards(&piles->muck, &piles->stub, FULL_DECK); return piles->stub & ~own;
    case OTHERS_DISCARDS:
        move_cards(&piles->waiting, &piles->stub, ~own);
        return piles->stub & ~own;
    case OWN_DISCARDS: move_cards(&piles->waiting, &piles->stub, own); return piles->stub;
    case REFUSED_CARDS:
        move_cards(&piles->refused, &piles->stub, FULL_DECK);
        return piles->stub & ~own;
    default: return piles->stub;
    }
}

/* Takes `count` random cards for a seat that has just thrown `own`. */
INLINE card_set take_replacements(card_piles *piles, random_stream *stream, card_set own,
                                  int count) {
    card_set taken = 0, dealable = piles->stub & ~own;
    for (reshuffled_pile next = THE_MUCK; count_bits(dealable) < count; next++) {
        assert(next <= OWN_REFUSED);
        taken |= dealable;
        count -= count_bits(dealable);
        piles->stub ^= dealable;
        dealable = shuffle_in(piles, next, own);
    }
    card_set picked = random_cards(stream, dealable, count);
    piles->stub ^= picked;
    return taken | picked;
}

/* Once a seat is served, its discards may go to the next. */
INLINE void muck_discards(card_piles *piles, card_set own) {
    move_cards(&piles->waiting, &piles->muck, own);
}

#endif
