/* The Omaha strength of every live hand on one board, and its subset totals. */
#ifndef DRAMAHA_STRENGTH_MEASURE_ALL_H
#define DRAMAHA_STRENGTH_MEASURE_ALL_H

#include "strength/hand_parts.h"
#include "strength/preflop.h"

typedef struct {
    hand_parts *parts;
    uint16_t is_live[CARD_LANES]; /* all bits set, or none */
    uint32_t in_suit[DECK];       /* bit 4p, if the card has the suit of part p */
} board_measure;

INLINE void add_parts(const board_measure *measure, const int32_t *const rows[], int count,
                      size_t length, uint16_t *restrict hands) {
    for (size_t low = 0; low < length; low++) {
        int32_t total = 1 << (PART_PLACES - 1);
        UNROLLED for (int p = 0; p < count; p++) total += rows[p][low];
        hands[low] = (uint16_t)(total >> PART_PLACES) & measure->is_live[low];
    }
}

/* The hands whose three highest cards are the last of `upper`. */
INLINE void measure_runs(const board_measure *measure, int count, uint8_t upper[4],
                         uint16_t *hands) {
    hand_parts *all = measure->parts;
    uint32_t ranks = 0, suited = 0;
    UNROLLED for (int i = 1; i < 4; i++) {
        ranks += CHOOSE[i + 1][rank_of(upper[i]) + i];
        suited |= measure->in_suit[upper[i]] << i;
    }
    for (int second = 1, end = upper[1]; second < end; hands += second++) {
        if (!measure->is_live[second]) {
            memset(hands, 0, (size_t)second * sizeof *hands);
            continue;
        }
        const int32_t *rows[1 + MOST_FLUSH_SUITS];
        uint32_t places = suited | measure->in_suit[second];
        upper[0] = (uint8_t)second;
        UNROLLED for (int p = 0; p < count; p++) {
            hand_part *part = &all->parts[p];
            uint32_t *row = &part->row_of[ranks + (uint32_t)rank_of(second)][places >> 4 * p & 15];
            if (!*row) *row = add_row(all, part, upper);
            rows[p] = all->rows + *row;
        }
        add_parts(measure, rows, count, padded_run(second), hands);
    }
}

/* The hands whose highest card is `top`. Up to a block after them is overwritten. */
static void measure_hands(const board_measure *measure, int top, uint16_t *hands) {
    for (int fourth = 3; fourth < top; fourth++) {
        for (int third = 2; third < fourth; hands += CHOOSE[2][third++]) {
            uint8_t upper[4] = {0, (uint8_t)third, (uint8_t)fourth, (uint8_t)top};
            /* With the count of parts as a constant, the inner loops unroll. */
            switch (set_of(upper + 1, 3) & measure->parts->board ? 0 : measure->parts->count) {
            case 0: memset(hands, 0, CHOOSE[2][third] * sizeof *hands); break;
            case 1: measure_runs(measure, 1, upper, hands); break;
            case 2: measure_runs(measure, 2, upper, hands); break;
            case 3: measure_runs(measure, 3, upper, hands); break;
            default: measure_runs(measure, 4, upper, hands);
            }
        }
    }
}

/* `hands` is a hand vector if it is to be kept, and otherwise has room for one top card's hands.
 * False if memory runs out, here and below. */
static bool measure_after_flop(card_set board, uint16_t *hands, bool is_kept,
                               subset_totals *totals) {
    void *block = malloc(sizeof(hand_parts) + CACHE_LINE);
    board_measure measure = {.parts = on_cache_line(block)};
    if (!block || !start_parts(board, measure.parts)) {
        free(block);
        return false;
    }
    for (int card = 0; card < DECK; card++) {
        measure.is_live[card] = board & just(card) ? 0 : 0xffff;
        for (int p = 0; p < measure.parts->count; p++) {
            int suit = measure.parts->parts[p].group.suit;
            measure.in_suit[card] |= (uint32_t)(suit_of(card) == suit) << 4 * p;
        }
    }
    memset(totals, 0, sizeof *totals);
    for (int top = 4; top < DECK; top++) {
        uint16_t *with_top = is_kept ? hands + CHOOSE[5][top] : hands;
        measure_hands(&measure, top, with_top);
        if (!(board & just(top))) add_hands_to_fours(with_top, top, board, totals);
    }
    total_smaller_sets(totals);
    free(block);
    return true;
}

static bool measure_omaha(card_set board, dramaha_measured_half *omaha) {
    omaha->board = board;
    if (board) return measure_after_flop(board, omaha->hands, true, &omaha->totals);
    const preflop_table *table = dramaha_preflop_table();
    if (!table) return false;
    uint8_t cards[5] = {0, 1, 2, 3, 4};
    for (uint32_t hand = 0; hand < DRAMAHA_HANDS; hand++, next_set(cards, 5)) {
        omaha->hands[hand] =
            (uint16_t)preflop_strength(table, preflop_slot(table, cards), cards).mean;
    }
    total_subsets(omaha->hands, &omaha->totals);
    return true;
}

static bool total_flop(card_set flop, flop_totals *totals) {
    struct {
        subset_totals totals;
        uint16_t hands[C4(DECK - 1)];
    } *scratch = malloc(sizeof *scratch);
    bool done = scratch && measure_after_flop(flop, scratch->hands, false, &scratch->totals);
    if (done) {
        memcpy(totals->wide, scratch->totals.wide, sizeof totals->wide);
        memcpy(totals->by_slot, scratch->totals.by_slot, sizeof totals->by_slot);
    }
    free(scratch);
    return done;
}

#endif
