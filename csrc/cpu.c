/* CPU detection, and the choice of backend. */
#include "backend.h"

#if defined(HAS_AVX2_BACKEND)

/* Not __builtin_cpu_supports, which finds nothing in a library built by zig. */
#if defined(__GNUC__) || defined(__clang__)
#include <cpuid.h>
static void cpuid(int leaf, int out[4]) { __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]); }
static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#include <immintrin.h>
static void cpuid(int leaf, int out[4]) { __cpuidex(out, leaf, 0); }
static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#endif

static const backend *fastest_backend(void) {
    enum { POPCNT_XSAVE_AVX = 1 << 23 | 1 << 27 | 1 << 28, XMM_YMM = 6 };
    enum { BMI_AVX2_BMI2 = 1 << 3 | 1 << 5 | 1 << 8 };
    int leaves[4], basic[4], extended[4];
    cpuid(0, leaves);
    cpuid(1, basic);
    cpuid(7, extended);
    bool usable = leaves[0] >= 7 && (basic[2] & POPCNT_XSAVE_AVX) == POPCNT_XSAVE_AVX &&
                  (extended[1] & BMI_AVX2_BMI2) == BMI_AVX2_BMI2 &&
                  (saved_registers() & XMM_YMM) == XMM_YMM;
    return usable ? &dramaha_vector_backend : &dramaha_portable_backend;
}

#elif defined(HAS_NEON_BACKEND)
static const backend *fastest_backend(void) { return &dramaha_vector_backend; }
#else
static const backend *fastest_backend(void) { return &dramaha_portable_backend; }
#endif

static void *active;

const backend *dramaha_active_backend(void) {
    if (!load_shared(&active)) claim_shared(&active, (void *)fastest_backend());
    return load_shared(&active);
}

const char *dramaha_backend(void) { return dramaha_active_backend()->name; }

dramaha_status dramaha_use_backend(const char *name) {
    const backend *usable[2] = {fastest_backend(), &dramaha_portable_backend};
    for (int i = 0; name && i < 2; i++) {
        if (strcmp(name, usable[i]->name)) continue;
        store_shared(&active, (void *)usable[i]);
        return DRAMAHA_OK;
    }
    return DRAMAHA_BAD_ARGUMENT;
}

const dramaha_kernels *dramaha_solver_kernels(void) { return &dramaha_active_backend()->solver; }
