/* Range against range, with exact card removal, in time linear in the hands.
 *
 * Hands pass in rank order, while a table keeps the villain's weight so far on every subset of up
 * to four cards. Inclusion-exclusion over a hero hand's subsets leaves the weight that shares no
 * card with it, and the weight on that very hand, which is taken off. Read before and after the
 * hands that tie, the mean counts ties as half. A hand costs 31 additions or 62 reads. */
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

INLINE void add_weight(double *restrict table, dramaha_entry hand, double weight) {
    UNROLLED for (int subset = 0; subset < 31; subset++) {
        table[subset_slot(hand.cards, subset, 0)] += weight;
    }
}

INLINE double unblocked(const double *table, dramaha_entry hand) {
    double by_size[5] = {0};
    UNROLLED for (int subset = 0; subset < 31; subset++) {
        by_size[subset_size(subset)] += table[subset_slot(hand.cards, subset, 0)];
    }
    return by_size[0] - by_size[1] + (by_size[2] - by_size[3]) + by_size[4];
}

static double above_noise(double weight, const double *table) {
    return weight > NOISE * table[0] ? weight : 0;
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

/* Adds the villains from `next` on whose keys are below `limit`, and returns where it stopped. */
static size_t add_villains(double *table, const dramaha_entry *villains, size_t next, size_t count,
                           const double *weights, int limit) {
    for (; next < count && villains[next].key < limit; next++) {
        if (next + AHEAD < count) prefetch(&weights[villains[next + AHEAD].position]);
        double weight = weights[villains[next].position];
        if (weight != 0) add_weight(table, villains[next], weight);
    }
    return next;
}

void dramaha_sweep(const dramaha_entry *heroes, size_t hero_count, const dramaha_entry *villains,
                   size_t villain_count, const double *weights, const double *twins,
                   double *scratch, double *beaten, double *faced) {
    size_t added = 0;
    for (size_t first = 0, end; first < hero_count; first = end) {
        int key = heroes[first].key;
        added = add_villains(scratch, villains, added, villain_count, weights, key);
        for (end = first; end < hero_count && heroes[end].key == key; end++) {
            if (end + AHEAD < hero_count) {
                prefetch(&beaten[heroes[end + AHEAD].position]);
                prefetch(&twins[heroes[end + AHEAD].position]);
            }
            beaten[heroes[end].position] = unblocked(scratch, heroes[end]);
        }
        size_t weaker = added;
        added = add_villains(scratch, villains, added, villain_count, weights, key + 1);
        for (size_t i = first; i < end; i++) {
            uint32_t hero = heroes[i].position;
            double with_ties =
                added > weaker ? unblocked(scratch, heroes[i]) - twins[hero] : beaten[hero];
            beaten[hero] = above_noise((beaten[hero] + with_ties) / 2, scratch);
        }
    }
    if (faced) {
        added = add_villains(scratch, villains, added, villain_count, weights, KEYS);
        for (size_t i = 0; i < hero_count; i++) {
            if (i + AHEAD < hero_count) {
                prefetch(&faced[heroes[i + AHEAD].position]);
                prefetch(&twins[heroes[i + AHEAD].position]);
            }
            uint32_t hero = heroes[i].position;
            faced[hero] = above_noise(unblocked(scratch, heroes[i]) - twins[hero], scratch);
        }
    }
    clear(scratch, villains, added);
}
