/* Discards for rows of hands, or for all hands, on a prepared board. */
#ifndef DRAMAHA_STRENGTH_DISCARD_ROWS_H
#define DRAMAHA_STRENGTH_DISCARD_ROWS_H

#include "simd/backend.h"
#include "strength/mask_values.h"
#include "strength/suit_maps.h"

static void choose_by_strength(const dramaha_prepared_board *board, int top, uint32_t *choices,
                               double *expected) {
    for (hand_run run = before_runs(top); next_run(&run, FULL_DECK & ~board->cards);) {
        card_set upper = set_of(run.upper, 4);
        for (card_set rest = run.lowest; rest; rest &= rest - 1) {
            double values[32];
            mask_values(board, upper | just(lowest_bit(rest)), values);
            uint32_t hand = run_slot(&run, lowest_bit(rest), 31);
            choices[hand] = best_value_masks(board, values);
            expected[hand] = values[lowest_bit(choices[hand])];
        }
    }
}

/* Renaming suits can reorder the cards of one rank. This gives each mask of the hand as it was
 * dealt, in terms of the renamed hand. */
INLINE void rename_masks(card_set hand, suit_map map, uint8_t renamed_mask[32]) {
    card_set renamed = rename_set(hand, map);
    uint8_t renamed_bit[5];
    UNROLLED for (int i = 0; i < 5; i++, hand &= hand - 1) {
        card_set lower = renamed & (just(rename_card(lowest_bit(hand), map)) - 1);
        renamed_bit[i] = (uint8_t)(1 << count_bits(lower));
    }
    renamed_mask[0] = 0;
    UNROLLED for (unsigned mask = 1; mask < 32; mask++) {
        renamed_mask[mask] = renamed_mask[mask & (mask - 1)] | renamed_bit[lowest_bit(mask)];
    }
}

static const uint8_t SAME_MASKS[32] = {SIXTEEN(C1, 0), SIXTEEN(C1, 16)};

INLINE void write_means(const draw_terms *terms, const int64_t totals[32],
                        const uint8_t renamed_mask[32], float *out) {
    static const uint32_t NOT_A_NUMBER = 0x7fc00000;
    double means[32];
    mean_by_mask(terms, totals, means);
    UNROLLED for (int mask = 0; mask < 32; mask++) out[mask] = (float)means[renamed_mask[mask]];
    for (int size = terms->game->max_draw + 1; size <= 5; size++) {
        for (uint32_t rest = MASKS_OF_SIZE[size]; rest; rest &= rest - 1) {
            memcpy(&out[lowest_bit(rest)], &NOT_A_NUMBER, sizeof *out);
        }
    }
}

INLINE uint8_t lowest_best_mask(const draw_terms *terms, const double values[32],
                                const uint8_t renamed_mask[32]) {
    uint32_t best = best_masks(values, terms->game->max_draw, TIED_VALUES);
    uint8_t mask = 0;
    while (!(best >> renamed_mask[mask] & 1)) mask++;
    return mask;
}

static void write_strengths(const dramaha_prepared_board *board, card_set hand,
                            const uint8_t renamed_mask[32], dramaha_mask_strengths *strengths) {
    one_card_draws draws;
    int64_t totals[32];
    read_one_card_draws(board, hand, &draws);
    total_by_mask(board, &draws, DRAW_STRENGTH, totals);
    write_means(&board->terms, totals, renamed_mask, strengths->draw);
    total_by_mask(board, &draws, OMAHA_STRENGTH, totals);
    write_means(&board->terms, totals, renamed_mask, strengths->omaha);
}

/* Rows are read this many at a time before they are judged, so that their cache misses overlap. */
enum { DISCARD_TILE = 8 };

static dramaha_status discard_strengths(const dramaha_prepared_board *board, const uint8_t *holes,
                                        size_t rows, dramaha_mask_strengths *strengths) {
    for (size_t done = 0; done < rows; done += DISCARD_TILE) {
        size_t count = MIN(rows - done, DISCARD_TILE);
        card_set hands[DISCARD_TILE];
        for (size_t i = 0; i < count; i++) {
            uint8_t cards[5];
            card_set seen = board->cards;
            if (!take_cards(holes + 5 * (done + i), 5, &seen, cards))
                return (dramaha_status)(done + i);
            hands[i] = seen ^ board->cards;
            prefetch_values(board, hands[i]);
        }
        for (size_t i = 0; i < count; i++) {
            write_strengths(board, hands[i], SAME_MASKS, &strengths[done + i]);
        }
    }
    return DRAMAHA_OK;
}

typedef struct {
    int64_t number;
    card_set board, hand; /* a hand that is offered an open card still has its discard */
    int discard, open;
} draw_row;

/* False if a card is out of range or repeated. */
INLINE bool take_draw_row(const dramaha_draw_rows *rows, size_t at, int board_size, draw_row *row) {
    uint8_t cards[6] = {0};
    int64_t number = rows->listed ? rows->listed[at] : (int64_t)at;
    card_set board = 0;
    bool valid =
        !board_size || take_cards(rows->boards + board_size * number, board_size, &board, cards);
    card_set seen = board;
    valid &= rows->keeps ? take_cards(rows->holes + 6 * number, 6, &seen, cards)
                         : take_cards(rows->holes + 5 * number, 5, &seen, cards);
    *row = (draw_row){number, board, valid ? set_of(cards, 5) : 0, cards[4], cards[5]};
    return valid;
}

/* `hand` is the row's, in the board's suits. */
INLINE void judge_renamed_row(const dramaha_prepared_board *board, const dramaha_draw_rows *rows,
                              const draw_row *row, suit_map map, card_set hand,
                              const uint8_t renamed_mask[32]) {
    if (rows->keeps) {
        card_set discard = just(rename_card(row->discard, map));
        card_set open = just(rename_card(row->open, map));
        rows->keeps[row->number] =
            KEEPS_OPEN_CARD(open_card_margin(board, hand ^ discard, discard, open));
        return;
    }
    if (rows->strengths) {
        write_strengths(board, hand, renamed_mask, &rows->strengths[row->number]);
    } else {
        double values[32];
        mask_values(board, hand, values);
        rows->masks[row->number] = lowest_best_mask(&board->terms, values, renamed_mask);
    }
}

/* The rows have been checked, so this fails only if another thread has changed them since. */
static dramaha_status judge_on_board(const dramaha_prepared_board *board,
                                     const dramaha_draw_rows *rows) {
    for (size_t done = 0; done < rows->count; done += DISCARD_TILE) {
        size_t count = MIN(rows->count - done, DISCARD_TILE);
        draw_row tile[DISCARD_TILE];
        suit_map maps[DISCARD_TILE];
        uint8_t renamed_masks[DISCARD_TILE][32];
        card_set hands[DISCARD_TILE];
        for (size_t i = 0; i < count; i++) {
            bool valid = take_draw_row(rows, done + i, count_bits(board->cards), &tile[i]);
            maps[i] = class_suits(board->terms.game, tile[i].board);
            if (!valid || rename_set(tile[i].board, maps[i]) != board->cards) return tile[i].number;
            hands[i] = rename_set(tile[i].hand, maps[i]);
            if (rows->keeps) continue;
            prefetch_values(board, hands[i]);
            rename_masks(tile[i].hand, maps[i], renamed_masks[i]);
        }
        for (size_t i = 0; i < count; i++) {
            judge_renamed_row(board, rows, &tile[i], maps[i], hands[i], renamed_masks[i]);
        }
    }
    return DRAMAHA_OK;
}

#endif
