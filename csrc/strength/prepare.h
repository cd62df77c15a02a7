/* Fills a prepared board from the subset totals of its two halves. */
#ifndef DRAMAHA_STRENGTH_PREPARE_H
#define DRAMAHA_STRENGTH_PREPARE_H

#include "strength/measure_all.h"
#include "strength/open_card_plans.h"

static void join_halves(dramaha_prepared_board *board, const subset_totals *draw,
                        const subset_totals *omaha) {
    for (int slot = 0; slot < 1 + DECK; slot++) {
        board->wide[slot] = (wide_totals){draw->wide[slot], omaha->wide[slot]};
    }
    half_totals *restrict totals = board->totals;
    for (int slot = 0; slot < DRAMAHA_SUBSETS; slot++) {
        totals[slot] = (half_totals){draw->by_slot[slot], omaha->by_slot[slot]};
    }
    if (board->plans) plan_open_cards(board);
}

/* From the sets of four that have the sorted cards `upper` and one below, takes the hand that each
 * makes with `dead`. */
INLINE void drop_hands_with(const uint16_t *hands, const uint8_t upper[3], int dead,
                            uint32_t *restrict fours) {
    if (dead < upper[0]) {
        const uint16_t *pairs = hands + subset_slot(upper, 7, 2);
        for (int low = 0; low < dead; low++) fours[low] -= pairs[C2(dead) + low];
        for (int low = dead + 1; low < upper[0]; low++) fours[low] -= pairs[C2(low) + dead];
    } else {
        const uint16_t *run = hands + run_start(set_of(upper, 3) | just(dead));
        for (int low = 0, end = upper[0]; low < end; low++) fours[low] -= run[low];
    }
}

/* The draw half's totals on a board are the game's, less the hands that hold a board card. */
static void total_live_draws(const dramaha_strength_game *game, card_set board,
                             subset_totals *totals) {
    memset(totals, 0, sizeof *totals);
    for (uint8_t upper[5] = {0, 1, 2}; upper[2] < DECK; next_set(upper, 3)) {
        if (set_of(upper, 3) & board) continue;
        uint32_t first = subset_slot(upper, 7, 1), *fours = totals->by_slot + first;
        memcpy(fours, game->draw_totals.by_slot + first, upper[0] * sizeof *fours);
        for (card_set rest = board; rest; rest &= rest - 1) {
            drop_hands_with(game->draw, upper, lowest_bit(rest), fours);
        }
        for (card_set rest = board & (just(upper[0]) - 1); rest; rest &= rest - 1) {
            fours[lowest_bit(rest)] = 0;
        }
    }
    total_smaller_sets(totals);
}

/* False if memory runs out. */
static bool prepare_last_draw(dramaha_prepared_board *board, const dramaha_measured_half *omaha) {
    subset_totals *draw = malloc(sizeof *draw);
    if (!draw) return false;
    board->draw = board->terms.game->draw;
    board->omaha = omaha->hands;
    total_live_draws(board->terms.game, board->cards, draw);
    join_halves(board, draw, &omaha->totals);
    free(draw);
    return true;
}

/* What total_by_mask gives one mask in the draw half, at less cost. */
INLINE int64_t draw_total(const dramaha_prepared_board *board, const one_card_draws *draws,
                          int mask) {
    if (is_face_up(board->terms.game->open_card, MASK_SIZES[mask])) {
        int64_t totals[32];
        total_by_mask(board, draws, DRAW_STRENGTH, totals);
        return totals[mask];
    }
    int64_t total = MASK_SIZES[mask] % 2 ? -draws->own.draw : draws->own.draw;
    for (int part = mask; part; part = (part - 1) & mask) {
        uint32_t slot = subset_slot(draws->cards, 31 - part, 0);
        int64_t term = MASK_SIZES[part] >= 4 ? board->wide[slot].draw : board->totals[slot].draw;
        total += MASK_SIZES[mask - part] % 2 ? -term : term;
    }
    return total;
}

/* A hand's strengths after its best discard. Tied discards count equally. */
INLINE hand_halves after_best_discard(const dramaha_prepared_board *board, card_set hand) {
    one_card_draws draws;
    int64_t both[32];
    double values[32];
    read_one_card_draws(board, hand, &draws);
    total_by_mask(board, &draws, BOTH_STRENGTHS, both);
    mean_by_mask(&board->terms, both, values);
    uint32_t best = best_value_masks(board, values);
    wide_totals tied = {0};
    for (uint32_t rest = best; rest; rest &= rest - 1) {
        int64_t draw = draw_total(board, &draws, lowest_bit(rest));
        tied.draw += draw;
        tied.omaha += both[lowest_bit(rest)] - draw;
    }
    double factor = board->terms.mean_factor[lowest_bit(best)] * FULL_STRENGTH / count_bits(best);
    return (hand_halves){(uint16_t)((double)tied.draw * factor + 0.5),
                         (uint16_t)((double)tied.omaha * factor + 0.5)};
}

static void prepare_earlier_draw(dramaha_prepared_board *board, dramaha_measured_half halves[2],
                                 const dramaha_prepared_board *later) {
    dramaha_measured_half *draw = &halves[0], *omaha = &halves[1];
    memset(halves, 0, 2 * sizeof *halves);
    for (int top = 4; top < DECK; top++) {
        for (hand_run run = before_runs(top); next_run(&run, FULL_DECK & ~board->cards);) {
            card_set upper = set_of(run.upper, 4);
            for (card_set rest = run.lowest; rest; rest &= rest - 1) {
                int lowest = lowest_bit(rest);
                hand_halves after = after_best_discard(later, upper | just(lowest));
                draw->hands[run_slot(&run, lowest, 31)] = after.draw;
                omaha->hands[run_slot(&run, lowest, 31)] = after.omaha;
            }
        }
    }
    board->draw = draw->hands;
    board->omaha = omaha->hands;
    total_subsets(draw->hands, &draw->totals);
    total_subsets(omaha->hands, &omaha->totals);
    join_halves(board, &draw->totals, &omaha->totals);
}

#endif
