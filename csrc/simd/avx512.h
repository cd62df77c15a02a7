/* The vector layer for AVX-512, with VBMI and GFNI. portable.h and masks.h define the operations.
 * It has no vsum or vbits, which only the folders that it takes from AVX2 use. */
#ifndef DRAMAHA_SIMD_AVX512_H
#define DRAMAHA_SIMD_AVX512_H

#include "simd/cpu.h"

#ifdef HAS_X86_BACKENDS
#include <immintrin.h>

BEGIN_TARGET(AVX512_TARGET)

#define HAS_VECTOR_LAYER
#define KERNELS(folder) dramaha_avx512_##folder
#define HAS_MASK_REGISTERS
enum { LANES = 64 };
typedef __m512i v8;
typedef __mmask64 vmask;
/* In the order that unpacking gives: the first eight lanes of every 16, then the last eight. */
typedef struct {
    __m512i first, second;
} v16;

INLINE v8 v8_all(int value) { return _mm512_set1_epi8((char)value); }
INLINE v8 v8_load(const uint8_t *from) { return _mm512_loadu_si512(from); }
INLINE void v8_store(uint8_t *to, v8 a) { _mm512_storeu_si512(to, a); }

INLINE v8 v8_add(v8 a, v8 b) { return _mm512_add_epi8(a, b); }
INLINE v8 v8_sub(v8 a, v8 b) { return _mm512_sub_epi8(a, b); }
INLINE v8 v8_and(v8 a, v8 b) { return _mm512_and_si512(a, b); }
INLINE v8 v8_or(v8 a, v8 b) { return _mm512_or_si512(a, b); }
INLINE v8 v8_min(v8 a, v8 b) { return _mm512_min_epu8(a, b); }
INLINE v8 v8_max(v8 a, v8 b) { return _mm512_max_epu8(a, b); }
/* There is no shift of bytes, but a matrix of bits can be one. */
INLINE v8 v8_quarter(v8 a) {
    return _mm512_gf2p8affine_epi64_epi8(a, _mm512_set1_epi64(0x0408102040800000), 0);
}
INLINE vmask v8_equal(v8 a, v8 b) { return _mm512_cmpeq_epi8_mask(a, b); }
INLINE vmask v8_greater(v8 a, v8 b) { return _mm512_cmpgt_epi8_mask(a, b); }
INLINE v8 v8_select(vmask where, v8 a, v8 b) { return _mm512_mask_mov_epi8(b, where, a); }
INLINE uint64_t v8_bits(vmask where) { return where; }

INLINE vmask vmask_none(void) { return 0; }
INLINE vmask vmask_and(vmask a, vmask b) { return _kand_mask64(a, b); }
INLINE vmask vmask_or(vmask a, vmask b) { return _kor_mask64(a, b); }
INLINE v8 v8_keep(vmask where, v8 a) { return _mm512_maskz_mov_epi8(where, a); }
INLINE v8 v8_count(v8 count, vmask where) {
    return _mm512_mask_add_epi8(count, where, count, v8_all(1));
}
/* A masked comparison has `and` for free, and there is none with `or`. */
INLINE vmask v8_is_among(v8 a, const v8 *others, int count) {
    vmask absent = UINT64_MAX;
    UNROLLED for (int i = 0; i < count; i++) absent =
        _mm512_mask_cmpneq_epi8_mask(absent, a, others[i]);
    return _knot_mask64(absent);
}

INLINE v8 v8_lookup(const uint8_t table[16], v8 index) {
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table)),
                               index);
}

#define TIMES3(n) 3 * (n) % 64
#define TIMES4(n) 4 * (n) % 64
#define TIMES5(n) 5 * (n) % 64

/* The rows span `width` pieces of 64 bytes. With an odd width, a column has a different place in
 * every piece, so blends collect it and one permutation orders it. */
INLINE void v8_load_rows(const uint8_t *rows, int width, v8 *columns) {
    static const uint8_t ROW_START[3][64] = {SIXTY_FOUR(TIMES3), SIXTY_FOUR(TIMES4),
                                             SIXTY_FOUR(TIMES5)};
    const vmask row_starts = width == 3 ? 0x9249249249249249 : 0x1084210842108421;
    v8 pieces[5];
    UNROLLED for (int piece = 0; piece < width; piece++) pieces[piece] = v8_load(rows + 64 * piece);
    UNROLLED for (int column = 0; column < width; column++) {
        v8 sources = v8_add(v8_load(ROW_START[width - 3]), v8_all(column));
        v8 bytes = width % 2 ? pieces[0] : _mm512_permutexvar_epi8(sources, pieces[0]);
        UNROLLED for (int piece = 1; piece < width; piece++) {
            if (width % 2) {
                int first = (column + 64 * (width - piece)) % width;
                bytes = v8_select(row_starts << first, pieces[piece], bytes);
            } else {
                vmask later_rows = UINT64_MAX << 16 * piece;
                bytes = _mm512_mask_permutexvar_epi8(bytes, later_rows, sources, pieces[piece]);
            }
        }
        columns[column] = width % 2 ? _mm512_permutexvar_epi8(sources, bytes) : bytes;
    }
}

INLINE v16 v16_join(v8 low, v8 high) {
    return (v16){_mm512_unpacklo_epi8(low, high), _mm512_unpackhi_epi8(low, high)};
}
INLINE v16 v16_from_digits(v8 low, v8 high, int base) {
    v16 digits = v16_join(low, high);
    __m512i weights = _mm512_set1_epi16((short)(1 | base << 8));
    return (v16){_mm512_maddubs_epi16(digits.first, weights),
                 _mm512_maddubs_epi16(digits.second, weights)};
}
INLINE v16 v16_and(v16 a, v16 b) {
    return (v16){v8_and(a.first, b.first), v8_and(a.second, b.second)};
}
INLINE v16 v16_or(v16 a, v16 b) {
    return (v16){v8_or(a.first, b.first), v8_or(a.second, b.second)};
}
INLINE v16 v16_shift_down(v16 a, int bits) {
    uint8_t count = (uint8_t)bits; /* GCC wants it signed, and Clang unsigned */
    return (v16){_mm512_srli_epi16(a.first, count), _mm512_srli_epi16(a.second, count)};
}
INLINE v8 v16_narrow(v16 a) { return _mm512_packus_epi16(a.first, a.second); }
INLINE void v16_store(uint16_t *to, v16 a) {
    __m512i early = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    __m512i late = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
    _mm512_storeu_si512(to, _mm512_permutex2var_epi64(a.first, early, a.second));
    _mm512_storeu_si512(to + 32, _mm512_permutex2var_epi64(a.first, late, a.second));
}

END_TARGET
#endif
#endif
