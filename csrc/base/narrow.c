/* Copies NumPy's strided integers to the dense bytes that the kernels take. */
#include "base/base.h"
#include "base/platform.h"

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
    assert(bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8);
    /* Five cards is nearly every call, and unrolls when the compiler knows it. */
    if (size == 5) narrow(source, bytes, row_stride, card_stride, rows, 5, cards);
    else narrow(source, bytes, row_stride, card_stride, rows, size, cards);
}
