/* Real hands against real hands with exact card removal, at many endings at once.
 *
 * The method is that of vectors/sweep.c: hands pass in rank order, while the rival's reach so far
 * is kept on every subset of up to four cards, and inclusion-exclusion removes the blockers. Here
 * each subset has a lane for each ending, and only the subsets that both seats hold have a row at
 * all. */
#ifndef DRAMAHA_SOLVER_SWEEPS_H
#define DRAMAHA_SOLVER_SWEEPS_H

#include "base/subsets.h"
#include "solver/kernel_table.h"
#include "vectors/runs.h"

typedef struct {
    const ending_lanes *lanes;
    size_t width; /* the lanes, in whole groups */
    double *sums; /* [subsets][width]. The first subset is the empty one */
} lane_sweep;

/* The rows of some subsets of a hand, each with its sign in the inclusion-exclusion. */
typedef struct {
    int count;
    double *rows[16], signs[16];
} subset_rows;

/* Of a run's subsets without its lowest card, or, given that card, of those with it. */
INLINE void find_rows(const lane_sweep *sweep, const hand_run *run, int lowest,
                      subset_rows *found) {
    const int32_t *places = sweep->lanes->endings->subset_places;
    bool has_lowest = lowest >= 0;
    int count = 0;
    UNROLLED for (int subset = 0; subset < 16; subset++) {
        if (has_lowest && subset == 15) continue;
        int32_t place =
            places[has_lowest ? run->with[subset] + (uint32_t)lowest : run->without[subset]];
        found->rows[count] = sweep->sums + (size_t)MAX(place, 0) * sweep->width;
        found->signs[count] = (subset_size(subset) + has_lowest) % 2 ? -1 : 1;
        count += place >= 0;
    }
    found->count = count;
}

/* KEEP_IN_REGISTER makes the compiler put the lanes in its vectors, and not the rows. */
INLINE void add_to_rows(const subset_rows *found, size_t width, const double *reach) {
    for (size_t first = 0; first < width; first += LANE_GROUP) {
        for (int i = 0; i < found->count; i++) {
            double *row = found->rows[i] + first, sums[LANE_GROUP];
            KEEP_IN_REGISTER(row);
            UNROLLED for (size_t lane = 0; lane < LANE_GROUP; lane++) sums[lane] =
                row[lane] + reach[first + lane];
            UNROLLED for (size_t lane = 0; lane < LANE_GROUP; lane++) row[lane] = sums[lane];
        }
    }
}

INLINE void sum_rows(const subset_rows *found, size_t width, const double *start, double *sums) {
    for (size_t first = 0; first < width; first += LANE_GROUP) {
        double group[LANE_GROUP];
        UNROLLED for (size_t lane = 0; lane < LANE_GROUP; lane++) group[lane] = start[first + lane];
        for (int i = 0; i < found->count; i++) {
            const double *row = found->rows[i] + first, sign = found->signs[i];
            KEEP_IN_REGISTER(row);
            UNROLLED for (int lane = 0; lane < LANE_GROUP; lane++) group[lane] += sign * row[lane];
        }
        UNROLLED for (size_t lane = 0; lane < LANE_GROUP; lane++) sums[first + lane] = group[lane];
    }
}

/* In rank order, a long list's hands lie all over the vectors. */
INLINE void prefetch_lanes(const lane_sweep *sweep, const hand_queue *hands,
                           const double *const *vectors) {
    enum { HANDS_AHEAD = 12, LONG_LIST = 50000 };
    if (hands->end - hands->next < LONG_LIST) return;
    for (int lane = 0; lane < sweep->lanes->count; lane++)
        prefetch(vectors[lane] + hands->next[HANDS_AHEAD].position);
}

/* Adds the rivals whose ranks are below `limit`. */
static void add_rivals(const lane_sweep *sweep, hand_queue *waiting, int limit) {
    const ending_lanes *lanes = sweep->lanes;
    double reach[ENDING_LANES] = {0}, total[ENDING_LANES];
    subset_rows found;
    hand_queue hands = *waiting;
    while (hands.next < hands.end && hands.next->rank < limit) {
        hand_run run = run_of(hands.next);
        memset(total, 0, sweep->width * sizeof *total);
        do {
            prefetch_lanes(sweep, &hands, lanes->reaches);
            for (int lane = 0; lane < lanes->count; lane++) {
                total[lane] += reach[lane] = lanes->reaches[lane][hands.next->position];
            }
            find_rows(sweep, &run, hands.next->cards[0], &found);
            add_to_rows(&found, sweep->width, reach);
        } while (hands.next++, continues(&hands, &run, limit));
        find_rows(sweep, &run, -1, &found);
        add_to_rows(&found, sweep->width, total);
    }
    *waiting = hands;
}

/* Pays the heroes whose ranks are below `limit` for the reach so far that each does not block: that
 * `part` of the lane's chips. Returns the other heroes. */
static hand_queue pay_heroes(const lane_sweep *sweep, hand_queue hands, int limit, double part) {
    static const double NONE[ENDING_LANES] = {0};
    const ending_lanes *lanes = sweep->lanes;
    double upper[ENDING_LANES], met[ENDING_LANES];
    subset_rows found;
    while (hands.next < hands.end && hands.next->rank < limit) {
        hand_run run = run_of(hands.next);
        find_rows(sweep, &run, -1, &found);
        sum_rows(&found, sweep->width, NONE, upper);
        do {
            prefetch_lanes(sweep, &hands, (const double *const *)lanes->values);
            find_rows(sweep, &run, hands.next->cards[0], &found);
            sum_rows(&found, sweep->width, upper, met);
            for (int lane = 0; lane < lanes->count; lane++) {
                lanes->values[lane][hands.next->position] += part * lanes->chips[lane] * met[lane];
            }
        } while (hands.next++, continues(&hands, &run, limit));
    }
    return hands;
}

/* Pays each hero for the rivals that come before it. Those that tie count half. */
static void sweep_half(const lane_sweep *sweep, hand_queue heroes, hand_queue rivals, double part) {
    while (heroes.next < heroes.end) {
        int rank = heroes.next->rank;
        add_rivals(sweep, &rivals, rank);
        bool has_ties = rivals.next < rivals.end && rivals.next->rank == rank;
        if (has_ties) pay_heroes(sweep, heroes, rank + 1, part / 2);
        add_rivals(sweep, &rivals, rank + 1);
        heroes = pay_heroes(sweep, heroes, rank + 1, has_ties ? part / 2 : part);
    }
}

/* Five cards have no row, so a rival with the hero's very hand has been counted. */
static void remove_same_hands(const ending_lanes *lanes, hand_queue heroes) {
    const int32_t *same_hands = lanes->endings->hands[lanes->hero].same_hands;
    for (int lane = 0; lane < lanes->count; lane++) {
        for (const dramaha_ranked_hand *hand = heroes.next; hand < heroes.end; hand++) {
            int32_t same = same_hands[hand->position];
            if (same >= 0)
                lanes->values[lane][hand->position] -=
                    lanes->chips[lane] * lanes->reaches[lane][same];
        }
    }
}

INLINE hand_queue queue_of(const dramaha_real_hands *hands, const dramaha_ranked_hand *list) {
    return (hand_queue){list, list + hands->live};
}

/* A hand's edge over half of the pot is half of what it beats in the draw half, less half of what
 * beats it in Omaha. A rival with the very same hand ties in both, and so drops out. */
static dramaha_status value_by_sweep(const ending_lanes *lanes) {
    const dramaha_real_hands *hero = &lanes->endings->hands[lanes->hero];
    const dramaha_real_hands *rival = &lanes->endings->hands[1 - lanes->hero];
    size_t width = (size_t)(lanes->count + LANE_GROUP - 1) / LANE_GROUP * LANE_GROUP;
    size_t size = (size_t)lanes->endings->subset_count * width;
    /* A vector that lies across two cache lines takes twice as long to write. */
    enum { ALIGNMENT = 64 };
    char *memory = calloc(size * sizeof(double) + ALIGNMENT, 1);
    if (!memory) return DRAMAHA_NO_MEMORY;
    lane_sweep sweep = {lanes, width, (void *)(memory + ALIGNMENT - (uintptr_t)memory % ALIGNMENT)};

    hand_queue heroes = queue_of(hero, hero->by_omaha), rivals = queue_of(rival, rival->by_omaha);
    if (lanes->are_edges) {
        sweep_half(&sweep, heroes, rivals, -0.5);
        memset(sweep.sums, 0, size * sizeof(double));
        sweep_half(&sweep, queue_of(hero, hero->by_draw), queue_of(rival, rival->by_draw), 0.5);
    } else {
        add_rivals(&sweep, &rivals, RANK_LIMIT);
        pay_heroes(&sweep, heroes, RANK_LIMIT, 1);
        remove_same_hands(lanes, heroes);
    }
    free(memory);
    return DRAMAHA_OK;
}

#endif
