/* What the CPU that is running can do. */
#ifndef DRAMAHA_SIMD_CPU_H
#define DRAMAHA_SIMD_CPU_H

#include "base/platform.h"

#ifdef HAS_AVX2_BACKEND

/* Not __builtin_cpu_supports, which finds nothing in a library built by zig. */
#if defined(__GNUC__) || defined(__clang__)
#include <cpuid.h>
INLINE void cpuid(int leaf, int out[4]) { __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]); }
INLINE unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#include <immintrin.h>
INLINE void cpuid(int leaf, int out[4]) { __cpuidex(out, leaf, 0); }
INLINE unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#endif

static inline bool cpu_has_avx2(void) {
    enum { POPCNT_XSAVE_AVX = 1 << 23 | 1 << 27 | 1 << 28, XMM_YMM = 6 };
    enum { BMI_AVX2_BMI2 = 1 << 3 | 1 << 5 | 1 << 8 };
    int leaves[4], basic[4], extended[4];
    cpuid(0, leaves);
    cpuid(1, basic);
    cpuid(7, extended);
    return leaves[0] >= 7 && (basic[2] & POPCNT_XSAVE_AVX) == POPCNT_XSAVE_AVX &&
           (extended[1] & BMI_AVX2_BMI2) == BMI_AVX2_BMI2 &&
           (saved_registers() & XMM_YMM) == XMM_YMM;
}

#endif

/* For a backend that needs nothing beyond its architecture's basics. */
static inline bool any_cpu(void) { return true; }

#endif
