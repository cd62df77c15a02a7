/* Discards for rows of hands, or for all hands, on a prepared board. */
#ifndef DRAMAHA_STRENGTH_DISCARD_ROWS_H
#define DRAMAHA_STRENGTH_DISCARD_ROWS_H

#include "simd/backend.h"
#include "strength/compact_flops.h"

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

/* Either output may be NULL. */
static void judge_draws(const dramaha_prepared_board *board, const one_card_draws *draws,
                        const uint8_t renamed_mask[32], dramaha_mask_strengths *strengths,
                        uint8_t *lowest_best) {
    if (strengths) {
        write_means(board, draws, DRAW_STRENGTH, renamed_mask, strengths->draw);
        write_means(board, draws, OMAHA_STRENGTH, renamed_mask, strengths->omaha);
    }
    if (lowest_best) {
        double values[32];
        mean_by_mask(board, draws, BOTH_STRENGTHS, values);
        uint32_t best = best_value_masks(board, values);
        uint8_t mask = 0;
        while (!(best >> renamed_mask[mask] & 1)) mask++;
        *lowest_best = mask;
    }
}

/* Rows are read this many at a time before they are judged, so that their cache misses overlap. */
enum { DISCARD_TILE = 8 };

static dramaha_status discard_strengths(const dramaha_prepared_board *board, const uint8_t *holes,
                                        size_t rows, dramaha_mask_strengths *strengths) {
    uint8_t same_mask[32];
    for (uint8_t mask = 0; mask < 32; mask++) same_mask[mask] = mask;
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
            one_card_draws draws;
            read_one_card_draws(board, hands[i], &draws);
            judge_draws(board, &draws, same_mask, &strengths[done + i], NULL);
        }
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

INLINE bool judge_tile(const dramaha_prepared_board *board, const board_runouts *runouts,
                       const dramaha_class_rows *rows, size_t first,
                       dramaha_mask_strengths *strengths, uint8_t *masks) {
    size_t count = MIN(rows->count - first, DISCARD_TILE);
    card_set hands[DISCARD_TILE];
    uint8_t renamed_masks[DISCARD_TILE][32];
    for (size_t i = 0; i < count; i++) {
        uint8_t hole[5];
        suit_map map;
        if (!take_class_row(board, rows, rows->listed[first + i], 5, hole, &map)) return false;
        hands[i] = rename_set(set_of(hole, 5), map);
        rename_masks(set_of(hole, 5), map, renamed_masks[i]);
        if (board->hands) prefetch_values(board, hands[i]);
    }
    for (size_t i = 0; i < count; i++) {
        one_card_draws draws;
        hand_halves made[5][DECK];
        int64_t row = rows->listed[first + i];
        if (board->hands) read_one_card_draws(board, hands[i], &draws);
        else measure_one_card_draws(board, runouts, hands[i], &draws, made);
        judge_draws(board, &draws, renamed_masks[i], strengths ? &strengths[row] : NULL,
                    masks ? &masks[row] : NULL);
    }
    return true;
}

static dramaha_status judge_discards(const dramaha_prepared_board *board,
                                     const dramaha_class_rows *rows,
                                     dramaha_mask_strengths *strengths, uint8_t *masks) {
    board_runouts runouts = board->hands ? (board_runouts){0} : runouts_of_flop(board->cards);
    if (!board->hands && !runouts.table) return DRAMAHA_NO_MEMORY;
    size_t done = 0;
    while (done < rows->count && judge_tile(board, &runouts, rows, done, strengths, masks)) {
        done = MIN(done + DISCARD_TILE, rows->count);
    }
    return status_after(done, rows->count);
}

INLINE bool keeps_by_strength(const dramaha_prepared_board *board, const board_runouts *runouts,
                              card_set kept, int discard, int open) {
    if (board->hands)
        return KEEPS_OPEN_CARD(open_card_margin(board, kept, just(discard), just(open)));
    one_card_draws draws;
    hand_halves made[5][DECK];
    int place = count_bits(kept & (just(discard) - 1));
    measure_one_card_draws(board, runouts, kept | just(discard), &draws, made);
    return !is_refused(&draws, place, made[place][open], board->stub_size);
}

static dramaha_status judge_open_cards(const dramaha_prepared_board *board,
                                       const dramaha_class_rows *rows, uint8_t *keeps) {
    board_runouts runouts = board->hands ? (board_runouts){0} : runouts_of_flop(board->cards);
    if (!board->hands && !runouts.table) return DRAMAHA_NO_MEMORY;
    size_t done = 0;
    for (; done < rows->count; done++) {
        int64_t row = rows->listed[done];
        uint8_t cards[6];
        suit_map map;
        if (!take_class_row(board, rows, row, 6, cards, &map)) break;
        keeps[row] = keeps_by_strength(board, &runouts, rename_set(set_of(cards, 4), map),
                                       rename_card(cards[4], map), rename_card(cards[5], map));
    }
    return status_after(done, rows->count);
}

#endif
