/* base/ has what every folder needs: the platform, cards, masks, subsets, random numbers and alias
 * tables.
 *
 * Each folder has a header like this one, with what the Python package calls there beyond
 * dramaha.h. Python checks the arguments first, so these functions only assert them. A uint64_t of
 * cards has bit c set for card c. */
#ifndef DRAMAHA_BASE_BASE_H
#define DRAMAHA_BASE_BASE_H

#include "dramaha.h"

enum { DRAMAHA_SUBSETS = 294204 }; /* of up to four cards: see subsets.h */

/* Copies strided integers of `bytes` each to dense bytes. What does not fit becomes 255. */
void dramaha_narrow(const char *source, int bytes, ptrdiff_t row_stride, ptrdiff_t card_stride,
                    size_t rows, int size, uint8_t *cards);

/* One entry of an alias table: two hands, at six bits a card, and the first one's chance. */
typedef struct {
    uint32_t chance; /* out of 2^32 */
    uint32_t hand, alias;
} dramaha_alias_entry;

/* Makes one entry for each hand. `weights` must average 1, and are used up. */
void dramaha_build_alias_table(const uint64_t *hands, double *weights, uint32_t count,
                               dramaha_alias_entry *entries);

#endif
