/* Splits a hand's sum over a board's run-outs into parts that many hands share.
 *
 * Were there no flushes, the sum would depend on the hand's card ranks alone. What the flushes of
 * one suit change depends only on those, and on which of the cards have that suit. A part is summed
 * for the first run of hands that needs it, and kept as a row along the run's lowest card. */
#ifndef DRAMAHA_STRENGTH_HAND_PARTS_H
#define DRAMAHA_STRENGTH_HAND_PARTS_H

#include "strength/runout_sums.h"
#include "strength/subset_totals.h"

/* A board can flush in three suits at most. */
enum { MOST_FLUSH_SUITS = 3, UPPER_RANKS = C4(RANKS + 3), SUITED_PLACES = 1 << 4 };

/* Parts are kept as strengths with this many binary places. Their errors add up to under 0.0002,
 * and no mean is within 0.001 of a half, so they round as mean_strength does. */
enum { PART_PLACES = 15 };

/* One group of lanes. Its part is the sum over its table, less that over a baseline: the same table
 * without flushes, which starts this far on. */
enum { BASELINE = PAIR_KINDS * MOST_LANES };

typedef struct {
    const runout_layout *layout;
    lane_group group;
    lane_weights on_board;
    _Alignas(CACHE_LINE) uint8_t table[2 * BASELINE];
    int16_t gains[NO_LANE + 1]; /* the latest hand's, and 0 outside the group */
    /* Where a run's row starts, by its upper four cards. 0 until it is summed. */
    uint32_t row_of[UPPER_RANKS][SUITED_PLACES];
} hand_part;

typedef struct {
    card_set board;
    uint8_t cards[5];
    int size, count;
    int64_t scale;
    hand_part parts[1 + MOST_FLUSH_SUITS]; /* the first is for no flushes */
    uint32_t used;
    int32_t rows[(1 + MOST_FLUSH_SUITS * SUITED_PLACES) * MULTISETS * SUITS + 2 * CARD_LANES];
} hand_parts;

static bool start_part(const hand_parts *all, const runout_layout *layout, lane_group group,
                       hand_part *part) {
    part->layout = layout;
    part->group = group;
    memset(part->table, 0, PAIR_KINDS * group.lanes);
    memset(part->table + BASELINE, 0, PAIR_KINDS * group.lanes);
    memset(part->gains, 0, sizeof part->gains);
    memset(part->row_of, 0, sizeof part->row_of);
    memcpy(part->on_board.of, layout->runouts, MOST_LANES);
    for (int i = 0; i < all->size; i++) {
        lane_weights before = part->on_board;
        drop_cards(layout, before.of, all->cards + i, 1, 0, MOST_LANES, part->on_board.of);
        restore_pairs(layout, all->cards, i, all->cards + i, 1, &part->on_board);
    }
    return dramaha_fill_group(all->board, &group, WITH_FLUSHES, part->table) &&
           (group.suit == NO_SUIT ||
            dramaha_fill_group(all->board, &group, WITHOUT_FLUSHES, part->table + BASELINE));
}

/* False if memory runs out. */
static bool start_parts(card_set board, hand_parts *all) {
    const runout_layout *plain = dramaha_runout_layout(board, WITHOUT_FLUSHES);
    const runout_layout *layout = dramaha_runout_layout(board, WITH_FLUSHES);
    if (!plain || !layout) return false;
    all->board = board;
    all->size = list_cards(board, all->cards);
    all->count = 1;
    all->scale = (int64_t)mean_scale(runouts_for_a_hand(all->size));
    all->used = CARD_LANES; /* row 0 is zeros */
    memset(all->rows, 0, CARD_LANES * sizeof *all->rows);
    bool has_memory = start_part(all, plain, plain->groups[0], &all->parts[0]);
    for (int g = 0; has_memory && g < layout->group_count; g++) {
        if (layout->groups[g].suit == NO_SUIT) continue;
        has_memory = start_part(all, layout, layout->groups[g], &all->parts[all->count++]);
    }
    return has_memory;
}

/* What the hands of one run share, along the lanes of a group. */
typedef struct {
    _Alignas(CACHE_LINE) int16_t weights[MOST_LANES];
    uint8_t best[MOST_LANES], baseline[MOST_LANES], cards[4];
} upper_lanes;

INLINE void find_upper_lanes(const hand_parts *all, const hand_part *part, size_t lanes,
                             upper_lanes *restrict upper) {
    lane_weights weights;
    hand_pairs pairs;
    uint16_t starts[PAIR_LANES];
    size_t start = part->group.start;
    drop_cards(part->layout, part->on_board.of, upper->cards, 4, start, lanes, weights.of);
    if (all->size == 3) restore_pairs(part->layout, all->cards, 3, upper->cards, 4, &weights);
    find_hand_pairs(upper->cards, 4, &pairs);
    find_row_starts(&pairs, part->group.suit, lanes, starts);
    const uint8_t *table = part->table;
    ROLLED for (size_t lane = 0; lane < lanes; lane++) {
        upper->best[lane] = best_in_lane(table + lane, starts, 6);
        upper->baseline[lane] = best_in_lane(table + BASELINE + lane, starts, 6);
    }
    ROLLED for (size_t lane = 0; lane < lanes; lane++) upper->weights[lane] =
        weights.of[start + lane];
}

INLINE int32_t sum_gains(const upper_lanes *upper, const uint8_t *const pairs[4],
                         const uint8_t *holding, size_t lanes, int16_t *restrict gains) {
    int32_t total = 0;
    ROLLED for (size_t lane = 0; lane < lanes; lane++) {
        uint8_t best = upper->best[lane], baseline = upper->baseline[lane];
        UNROLLED for (int i = 0; i < 4; i++) {
            best = larger_byte(best, pairs[i][lane]);
            baseline = larger_byte(baseline, pairs[i][BASELINE + lane]);
        }
        gains[lane] = (int16_t)(best - baseline);
        total += gains[lane] * (int16_t)(upper->weights[lane] - holding[lane]);
    }
    return total;
}

/* `starts` has the rows of the pairs that the lowest card would make if it were a deuce. */
INLINE int32_t sum_part(const hand_parts *all, hand_part *part, size_t lanes,
                        const upper_lanes *upper, const size_t starts[4], int lowest) {
    const uint8_t *pairs[4], *of_rank = part->table + (size_t)rank_of(lowest) * lanes;
    UNROLLED for (int i = 0; i < 4; i++) pairs[i] = of_rank + starts[i];
    const uint8_t *holding = part->layout->holding[lowest] + part->group.start;
    int32_t total = sum_gains(upper, pairs, holding, lanes, part->gains + part->group.start);

    /* The run-outs of this card and another dead one have been dropped twice. */
    if (all->size == 3) {
        const uint16_t *lane_with = part->layout->lane_of[lowest];
        UNROLLED for (int i = 0; i < 4; i++) total += part->gains[lane_with[upper->cards[i]]];
        UNROLLED for (int i = 0; i < 3; i++) total += part->gains[lane_with[all->cards[i]]];
    }
    return (int32_t)(total * all->scale / (1 << (32 - PART_PLACES)));
}

/* Of each rank, one free card stands for the suited one, and one for all the others. */
INLINE void sum_row(const hand_parts *all, hand_part *part, size_t lanes, const uint8_t cards[4],
                    int32_t *row) {
    upper_lanes upper;
    memcpy(upper.cards, cards, 4);
    find_upper_lanes(all, part, lanes, &upper);
    int suit = part->group.suit;
    size_t plain_starts[4], suited_starts[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        plain_starts[i] = (size_t)pair_offset(rank_of(cards[i])) * lanes;
        suited_starts[i] = plain_starts[i] + (suit_of(cards[i]) == suit) * (RANK_PAIRS * lanes);
    }
    card_set free_cards = FULL_DECK & ~(all->board | set_of(cards, 4));
    card_set suited = suit == NO_SUIT ? 0 : CLUBS << suit;
    for (int first = 0; first <= cards[0]; first += SUITS) {
        card_set plain = free_cards & ~suited & (card_set)15 << first;
        int32_t sum =
            plain ? sum_part(all, part, lanes, &upper, plain_starts, lowest_bit(plain)) : 0;
        UNROLLED for (int i = 0; i < SUITS; i++) row[first + i] = sum;
    }
    card_set same_rank_or_lower = just(cards[0] | 3) * 2 - 1;
    for (card_set rest = free_cards & suited & same_rank_or_lower; rest; rest &= rest - 1) {
        row[lowest_bit(rest)] = sum_part(all, part, lanes, &upper, suited_starts, lowest_bit(rest));
    }
}

/* Sums a part for the run with these sorted upper cards, and returns where its row starts. */
static uint32_t add_row(hand_parts *all, hand_part *part, const uint8_t upper[4]) {
    enum { SMALL_FLOP_GROUP = 3 * FLOP_BLOCK };
    uint32_t start = all->used;
    int32_t *row = all->rows + start;
    all->used += (uint32_t)(SUITS * (rank_of(upper[0]) + 1));
    memset(all->rows + all->used, 0, RUN_BLOCK * sizeof *row); /* as far as a padded run reads */
    /* The commonest sizes are quicker as constants. */
    size_t lanes = part->group.lanes;
    if (lanes == TURN_BLOCK) sum_row(all, part, TURN_BLOCK, upper, row);
    else if (lanes == SMALL_FLOP_GROUP) sum_row(all, part, SMALL_FLOP_GROUP, upper, row);
    else sum_row(all, part, in_blocks(lanes, FLOP_BLOCK), upper, row);
    return start;
}

#endif
