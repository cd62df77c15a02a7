/* Chooses among the backends. To add one, write its file beside backend_avx2.c and list it here. */
#include "dramaha.h"
#include "simd/backend.h"

/* The widest comes first, and the last is always usable. */
static const backend *const BACKENDS[] = {
#ifdef HAS_X86_BACKENDS
    &dramaha_avx512_backend,
    &dramaha_avx2_backend,
#endif
#ifdef HAS_NEON_BACKEND
    &dramaha_neon_backend,
#endif
    &dramaha_portable_backend,
};

/* The first usable backend with this name, or for NULL the first that may be the default. */
static const backend *find_backend(const char *name) {
    for (size_t i = 0; i < sizeof BACKENDS / sizeof *BACKENDS; i++) {
        bool is_wanted = name ? !strcmp(name, BACKENDS[i]->name) : BACKENDS[i]->is_default();
        if (is_wanted && BACKENDS[i]->is_usable()) return BACKENDS[i];
    }
    return NULL;
}

static void *active;

const backend *dramaha_active_backend(void) {
    if (!load_shared(&active)) claim_shared(&active, (void *)find_backend(NULL));
    return load_shared(&active);
}

const char *dramaha_backend(void) { return dramaha_active_backend()->name; }

dramaha_status dramaha_use_backend(const char *name) {
    const backend *found = name ? find_backend(name) : NULL;
    if (!found) return DRAMAHA_BAD_ARGUMENT;
    store_shared(&active, (void *)found);
    return DRAMAHA_OK;
}
