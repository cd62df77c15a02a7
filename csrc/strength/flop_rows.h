/* The last draw for rows of hands on a flop each, with no prepared board.
 *
 * One hand's discards need the totals of its subsets. flop_draws.h finds the draw half's. In the
 * Omaha half the flop keeps those of up to three cards, for all games, and one_card_away.h sums the
 * rest afresh, to the same integers as a prepared board has. */
#ifndef DRAMAHA_STRENGTH_FLOP_ROWS_H
#define DRAMAHA_STRENGTH_FLOP_ROWS_H

#include "strength/discard_rows.h"
#include "strength/flop_draws.h"
#include "strength/one_card_away.h"

typedef struct {
    draw_row row;
    board_runouts flop;
    const flop_totals *totals;
    one_card_draws draws;
    omaha_one_away omaha;
} flop_hand;

/* By mask of two cards or more, the Omaha total over the live hands that hold its kept cards. */
INLINE void read_flop_totals(const flop_hand *hand, int64_t totals[32]) {
    uint8_t cards[5], renamed_mask[32];
    int64_t by_renamed[32] = {0};
    list_hand(rename_set(hand->row.hand, hand->flop.suits), cards);
    rename_masks(hand->row.hand, hand->flop.suits, renamed_mask);
    UNROLLED for (int mask = 3; mask < 32; mask++) {
        uint32_t slot = subset_slot(cards, 31 - mask, 0);
        if (subset_size(mask) >= 4) by_renamed[mask] = hand->totals->wide[slot];
        else if (subset_size(mask) >= 2) by_renamed[mask] = hand->totals->by_slot[slot];
    }
    UNROLLED for (int mask = 0; mask < 32; mask++) totals[mask] = by_renamed[renamed_mask[mask]];
}

INLINE hand_halves made_with(const flop_hand *hand, const uint16_t *draw, int place, int card) {
    return (hand_halves){*draw, hand->omaha.made[rename_card(card, hand->flop.suits)][place]};
}

static void refuse_poor_cards(const draw_terms *terms, const hands_one_away *away,
                              flop_hand *hand) {
    enum { STUB = DECK - 8 };
    uint8_t stub[DECK];
    list_cards(FULL_DECK & ~(hand->row.board | hand->row.hand), stub);
    one_card_draws draws = hand->draws;
    UNROLLED for (int place = 0; place < 5; place++) {
        hand_halves made[STUB];
        for (int i = 0; i < STUB; i++) {
            made[i] =
                made_with(hand, &terms->game->draw[away->index[place][stub[i]]], place, stub[i]);
        }
        for (int i = 0; i < STUB; i++) refuse_if_poor(&draws, place, made[i], STUB);
    }
    hand->draws = draws;
}

static void judge_flop_hand(const draw_terms *terms, const dramaha_draw_rows *rows,
                            flop_hand *hand) {
    const draw_row *row = &hand->row;
    one_card_draws *draws = &hand->draws;
    int64_t draw[32], omaha[32];
    const dramaha_strength_game *game = terms->game;
    *draws = (one_card_draws){.own = {0}};
    list_hand(row->hand, draws->cards);

    /* The draw half's reads go on while the Omaha half is summed. */
    subsets_of_eight subsets;
    hands_one_away away;
    bool counts_refusals = game->open_card && !rows->keeps;
    find_subsets_of_eight(game, row->hand | row->board, &subsets);
    if (counts_refusals) find_hands_one_away(game, draws->cards, &away);
    if (!rows->keeps) read_flop_totals(hand, omaha);
    measure_one_card_away(&hand->flop, draws->cards, &hand->omaha);
    total_draws_on_flop(game, &subsets, row->hand, row->board, draw);
    draws->own = (hand_halves){(uint16_t)draw[0], hand->omaha.own};
    for (int place = 0; place < 5; place++) {
        draws->four_kept[place] =
            (half_totals){(uint32_t)draw[1 << place], hand->omaha.four_kept[place]};
    }

    if (rows->keeps) {
        int place = count_bits(row->hand & (just(row->discard) - 1));
        uint32_t index = index_of(row->hand ^ just(row->discard) ^ just(row->open), 5);
        hand_halves made = made_with(hand, &game->draw[index], place, row->open);
        rows->keeps[row->number] = !is_refused(draws, place, made, terms->stub_size);
        return;
    }
    if (counts_refusals) refuse_poor_cards(terms, &away, hand);
    exclude_discards(terms, draws, DRAW_STRENGTH, draw);
    exclude_discards(terms, draws, OMAHA_STRENGTH, omaha);
    if (rows->strengths) {
        write_means(terms, draw, SAME_MASKS, rows->strengths[row->number].draw);
        write_means(terms, omaha, SAME_MASKS, rows->strengths[row->number].omaha);
    } else {
        double values[32];
        for (int mask = 0; mask < 32; mask++) draw[mask] += omaha[mask];
        mean_by_mask(terms, draw, values);
        rows->masks[row->number] = lowest_best_mask(terms, values, SAME_MASKS);
    }
}

static dramaha_status judge_on_flops(const dramaha_strength_game *game,
                                     const dramaha_draw_rows *rows) {
    draw_terms terms = dramaha_draw_terms(game, 3);
    for (size_t done = 0; done < rows->count; done++) {
        flop_hand hand;
        if (!take_draw_row(rows, done, 3, &hand.row)) return hand.row.number;
        if (!find_runouts(hand.row.board, 3, &hand.flop)) return DRAMAHA_NO_MEMORY;
        /* An open card is judged on the hands that are one card away alone. */
        hand.totals = rows->keeps ? NULL : dramaha_flop_totals(set_of(hand.flop.cards, 3));
        if (!rows->keeps && !hand.totals) return DRAMAHA_NO_MEMORY;
        judge_flop_hand(&terms, rows, &hand);
    }
    return DRAMAHA_OK;
}

#endif
