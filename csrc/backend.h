/* One instruction set's build of every kernel. */
#ifndef DRAMAHA_BACKEND_H
#define DRAMAHA_BACKEND_H

#include "indexer.h"
#include "tables.h"

typedef struct {
    const char *name;
    size_t (*draw_ranks)(const dramaha_ranking *, const uint8_t *, size_t, uint16_t *);
    size_t (*hand_indexes)(const uint8_t *, size_t, int32_t *);
    size_t (*omaha_ranks)(const omaha_tables *, const uint8_t *, const uint8_t *, int, size_t,
                          uint16_t *);
    size_t (*omaha_ranks_on)(const board_tables *, const uint8_t *, size_t, uint16_t *);
    bool (*omaha_table)(const omaha_tables *, card_set, uint16_t *);
    size_t (*shares)(const dramaha_spot *, const uint8_t *, const uint8_t *, size_t, double *);
    void (*deal)(uint64_t, uint64_t, card_set, int, size_t, uint8_t *);
    size_t (*class_indexes)(const dramaha_indexer *, const uint8_t *const *, size_t, int64_t *,
                            uint8_t *);
    dramaha_kernels solver;
} backend;

extern const backend dramaha_portable_backend, dramaha_vector_backend;

const backend *dramaha_active_backend(void);

#endif
