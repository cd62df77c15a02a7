/* Every hand against many scenarios. A scenario is a whole board and an Omaha rank to beat.
 *
 * Each scenario is one bit. Each pair of cards has three bit strings: where it is blocked, where
 * it is blocked or wins, and where it is blocked, wins or ties. A hand's strings are the OR of its
 * ten pairs'. With running ORs for the upper cards, a hand costs two ORs and a population count
 * for each vector of scenarios.
 *
 * Cards are named by their place in `deck`, so that dead cards cost nothing. */
#include "../lottery.h"
#include "showdown.h"

enum { BATCH_WORDS = DRAMAHA_BATCH / 64, PAIR_VECTORS = DRAMAHA_PAIR_WORDS / BIT_WORDS };

static void sample_scenarios(const dramaha_ticket *tickets, uint32_t listed, card_set board,
                             card_set live, uint64_t seed, uint64_t stream, int count,
                             dramaha_scenario *scenarios) {
    random_stream random = start_stream(seed, stream);
    for (int i = 0; i < count; i++) {
        card_set hole = redeem(&tickets[random_below(&random, listed)], &random);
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
    board_facts facts = dramaha_study_board(tables, scenario->board);
    for (int i = 0; i < ROW_SIZE; i++) mark(marks->plain[i], facts.row[i], scenario->target, bit);
    for (int high = 1; facts.suit != NO_SUIT && high < RANKS; high++) {
        for (int low = 0; low < high; low++) {
            unsigned flush = best_flush(tables, facts.suited, 1u << low | 1u << high);
            mark(marks->flush[facts.suit][low + pair_offset(high)], flush, scenario->target, bit);
        }
    }
}

/* Fills pairs[C(deck_size, 2)][3][BATCH_WORDS]. The bits past `count` are blocked for all. */
static void mark_scenarios(const omaha_tables *tables, const dramaha_scenario *scenarios, int count,
                           const uint8_t *deck, int deck_size, uint64_t *pairs) {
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

/* Adds one batch to counts[C(top, 4)], each of which is three fields of 16 bits. */
static void count_scenarios(const uint64_t *words, int top, uint64_t *counts) {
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
                    *counts++ += count_hand(upper, &with_three[low], pair++);
                }
            }
        }
    }
}

/* Adds the counts to outcomes[discard mask], where the deck ends with seat 0's sorted cards.
 * `scenarios` counts unused bits too. The rivals are the other seats that hold each target. */
static void tally_discards(const dramaha_spot *spot, const uint8_t *deck, int top,
                           const uint64_t *counts, int scenarios, int omaha_rivals, int draw_target,
                           int draw_rivals, double *outcomes) {
    int stub = count_bits(spot->stub);
    uint8_t places[5] = {0, 1, 2, 3, (uint8_t)top}, kept_bit[DECK] = {0}, masks[TILE];
    for (int i = 0; i < 5; i++) kept_bit[stub + i] = (uint8_t)(1 << i);
    uint64_t totals[DRAMAHA_MASKS][4][3] = {{{0}}}; /* by draw result, then by Omaha result */
    showdowns tile = {0};
    for (uint32_t left = CHOOSE[4][top], count; left; left -= count) {
        count = MIN(left, TILE);
        for (uint32_t lane = 0; lane < count; lane++, next_set(places, 5)) {
            int mask = 31;
            UNROLLED for (int i = 0; i < 5; i++) {
                tile.holes[0][i][lane] = deck[places[i]];
                mask -= kept_bit[places[i]];
            }
            masks[lane] = (uint8_t)mask;
        }
        rank_draw_half(spot, &tile, 0, (int)count);
        for (uint32_t lane = 0; lane < count; lane++, counts++) {
            int rank = tile.draw[0][lane], result = (rank >= draw_target) + (rank > draw_target);
            if (draw_follows_omaha(spot, (unsigned)(rank | draw_target))) result = 3;
            uint64_t *total = totals[masks[lane]][result];
            uint64_t blocked = *counts & 0xffff, won = *counts >> 16 & 0xffff, tied = *counts >> 32;
            total[0] += (uint64_t)scenarios - tied;
            total[1] += tied - won;
            total[2] += won - blocked;
        }
    }
    for (int mask = 0; mask < DRAMAHA_MASKS; mask++, outcomes += DRAMAHA_OUTCOMES) {
        for (int omaha = 0; omaha < 3; omaha++) {
            int omaha_sharers[3] = {0, omaha_rivals + 1, 1};
            int draw_sharers[4] = {0, draw_rivals + 1, 1, omaha_sharers[omaha]};
            for (int draw = 0; draw < 4; draw++) {
                outcomes[outcome_of(draw_sharers[draw], omaha_sharers[omaha])] +=
                    (double)totals[mask][draw][omaha];
            }
        }
    }
}
