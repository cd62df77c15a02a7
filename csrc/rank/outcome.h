/* Packs a seat's result at a showdown into one byte, so that results can be counted in an array. */
#ifndef DRAMAHA_RANK_OUTCOME_H
#define DRAMAHA_RANK_OUTCOME_H

#include "base/platform.h"
#include "rank/rank.h"

enum { SHARER_COUNTS = DRAMAHA_MAX_SEATS + 1 };
_Static_assert(DRAMAHA_OUTCOMES == SHARER_COUNTS * SHARER_COUNTS, "an outcome for each pair");
_Static_assert(DRAMAHA_PARTS_OF_A_HALF % (5 * 7 * 8 * 9) == 0, "1 to 9 seats share evenly");

/* From how many seats share each half, this seat included, or 0 for a half that it loses. */
INLINE uint8_t outcome_of(int draw_sharers, int omaha_sharers) {
    assert(draw_sharers < SHARER_COUNTS && omaha_sharers < SHARER_COUNTS);
    return (uint8_t)(SHARER_COUNTS * draw_sharers + omaha_sharers);
}

/* Macros, so that the compiler can work out tables from them. */
#define DRAW_SHARERS(outcome) ((outcome) / SHARER_COUNTS)
#define OMAHA_SHARERS(outcome) ((outcome) % SHARER_COUNTS)
#define EVERY_OUTCOME(f)                                                                           \
    SIXTEEN(f, 0), SIXTEEN(f, 16), SIXTEEN(f, 32), SIXTEEN(f, 48), SIXTEEN(f, 64), SIXTEEN(f, 80), \
        FOUR(f, 96)

#define PARTS_WON(sharers) ((sharers) ? DRAMAHA_PARTS_OF_A_HALF / MAX(sharers, 1) : 0)
#define WINNINGS_OF(outcome) PARTS_WON(DRAW_SHARERS(outcome)) + PARTS_WON(OMAHA_SHARERS(outcome))

/* What each outcome wins of both halves together. */
static const int16_t WINNINGS[DRAMAHA_OUTCOMES] = {EVERY_OUTCOME(WINNINGS_OF)};

#endif
