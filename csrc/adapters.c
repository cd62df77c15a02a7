/* Brings cards to the public entry points from the forms that NumPy and numba hold them in. */
#include "cards.h"
#include "private.h"

/* Read as unsigned, a negative number is too large as well. */
#define NARROW(type)                                                                               \
    for (size_t row = 0; row < rows; row++) {                                                      \
        const char *first = source + (ptrdiff_t)row * row_stride;                                  \
        for (int i = 0; i < size; i++) {                                                           \
            type value;                                                                            \
            memcpy(&value, first + i * card_stride, sizeof value);                                 \
            *cards++ = (uint8_t)MIN(value, 255);                                                   \
        }                                                                                          \
    }

INLINE void narrow(const char *source, int bytes, ptrdiff_t row_stride, ptrdiff_t card_stride,
                   size_t rows, int size, uint8_t *cards) {
    switch (bytes) {
    case 1: NARROW(uint8_t) break;
    case 2: NARROW(uint16_t) break;
    case 4: NARROW(uint32_t) break;
    default: NARROW(uint64_t)
    }
}

void dramaha_narrow(const char *source, int bytes, ptrdiff_t row_stride, ptrdiff_t card_stride,
                    size_t rows, int size, uint8_t *cards) {
    /* Five cards is nearly every call, and unrolls when the compiler knows it. */
    if (size == 5) narrow(source, bytes, row_stride, card_stride, rows, 5, cards);
    else narrow(source, bytes, row_stride, card_stride, rows, size, cards);
}

typedef struct {
    uint8_t cards[5];
} five_cards;

static five_cards unpack(uint64_t bytes) {
    five_cards five;
    for (int i = 0; i < 5; i++) five.cards[i] = (uint8_t)(bytes >> 8 * i);
    return five;
}

int64_t dramaha_one_omaha_rank(uint64_t hole, uint64_t board, int64_t board_size) {
    five_cards holes = unpack(hole), boards = unpack(board);
    uint16_t rank;
    int size = (int)MIN(board_size, 6);
    return dramaha_omaha_ranks(holes.cards, boards.cards, size, 1, &rank) == DRAMAHA_OK ? rank : -1;
}

int64_t dramaha_one_draw_rank(uint64_t hole, int64_t order) {
    five_cards holes = unpack(hole);
    uint16_t rank;
    const dramaha_ranking *ranking = dramaha_builtin_ranking((int)order, 0);
    return dramaha_draw_ranks(ranking, holes.cards, 1, &rank) == DRAMAHA_OK ? rank : -1;
}

int64_t dramaha_one_hand_index(uint64_t hole) {
    five_cards holes = unpack(hole);
    int32_t index;
    return dramaha_hand_indexes(holes.cards, 1, &index) == DRAMAHA_OK ? index : -1;
}
