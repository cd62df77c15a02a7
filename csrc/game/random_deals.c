/* The way to game/'s kernels, and the public function that deals. */
#include "base/cards.h"
#include "game/game.h"
#include "simd/backend.h"

const struct game_kernels *dramaha_game_kernels(void) { return dramaha_active_backend()->game; }

dramaha_status dramaha_deal(uint64_t seed, uint64_t stream, uint64_t dead, int size, size_t rows,
                            uint8_t *deals) {
    if (dead & ~FULL_DECK || size < 0 || size > DECK - count_bits(dead))
        return DRAMAHA_BAD_ARGUMENT;
    dramaha_game_kernels()->deal(seed, stream, dead, size, rows, deals);
    return DRAMAHA_OK;
}
