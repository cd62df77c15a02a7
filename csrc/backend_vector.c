/* Every kernel, over this architecture's vectors. AVX2 is switched on for these functions alone,
 * with no compiler flag, so the rest of the library runs on any x86-64. */
#include "backend.h"

#define BACKEND dramaha_vector_backend

#if defined(HAS_AVX2_BACKEND)
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2,bmi,bmi2,popcnt")
#endif

#include "vector/avx2.h"
#define BACKEND_NAME "avx2"
#include "kernels/all.h"

#if defined(__clang__)
#pragma clang attribute pop
#endif

#elif defined(HAS_NEON_BACKEND)
#include "vector/neon.h"
#define BACKEND_NAME "neon"
#include "kernels/all.h"
#endif
