/* Cards to hand index. That is a hand's offset in a house ranking's table, so it is found as one.
 */
#ifndef DRAMAHA_INDEX_HAND_INDEX_H
#define DRAMAHA_INDEX_HAND_INDEX_H

#include "rank/draw_offsets.h"

static size_t hand_indexes(const uint8_t *holes, size_t rows, int32_t *indexes) {
    size_t done = 0;
    for (; rows - done >= LANES; done += LANES) {
        v8 hole[5];
        if (v8_bits(load_sorted(holes + 5 * done, 5, hole))) break;
        store_hand_indexes(hole, (uint32_t *)indexes + done);
    }
    return done;
}

#endif
