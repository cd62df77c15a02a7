/* game/ states the rules of play, once. */
#ifndef DRAMAHA_GAME_GAME_H
#define DRAMAHA_GAME_GAME_H

#include "dramaha.h"

/* The kernels that each backend provides. */
struct game_kernels {
    void (*deal)(uint64_t seed, uint64_t stream, uint64_t dead, int size, size_t rows,
                 uint8_t *deals);
};

#endif
