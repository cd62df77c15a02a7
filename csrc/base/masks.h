/* Discard masks. Bit i of one throws a hand's i-th lowest card, and a set of masks has bit m for
 * mask m. */
#ifndef DRAMAHA_BASE_MASKS_H
#define DRAMAHA_BASE_MASKS_H

#include "base/cards.h"

#define MASK_SIZE(m) (((m) & 1) + ((m) >> 1 & 1) + ((m) >> 2 & 1) + ((m) >> 3 & 1) + ((m) >> 4))

/* How many cards a mask throws, or any subset of a hand holds. Every compiler folds the function
 * in an unrolled loop, and the table is for a mask that is only known as the code runs. */
INLINE int subset_size(int subset) { return MASK_SIZE(subset); }
static const int8_t MASK_SIZES[32] = {SIXTEEN(MASK_SIZE, 0), SIXTEEN(MASK_SIZE, 16)};

/* By a number of cards, the masks that throw that many, and those that throw no more. */
static const uint32_t MASKS_OF_SIZE[6] = {0x00000001, 0x00010116, 0x01161668,
                                          0x16686880, 0x68808000, 0x80000000};
static const uint64_t MASKS_UP_TO[6] = {0x00000001, 0x00010117, 0x0117177f,
                                        0x177f7fff, 0x7fffffff, 0xffffffff};

#endif
