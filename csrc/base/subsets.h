/* Tables with a slot for every set of up to four cards: by size, then in index order. */
#ifndef DRAMAHA_BASE_SUBSETS_H
#define DRAMAHA_BASE_SUBSETS_H

#include "base/base.h"
#include "base/masks.h"

/* A five-card set has no slot, and gets its hand index instead. */
static const uint32_t FIRST_SLOT[6] = {
    0, 1, 1 + DECK, 1 + DECK + C2(DECK), 1 + DECK + C2(DECK) + C3(DECK), 0};

_Static_assert(DRAMAHA_SUBSETS == 1 + DECK + C2(DECK) + C3(DECK) + C4(DECK), "a slot for each");

/* Sums that cancel leave rounding noise. Below this share of its terms, a result is zero. */
#define NOISE 1e-11

/* The slot of some of these sorted cards, as if `lower` more cards, all of card 0, came first. */
INLINE uint32_t subset_slot(const uint8_t *cards, int subset, int lower) {
    uint32_t index = 0;
    int size = lower;
    UNROLLED for (int i = 0; i < 5; i++) {
        if (subset >> i & 1) index += ++size == 1 ? cards[i] : CHOOSE[size][cards[i]];
    }
    return FIRST_SLOT[size] + index;
}

/* A run is the hands that differ only in their lowest card. They are consecutive, and so are the
 * slots of their subsets that hold that card. */
typedef struct {
    uint8_t upper[4];
    uint32_t without[16], with[16]; /* by subset of `upper`. Add the lowest card to `with` */
    card_set lowest;                /* the live cards that can be lowest */
} hand_run;

INLINE void find_slots(hand_run *run) {
    UNROLLED for (int subset = 0; subset < 16; subset++) {
        run->without[subset] = subset_slot(run->upper, subset, 0);
        run->with[subset] = subset_slot(run->upper, subset, 1);
    }
}

/* The state from which next_run reaches the first run of the hands whose highest card is `top`. */
INLINE hand_run before_runs(int top) {
    assert(top >= 4 && top < DECK);
    return (hand_run){.upper = {0, 2, 3, (uint8_t)top}};
}

/* Steps to the next run of live hands with the same top card. */
INLINE bool next_run(hand_run *run, card_set live) {
    int top = run->upper[3];
    do {
        next_set(run->upper, 4);
        if (run->upper[3] != top) return false;
        run->lowest = live & (just(run->upper[0]) - 1);
    } while (!run->lowest || set_of(run->upper, 4) & ~live);
    find_slots(run);
    return true;
}

/* The slot of any subset of the run's hand with this lowest card. */
INLINE uint32_t run_slot(const hand_run *run, int lowest, int subset) {
    return subset & 1 ? run->with[subset >> 1] + (uint32_t)lowest : run->without[subset >> 1];
}

#endif
