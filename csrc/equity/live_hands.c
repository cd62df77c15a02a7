/* Takes the hands that cannot be dealt out of a range. */
#include "base/cards.h"
#include "equity/equity.h"

size_t dramaha_keep_live_hands(const uint64_t *hands, const double *weights, size_t count,
                               uint64_t stub, uint64_t *live, double *live_weights) {
    assert(!weights == !live_weights);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) { /* with no branch, which would be mispredicted */
        live[kept] = hands[i];
        if (weights) live_weights[kept] = weights[i];
        kept += !(hands[i] & ~stub);
    }
    return kept;
}
