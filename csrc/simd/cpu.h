/* What the CPU that is running can do. */
#ifndef DRAMAHA_SIMD_CPU_H
#define DRAMAHA_SIMD_CPU_H

#include "base/platform.h"

#ifdef HAS_X86_BACKENDS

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

#define AVX2_TARGET "avx2,bmi,bmi2,popcnt"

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

#define AVX512_TARGET "avx512f,avx512bw,avx512vbmi,gfni,bmi,bmi2,popcnt"

static inline bool cpu_has_avx512(void) {
    enum { F_BW = 1 << 16 | 1 << 30, VBMI_GFNI = 1 << 1 | 1 << 8, MASKS_ZMM = 0xe0 };
    int extended[4];
    cpuid(7, extended);
    return cpu_has_avx2() && (extended[1] & F_BW) == F_BW &&
           (extended[2] & VBMI_GFNI) == VBMI_GFNI && (saved_registers() & MASKS_ZMM) == MASKS_ZMM;
}

/* Zen 3 and Zen 4, of which only Zen 4 has AVX-512. */
static inline bool cpu_is_amd_family_19h(void) {
    int vendor[4], basic[4];
    cpuid(0, vendor);
    cpuid(1, basic);
    int family = (basic[0] >> 8 & 0xf) + (basic[0] >> 20 & 0xff);
    return !memcmp(vendor + 1, "AuthcAMDenti", 12) && family == 0x19; /* in EBX, ECX, EDX order */
}

#endif

static inline bool any_cpu(void) { return true; }

#endif
