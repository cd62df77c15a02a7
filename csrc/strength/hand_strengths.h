/* The strengths of rows of hands, each by the quickest way for its street. All the ways add up the
 * same bytes, so they give the same bits. */
#ifndef DRAMAHA_STRENGTH_HAND_STRENGTHS_H
#define DRAMAHA_STRENGTH_HAND_STRENGTHS_H

#include "strength/runout_sums.h"

/* What is known of the latest row's board, which the next rows often share. */
typedef struct {
    card_set cards;
    size_t rows; /* how many in a row have had it */
    river_percentiles river;
    const runout_table *runouts;
    suit_map suits;           /* to those of `runouts` */
    runout_table *turn_table; /* owned, since turns are too many to keep */
} latest_board;

/* False if memory runs out. */
INLINE bool meet_board(latest_board *board, card_set cards, int size) {
    enum { ROWS_WORTH_A_TURN_TABLE = 4 };
    if (cards != board->cards || !board->rows) {
        free(board->turn_table);
        *board = (latest_board){.cards = cards, .suits = SAME_SUITS};
    }
    board->rows++;
    if (size == 4 && board->rows == ROWS_WORTH_A_TURN_TABLE) {
        board->runouts = board->turn_table = dramaha_runout_table_new(cards, WITH_FLUSHES);
        return board->runouts != NULL;
    }
    if (size == 4 || board->rows > 1) return true;
    if (size == 5) {
        board->river = dramaha_river_percentiles(cards, WITH_FLUSHES);
        return board->river.by_pair != NULL;
    }
    board->suits = standard_suits(cards);
    board->runouts =
        size ? dramaha_flop_runouts(rename_set(cards, board->suits)) : dramaha_preflop_runouts();
    return board->runouts != NULL;
}

INLINE void add_river(percentile_sums *sums, river_percentiles river, card_set hand) {
    uint8_t cards[5];
    uint32_t best = 0;
    UNROLLED for (int high = 0; high < 5; high++, hand &= hand - 1) {
        cards[high] = (uint8_t)lowest_bit(hand);
        UNROLLED for (int low = 0; low < high; low++) {
            uint32_t percentile =
                river.by_pair[pair_kind(cards[low], cards[high], river.flush_suit)];
            best = MAX(best, percentile);
        }
    }
    sums->count++;
    sums->total += best;
    sums->squares += best * best;
}

/* The count is 0 if memory runs out. */
INLINE percentile_sums sum_percentiles(const latest_board *board, int size, card_set hand) {
    percentile_sums sums = {0};
    if (size == 0) return sum_sampled_boards(board->runouts, hand);
    if (board->runouts) return sum_runouts(board->runouts, board->suits, hand);
    if (size == 5) {
        add_river(&sums, board->river, hand);
        return sums;
    }
    for (card_set rest = FULL_DECK & ~(board->cards | hand); rest; rest &= rest - 1) {
        card_set cards = board->cards | just(lowest_bit(rest));
        river_percentiles river = dramaha_river_percentiles(cards, WITH_FLUSHES);
        if (!river.by_pair) return (percentile_sums){0};
        add_river(&sums, river, hand);
    }
    return sums;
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
    latest_board board = {0};
    card_set table = 0;
    for (size_t row = 0; row < rows; row++) {
        uint8_t cards[5];
        card_set hand = 0;
        bool valid = take_cards(holes + 5 * row, 5, &hand, cards);
        if (board_size && (board_step || row == 0)) {
            table = 0;
            valid &= take_cards(boards + board_step * row, board_size, &table, cards);
        }
        if (!valid || hand & table) {
            status = (dramaha_status)row;
            break;
        }
        uint16_t draw = game->draw[index_of(hand, 5)];
        percentile_sums sums = {0};
        if (meet_board(&board, table, board_size)) sums = sum_percentiles(&board, board_size, hand);
        if (!sums.count) {
            status = DRAMAHA_NO_MEMORY;
            break;
        }
        strengths[row] =
            (dramaha_strength){.draw = as_fraction(draw),
                               .omaha = as_fraction(mean_strength(sums.total, sums.count)),
                               .spread = spread_of(sums)};
    }
    free(board.turn_table);
    return status;
}

#endif
