/* Range against range, with exact card removal, in time linear in the hands.
 *
 * Hands pass in rank order, while a table keeps the villain's weight so far on every subset of up
 * to four cards. Inclusion-exclusion over a hero hand's subsets leaves the weight that shares no
 * card with it, and the weight on that very hand, which is taken off. Read before and after the
 * hands that tie, the mean counts ties as half. A hand costs 31 additions or 62 reads, or half
 * that where it differs from the one before in its lowest card alone. */
#include "subsets.h"

enum { AHEAD = 16, KEYS = 1 << 16 };

dramaha_status dramaha_line_up(const uint8_t *hands, const uint16_t *keys, size_t count,
                               dramaha_entry *entries) {
    uint32_t *next = calloc(KEYS + 1, sizeof *next);
    if (!next) return DRAMAHA_NO_MEMORY;
    for (size_t i = 0; i < count; i++) next[keys[i] + 1] += keys[i] != 0;
    for (int key = 1; key < KEYS; key++) next[key] += next[key - 1];
    for (size_t i = 0; i < count; i++) {
        if (!keys[i]) continue;
        dramaha_entry *entry = &entries[next[keys[i]]++];
        entry->position = (uint32_t)i;
        entry->key = keys[i];
        memcpy(entry->cards, hands + 5 * i, 5);
    }
    free(next);
    return DRAMAHA_OK;
}

typedef struct {
    const dramaha_entry *next, *end;
} queue;

INLINE hand_run run_of(const dramaha_entry *hand) {
    hand_run run;
    memcpy(run.upper, hand->cards + 1, 4);
    find_slots(&run);
    return run;
}

INLINE bool continues(const queue *hands, const hand_run *run, int limit) {
    return hands->next < hands->end && hands->next->key < limit &&
           !memcmp(hands->next->cards + 1, run->upper, 4);
}

INLINE void prefetch_for(const queue *hands, const double *by_position) {
    if (hands->end - hands->next > AHEAD) prefetch(&by_position[hands->next[AHEAD].position]);
}

/* Adds the villains whose keys are below `limit`, and tells whether there were any. */
static bool add_villains(double *restrict table, queue *waiting, const double *weights, int limit) {
    queue hands = *waiting;
    while (hands.next < hands.end && hands.next->key < limit) {
        prefetch_for(&hands, weights);
        if (weights[hands.next->position] == 0) {
            hands.next++;
            continue;
        }
        hand_run run = run_of(hands.next);
        double total = 0;
        do {
            prefetch_for(&hands, weights);
            double weight = weights[hands.next->position], *with = table + hands.next->cards[0];
            UNROLLED for (int subset = 0; subset < 15; subset++) with[run.with[subset]] += weight;
            total += weight;
        } while (hands.next++, continues(&hands, &run, limit));
        UNROLLED for (int subset = 0; subset < 16; subset++) table[run.without[subset]] += total;
    }
    bool any = hands.next != waiting->next;
    *waiting = hands;
    return any;
}

INLINE double alternating_sum(const double *table, const uint32_t *slots, int count) {
    double by_size[5];
    UNROLLED for (int subset = 0; subset < count; subset++) {
        int size = subset_size(subset);
        by_size[size] =
            subset == (1 << size) - 1 ? table[slots[subset]] : by_size[size] + table[slots[subset]];
    }
    double sum = (by_size[0] - by_size[1]) + (by_size[2] - by_size[3]);
    return count == 16 ? sum + by_size[4] : sum;
}

typedef enum { WEAKER, WITH_TIES, FACED } reading;

/* Reads the table for the heroes whose keys are below `limit`, and returns the rest. A hand's twin
 * is in the table only once the hands that tie with it are. */
INLINE queue read_heroes(reading kind, const double *table, queue hands, int limit,
                         const double *twins, double noise, double *restrict results) {
    noise *= table[0];
    while (hands.next < hands.end && hands.next->key < limit) {
        hand_run run = run_of(hands.next);
        double upper = alternating_sum(table, run.without, 16);
        do {
            if (kind != WITH_TIES) prefetch_for(&hands, results);
            prefetch_for(&hands, twins);
            uint32_t hero = hands.next->position;
            double weight = upper - alternating_sum(table + hands.next->cards[0], run.with, 15);
            if (kind != WEAKER) weight -= twins[hero];
            if (kind == WITH_TIES) weight = (results[hero] + weight) / 2;
            results[hero] = weight > noise ? weight : 0;
        } while (hands.next++, continues(&hands, &run, limit));
    }
    return hands;
}

static void clear(double *table, const dramaha_entry *villains, size_t count) {
    if (count > DRAMAHA_SUBSETS / 100) {
        memset(table, 0, DRAMAHA_SUBSETS * sizeof *table);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        dramaha_entry hand = villains[i];
        UNROLLED for (int subset = 0; subset < 31; subset++) {
            table[subset_slot(hand.cards, subset, 0)] = 0;
        }
    }
}

void dramaha_sweep(const dramaha_entry *heroes, size_t hero_count, const dramaha_entry *villains,
                   size_t villain_count, const double *weights, const double *twins, double noise,
                   double *scratch, double *beaten, double *faced) {
    queue everyone = {heroes, heroes + hero_count}, rivals = {villains, villains + villain_count};
    for (queue tied = everyone, stronger; beaten && tied.next < tied.end; tied = stronger) {
        int key = tied.next->key;
        add_villains(scratch, &rivals, weights, key);
        stronger = read_heroes(WEAKER, scratch, tied, key + 1, twins, noise, beaten);
        if (add_villains(scratch, &rivals, weights, key + 1)) {
            read_heroes(WITH_TIES, scratch, tied, key + 1, twins, noise, beaten);
        }
    }
    if (faced) {
        add_villains(scratch, &rivals, weights, KEYS);
        read_heroes(FACED, scratch, everyone, KEYS, twins, noise, faced);
    }
    clear(scratch, villains, (size_t)(rivals.next - villains));
}
