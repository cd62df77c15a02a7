/* Weighted sampling of hands in constant time, by Walker's alias method. A ticket names two hands,
 * at six bits a card, and the chance of the first. */
#ifndef DRAMAHA_LOTTERY_H
#define DRAMAHA_LOTTERY_H

#include "private.h"
#include "random.h"

INLINE card_set redeem(const dramaha_ticket *ticket, random_stream *stream) {
    uint32_t packed = (uint32_t)next_random(stream) < ticket->cut ? ticket->hand : ticket->alias;
    card_set hand = 0;
    UNROLLED for (int i = 0; i < 5; i++) hand |= just(packed >> 6 * i & 63);
    return hand;
}

#endif
