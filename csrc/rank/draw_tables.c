/* Builds the table of a built-in ranking: judge one hand for each slot, then number the distinct
 * keys from the weakest up. */
#include "rank/tables.h"
#include "simd/hands.h"

enum { KEY_WORDS = KEY_LIMIT / 64 };

typedef struct {
    uint64_t present[KEY_WORDS];
    uint16_t weaker[KEY_WORDS]; /* how many keys are present in the words before */
    uint32_t keys[SUIT_PATTERNS * MULTISETS];
} workbench;

/* The 51 ways to give five cards suits, counting as one those that differ in suit names alone. */
static int list_suitings(uint8_t suitings[][5]) {
    int count = 0;
    for (int code = 0; code < 1 << 10; code++) {
        int used = 0, i = 0;
        for (; i < 5; i++) {
            int suit = code >> 2 * i & 3;
            if (suit > used) break;
            used += suit == used;
            suitings[count][i] = (uint8_t)suit;
        }
        count += i == 5;
    }
    return count;
}

static void judge_slots(int order, int rules, int layout, workbench *bench) {
    uint8_t suitings[52][5], ranks[5] = {0};
    int suiting_count = list_suitings(suitings);
    for (int multiset = 0; multiset < MULTISETS; multiset++, next_multiset(ranks, 5)) {
        int judged = 0;
        for (int s = 0; s < suiting_count; s++) {
            uint8_t hole[5];
            for (int i = 0; i < 5; i++) hole[i] = (uint8_t)(4 * ranks[i] + suitings[s][i]);
            if (count_bits(set_of(hole, 5)) < 5) continue;
            int pattern = layout == DRAMAHA_BY_SUITS ? suit_pattern(hole) : is_flush(hole) & 1;
            if (layout == DRAMAHA_BY_FLUSH) {
                if (judged >> pattern & 1) continue;
                judged |= 1 << pattern;
            }
            uint32_t key = (uint32_t)dramaha_judge(order, rules, hole).key;
            bench->keys[pattern * MULTISETS + multiset] = key;
            if (key) bench->present[key / 64] |= (uint64_t)1 << key % 64;
        }
    }
}

static void number_keys(workbench *bench, size_t slots, uint16_t *ranks) {
    for (int word = 1; word < KEY_WORDS; word++) {
        bench->weaker[word] =
            (uint16_t)(bench->weaker[word - 1] + count_bits(bench->present[word - 1]));
    }
    for (size_t slot = 0; slot < slots; slot++) {
        uint32_t key = bench->keys[slot];
        if (!key) continue;
        uint64_t up_to_key = bench->present[key / 64] << (63 - key % 64);
        ranks[slot] = (uint16_t)(bench->weaker[key / 64] + count_bits(up_to_key));
    }
}

static dramaha_ranking *build_ranking(int order, int rules) {
    int layout = order == DRAMAHA_BADUGI ? DRAMAHA_BY_SUITS : DRAMAHA_BY_FLUSH;
    size_t slots = (size_t)MULTISETS * (layout == DRAMAHA_BY_SUITS ? SUIT_PATTERNS : 2);
    workbench *bench = calloc(1, sizeof *bench);
    dramaha_ranking *ranking = bench ? calloc(1, sizeof *ranking + slots * sizeof(uint16_t)) : NULL;
    if (ranking) {
        uint16_t *ranks = (uint16_t *)(ranking + 1);
        judge_slots(order, rules, layout, bench);
        number_keys(bench, slots, ranks);
        *ranking = (dramaha_ranking){layout, ranks};
    }
    free(bench);
    return ranking;
}

const dramaha_ranking *dramaha_builtin_ranking(int order, int rules) {
    static void *rankings[DRAMAHA_ORDERS][RULE_SETS];
    if (!dramaha_rules_apply(order, rules)) return NULL;
    void **slot = &rankings[order][rules];
    void *ranking = load_shared(slot);
    return ranking ? ranking : publish(slot, build_ranking(order, rules));
}
