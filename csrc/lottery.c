/* Makes the tickets of lottery.h in one pass: each light hand is topped up from a heavy one. */
#include "lottery.h"

static uint32_t next_heavy(const double *weights, uint32_t from, uint32_t count) {
    while (from < count && weights[from] < 1) from++;
    return from;
}

void dramaha_print_tickets(const uint64_t *hands, double *weights, uint32_t count,
                           dramaha_ticket *tickets) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t packed = 0;
        for (card_set hand = hands[i]; hand; hand &= hand - 1) {
            packed = packed << 6 | (uint32_t)lowest_bit(hand);
        }
        tickets[i] = (dramaha_ticket){0, packed, packed};
    }
    uint32_t heavy = next_heavy(weights, 0, count);
    for (uint32_t scan = 0; scan < count; scan++) {
        /* A heavy hand that turns light behind the scan is topped up at once. */
        for (uint32_t light = scan; light <= scan && weights[light] < 1 && heavy < count;) {
            tickets[light].cut = (uint32_t)(weights[light] * 0x1p32);
            tickets[light].alias = tickets[heavy].hand;
            weights[heavy] -= 1 - weights[light];
            light = heavy;
            heavy = next_heavy(weights, heavy, count);
        }
    }
}
