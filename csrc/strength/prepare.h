/* Fills a prepared board: every live hand's strengths, then their totals by subset of cards.
 * Both tables start as zeros. */
#ifndef DRAMAHA_STRENGTH_PREPARE_H
#define DRAMAHA_STRENGTH_PREPARE_H

#include "strength/mask_values.h"
#include "strength/measure_all.h"

_Static_assert((uint64_t)C3(DECK - 2) * 3 * FULL_STRENGTH <= UINT32_MAX,
               "the total of two cards fits in 32 bits, even before it is divided by three");

static void total_sets_of_four(dramaha_prepared_board *board) {
    half_totals *totals = board->totals;
    for (int top = 4; top < DECK; top++) {
        for (hand_run run = before_runs(top); next_run(&run, FULL_DECK & ~board->cards);) {
            half_totals upper = totals[run.without[15]];
            for (card_set rest = run.lowest; rest; rest &= rest - 1) {
                int lowest = lowest_bit(rest);
                hand_halves hand = board->hands[run_slot(&run, lowest, 31)];
                add_halves(&upper, hand);
                UNROLLED for (int i = 1; i < 5; i++) {
                    add_halves(&totals[run_slot(&run, lowest, 31 - (1 << i))], hand);
                }
            }
            totals[run.without[15]] = upper;
        }
    }
}

/* From the sets one card larger. A hand reaches a set once through each card that the set lacks. */
INLINE void total_sets_of(int size, half_totals *totals) {
    uint8_t cards[5] = {0, 1, 2, 3};
    for (uint32_t i = 0; i < CHOOSE[size + 1][DECK]; i++, next_set(cards, size + 1)) {
        half_totals larger = totals[FIRST_SLOT[size + 1] + i];
        UNROLLED for (int left_out = 0; left_out <= size; left_out++) {
            half_totals *set = &totals[subset_slot(cards, (2 << size) - 1 - (1 << left_out), 0)];
            set->draw += larger.draw;
            set->omaha += larger.omaha;
        }
    }
    for (uint32_t slot = FIRST_SLOT[size]; slot < FIRST_SLOT[size + 1]; slot++) {
        totals[slot].draw /= (uint32_t)(5 - size);
        totals[slot].omaha /= (uint32_t)(5 - size);
    }
}

static void total_wide_sets(dramaha_prepared_board *board) {
    wide_totals all = {0};
    for (int card = 0; card < DECK; card++) {
        wide_totals with_card = {0};
        for (int other = 0; other < DECK; other++) {
            if (other == card) continue;
            half_totals pair = board->totals[FIRST_SLOT[2] + index_of(just(card) | just(other), 2)];
            with_card = (wide_totals){with_card.draw + pair.draw, with_card.omaha + pair.omaha};
        }
        with_card = (wide_totals){with_card.draw / 4, with_card.omaha / 4};
        board->wide[FIRST_SLOT[1] + (uint32_t)card] = with_card;
        all = (wide_totals){all.draw + with_card.draw, all.omaha + with_card.omaha};
    }
    board->wide[0] = (wide_totals){all.draw / 5, all.omaha / 5};
}

enum { CARD_LANES = 64 }; /* the deck, padded so that compilers vectorise whole loops over it */

/* made[low][fifth] is the hand of those two cards and three sorted `upper` ones, for each `low`
 * that is below them all. It is 0 where that is no live hand. Such hands lie in runs along `low`.
 */
INLINE void read_fifth_cards(const hand_halves *hands, const uint8_t upper[3],
                             hand_halves made[DECK][CARD_LANES]) {
    /* The part of the index that comes from `upper`, while `fifth` has `below` of them below it. */
    uint32_t upper_index = subset_slot(upper, 7, 2);
    for (int fifth = 0, below = 0; fifth < DECK; fifth++) {
        if (below < 3 && fifth == upper[below]) {
            for (int low = 0; low < upper[0]; low++) made[low][fifth] = (hand_halves){0};
            upper_index += CHOOSE[below + 2][fifth] - CHOOSE[below + 3][fifth];
            below++;
            continue;
        }
        const hand_halves *run = hands + upper_index + CHOOSE[below + 2][fifth];
        if (below) {
            for (int low = 0, end = upper[0]; low < end; low++) made[low][fifth] = run[low];
        } else {
            for (int low = 0; low < fifth; low++) made[low][fifth] = made[fifth][low] = run[low];
            made[fifth][fifth] = (hand_halves){0};
        }
    }
}

/* The bar is lowest for the player who threw the best fifth card, and highest for the worst.
 * `is_live` has all bits set for the cards that can be fifth. */
INLINE open_card_plan plan_open_card(const hand_halves made[CARD_LANES],
                                     const int32_t is_live[CARD_LANES], int32_t value_of_all,
                                     int stub_size) {
    int32_t worst = INT32_MAX, best = 0;
    for (int card = 0; card < CARD_LANES; card++) {
        int32_t value = hand_value(made[card]), if_live = value | (is_live[card] ? 0 : INT32_MAX);
        worst = MIN(worst, if_live);
        best = MAX(best, value);
    }
    int32_t draw = 0, omaha = 0, count = 0;
    uint8_t is_near[CARD_LANES];
    for (int card = 0; card < CARD_LANES; card++) {
        int32_t always = KEEPS_OPEN_CARD(lead_over_mean(made[card], value_of_all - best, stub_size))
                             ? 0
                             : is_live[card];
        int32_t ever = KEEPS_OPEN_CARD(lead_over_mean(made[card], value_of_all - worst, stub_size))
                           ? 0
                           : is_live[card];
        draw += made[card].draw & always;
        omaha += made[card].omaha & always;
        count += 1 & always;
        is_near[card] = (uint8_t)(ever ^ always);
    }
    open_card_plan plan = {.refused = {(uint32_t)draw, (uint32_t)omaha}, .refused_count = count};
    for (int card = 0; card < DECK; card += LANES) {
        plan.near_the_bar |= (card_set)v8_bits(v8_load(is_near + card)) << card;
    }
    return plan;
}

static void plan_open_cards(dramaha_prepared_board *board) {
    hand_halves made[DECK][CARD_LANES] = {{{0}}};
    int32_t is_live[CARD_LANES] = {0};
    for (uint8_t upper[5] = {0, 1, 2}; upper[2] < DECK; next_set(upper, 3)) {
        if (set_of(upper, 3) & board->cards) continue;
        card_set live = FULL_DECK & ~(board->cards | set_of(upper, 3));
        uint32_t first_slot = subset_slot(upper, 7, 1);
        read_fifth_cards(board->hands, upper, made);
        for (int card = 0; card < DECK; card++) is_live[card] = live & just(card) ? -1 : 0;
        for (card_set rest = live & (just(upper[0]) - 1); rest; rest &= rest - 1) {
            int low = lowest_bit(rest);
            uint32_t slot = first_slot + (uint32_t)low;
            is_live[low] = 0;
            board->plans[slot - FIRST_SLOT[4]] = plan_open_card(
                made[low], is_live, total_value(board->totals[slot]), board->stub_size);
            is_live[low] = -1;
        }
    }
}

static void total_hands(dramaha_prepared_board *board) {
    total_sets_of_four(board);
    total_sets_of(3, board->totals);
    total_sets_of(2, board->totals);
    total_wide_sets(board);
    if (board->plans) plan_open_cards(board);
}

/* False if memory runs out. */
static bool prepare_last_draw(dramaha_prepared_board *board) {
    if (!(board->cards ? measure_after_flop(board) : measure_before_flop(board))) return false;
    total_hands(board);
    return true;
}

/* A hand's strengths after its best discard. Tied discards count equally. */
INLINE hand_halves after_best_discard(const dramaha_prepared_board *board, card_set hand) {
    one_card_draws draws;
    int64_t draw[32], omaha[32];
    double values[32];
    read_one_card_draws(board, hand, &draws);
    total_by_mask(board, &draws, DRAW_STRENGTH, draw);
    total_by_mask(board, &draws, OMAHA_STRENGTH, omaha);
    UNROLLED for (int mask = 0; mask < 32; mask++) {
        values[mask] = (double)(draw[mask] + omaha[mask]) * board->mean_factor[mask];
    }
    uint32_t best = best_value_masks(board, values);
    wide_totals tied = {0};
    for (uint32_t rest = best; rest; rest &= rest - 1) {
        tied.draw += draw[lowest_bit(rest)];
        tied.omaha += omaha[lowest_bit(rest)];
    }
    double factor = board->mean_factor[lowest_bit(best)] * FULL_STRENGTH / count_bits(best);
    return (hand_halves){(uint16_t)((double)tied.draw * factor + 0.5),
                         (uint16_t)((double)tied.omaha * factor + 0.5)};
}

static void prepare_earlier_draw(dramaha_prepared_board *board,
                                 const dramaha_prepared_board *later) {
    for (int top = 4; top < DECK; top++) {
        for (hand_run run = before_runs(top); next_run(&run, FULL_DECK & ~board->cards);) {
            card_set upper = set_of(run.upper, 4);
            for (card_set rest = run.lowest; rest; rest &= rest - 1) {
                int lowest = lowest_bit(rest);
                board->hands[run_slot(&run, lowest, 31)] =
                    after_best_discard(later, upper | just(lowest));
            }
        }
    }
    total_hands(board);
}

#endif
