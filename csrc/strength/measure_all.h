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
    /* By which of the upper four cards have the suit, the ranks, and whether the lowest has. */
    uint32_t by_suited[MOST_FLUSH_SUITS][1 << 4][MULTISETS][2];
} shared_parts;

/* What the flushes of one suit change, or for NO_SUIT the sum without any. */
static uint32_t sum_part(const shared_parts *parts, const uint8_t upper[4], int lowest, int suit) {
    const uint8_t cards[5] = {(uint8_t)lowest, upper[0], upper[1], upper[2], upper[3]};
    if (suit == NO_SUIT) {
        return PART_BIAS + sum_lane_groups(parts->without_flushes, cards, 0, NO_SUIT).total;
    }
    return PART_BIAS + sum_lane_groups(parts->with_flushes, cards, suit, suit).total -
           sum_lane_groups(parts->without_flushes, cards, suit, suit).total;
}

INLINE void measure_run(shared_parts *parts, int suit_count, const hand_run *run, uint64_t scale,
                        const uint16_t *draw, hand_halves *restrict hands) {
    uint8_t ranks[5] = {0};
    UNROLLED for (int i = 1; i < 5; i++) ranks[i] = (uint8_t)rank_of(run->upper[i - 1]);
    uint32_t upper_multiset = multiset_index(ranks, 5), first_hand = run_slot(run, 0, 31);

    /* Each of these is then read by the lowest card's rank, and by whether it has the suit. */
    uint32_t *by_rank = &parts->by_ranks[upper_multiset], (*by_suit[MOST_FLUSH_SUITS])[2];
    int suits[MOST_FLUSH_SUITS];
    UNROLLED for (int s = 0; s < suit_count; s++) {
        unsigned suited = 0;
        suits[s] = parts->suits[s];
        UNROLLED for (int i = 0; i < 4; i++) {
            suited |= (unsigned)(suit_of(run->upper[i]) == suits[s]) << i;
        }
        by_suit[s] = &parts->by_suited[s][suited][upper_multiset];
    }

    for (card_set rest = run->lowest; rest; rest &= rest - 1) {
        int lowest = lowest_bit(rest), rank = rank_of(lowest);
        if (!by_rank[rank]) by_rank[rank] = sum_part(parts, run->upper, lowest, NO_SUIT);
        uint32_t total = by_rank[rank] - PART_BIAS;
        UNROLLED for (int s = 0; s < suit_count; s++) {
            uint32_t *part = &by_suit[s][rank][suit_of(lowest) == suits[s]];
            if (!*part) *part = sum_part(parts, run->upper, lowest, suits[s]);
            total += *part - PART_BIAS;
        }
        uint32_t hand = first_hand + (uint32_t)lowest;
        hands[hand] = (hand_halves){draw[hand], mean_strength(total, scale)};
    }
}

INLINE void measure_runs(dramaha_prepared_board *board, shared_parts *parts, int suit_count) {
    uint64_t scale = runout_scale(board);
    for (int top = 4; top < DECK; top++) {
        for (hand_run run = before_runs(top); next_run(&run, FULL_DECK & ~board->cards);) {
            measure_run(parts, suit_count, &run, scale, board->game->draw, board->hands);
        }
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
    /* With the count as a constant, the inner loop unrolls. */
    if (has_memory && parts->suit_count == 0) measure_runs(board, parts, 0);
    if (parts->suit_count == 1) measure_runs(board, parts, 1);
    if (parts->suit_count == 2) measure_runs(board, parts, 2);
    if (parts->suit_count == 3) measure_runs(board, parts, 3);
    free(parts->with_flushes);
    free(parts->without_flushes);
    free(parts);
    return has_memory;
}

/* A sample of boards cannot be split like that, so here the hands that share are suit-isomorphic.
 */
static bool measure_before_flop(dramaha_prepared_board *board) {
    const runout_table *table = dramaha_preflop_runouts();
    if (!table) return false;
    uint8_t cards[5] = {0, 1, 2, 3, 4};
    for (uint32_t index = 0; index < DRAMAHA_HANDS; index++, next_set(cards, 5)) {
        card_set hand = set_of(cards, 5);
        uint16_t *of_class =
            &board->hands[index_of(rename_set(hand, preflop_suits(hand)), 5)].omaha;
        if (!*of_class) {
            percentile_sums sums = sum_runouts(table, preflop_suits(hand), hand);
            *of_class = mean_strength(sums.total, mean_scale(sums.count));
        }
        board->hands[index] = (hand_halves){board->game->draw[index], *of_class};
    }
    return true;
}

#endif
