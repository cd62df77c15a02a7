/* Operations on their way into the three layers. */
#ifndef DRAMAHA_SIMD_SCRATCH_H
#define DRAMAHA_SIMD_SCRATCH_H
#include "simd/vector.h"
#if defined(DRAMAHA_SIMD_AVX2_H) && defined(HAS_AVX2_BACKEND)
INLINE v8 v8_select(v8 comparison, v8 a, v8 b) { return _mm256_blendv_epi8(b, a, comparison); }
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
#elif defined(DRAMAHA_SIMD_NEON_H) && defined(HAS_NEON_BACKEND)
INLINE v8 v8_select(v8 comparison, v8 a, v8 b) { return vbslq_u8(comparison, a, b); }
INLINE v16 v16_and(v16 a, v16 b) {
    return (v16){vandq_u16(a.first, b.first), vandq_u16(a.second, b.second)};
}
INLINE v16 v16_or(v16 a, v16 b) {
    return (v16){vorrq_u16(a.first, b.first), vorrq_u16(a.second, b.second)};
}
INLINE v16 v16_shift_down(v16 a, int bits) {
    int16x8_t up = vdupq_n_s16((int16_t)-bits);
    return (v16){vshlq_u16(a.first, up), vshlq_u16(a.second, up)};
}
INLINE v8 v16_narrow(v16 a) { return vmovn_high_u16(vmovn_u16(a.first), a.second); }
#else
INLINE v8 v8_select(v8 comparison, v8 a, v8 b) {
    return (v8)((a & comparison) | (b & ~comparison));
}
INLINE v16 v16_and(v16 a, v16 b) { return a & b; }
INLINE v16 v16_or(v16 a, v16 b) { return a | b; }
INLINE v16 v16_shift_down(v16 a, int bits) { return (v16)(a >> bits); }
INLINE v8 v16_narrow(v16 a) { return (v8)a; }
#endif
#endif
