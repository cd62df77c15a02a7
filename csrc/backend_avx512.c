/* The kernels that take rows of hands, over AVX-512's vectors. The other folders are AVX2's. */
#include "simd/avx512.h"
#include "simd/cpu.h"

#ifdef HAS_X86_BACKENDS
/* This one is long unaligned runs, and is slower in the wider vectors. */
BEGIN_TARGET(AVX2_TARGET)
#include "rank/omaha_table.h"
END_TARGET

BEGIN_TARGET(AVX512_TARGET)
#include "rank/kernels.h"
#include "index/kernels.h"
END_TARGET

#include "simd/backend.h"

extern const struct vectors_kernels dramaha_avx2_vectors;
extern const struct strength_kernels dramaha_avx2_strength;
extern const struct game_kernels dramaha_avx2_game;
extern const struct equity_kernels dramaha_avx2_equity;
extern const struct solver_kernels dramaha_avx2_solver;

const backend dramaha_avx512_backend = {
    .name = "avx512",
    .is_usable = cpu_has_avx512,
    .is_default = cpu_is_amd_family_19h, /* the only one where it has been timed */
    .narrower = &dramaha_avx2_backend,
    .rank = &KERNELS(rank),
    .index = &KERNELS(index),
    .vectors = &dramaha_avx2_vectors,
    .strength = &dramaha_avx2_strength,
    .game = &dramaha_avx2_game,
    .equity = &dramaha_avx2_equity,
    .solver = &dramaha_avx2_solver,
};
#endif
