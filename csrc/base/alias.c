/* Builds an alias table in one pass. Every entry must carry a weight of 1, so each light hand, of
 * weight below 1, is topped up from a heavy one, which becomes its alias. */
#include "base/alias.h"

static uint32_t next_heavy(const double *weights, uint32_t from, uint32_t count) {
    while (from < count && weights[from] < 1) from++;
    return from;
}

void dramaha_build_alias_table(const uint64_t *hands, double *weights, uint32_t count,
                               dramaha_alias_entry *entries) {
    for (uint32_t i = 0; i < count; i++) {
        assert(count_bits(hands[i]) == 5 && weights[i] >= 0);
        uint32_t packed = 0;
        for (card_set hand = hands[i]; hand; hand &= hand - 1) {
            packed = packed << 6 | (uint32_t)lowest_bit(hand);
        }
        entries[i] = (dramaha_alias_entry){0, packed, packed};
    }
    uint32_t heavy = next_heavy(weights, 0, count);
    for (uint32_t scan = 0; scan < count; scan++) {
        /* A heavy hand that turns light behind the scan is topped up at once. */
        for (uint32_t light = scan; light <= scan && weights[light] < 1 && heavy < count;) {
            entries[light].chance = (uint32_t)(weights[light] * 0x1p32);
            entries[light].alias = entries[heavy].hand;
            weights[heavy] -= 1 - weights[light];
            light = heavy;
            heavy = next_heavy(weights, heavy, count);
        }
    }
}
