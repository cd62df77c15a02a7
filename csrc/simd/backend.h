/* A backend is one instruction set's build of every kernel. */
#ifndef DRAMAHA_SIMD_BACKEND_H
#define DRAMAHA_SIMD_BACKEND_H

#include "base/platform.h"
#include "dramaha.h"

typedef struct backend {
    const char *name;
    bool (*is_usable)(void);  /* on the CPU that is running */
    bool (*is_default)(void); /* where usable: is it known to beat the narrower ones there? */

    /* Takes the rows that this one leaves over. The last is one lane wide, and has NULL. */
    const struct backend *narrower;

    /* Each folder declares its own table of kernels, and fills it in its kernels.h. */
    const struct rank_kernels *rank;
    const struct index_kernels *index;
    const struct vectors_kernels *vectors;
    const struct strength_kernels *strength;
    const struct game_kernels *game;
    const struct equity_kernels *equity;
    const struct solver_kernels *solver;
} backend;

extern const backend dramaha_avx512_backend, dramaha_avx2_backend, dramaha_neon_backend,
    dramaha_portable_backend;

const backend *dramaha_active_backend(void);

/* A row kernel stops at the first faulty row, and returns how many it finished. */
INLINE dramaha_status status_after(size_t done, size_t rows) {
    return done == rows ? DRAMAHA_OK : (dramaha_status)done;
}

#endif
