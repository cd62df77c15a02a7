/* Every kernel, one lane wide. */
#include "simd/cpu.h"
#include "simd/portable.h"

#include "backend_kernels.h"

const backend dramaha_portable_backend = {
    .name = "portable",
    .is_usable = any_cpu,
    .is_default = any_cpu,
    ALL_KERNELS,
};
