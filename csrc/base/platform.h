/* All that differs between compilers. */
#ifndef DRAMAHA_BASE_PLATFORM_H
#define DRAMAHA_BASE_PLATFORM_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* MSVC does not define __aarch64__, so on Arm it builds the portable backend alone. Its Arm64EC
 * target poses as x86-64, but has no AVX2. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define HAS_X86_BACKENDS 1
#elif defined(__aarch64__) && !defined(__ARM_BIG_ENDIAN)
#define HAS_NEON_BACKEND 1
#endif

#if defined(__GNUC__) || defined(__clang__)

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define UNROLLED _Pragma("GCC unroll 32")
/* Keeps a short loop a loop, so that GCC vectorises it and does not unroll it first. */
#define ROLLED _Pragma("GCC unroll 1")
/* Stops GCC from recomputing a value, branching on it, or moving it to a vector register. */
#define KEEP_IN_REGISTER(variable) __asm__("" : "+r"(variable))

/* The functions between these two may use more instructions than the rest of the library. That
 * needs no compiler flag, so one build runs on every CPU of its architecture. */
#define PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define BEGIN_TARGET(names)                                                                        \
    PRAGMA(clang attribute push(__attribute__((target(names))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(names) PRAGMA(GCC push_options) PRAGMA(GCC target(names))
#define END_TARGET PRAGMA(GCC pop_options)
#endif

INLINE int count_bits(uint64_t bits) { return __builtin_popcountll(bits); }
INLINE int lowest_bit(uint64_t bits) {
    assert(bits);
    return __builtin_ctzll(bits);
}
INLINE void prefetch(const void *address) { __builtin_prefetch(address); }

INLINE void *load_shared(void **slot) { return __atomic_load_n(slot, __ATOMIC_ACQUIRE); }
INLINE void store_shared(void **slot, void *value) {
    __atomic_store_n(slot, value, __ATOMIC_RELEASE);
}
INLINE bool claim_shared(void **slot, void *value) {
    void *empty = NULL;
    return __atomic_compare_exchange_n(slot, &empty, value, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE);
}

#else /* MSVC, for x86-64 or 64-bit Arm */

#include <intrin.h>

/* Before its 2022 release, MSVC fuses multiply-adds on Arm, and has no flag to stop just that. */
#pragma fp_contract(off)

#define INLINE static __forceinline
#define NOINLINE __declspec(noinline)
#define UNROLLED
#define ROLLED
#define KEEP_IN_REGISTER(variable) (void)0
#define BEGIN_TARGET(names)
#define END_TARGET

/* Not __popcnt64: the portable backend must run without that instruction. */
INLINE int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}
INLINE int lowest_bit(uint64_t bits) {
    assert(bits);
    unsigned long position;
    _BitScanForward64(&position, bits);
    return (int)position;
}

/* The fence keeps later reads behind earlier ones. On x86-64 only the compiler reorders them. */
#if defined(_M_ARM64) || defined(_M_ARM64EC)
INLINE void prefetch(const void *address) { __prefetch(address); }
INLINE void acquire_fence(void) { __dmb(_ARM64_BARRIER_ISH); }
#else
INLINE void prefetch(const void *address) { _mm_prefetch((const char *)address, _MM_HINT_T0); }
INLINE void acquire_fence(void) { _ReadWriteBarrier(); }
#endif

INLINE void *load_shared(void **slot) {
    void *value = *(void *volatile *)slot;
    acquire_fence();
    return value;
}
INLINE void store_shared(void **slot, void *value) { _InterlockedExchangePointer(slot, value); }
INLINE bool claim_shared(void **slot, void *value) {
    return _InterlockedCompareExchangePointer(slot, value, NULL) == NULL;
}

#endif

/* Threads that race to a table each build it, and the first to finish wins. Nobody waits, so a
 * fork in the middle of a build leaves no lock held. */
INLINE void *publish(void **slot, void *table) {
    if (table && !claim_shared(slot, table)) free(table);
    return load_shared(slot);
}

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* f(n), f(n + 1) and so on, for tables that the compiler works out. */
#define FOUR(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define SIXTEEN(f, n) FOUR(f, n), FOUR(f, (n) + 4), FOUR(f, (n) + 8), FOUR(f, (n) + 12)
#define SIXTY_FOUR(f) {SIXTEEN(f, 0), SIXTEEN(f, 16), SIXTEEN(f, 32), SIXTEEN(f, 48)}

#endif
