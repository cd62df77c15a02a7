/* The vector layer for NEON. portable.h defines the operations. */
#ifndef DRAMAHA_SIMD_NEON_H
#define DRAMAHA_SIMD_NEON_H

#include "base/platform.h"

#ifdef HAS_NEON_BACKEND
#include <arm_neon.h>

#define HAS_VECTOR_LAYER
#define KERNELS(folder) dramaha_neon_##folder
enum { LANES = 16, BIT_WORDS = 2 };
typedef uint8x16_t v8;
typedef uint8x16_t vbits;
typedef uint32x4_t vsum;
typedef struct {
    uint16x8_t first, second;
} v16;

INLINE v8 v8_all(int value) { return vdupq_n_u8((uint8_t)value); }
INLINE v8 v8_load(const uint8_t *from) { return vld1q_u8(from); }
INLINE void v8_store(uint8_t *to, v8 a) { vst1q_u8(to, a); }

INLINE v8 v8_add(v8 a, v8 b) { return vaddq_u8(a, b); }
INLINE v8 v8_sub(v8 a, v8 b) { return vsubq_u8(a, b); }
INLINE v8 v8_and(v8 a, v8 b) { return vandq_u8(a, b); }
INLINE v8 v8_or(v8 a, v8 b) { return vorrq_u8(a, b); }
INLINE v8 v8_min(v8 a, v8 b) { return vminq_u8(a, b); }
INLINE v8 v8_max(v8 a, v8 b) { return vmaxq_u8(a, b); }
INLINE v8 v8_quarter(v8 a) { return vshrq_n_u8(a, 2); }
INLINE v8 v8_equal(v8 a, v8 b) { return vceqq_u8(a, b); }
INLINE v8 v8_greater(v8 a, v8 b) { return vcgtq_u8(a, b); }
INLINE v8 v8_select(v8 comparison, v8 a, v8 b) { return vbslq_u8(comparison, a, b); }
INLINE v8 v8_lookup(const uint8_t table[16], v8 index) { return vqtbl1q_u8(v8_load(table), index); }

INLINE uint32_t v8_bits(v8 comparison) {
    static const uint8_t BIT[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    v8 bits = v8_and(comparison, v8_load(BIT));
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

/* One table lookup reaches 64 bytes, and a second one the rest of five-byte rows. */
INLINE void v8_load_rows(const uint8_t *rows, int width, v8 *columns) {
    static const uint8_t LANE[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    v8 last = v8_load(rows + 16 * (width - 1));
    uint8x16x4_t first = {{v8_load(rows), v8_load(rows + 16), v8_load(rows + 32),
                           width == 5 ? v8_load(rows + 48) : last}};
    UNROLLED for (int column = 0; column < width; column++) {
        v8 sources = vmlaq_u8(v8_all(column), v8_load(LANE), v8_all(width));
        v8 bytes = vqtbl4q_u8(first, sources);
        columns[column] = width == 5 ? vqtbx1q_u8(bytes, last, v8_sub(sources, v8_all(64))) : bytes;
    }
}

INLINE v16 v16_join(v8 low, v8 high) {
    return (v16){vreinterpretq_u16_u8(vzip1q_u8(low, high)),
                 vreinterpretq_u16_u8(vzip2q_u8(low, high))};
}
INLINE v16 v16_from_digits(v8 low, v8 high, int base) {
    v8 weight = v8_all(base);
    return (v16){vmlal_u8(vmovl_u8(vget_low_u8(low)), vget_low_u8(high), vget_low_u8(weight)),
                 vmlal_high_u8(vmovl_high_u8(low), high, weight)};
}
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
INLINE void v16_store(uint16_t *to, v16 a) {
    vst1q_u16(to, a.first);
    vst1q_u16(to + 8, a.second);
}

INLINE vsum vsum_zero(void) { return vdupq_n_u32(0); }
INLINE vsum vsum_add(vsum sum, v8 a) { return vpadalq_u16(sum, vpaddlq_u8(a)); }
INLINE vsum vsum_add_squares(vsum sum, v8 a) {
    sum = vpadalq_u16(sum, vmull_u8(vget_low_u8(a), vget_low_u8(a)));
    return vpadalq_u16(sum, vmull_high_u8(a, a));
}
INLINE uint32_t vsum_total(vsum sum) { return vaddvq_u32(sum); }

INLINE vbits vbits_zero(void) { return v8_all(0); }
INLINE vbits vbits_load(const uint64_t *from) { return vreinterpretq_u8_u64(vld1q_u64(from)); }
INLINE vbits vbits_or(vbits a, vbits b) { return vorrq_u8(a, b); }
INLINE vbits vbits_count(vbits count, vbits a) { return vaddq_u8(count, vcntq_u8(a)); }
INLINE uint64_t vbits_totals(vbits a, vbits b, vbits c) {
    return vaddlvq_u8(a) | (uint64_t)vaddlvq_u8(b) << 16 | (uint64_t)vaddlvq_u8(c) << 32;
}

#endif
#endif
