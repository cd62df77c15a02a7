/* index/ numbers hands, and the suit classes of groups of cards. Its functions are all public. */
#ifndef DRAMAHA_INDEX_INDEX_H
#define DRAMAHA_INDEX_INDEX_H

#include "dramaha.h"

/* Its kernels, as each backend provides them. They return how many rows they finished. */
struct index_kernels {
    size_t (*hand_indexes)(const uint8_t *holes, size_t rows, int32_t *indexes);
    size_t (*class_indexes)(const dramaha_indexer *indexer, const uint8_t *const *groups,
                            size_t rows, int64_t *indexes, uint8_t *permutations);
};

#endif
