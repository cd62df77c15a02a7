/* The strengths of rows of hands, each by the quickest way for its street. */
#ifndef DRAMAHA_STRENGTH_HAND_STRENGTHS_H
#define DRAMAHA_STRENGTH_HAND_STRENGTHS_H

#include "strength/preflop.h"

/* Rows go through each step this many at a time, so that their cache misses overlap. */
enum { STRENGTH_TILE = 64 };

typedef struct {
    int count;
    uint8_t hands[STRENGTH_TILE][5]; /* sorted */
    card_set boards[STRENGTH_TILE];
    omaha_strength omaha[STRENGTH_TILE];
} strength_tile;

INLINE bool has_new_board(const strength_tile *tile, int i) {
    return i == 0 || tile->boards[i] != tile->boards[i - 1];
}

/* False if memory runs out, here and below. */
static bool measure_before_flop(strength_tile *tile) {
    const preflop_table *table = dramaha_preflop_table();
    if (!table) return false;
    void **slots[STRENGTH_TILE];
    for (int i = 0; i < tile->count; i++) prefetch(slots[i] = preflop_slot(table, tile->hands[i]));
    for (int i = 0; i < tile->count; i++) {
        tile->omaha[i] = preflop_strength(table, slots[i], tile->hands[i]);
    }
    return true;
}

/* For flops and turns. A row's percentiles are fetched while the few before it are added up. */
INLINE bool measure_over_runouts(strength_tile *tile, int board_size) {
    const int ahead = board_size == 3 ? 2 : 8;
    board_runouts boards[STRENGTH_TILE];
    hand_rows rows[STRENGTH_TILE];
    for (int i = 0; i < tile->count; i++) {
        if (!has_new_board(tile, i)) boards[i] = boards[i - 1];
        else if (!find_runouts(tile->boards[i], board_size, &boards[i])) return false;
    }
    uint32_t totals[STRENGTH_TILE], squares[STRENGTH_TILE];
    lane_weights on_board;
    for (int i = -ahead; i < tile->count; i++) {
        int next = i + ahead;
        if (next < tile->count) {
            find_hand_rows(&boards[next], tile->hands[next], &rows[next]);
            if (has_new_board(tile, next)) prefetch_hand_rows(&boards[next], &rows[next]);
        }
        if (i < 0) continue;
        if (has_new_board(tile, i)) weigh_board(&boards[i], board_size, &on_board);
        percentile_sums sums = sum_runouts(&boards[i], board_size, &on_board, &rows[i]);
        totals[i] = sums.total;
        squares[i] = sums.squares;
    }
    uint32_t count = runouts_for_a_hand(board_size);
    for (int i = 0, end = tile->count; i < end; i++) {
        tile->omaha[i] = mean_and_spread((percentile_sums){count, totals[i], squares[i]});
    }
    return true;
}

static bool measure_on_rivers(strength_tile *tile) {
    river_percentiles rivers[STRENGTH_TILE];
    for (int i = 0; i < tile->count; i++) {
        if (!has_new_board(tile, i)) {
            rivers[i] = rivers[i - 1];
            continue;
        }
        rivers[i] = dramaha_river_percentiles(tile->boards[i], WITH_FLUSHES);
        if (!rivers[i].by_pair) return false;
        for (int byte = 0; byte < PAIR_KINDS; byte += 64) prefetch(rivers[i].by_pair + byte);
    }
    for (int i = 0; i < tile->count; i++) {
        hand_pairs pairs;
        uint16_t kinds[PAIR_LANES];
        uint32_t best = 0;
        find_hand_pairs(tile->hands[i], 5, &pairs);
        find_row_starts(&pairs, rivers[i].flush_suit, 1, kinds);
        UNROLLED for (int pair = 0; pair < 10; pair++) {
            best = MAX(best, rivers[i].by_pair[kinds[pair]]);
            KEEP_IN_REGISTER(best);
        }
        tile->omaha[i] = (omaha_strength){.mean = mean_strength(best, mean_scale(1))};
    }
    return true;
}

static bool measure_tile(strength_tile *tile, int board_size) {
    switch (board_size) {
    case 0: return measure_before_flop(tile);
    case 3: return measure_over_runouts(tile, 3);
    case 4: return measure_over_runouts(tile, 4);
    default: return measure_on_rivers(tile);
    }
}

INLINE float as_fraction(uint32_t strength) { return (float)(strength * (1.0 / FULL_STRENGTH)); }

/* `board_step` is the board's size, or 0 where all the rows share one board. */
static dramaha_status hand_strengths(const dramaha_strength_game *game, const uint8_t *holes,
                                     const uint8_t *boards, int board_size, size_t board_step,
                                     size_t rows, dramaha_strength *strengths) {
    card_set board = 0;
    for (size_t done = 0; done < rows; done += STRENGTH_TILE) {
        strength_tile tile;
        const uint16_t *draws[STRENGTH_TILE];
        tile.count = (int)MIN(rows - done, STRENGTH_TILE);
        for (int i = 0; i < tile.count; i++) {
            size_t row = done + (size_t)i;
            uint8_t cards[5];
            card_set hand = 0;
            bool valid = take_cards(holes + 5 * row, 5, &hand, cards);
            if (board_size && (board_step || row == 0)) {
                board = 0;
                valid &= take_cards(boards + board_step * row, board_size, &board, cards);
            }
            if (!valid || hand & board) return (dramaha_status)row;
            list_hand(hand, tile.hands[i]);
            tile.boards[i] = board;
            draws[i] = &game->draw[index_of(hand, 5)];
            prefetch(draws[i]);
        }
        if (!measure_tile(&tile, board_size)) return DRAMAHA_NO_MEMORY;
        for (int i = 0; i < tile.count; i++) {
            strengths[done + (size_t)i] =
                (dramaha_strength){.draw = as_fraction(*draws[i]),
                                   .omaha = as_fraction(tile.omaha[i].mean),
                                   .spread = tile.omaha[i].spread};
        }
    }
    return DRAMAHA_OK;
}

#endif
