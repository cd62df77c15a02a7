/* Keeps the percentiles of each class of river, counted when it is first met. There are about
 * 43,000 classes. */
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
    static void *slots[RIVER_CLASS_SLOTS];
    assert(count_bits(river) == 5);
    int suit = flushes == WITH_FLUSHES ? flush_suit_of(river) : NO_SUIT;
    void **slot = &slots[river_class_slot(river, suit)];
    void *by_pair = load_shared(slot);
    return (river_percentiles){by_pair ? by_pair : publish(slot, count_river(river, flushes)),
                               suit};
}
