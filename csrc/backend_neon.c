/* Every kernel, over the vectors of 64-bit Arm. */
#include "simd/cpu.h"
#include "simd/neon.h"

#ifdef HAS_NEON_BACKEND
#include "backend_kernels.h"

const backend dramaha_neon_backend = {
    .name = "neon",
    .is_usable = any_cpu,
    .is_default = any_cpu,
    .narrower = &dramaha_portable_backend,
    ALL_KERNELS,
};
#endif
