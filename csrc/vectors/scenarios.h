/* Every hand against many scenarios. A scenario is a whole board and an Omaha rank to beat.
 *
 * Each scenario is one bit. Each pair of cards has three bit strings: where it is blocked, where
 * it is blocked or wins, and where it is blocked, wins or ties. A hand's strings are the OR of its
 * ten pairs'. With running ORs for the upper cards, a hand costs two ORs and a population count
 * for each vector of scenarios.
 *
 * Cards are named by their place in `deck`, so that dead cards cost nothing. */
#ifndef DRAMAHA_VECTORS_SCENARIOS_H
#define DRAMAHA_VECTORS_SCENARIOS_H

#include "base/alias.h"
#include "rank/tables.h"
#include "simd/vector.h"
#include "vectors/vectors.h"

enum { BATCH_WORDS = DRAMAHA_BATCH / 64, PAIR_VECTORS = DRAMAHA_PAIR_WORDS / BIT_WORDS };
_Static_assert(DRAMAHA_BATCH % 64 == 0, "a batch is whole words");
_Static_assert(DRAMAHA_PAIR_WORDS == 3 * BATCH_WORDS, "a pair has three bit strings");
_Static_assert(BATCH_WORDS % BIT_WORDS == 0, "no vector may span two bit strings");
_Static_assert(BATCH_WORDS / BIT_WORDS <= 31, "vbits_count has room for 31 additions");
_Static_assert(sizeof(dramaha_scenario_counts) == sizeof(uint64_t), "added as one word");

static void sample_scenarios(const dramaha_alias_entry *aliases, uint32_t listed, card_set board,
                             card_set live, uint64_t seed, uint64_t stream, int count,
                             dramaha_scenario *scenarios) {
    random_stream random = start_stream(seed, stream);
    for (int i = 0; i < count; i++) {
        card_set hole = pick_hand(pick_entry(aliases, listed, &random), &random);
        card_set whole = board | random_cards(&random, live & ~hole, 5 - count_bits(board));
        scenarios[i] =
            (dramaha_scenario){whole, whole | hole, (uint16_t)dramaha_omaha_rank(hole, whole)};
    }
}

/* Up to 64 scenarios. The last index is 0 for a win, and 1 for a win or a tie. */
typedef struct {
    uint64_t taken[DECK], plain[ROW_SIZE][2], flush[SUITS][ROW_SIZE][2];
} scenario_marks;

INLINE void mark(uint64_t marks[2], unsigned rank, unsigned target, int bit) {
    marks[0] |= (uint64_t)(rank > target) << bit;
    marks[1] |= (uint64_t)(rank >= target) << bit;
}

static void mark_scenario(const omaha_tables *tables, const dramaha_scenario *scenario, int bit,
                          scenario_marks *marks) {
    for (card_set rest = scenario->taken; rest; rest &= rest - 1) {
        marks->taken[lowest_bit(rest)] |= (uint64_t)1 << bit;
    }
    board_lookup lookup = dramaha_look_up_board(tables, scenario->board);
    for (int i = 0; i < ROW_SIZE; i++) mark(marks->plain[i], lookup.row[i], scenario->target, bit);
    for (int high = 1; lookup.suit != NO_SUIT && high < RANKS; high++) {
        for (int low = 0; low < high; low++) {
            unsigned flush = best_flush(tables, lookup.suited, 1u << low | 1u << high);
            mark(marks->flush[lookup.suit][low + pair_offset(high)], flush, scenario->target, bit);
        }
    }
}

/* Fills pairs[C(deck_size, 2)][3][BATCH_WORDS]. The bits past `count` are blocked for all. */
static void mark_scenarios(const omaha_tables *tables, const dramaha_scenario *scenarios, int count,
                           const uint8_t *deck, int deck_size, uint64_t *pairs) {
    assert(count <= DRAMAHA_BATCH && deck_size <= DECK);
    for (int word = 0; word < BATCH_WORDS; word++) {
        scenario_marks marks = {0};
        uint64_t unused = 0, *pair = pairs + word;
        for (int bit = 0; bit < 64; bit++) {
            if (64 * word + bit >= count) unused |= (uint64_t)1 << bit;
            else mark_scenario(tables, &scenarios[64 * word + bit], bit, &marks);
        }
        for (int b = 1; b < deck_size; b++) {
            for (int a = 0; a < b; a++, pair += DRAMAHA_PAIR_WORDS) {
                int low = MIN(deck[a], deck[b]), high = MAX(deck[a], deck[b]);
                int ranks = rank_of(low) + pair_offset(rank_of(high));
                pair[0] = unused | marks.taken[low] | marks.taken[high];
                for (int i = 0; i < 2; i++) {
                    uint64_t flush = marks.flush[suit_of(low)][ranks][i];
                    pair[(1 + i) * BATCH_WORDS] = pair[0] | marks.plain[ranks][i] |
                                                  (suit_of(low) == suit_of(high) ? flush : 0);
                }
            }
        }
    }
}

typedef struct {
    uint64_t words[DRAMAHA_PAIR_WORDS];
} bit_strings;

/* Given each card's OR with the cards chosen so far, the same once `card` is chosen too. */
INLINE void choose_card(const bit_strings *so_far, const bit_strings *pairs, int card,
                        bit_strings *restrict next) {
    const bit_strings *with_card = pairs + C2(card);
    for (int low = 0; low < card; low++) {
        for (int i = 0; i < DRAMAHA_PAIR_WORDS; i++) {
            next[low].words[i] =
                so_far[low].words[i] | so_far[card].words[i] | with_card[low].words[i];
        }
    }
}

INLINE uint64_t count_hand(const vbits *upper, const bit_strings *low, const bit_strings *pair) {
    vbits counts[3] = {vbits_zero(), vbits_zero(), vbits_zero()};
    UNROLLED for (int i = 0; i < PAIR_VECTORS; i++) {
        vbits bits = vbits_or(vbits_load(low->words + i * BIT_WORDS),
                              vbits_load(pair->words + i * BIT_WORDS));
        int string = 3 * i / PAIR_VECTORS;
        counts[string] = vbits_count(counts[string], vbits_or(bits, upper[i]));
    }
    return vbits_totals(counts[0], counts[1], counts[2]);
}

/* All the fields at once, since vbits_totals lays its three out as a little-endian struct. */
INLINE void add_counts(dramaha_scenario_counts *counts, uint64_t totals) {
    uint64_t fields;
    memcpy(&fields, counts, sizeof fields);
    fields += totals;
    memcpy(counts, &fields, sizeof fields);
}

/* Adds one batch to counts[C(top, 4)], for the hands whose last card is deck[top]. */
static void count_scenarios(const uint64_t *words, int top, dramaha_scenario_counts *counts) {
    assert(top >= 4 && top < DECK);
    const bit_strings *pairs = (const bit_strings *)words;
    bit_strings with_two[DECK], with_three[DECK];
    for (int fourth = 3; fourth < top; fourth++) {
        choose_card(pairs + C2(top), pairs, fourth, with_two);
        for (int third = 2; third < fourth; third++) {
            choose_card(with_two, pairs, third, with_three);
            const bit_strings *pair = pairs;
            for (int second = 1; second < third; second++) {
                vbits upper[PAIR_VECTORS];
                for (int i = 0; i < PAIR_VECTORS; i++) {
                    upper[i] = vbits_load(with_three[second].words + i * BIT_WORDS);
                }
                for (int low = 0; low < second; low++) {
                    add_counts(counts++, count_hand(upper, &with_three[low], pair++));
                }
            }
        }
    }
}

#endif
