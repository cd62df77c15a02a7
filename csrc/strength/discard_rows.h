/* Discards for rows of hands, or for all hands, on a prepared board.
 *
 * A compact board has no table of hands or of sets of four. It measures the 220 hands that are one
 * card away from the row's own instead, which gives the same integers. */
#ifndef DRAMAHA_STRENGTH_DISCARD_ROWS_H
#define DRAMAHA_STRENGTH_DISCARD_ROWS_H

#include "simd/backend.h"
#include "strength/mask_worths.h"
#include "strength/runout_sums.h"

static void choose_by_strength(const dramaha_prepared_board *board, int top, uint32_t *choices,
                               double *expected) {
    for (hand_run run = before_runs(top); next_run(&run, FULL_DECK & ~board->cards);) {
        card_set upper = set_of(run.upper, 4);
        for (card_set rest = run.lowest; rest; rest &= rest - 1) {
            double worths[32];
            mask_worths(board, upper | just(lowest_bit(rest)), worths);
            uint32_t hand = run_slot(&run, lowest_bit(rest), 31);
            choices[hand] = best_worth_masks(board, worths);
            expected[hand] = worths[lowest_bit(choices[hand])];
        }
    }
}

/* Reads hands from a prepared board of either form. */
typedef struct {
    const dramaha_prepared_board *board;
    const runout_table *runouts; /* for a compact board alone */
    suit_map suits;              /* to those of `runouts` */
    runout_table *owned;
} board_reader;

/* False if memory runs out. Otherwise free `owned` when done. */
INLINE bool open_reader(const dramaha_prepared_board *board, board_reader *reader) {
    *reader = (board_reader){.board = board, .suits = SAME_SUITS};
    if (board->hands) return true;
    if (count_bits(board->cards) == 3) {
        reader->suits = standard_suits(board->cards);
        reader->runouts = dramaha_flop_runouts(rename_set(board->cards, reader->suits));
    } else {
        reader->runouts = reader->owned = dramaha_runout_table_new(board->cards, WITH_FLUSHES);
    }
    return reader->runouts != NULL;
}

static hand_halves read_hand(const board_reader *reader, card_set hand) {
    const dramaha_prepared_board *board = reader->board;
    if (board->hands) return board->hands[index_of(hand, 5)];
    uint32_t runouts = CHOOSE[5 - count_bits(board->cards)][board->stub_size];
    return (hand_halves){
        board->game->draw[index_of(hand, 5)],
        mean_strength(sum_runouts(reader->runouts, reader->suits, hand).total, runouts)};
}

/* Lists the hands that can be drawn by throwing one card, and returns their totals. */
INLINE half_totals read_replacements(const board_reader *reader, card_set kept, card_set discard,
                                     hand_halves *made) {
    half_totals totals = {0};
    card_set stub = FULL_DECK & ~(reader->board->cards | kept | discard);
    for (; stub; stub &= stub - 1, made++) {
        *made = read_hand(reader, kept | just(lowest_bit(stub)));
        add_halves(&totals, *made);
    }
    return totals;
}

static void measure_one_card_draws(const board_reader *reader, card_set hand,
                                   one_card_draws *draws) {
    int stub_size = reader->board->stub_size;
    *draws = (one_card_draws){.own = read_hand(reader, hand)};
    list_hand(hand, draws->cards);
    for (int place = 0; place < 5; place++) {
        hand_halves made[DECK - 5];
        card_set discard = just(draws->cards[place]);
        draws->four_kept[place] = read_replacements(reader, hand ^ discard, discard, made);
        add_halves(&draws->four_kept[place], draws->own);
        for (int i = 0; i < stub_size; i++) refuse_if_poor(draws, place, made[i], stub_size);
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

INLINE void write_means(const dramaha_prepared_board *board, const one_card_draws *draws,
                        which_strength which, const uint8_t renamed_mask[32], float *out) {
    static const uint32_t NOT_A_NUMBER = 0x7fc00000;
    double means[32];
    mean_by_mask(board, draws, which, means);
    UNROLLED for (int mask = 0; mask < 32; mask++) out[mask] = (float)means[renamed_mask[mask]];
    for (int size = board->game->max_draw + 1; size <= 5; size++) {
        for (uint32_t rest = MASKS_OF_SIZE[size]; rest; rest &= rest - 1) {
            memcpy(&out[lowest_bit(rest)], &NOT_A_NUMBER, sizeof *out);
        }
    }
}

/* `map` takes the hand's suits to the board's. Either output may be NULL. */
static void judge_hand(const board_reader *reader, card_set hand, suit_map map,
                       dramaha_mask_strengths *strengths, uint8_t *lowest_best) {
    const dramaha_prepared_board *board = reader->board;
    one_card_draws draws;
    uint8_t renamed_mask[32];
    if (board->hands) read_one_card_draws(board, rename_set(hand, map), &draws);
    else measure_one_card_draws(reader, rename_set(hand, map), &draws);
    rename_masks(hand, map, renamed_mask);
    if (strengths) {
        write_means(board, &draws, DRAW_STRENGTH, renamed_mask, strengths->draw);
        write_means(board, &draws, OMAHA_STRENGTH, renamed_mask, strengths->omaha);
    }
    if (lowest_best) {
        double worths[32];
        mean_by_mask(board, &draws, BOTH_STRENGTHS, worths);
        uint32_t best = best_worth_masks(board, worths);
        uint8_t mask = 0;
        while (!(best >> renamed_mask[mask] & 1)) mask++;
        *lowest_best = mask;
    }
}

static dramaha_status discard_strengths(const dramaha_prepared_board *board, const uint8_t *holes,
                                        size_t rows, dramaha_mask_strengths *strengths) {
    assert(board->hands);
    board_reader reader = {.board = board};
    for (size_t row = 0; row < rows; row++) {
        uint8_t cards[5];
        card_set seen = board->cards;
        if (!take_cards(holes + 5 * row, 5, &seen, cards)) return (dramaha_status)row;
        judge_hand(&reader, seen ^ board->cards, SAME_SUITS, &strengths[row], NULL);
    }
    return DRAMAHA_OK;
}

/* Copies one row's hole, and finds the map to the board's suits. The rows have been checked, so
 * this fails only if another thread has changed them since. */
INLINE bool take_class_row(const dramaha_prepared_board *board, const dramaha_class_rows *rows,
                           int64_t row, int hole_size, uint8_t *hole, suit_map *map) {
    uint8_t cards[5];
    int size = count_bits(board->cards);
    card_set seen = 0;
    if (size && !take_cards(rows->boards + size * row, size, &seen, cards)) return false;
    *map = class_suits(board->game, seen);
    return rename_set(seen, *map) == board->cards &&
           take_cards(rows->holes + hole_size * row, hole_size, &seen, hole);
}

static dramaha_status judge_discards(const dramaha_prepared_board *board,
                                     const dramaha_class_rows *rows,
                                     dramaha_mask_strengths *strengths, uint8_t *masks) {
    board_reader reader;
    if (!open_reader(board, &reader)) return DRAMAHA_NO_MEMORY;
    size_t done = 0;
    for (; done < rows->count; done++) {
        int64_t row = rows->listed[done];
        uint8_t hole[5];
        suit_map map;
        if (!take_class_row(board, rows, row, 5, hole, &map)) break;
        judge_hand(&reader, set_of(hole, 5), map, strengths ? &strengths[row] : NULL,
                   masks ? &masks[row] : NULL);
    }
    free(reader.owned);
    return status_after(done, rows->count);
}

static dramaha_status judge_open_cards(const dramaha_prepared_board *board,
                                       const dramaha_class_rows *rows, uint8_t *keeps) {
    board_reader reader;
    if (!open_reader(board, &reader)) return DRAMAHA_NO_MEMORY;
    size_t done = 0;
    for (; done < rows->count; done++) {
        int64_t row = rows->listed[done];
        uint8_t cards[6];
        suit_map map;
        if (!take_class_row(board, rows, row, 6, cards, &map)) break;
        card_set kept = rename_set(set_of(cards, 4), map);
        card_set discard = just(rename_card(cards[4], map)),
                 open = just(rename_card(cards[5], map));
        hand_halves made[DECK - 5];
        int64_t worth_of_all = total_worth(read_replacements(&reader, kept, discard, made));
        hand_halves offered = read_hand(&reader, kept | open);
        keeps[row] = lead_over_mean(offered, worth_of_all, board->stub_size) >= 0;
    }
    free(reader.owned);
    return status_after(done, rows->count);
}

#endif
