/* Every kernel, over AVX2's vectors. */
#include "simd/avx2.h"
#include "simd/cpu.h"

#ifdef HAS_X86_BACKENDS
BEGIN_TARGET(AVX2_TARGET)
#include "backend_kernels.h"
END_TARGET

const backend dramaha_avx2_backend = {
    .name = "avx2",
    .is_usable = cpu_has_avx2,
    .is_default = any_cpu,
    .narrower = &dramaha_portable_backend,
    ALL_KERNELS,
};
#endif
