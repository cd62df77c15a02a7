/* The public functions that index hands and deals: check the arguments, and call a backend. */
#include "base/cards.h"
#include "index/index.h"
#include "simd/backend.h"

int dramaha_hand_index(uint64_t hole) {
    bool is_hand = hole <= FULL_DECK && count_bits(hole) == 5;
    return is_hand ? (int)index_of(hole, 5) : DRAMAHA_BAD_ARGUMENT;
}

dramaha_status dramaha_hand_indexes(const uint8_t *holes, size_t rows, int32_t *indexes) {
    size_t done = 0;
    for (const backend *each = dramaha_active_backend(); each; each = each->narrower) {
        done += each->index->hand_indexes(holes + 5 * done, rows - done, indexes + done);
    }
    return status_after(done, rows);
}

dramaha_status dramaha_hands_at(const int64_t *indexes, size_t rows, uint8_t *holes) {
    for (size_t row = 0; row < rows; row++) {
        int64_t index = ((const volatile int64_t *)indexes)[row];
        if (index < 0 || index >= DRAMAHA_HANDS) return (dramaha_status)row;
        hand_at((uint32_t)index, holes + 5 * row);
    }
    return DRAMAHA_OK;
}

dramaha_status dramaha_class_indexes(const dramaha_indexer *indexer, const uint8_t *const *groups,
                                     size_t rows, int64_t *indexes, uint8_t *permutations) {
    if (!indexer) return DRAMAHA_BAD_ARGUMENT;
    return status_after(dramaha_active_backend()->index->class_indexes(indexer, groups, rows,
                                                                       indexes, permutations),
                        rows);
}
