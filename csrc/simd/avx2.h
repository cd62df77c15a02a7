/* The vector layer for AVX2. portable.h defines the operations. */
#ifndef DRAMAHA_SIMD_AVX2_H
#define DRAMAHA_SIMD_AVX2_H

#include "simd/cpu.h"

#ifdef HAS_X86_BACKENDS
#include <immintrin.h>

BEGIN_TARGET(AVX2_TARGET)

#define HAS_VECTOR_LAYER
#define KERNELS(folder) dramaha_avx2_##folder
enum { LANES = 32, BIT_WORDS = 4 };
typedef __m256i v8;
typedef __m256i vbits;
typedef __m256i vsum;
/* In the order that unpacking gives: lanes 0-7 and 16-23, then lanes 8-15 and 24-31. */
typedef struct {
    __m256i first, second;
} v16;

INLINE v8 v8_all(int value) { return _mm256_set1_epi8((char)value); }
INLINE v8 v8_load(const uint8_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
INLINE void v8_store(uint8_t *to, v8 a) { _mm256_storeu_si256((__m256i *)to, a); }

INLINE v8 v8_add(v8 a, v8 b) { return _mm256_add_epi8(a, b); }
INLINE v8 v8_sub(v8 a, v8 b) { return _mm256_sub_epi8(a, b); }
INLINE v8 v8_and(v8 a, v8 b) { return _mm256_and_si256(a, b); }
INLINE v8 v8_or(v8 a, v8 b) { return _mm256_or_si256(a, b); }
INLINE v8 v8_min(v8 a, v8 b) { return _mm256_min_epu8(a, b); }
INLINE v8 v8_max(v8 a, v8 b) { return _mm256_max_epu8(a, b); }
INLINE v8 v8_quarter(v8 a) { return v8_and(_mm256_srli_epi16(a, 2), v8_all(63)); }
INLINE v8 v8_equal(v8 a, v8 b) { return _mm256_cmpeq_epi8(a, b); }
INLINE v8 v8_greater(v8 a, v8 b) { return _mm256_cmpgt_epi8(a, b); }
INLINE v8 v8_select(v8 comparison, v8 a, v8 b) { return _mm256_blendv_epi8(b, a, comparison); }
INLINE uint32_t v8_bits(v8 comparison) { return (uint32_t)_mm256_movemask_epi8(comparison); }

INLINE v8 in_both_halves(const uint8_t bytes[16]) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)bytes));
}
INLINE v8 v8_lookup(const uint8_t table[16], v8 index) {
    return _mm256_shuffle_epi8(in_both_halves(table), index);
}

#define TIMES3(n) 3 * (n)
#define TIMES4(n) 4 * (n)
#define TIMES5(n) 5 * (n)
#define MOD3(n) (n) % 3
#define MOD5(n) (n) % 5

/* Each half of a register takes 16 rows, which span `width` pieces of 16 bytes. With an odd width,
 * a column has a different place in every piece, so blends collect it and one shuffle orders it. */
INLINE void v8_load_rows(const uint8_t *rows, int width, v8 *columns) {
    static const uint8_t ROW_START[3][16] = {
        {SIXTEEN(TIMES3, 0)}, {SIXTEEN(TIMES4, 0)}, {SIXTEEN(TIMES5, 0)}};
    static const uint8_t COLUMN_AT[2][20] = {{SIXTEEN(MOD3, 0), FOUR(MOD3, 16)},
                                             {SIXTEEN(MOD5, 0), FOUR(MOD5, 16)}};
    v8 pieces[5];
    UNROLLED for (int piece = 0; piece < width; piece++) {
        const __m128i *low = (const __m128i *)rows + piece;
        pieces[piece] = _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(low)),
                                                _mm_loadu_si128(low + width), 1);
    }
    UNROLLED for (int column = 0; column < width; column++) {
        v8 sources = v8_add(in_both_halves(ROW_START[width - 3]), v8_all(column));
        v8 bytes = width % 2 ? pieces[0] : v8_all(0);
        UNROLLED for (int piece = width % 2; piece < width; piece++) {
            if (width % 2) {
                v8 here = in_both_halves(COLUMN_AT[width / 5] + 16 * piece % width);
                bytes = _mm256_blendv_epi8(bytes, pieces[piece], v8_equal(here, v8_all(column)));
            } else {
                v8 here = v8_equal(v8_and(sources, v8_all(0xf0)), v8_all(16 * piece));
                bytes = v8_or(bytes, v8_and(here, _mm256_shuffle_epi8(pieces[piece], sources)));
            }
        }
        columns[column] = width % 2 ? _mm256_shuffle_epi8(bytes, sources) : bytes;
    }
}

INLINE v16 v16_join(v8 low, v8 high) {
    return (v16){_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)};
}
INLINE v16 v16_from_digits(v8 low, v8 high, int base) {
    v16 digits = v16_join(low, high);
    __m256i weights = _mm256_set1_epi16((short)(1 | base << 8));
    return (v16){_mm256_maddubs_epi16(digits.first, weights),
                 _mm256_maddubs_epi16(digits.second, weights)};
}
INLINE v16 v16_and(v16 a, v16 b) {
    return (v16){v8_and(a.first, b.first), v8_and(a.second, b.second)};
}
INLINE v16 v16_or(v16 a, v16 b) {
    return (v16){v8_or(a.first, b.first), v8_or(a.second, b.second)};
}
INLINE v16 v16_shift_down(v16 a, int bits) {
    return (v16){_mm256_srli_epi16(a.first, bits), _mm256_srli_epi16(a.second, bits)};
}
INLINE v8 v16_narrow(v16 a) { return _mm256_packus_epi16(a.first, a.second); }
INLINE void v16_store(uint16_t *to, v16 a) {
    _mm256_storeu_si256((__m256i *)to, _mm256_permute2x128_si256(a.first, a.second, 0x20));
    _mm256_storeu_si256((__m256i *)to + 1, _mm256_permute2x128_si256(a.first, a.second, 0x31));
}

INLINE vsum vsum_zero(void) { return _mm256_setzero_si256(); }
INLINE vsum vsum_add(vsum sum, v8 a) {
    return _mm256_add_epi32(sum, _mm256_sad_epu8(a, v8_all(0)));
}
INLINE vsum vsum_add_squares(vsum sum, v8 a) {
    v16 wide = v16_join(a, v8_all(0));
    return _mm256_add_epi32(sum, _mm256_add_epi32(_mm256_madd_epi16(wide.first, wide.first),
                                                  _mm256_madd_epi16(wide.second, wide.second)));
}
INLINE uint32_t vsum_total(vsum sum) {
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
}

INLINE vbits vbits_zero(void) { return _mm256_setzero_si256(); }
INLINE vbits vbits_load(const uint64_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
INLINE vbits vbits_or(vbits a, vbits b) { return _mm256_or_si256(a, b); }
INLINE vbits vbits_count(vbits count, vbits a) {
    static const uint8_t NIBBLE_BITS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    v8 low = v8_and(a, v8_all(15)), high = v8_and(_mm256_srli_epi16(a, 4), v8_all(15));
    return v8_add(count, v8_add(v8_lookup(NIBBLE_BITS, low), v8_lookup(NIBBLE_BITS, high)));
}
INLINE uint64_t vbits_totals(vbits a, vbits b, vbits c) {
    vbits zero = vbits_zero(), fields = _mm256_sad_epu8(a, zero);
    fields = vbits_or(fields, _mm256_slli_epi64(_mm256_sad_epu8(b, zero), 16));
    fields = vbits_or(fields, _mm256_slli_epi64(_mm256_sad_epu8(c, zero), 32));
    __m128i two =
        _mm_add_epi64(_mm256_castsi256_si128(fields), _mm256_extracti128_si256(fields, 1));
    return (uint64_t)_mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two)));
}

END_TARGET
#endif
#endif
