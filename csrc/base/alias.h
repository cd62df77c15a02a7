/* Samples hands by weight in constant time, by Walker's alias method: pick an entry uniformly, and
 * then one of its two hands. The steps are apart so that a caller can prefetch the entry. */
#ifndef DRAMAHA_BASE_ALIAS_H
#define DRAMAHA_BASE_ALIAS_H

#include "base/base.h"
#include "base/random.h"

INLINE const dramaha_alias_entry *pick_entry(const dramaha_alias_entry *entries, uint32_t count,
                                             random_stream *stream) {
    return &entries[random_below(stream, count)];
}

INLINE card_set pick_hand(const dramaha_alias_entry *entry, random_stream *stream) {
    uint32_t packed = (uint32_t)next_random(stream) < entry->chance ? entry->hand : entry->alias;
    card_set hand = 0;
    UNROLLED for (int i = 0; i < 5; i++) hand |= just(packed >> 6 * i & 63);
    return hand;
}

#endif
