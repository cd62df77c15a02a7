/* The vector layer, one lane wide. This file defines what each operation means.
 *
 * v8 is LANES bytes and v16 is LANES 16-bit numbers. A comparison gives 0xff or 0 in each lane.
 * vbits is a plain string of BIT_WORDS 64-bit words. vsum is a running total of all the lanes
 * added to it, which must fit in 32 bits. */
#ifndef DRAMAHA_SIMD_PORTABLE_H
#define DRAMAHA_SIMD_PORTABLE_H

#include "base/platform.h"

#define HAS_VECTOR_LAYER
#define KERNELS(folder) dramaha_portable_##folder /* names this backend's table of them */
enum { LANES = 1, BIT_WORDS = 1 };
typedef uint8_t v8;
typedef uint16_t v16;
typedef uint64_t vbits;
typedef uint32_t vsum;

INLINE v8 v8_all(int value) { return (v8)value; }
INLINE v8 v8_load(const uint8_t *from) { return *from; }
INLINE void v8_store(uint8_t *to, v8 a) { *to = a; }

/* Reads LANES rows of 3 to 5 bytes, each byte once. */
INLINE void v8_load_rows(const uint8_t *rows, int width, v8 *columns) {
    for (int i = 0; i < width; i++) columns[i] = ((const volatile uint8_t *)rows)[i];
}

INLINE v8 v8_add(v8 a, v8 b) { return (v8)(a + b); }
INLINE v8 v8_sub(v8 a, v8 b) { return (v8)(a - b); }
INLINE v8 v8_and(v8 a, v8 b) { return a & b; }
INLINE v8 v8_or(v8 a, v8 b) { return a | b; }
INLINE v8 v8_min(v8 a, v8 b) { return MIN(a, b); }
INLINE v8 v8_max(v8 a, v8 b) { return MAX(a, b); }
INLINE v8 v8_quarter(v8 a) { return a >> 2; }
INLINE v8 v8_equal(v8 a, v8 b) { return (v8)(0 - (a == b)); }
/* For values below 128. */
INLINE v8 v8_greater(v8 a, v8 b) { return (v8)(0 - (a > b)); }
/* `a` where the comparison holds, and `b` elsewhere. */
INLINE v8 v8_select(v8 comparison, v8 a, v8 b) {
    return (v8)((a & comparison) | (b & ~comparison));
}
/* For indexes below 16. */
INLINE v8 v8_lookup(const uint8_t table[16], v8 index) { return table[index]; }
/* One bit for each lane of a comparison. */
INLINE uint32_t v8_bits(v8 comparison) { return comparison & 1; }

INLINE v16 v16_join(v8 low, v8 high) { return (v16)(low | high << 8); }
/* For a base below 128. */
INLINE v16 v16_from_digits(v8 low, v8 high, int base) { return (v16)(low + high * base); }
INLINE v16 v16_and(v16 a, v16 b) { return a & b; }
INLINE v16 v16_or(v16 a, v16 b) { return a | b; }
INLINE v16 v16_shift_down(v16 a, int bits) { return (v16)(a >> bits); }
/* For values below 256. */
INLINE v8 v16_narrow(v16 a) { return (v8)a; }
INLINE void v16_store(uint16_t *to, v16 a) { *to = a; }

INLINE vsum vsum_zero(void) { return 0; }
INLINE vsum vsum_add(vsum sum, v8 a) { return sum + a; }
INLINE vsum vsum_add_squares(vsum sum, v8 a) { return sum + (uint16_t)(a * a); }
INLINE uint32_t vsum_total(vsum sum) { return sum; }

INLINE vbits vbits_zero(void) { return 0; }
INLINE vbits vbits_load(const uint64_t *from) { return *from; }
INLINE vbits vbits_or(vbits a, vbits b) { return a | b; }
/* Adds the set bits of `a` to a running count, which has room for 31 such additions. */
INLINE vbits vbits_count(vbits count, vbits a) { return count + (vbits)count_bits(a); }
/* Three running counts, as fields of 16 bits, the first lowest. */
INLINE uint64_t vbits_totals(vbits a, vbits b, vbits c) { return a | b << 16 | c << 32; }

#endif
