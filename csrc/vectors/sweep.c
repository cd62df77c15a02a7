/* Range against range, with exact card removal, in time linear in the hands.
 *
 * Hands pass in rank order, while `sums` keeps the villain's weight so far on every subset of up
 * to four cards. Inclusion-exclusion over a hero hand's subsets leaves the weight that shares no
 * card with it, and the weight on that very hand, which is taken off. Read before and after the
 * hands that tie, the mean counts ties as half. A hand costs 31 additions or 62 reads, or half
 * that where it differs from the one before in its lowest card alone. */
#include "rank/all_bust.h"
#include "vectors/runs.h"

enum { AHEAD = 16 };

dramaha_status dramaha_sort_by_rank(const uint8_t *hands, const uint16_t *ranks, size_t count,
                                    dramaha_ranked_hand *sorted) {
    uint32_t *next = calloc(RANK_LIMIT + 1, sizeof *next);
    if (!next) return DRAMAHA_NO_MEMORY;
    for (size_t i = 0; i < count; i++) next[ranks[i] + 1] += ranks[i] != 0;
    for (int rank = 1; rank < RANK_LIMIT; rank++) next[rank] += next[rank - 1];
    for (size_t i = 0; i < count; i++) {
        if (!ranks[i]) continue;
        dramaha_ranked_hand *hand = &sorted[next[ranks[i]]++];
        hand->position = (uint32_t)i;
        hand->rank = ranks[i];
        memcpy(hand->cards, hands + 5 * i, 5);
    }
    free(next);
    return DRAMAHA_OK;
}

INLINE void prefetch_for(const hand_queue *hands, const double *by_position) {
    if (hands->end - hands->next > AHEAD) prefetch(&by_position[hands->next[AHEAD].position]);
}

/* Adds the villains whose ranks are below `limit`, and tells whether there were any. */
static bool add_villains(double *restrict sums, hand_queue *waiting, const double *weights,
                         int limit) {
    hand_queue hands = *waiting;
    while (hands.next < hands.end && hands.next->rank < limit) {
        prefetch_for(&hands, weights);
        if (weights[hands.next->position] == 0) {
            hands.next++;
            continue;
        }
        hand_run run = run_of(hands.next);
        double total = 0;
        do {
            prefetch_for(&hands, weights);
            double weight = weights[hands.next->position], *with = sums + hands.next->cards[0];
            UNROLLED for (int subset = 0; subset < 15; subset++) with[run.with[subset]] += weight;
            total += weight;
        } while (hands.next++, continues(&hands, &run, limit));
        UNROLLED for (int subset = 0; subset < 16; subset++) sums[run.without[subset]] += total;
    }
    bool any = hands.next != waiting->next;
    *waiting = hands;
    return any;
}

INLINE double alternating_sum(const double *sums, const uint32_t *slots, int count) {
    double by_size[5];
    UNROLLED for (int subset = 0; subset < count; subset++) {
        int size = subset_size(subset);
        by_size[size] =
            subset == (1 << size) - 1 ? sums[slots[subset]] : by_size[size] + sums[slots[subset]];
    }
    double sum = (by_size[0] - by_size[1]) + (by_size[2] - by_size[3]);
    return count == 16 ? sum + by_size[4] : sum;
}

typedef enum { WEAKER, WITH_TIES, FACED } reading;

/* Reads the sums for the heroes whose ranks are below `limit`, and returns the rest. The villains'
 * weight on a hero's own hand is in the sums only once the hands that tie with it are. */
INLINE hand_queue read_heroes(reading kind, const double *sums, hand_queue hands, int limit,
                              const double *same_hand, double noise, double *restrict results) {
    noise *= sums[0];
    while (hands.next < hands.end && hands.next->rank < limit) {
        hand_run run = run_of(hands.next);
        double upper = alternating_sum(sums, run.without, 16);
        do {
            if (kind != WITH_TIES) prefetch_for(&hands, results);
            if (same_hand) prefetch_for(&hands, same_hand);
            uint32_t hero = hands.next->position;
            double weight = upper - alternating_sum(sums + hands.next->cards[0], run.with, 15);
            if (kind != WEAKER) weight -= same_hand[hero];
            if (kind == WITH_TIES) weight = (results[hero] + weight) / 2;
            results[hero] = weight > noise ? weight : 0;
        } while (hands.next++, continues(&hands, &run, limit));
    }
    return hands;
}

static void clear(double *sums, const dramaha_ranked_hand *villains, size_t count) {
    if (count > DRAMAHA_SUBSETS / 100) {
        memset(sums, 0, DRAMAHA_SUBSETS * sizeof *sums);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        dramaha_ranked_hand hand = villains[i];
        UNROLLED for (int subset = 0; subset < 31; subset++) {
            sums[subset_slot(hand.cards, subset, 0)] = 0;
        }
    }
}

void dramaha_sweep_wins(const dramaha_ranked_hand *heroes, size_t hero_count,
                        const dramaha_ranked_hand *villains, size_t villain_count,
                        const double *weights, double *scratch, double *beaten) {
    assert(scratch[0] == 0);
    hand_queue rest = {heroes, heroes + hero_count}, rivals = {villains, villains + villain_count};
    while (rest.next < rest.end) {
        int rank = rest.next->rank;
        add_villains(scratch, &rivals, weights, rank);
        rest = read_heroes(WEAKER, scratch, rest, rank + 1, NULL, 0, beaten);
    }
    clear(scratch, villains, (size_t)(rivals.next - villains));
}

void dramaha_sweep(const dramaha_ranked_hand *heroes, size_t hero_count,
                   const dramaha_ranked_hand *villains, size_t villain_count, const double *weights,
                   const double *same_hand, double noise, double *scratch, double *beaten,
                   double *faced) {
    assert(scratch[0] == 0);
    hand_queue everyone = {heroes, heroes + hero_count},
               rivals = {villains, villains + villain_count};
    for (hand_queue tied = everyone, stronger; beaten && tied.next < tied.end; tied = stronger) {
        int rank = tied.next->rank;
        add_villains(scratch, &rivals, weights, rank);
        stronger = read_heroes(WEAKER, scratch, tied, rank + 1, same_hand, noise, beaten);
        if (add_villains(scratch, &rivals, weights, rank + 1)) {
            read_heroes(WITH_TIES, scratch, tied, rank + 1, same_hand, noise, beaten);
        }
    }
    if (faced) {
        add_villains(scratch, &rivals, weights, RANK_LIMIT);
        read_heroes(FACED, scratch, everyone, RANK_LIMIT, same_hand, noise, faced);
    }
    clear(scratch, villains, (size_t)(rivals.next - villains));
}

void dramaha_cap_halves(const double *faced, size_t count, double *draw, double *omaha) {
    for (size_t i = 0; i < count; i++) {
        if (draw[i] > faced[i]) draw[i] = faced[i];
        if (omaha[i] > faced[i]) omaha[i] = faced[i];
    }
}

void dramaha_lift_busts(int busts_play_omaha, const uint16_t *omaha, size_t count,
                        uint16_t *ranks) {
    enum { BEST_OMAHA_RANK = 7462 };
    for (size_t i = 0; i < count; i++) {
        bool by_omaha = omaha && draw_follows_omaha(busts_play_omaha, ranks[i]);
        int lift = omaha && busts_play_omaha ? BEST_OMAHA_RANK : 1;
        ranks[i] = by_omaha ? omaha[i] : (uint16_t)(ranks[i] + lift);
    }
}
