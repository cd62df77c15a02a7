/* Both strengths of every live hand on one board.
 *
 * Summing the run-outs for each of two million hands would take a quarter of a second, so a hand's
 * sum is split into parts that many hands share. Were there no flushes, it would depend on the card
 * ranks alone. What the flushes of one suit change depends only on those, and on which of the cards
 * have that suit. Each part is summed for the first hand that needs it, and remembered. */
#ifndef DRAMAHA_STRENGTH_MEASURE_ALL_H
#define DRAMAHA_STRENGTH_MEASURE_ALL_H

#include "strength/runout_sums.h"

/* A board can flush in three suits at most. */
enum { MOST_FLUSH_SUITS = 3 };

/* Parts are kept with this added, since a change may be negative and 0 means "not yet summed". */
enum { PART_BIAS = 1 << 20 };

typedef struct {
    runout_table *with_flushes, *without_flushes;
    int suit_count, suits[MOST_FLUSH_SUITS];
    uint32_t by_ranks[MULTISETS];
    uint32_t by_suited[MOST_FLUSH_SUITS][1 << 5][MULTISETS]; /* bit i: card i has the suit */
} shared_parts;

static uint32_t sum_ranks_part(const shared_parts *parts, const uint8_t cards[5]) {
    return PART_BIAS + sum_lane_groups(parts->without_flushes, cards, 0, NO_SUIT).total;
}

static uint32_t sum_suit_part(const shared_parts *parts, const uint8_t cards[5], int suit) {
    return PART_BIAS + sum_lane_groups(parts->with_flushes, cards, suit, suit).total -
           sum_lane_groups(parts->without_flushes, cards, suit, suit).total;
}

INLINE void measure_run(dramaha_prepared_board *board, shared_parts *parts, const hand_run *run,
                        int suit_count, uint32_t runouts) {
    uint8_t cards[5], ranks[5] = {0};
    unsigned suited[SUITS] = {0};
    UNROLLED for (int i = 1; i < 5; i++) {
        cards[i] = run->upper[i - 1];
        ranks[i] = (uint8_t)rank_of(cards[i]);
        suited[suit_of(cards[i])] |= 1u << i;
    }
    uint32_t upper_multiset = multiset_index(ranks, 5);
    for (card_set rest = run->lowest; rest; rest &= rest - 1) {
        int lowest = lowest_bit(rest);
        cards[0] = (uint8_t)lowest;
        uint32_t multiset = upper_multiset + (uint32_t)rank_of(lowest);
        if (!parts->by_ranks[multiset]) parts->by_ranks[multiset] = sum_ranks_part(parts, cards);
        uint32_t total = parts->by_ranks[multiset] - PART_BIAS;
        UNROLLED for (int i = 0; i < suit_count; i++) {
            int suit = parts->suits[i];
            uint32_t *part =
                &parts->by_suited[i][suited[suit] | (suit_of(lowest) == suit)][multiset];
            if (!*part) *part = sum_suit_part(parts, cards, suit);
            total += *part - PART_BIAS;
        }
        uint32_t hand = run_slot(run, lowest, 31);
        board->hands[hand] = (hand_halves){board->game->draw[hand], mean_strength(total, runouts)};
    }
}

/* False if memory runs out, here and below. */
static bool measure_after_flop(dramaha_prepared_board *board) {
    shared_parts *parts = calloc(1, sizeof *parts);
    if (!parts) return false;
    parts->with_flushes = dramaha_runout_table_new(board->cards, WITH_FLUSHES);
    parts->without_flushes = dramaha_runout_table_new(board->cards, WITHOUT_FLUSHES);
    bool has_memory = parts->with_flushes && parts->without_flushes;
    for (int suit = 0; has_memory && suit < SUITS; suit++) {
        const size_t *start = parts->with_flushes->group_start + suit;
        if (start[0] != start[1]) parts->suits[parts->suit_count++] = suit;
    }
    uint32_t runouts = CHOOSE[5 - count_bits(board->cards)][board->stub_size];
    for (int top = 4; has_memory && top < DECK; top++) {
        for (hand_run run = before_runs(top); next_run(&run, FULL_DECK & ~board->cards);) {
            measure_run(board, parts, &run, parts->suit_count, runouts);
        }
    }
    free(parts->with_flushes);
    free(parts->without_flushes);
    free(parts);
    return has_memory;
}

/* A sample of boards cannot be split like that, so here the hands that share are suit twins. */
static bool measure_before_flop(dramaha_prepared_board *board) {
    const runout_table *table = dramaha_preflop_runouts();
    if (!table) return false;
    memset(board->hands, 0, DRAMAHA_HANDS * sizeof *board->hands);
    uint8_t cards[5] = {0, 1, 2, 3, 4};
    for (uint32_t index = 0; index < DRAMAHA_HANDS; index++, next_set(cards, 5)) {
        card_set hand = set_of(cards, 5);
        uint16_t *twin = &board->hands[index_of(rename_set(hand, standard_suits(hand)), 5)].omaha;
        if (!*twin) {
            percentile_sums sums = sum_sampled_boards(table, hand);
            *twin = mean_strength(sums.total, sums.count);
        }
        board->hands[index] = (hand_halves){board->game->draw[index], *twin};
    }
    return true;
}

#endif
