/* The strengths of rows of hands, each by the quickest way for its street. All the ways add up the
 * same bytes, so they give the same bits. */
#ifndef DRAMAHA_STRENGTH_HAND_STRENGTHS_H
#define DRAMAHA_STRENGTH_HAND_STRENGTHS_H

#include "strength/runout_sums.h"

/* Rows go through each step this many at a time, so that their cache misses overlap. */
enum { STRENGTH_TILE = 64 };

/* The run-outs of the latest row's board, which the next rows often share. */
typedef struct {
    card_set cards;
    size_t rows; /* how many in a row have had it */
    board_runouts runouts;
    runout_table *turn_table; /* owned, since turns are too many to keep */
} latest_board;

/* For a board of 0, 3 or 4 cards. False if memory runs out, here and below. */
INLINE bool meet_board(latest_board *board, card_set cards, int size) {
    enum { ROWS_WORTH_A_TURN_TABLE = 4 };
    if (cards != board->cards || !board->rows) {
        free(board->turn_table);
        *board = (latest_board){.cards = cards, .runouts.suits = SAME_SUITS};
    }
    board->rows++;
    if (board->runouts.table) return true;
    if (size == 0) {
        board->runouts.table = dramaha_preflop_runouts();
    } else if (size == 3) {
        board->runouts = runouts_of_flop(cards);
    } else {
        if (board->rows < ROWS_WORTH_A_TURN_TABLE) return true;
        board->runouts.table = board->turn_table = dramaha_runout_table_new(cards, WITH_FLUSHES);
    }
    return board->runouts.table != NULL;
}

INLINE void add_river(percentile_sums *sums, river_percentiles river, const uint8_t cards[5]) {
    const uint8_t *rows[10];
    uint32_t best = 0;
    find_pair_rows(river.by_pair, 1, cards, river.flush_suit, rows);
    UNROLLED for (int i = 0; i < 10; i++) {
        best = MAX(best, *rows[i]);
        KEEP_IN_REGISTER(best);
    }
    sums->count++;
    sums->total += best;
    sums->squares += best * best;
}

static bool sum_turn_without_table(card_set turn, card_set hand, percentile_sums *sums) {
    uint8_t cards[5];
    list_hand(hand, cards);
    *sums = (percentile_sums){0};
    for (card_set rest = FULL_DECK & ~(turn | hand); rest; rest &= rest - 1) {
        river_percentiles river =
            dramaha_river_percentiles(turn | just(lowest_bit(rest)), WITH_FLUSHES);
        if (!river.by_pair) return false;
        add_river(sums, river, cards);
    }
    return true;
}

typedef struct {
    int count;
    card_set hands[STRENGTH_TILE], boards[STRENGTH_TILE];
    percentile_sums sums[STRENGTH_TILE];
} strength_tile;

static bool sum_before_river(strength_tile *tile, int board_size, latest_board *board) {
    for (int i = 0; i < tile->count; i++) {
        if (!meet_board(board, tile->boards[i], board_size)) return false;
        card_set hand = tile->hands[i];
        if (board->runouts.table) {
            suit_map suits = board_size ? board->runouts.suits : preflop_suits(hand);
            tile->sums[i] = sum_runouts(board->runouts.table, suits, hand);
        } else if (!sum_turn_without_table(board->cards, hand, &tile->sums[i])) {
            return false;
        }
    }
    return true;
}

static bool sum_on_rivers(strength_tile *tile) {
    river_percentiles rivers[STRENGTH_TILE];
    for (int i = 0; i < tile->count; i++) {
        if (i && tile->boards[i] == tile->boards[i - 1]) {
            rivers[i] = rivers[i - 1];
            continue;
        }
        rivers[i] = dramaha_river_percentiles(tile->boards[i], WITH_FLUSHES);
        if (!rivers[i].by_pair) return false;
        for (int byte = 0; byte < PAIR_KINDS; byte += 64) prefetch(rivers[i].by_pair + byte);
    }
    for (int i = 0; i < tile->count; i++) {
        uint8_t cards[5];
        list_hand(tile->hands[i], cards);
        tile->sums[i] = (percentile_sums){0};
        add_river(&tile->sums[i], rivers[i], cards);
    }
    return true;
}

/* Newton's method, from a guess that halves the exponent. It is good to a float's precision. */
INLINE double square_root(double square) {
    if (square == 0) return 0;
    uint64_t bits;
    double root;
    memcpy(&bits, &square, sizeof bits);
    bits = (bits >> 1) + ((uint64_t)1023 << 51);
    memcpy(&root, &bits, sizeof root);
    UNROLLED for (int step = 0; step < 3; step++) root = (root + square / root) / 2;
    return root;
}

INLINE float spread_of(percentile_sums sums) {
    int64_t scaled_variance = (int64_t)sums.count * sums.squares - (int64_t)sums.total * sums.total;
    return (float)(square_root((double)scaled_variance) / (sums.count * TOP_PERCENTILE));
}

INLINE float as_fraction(uint16_t strength) { return (float)(strength * (1.0 / FULL_STRENGTH)); }

/* `board_step` is the board's size, or 0 where all the rows share one board. */
static dramaha_status hand_strengths(const dramaha_strength_game *game, const uint8_t *holes,
                                     const uint8_t *boards, int board_size, size_t board_step,
                                     size_t rows, dramaha_strength *strengths) {
    dramaha_status status = DRAMAHA_OK;
    latest_board latest = {0};
    card_set board = 0;
    for (size_t done = 0; done < rows && status == DRAMAHA_OK; done += STRENGTH_TILE) {
        strength_tile tile;
        const uint16_t *draws[STRENGTH_TILE];
        for (tile.count = 0; (size_t)tile.count < MIN(rows - done, STRENGTH_TILE); tile.count++) {
            size_t row = done + (size_t)tile.count;
            uint8_t cards[5];
            card_set hand = 0;
            bool valid = take_cards(holes + 5 * row, 5, &hand, cards);
            if (board_size && (board_step || row == 0)) {
                board = 0;
                valid &= take_cards(boards + board_step * row, board_size, &board, cards);
            }
            if (!valid || hand & board) {
                status = (dramaha_status)row;
                break;
            }
            tile.hands[tile.count] = hand;
            tile.boards[tile.count] = board;
            draws[tile.count] = &game->draw[index_of(hand, 5)];
            prefetch(draws[tile.count]);
        }
        if (!(board_size == 5 ? sum_on_rivers(&tile)
                              : sum_before_river(&tile, board_size, &latest))) {
            status = DRAMAHA_NO_MEMORY;
            break;
        }
        for (int i = 0; i < tile.count; i++) {
            percentile_sums sums = tile.sums[i];
            strengths[done + (size_t)i] = (dramaha_strength){
                .draw = as_fraction(*draws[i]),
                .omaha = as_fraction(mean_strength(sums.total, mean_scale(sums.count))),
                .spread = spread_of(sums)};
        }
    }
    free(latest.turn_table);
    return status;
}

#endif
