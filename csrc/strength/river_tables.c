/* Keeps the percentiles of each class of river, counted when it is first met. Only the card ranks
 * matter, and which of them are in a suit that can flush. That makes about 43,000 classes. */
#include "simd/backend.h"
#include "strength/tables.h"

static uint8_t *count_river(card_set river, flush_rule flushes) {
    const omaha_tables *tables = dramaha_omaha_tables();
    uint8_t *by_pair = tables ? malloc(PAIR_KINDS) : NULL;
    if (by_pair)
        dramaha_active_backend()->strength->count_percentiles(tables, river, flushes, by_pair);
    return by_pair;
}

river_percentiles dramaha_river_percentiles(card_set river, flush_rule flushes) {
    static void *slots[1 << 5][MULTISETS];
    assert(count_bits(river) == 5);
    uint8_t ranks[5];
    card_set rest = river;
    UNROLLED for (int i = 0; i < 5; i++, rest &= rest - 1) {
        ranks[i] = (uint8_t)rank_of(lowest_bit(rest));
    }
    int suit = flushes == WITH_FLUSHES ? flush_suit_of(river) : NO_SUIT;
    card_set suited = suit == NO_SUIT ? 0 : river >> suit;
    unsigned suited_places = 0;
    UNROLLED for (int i = 0; i < 5; i++) {
        suited_places |= (unsigned)(suited >> SUITS * ranks[i] & 1) << i;
    }
    void **slot = &slots[suited_places][multiset_index(ranks, 5)];
    void *by_pair = load_shared(slot);
    return (river_percentiles){by_pair ? by_pair : publish(slot, count_river(river, flushes)),
                               suit};
}
