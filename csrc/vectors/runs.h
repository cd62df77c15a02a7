/* Hands that are sorted by rank, taken a run at a time. */
#ifndef DRAMAHA_VECTORS_RUNS_H
#define DRAMAHA_VECTORS_RUNS_H

#include "base/subsets.h"
#include "vectors/vectors.h"

enum { RANK_LIMIT = 1 << 16 };

typedef struct {
    const dramaha_ranked_hand *next, *end;
} hand_queue;

INLINE hand_run run_of(const dramaha_ranked_hand *hand) {
    hand_run run;
    memcpy(run.upper, hand->cards + 1, 4);
    find_slots(&run);
    return run;
}

INLINE bool continues(const hand_queue *hands, const hand_run *run, int limit) {
    return hands->next < hands->end && hands->next->rank < limit &&
           !memcmp(hands->next->cards + 1, run->upper, 4);
}

#endif
