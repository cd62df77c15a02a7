/* vectors/ has the kernels over all hands at once.
 *
 * A hand vector has DRAMAHA_HANDS entries, in hand-index order. Work on one is cut up by `top`, the
 * hands' highest card. Different tops may run at the same time, unless a kernel says otherwise. */
#ifndef DRAMAHA_VECTORS_VECTORS_H
#define DRAMAHA_VECTORS_VECTORS_H

#include <stdbool.h>

#include "base/base.h"
#include "rank/rank.h"

/* The indexes, rising, of the hands that can fill five slots. Returns how many. See patterns.c. */
size_t dramaha_match_hands(const uint64_t *slots, int32_t *indexes);

/* Range against range: sweep.c */

typedef struct {
    uint32_t position; /* in the caller's arrays */
    uint16_t rank;
    uint8_t cards[5];
} dramaha_ranked_hand;

/* Turns draw ranks into ranks that order two hands in the draw half, and that a sweep keeps: a bust
 * gets one above 0. `omaha` has the same hands' Omaha ranks, or is NULL if there is no river. */
void dramaha_lift_busts(int busts_play_omaha, const uint16_t *omaha, size_t count, uint16_t *ranks);

/* Lists hands, each of sorted cards, from the weakest up. Those of rank 0 are left out. */
dramaha_status dramaha_sort_by_rank(const uint8_t *hands, const uint16_t *ranks, size_t count,
                                    dramaha_ranked_hand *sorted);

/* For each hero, `faced` gets the villains' weight that it does not block, and `beaten` what it
 * beats of that plus half of what it ties. Either may be NULL. `same_hand` holds, for each hero,
 * the villains' weight on the same five cards. `scratch` is DRAMAHA_SUBSETS zeros, before and
 * after. Results below `noise` times the weight so far are 0. */
void dramaha_sweep(const dramaha_ranked_hand *heroes, size_t hero_count,
                   const dramaha_ranked_hand *villains, size_t villain_count, const double *weights,
                   const double *same_hand, double noise, double *scratch, double *beaten,
                   double *faced);

/* Lowers any result of two sweeps that is above `faced`. Each sweep sums in its own order, so a
 * hero that beats all that it faces can pass it by a rounding error. */
void dramaha_cap_halves(const double *faced, size_t count, double *draw, double *omaha);

/* A sweep where ties count for nothing, and a hero and a villain on the same five cards
 * must have the same rank. */
void dramaha_sweep_wins(const dramaha_ranked_hand *heroes, size_t hero_count,
                        const dramaha_ranked_hand *villains, size_t villain_count,
                        const double *weights, double *scratch, double *beaten);

/* The draw: discards.h, discard_values.h and after_draw.h
 *
 * Bit i of a discard mask throws a hand's i-th lowest card. A hand's `choices` have bit m set for
 * each mask m that it plays. They are equally likely, unless the policy is mixed: then `chances`
 * has a row of DRAMAHA_MASKS for each hand. */

enum { DRAMAHA_MASKS = 32 };

/* What each final hand is worth, and how much it counts as a replacement. */
typedef struct {
    const double *value, *weights; /* hand vectors. With no weights, live hands count equally */
    const double *sums;            /* value * weight, over the live hands that hold each subset */
    const double *masses;          /* weight alone, likewise. NULL with no weights */
    uint64_t live;
    double tolerance; /* discards that differ by no more are equally good */
} dramaha_hand_values;

/* Every hand against many scenarios: scenarios.h */

enum { DRAMAHA_BATCH = 768, DRAMAHA_PAIR_WORDS = 36 };

typedef struct {
    uint64_t board, taken; /* `taken` includes the board */
    uint16_t target;       /* the Omaha rank to beat */
} dramaha_scenario;

/* One hand's results over some batches, in scenarios. The unused ones of a batch are blocked. */
typedef struct {
    uint16_t blocked, blocked_or_won, blocked_won_or_tied, unused;
} dramaha_scenario_counts;

/* The kernels that each backend provides. Their files explain them. */
struct vectors_kernels {
    void (*sum_subsets)(const double *values, const double *weights, uint64_t live, double *sums);
    void (*best_discards)(const dramaha_hand_values *finals, int max_draw, int top,
                          uint32_t *choices, double *expected);
    void (*best_discards_of_size)(const dramaha_hand_values *finals, int size, int top,
                                  uint32_t *choices, double *expected);
    void (*offer_open_card)(const dramaha_hand_values *finals, int top, uint32_t *choices,
                            double *expected);

    void (*value_discards)(const dramaha_hand_values *finals, const double *offsets, int top,
                           float *values);
    void (*value_open_cards)(const dramaha_hand_values *finals, const double *offsets, int top,
                             float *values);
    void (*value_listed_discards)(const dramaha_hand_values *finals, const double *offsets,
                                  bool open_card, const int32_t *hands, size_t count,
                                  float *values);

    size_t (*check_chances)(float *chances, size_t rows, int max_draw, uint32_t *choices);
    void (*throw_discards)(const double *weights, const uint32_t *choices, uint64_t live,
                           uint32_t masks, int top, double *kept, double *after);
    void (*throw_mixed_discards)(const double *weights, const float *chances, uint64_t live,
                                 uint32_t masks, int top, double *kept, double *after);
    void (*deal_open_card)(const double *weights, const uint32_t *choices, const float *chances,
                           uint64_t live, const dramaha_hand_values *finals, int top,
                           double *after);
    void (*deal_replacements)(const double *kept, uint64_t live, int top, double *after);

    void (*sample_scenarios)(const dramaha_alias_entry *aliases, uint32_t listed, uint64_t board,
                             uint64_t live, uint64_t seed, uint64_t stream, int count,
                             dramaha_scenario *scenarios);
    void (*mark_scenarios)(const omaha_tables *tables, const dramaha_scenario *scenarios, int count,
                           const uint8_t *deck, int deck_size, uint64_t *pairs);
    void (*count_scenarios)(const uint64_t *pairs, int top, dramaha_scenario_counts *counts);
};

const struct vectors_kernels *dramaha_vectors_kernels(void);

#endif
