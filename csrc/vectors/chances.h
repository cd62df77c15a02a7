/* Checks the rows of a mixed policy: for each hand, the chance of each of the 32 masks. */
#ifndef DRAMAHA_VECTORS_CHANCES_H
#define DRAMAHA_VECTORS_CHANCES_H

#include "vectors/discards.h"

#define FLOAT_ROUNDING 1e-6 /* a row that adds up this near to 1 is left as it is */
#define CHANCE_SLACK 1e-4   /* one this near is scaled, and any other is refused */

/* Sets each row's `choices` to the masks with a positive chance. Stops at the first row that has a
 * negative chance or NaN, plays a mask past the cap or does not add up to 1, and returns how many
 * rows it finished. */
static size_t check_chances(float *chances, size_t rows, int max_draw, uint32_t *choices) {
    assert(max_draw >= 0 && max_draw <= 5);
    uint32_t legal = (uint32_t)MASKS_UP_TO[max_draw];
    for (size_t hand = 0; hand < rows; hand++) {
        float *row = chances + hand * 32;
        uint32_t played = 0, negative = 0;
        for (int mask = 0; mask < 32; mask++) {
            played |= (uint32_t)(row[mask] > 0) << mask;
            negative |= row[mask] < 0;
        }
        double parts[4] = {0}; /* four sums do not wait for each other */
        for (int first = 0; first < 32; first += 4) {
            for (int i = 0; i < 4; i++) parts[i] += row[first + i];
        }
        double total = (parts[0] + parts[1]) + (parts[2] + parts[3]);
        double error = MAX(total - 1, 1 - total);
        if (negative || played & ~legal || !(error <= CHANCE_SLACK)) return hand;
        if (error > FLOAT_ROUNDING) {
            for (int mask = 0; mask < 32; mask++) row[mask] = (float)(row[mask] / total);
        }
        choices[hand] = played;
    }
    return rows;
}

#endif
