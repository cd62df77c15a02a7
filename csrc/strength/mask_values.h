/* All 32 discards of one hand on a prepared board: the default player's draw.
 *
 * A draw ends in a hand that has the kept cards and none of the discards. So inclusion-exclusion
 * over the totals of a hand's 32 subsets gives those of its 32 discards, as in vectors/discards.h,
 * but here in exact integers. A hand's *value* is the sum of its two strengths, from 0 to 2.
 *
 * A hand must hold none of the board's cards. */
#ifndef DRAMAHA_STRENGTH_MASK_VALUES_H
#define DRAMAHA_STRENGTH_MASK_VALUES_H

#include "strength/tables.h"
#include "vectors/discards.h"

/* Far above rounding, and far below a real difference. */
#define TIED_VALUES 1e-12

typedef enum { DRAW_STRENGTH, OMAHA_STRENGTH, BOTH_STRENGTHS } which_strength;

INLINE int64_t pick_strength(which_strength which, int64_t draw, int64_t omaha) {
    return which == DRAW_STRENGTH ? draw : which == OMAHA_STRENGTH ? omaha : draw + omaha;
}

INLINE void add_halves(half_totals *totals, hand_halves hand) {
    totals->draw += hand.draw;
    totals->omaha += hand.omaha;
}

INLINE int32_t hand_value(hand_halves hand) { return hand.draw + hand.omaha; }
/* For a set of four cards. */
INLINE int32_t total_value(half_totals totals) { return (int32_t)(totals.draw + totals.omaha); }

/* An open card's lead, times the `count` of hands that the draw could make. */
INLINE int32_t lead_over_mean(hand_halves made, int32_t value_of_all, int count) {
    return OPEN_CARD_LEAD(hand_value(made) * count, value_of_all);
}

/* What one hand's discards need beyond the totals of three cards or fewer. Arrays are by the place
 * of the card that is thrown. */
typedef struct {
    uint8_t cards[5];
    hand_halves own;
    half_totals four_kept[5]; /* over the hands that hold the other four, this one included */
    half_totals refused[5];   /* over the hands that an open card would make, and be refused */
    int refused_count[5];
} one_card_draws;

INLINE bool is_refused(const one_card_draws *draws, int place, hand_halves made, int stub_size) {
    int32_t value_of_all = total_value(draws->four_kept[place]) - hand_value(draws->own);
    return !KEEPS_OPEN_CARD(lead_over_mean(made, value_of_all, stub_size));
}

INLINE void refuse_if_poor(one_card_draws *draws, int place, hand_halves made, int stub_size) {
    bool refused = is_refused(draws, place, made, stub_size);
    add_halves(&draws->refused[place], refused ? made : (hand_halves){0});
    draws->refused_count[place] += refused;
}

INLINE void follow_plan(const dramaha_prepared_board *board, const open_card_plan *plan,
                        card_set hand, int place, one_card_draws *draws) {
    card_set discard = just(draws->cards[place]);
    draws->refused[place] = (half_totals){0};
    draws->refused_count[place] = 0;
    /* The plan counts the discard among the cards that may come, and it cannot. */
    if (!(plan->near_the_bar & discard))
        refuse_if_poor(draws, place, draws->own, board->terms.stub_size);
    draws->refused[place].draw = plan->refused.draw - draws->refused[place].draw;
    draws->refused[place].omaha = plan->refused.omaha - draws->refused[place].omaha;
    draws->refused_count[place] = plan->refused_count - draws->refused_count[place];

    for (card_set rest = plan->near_the_bar & ~discard; rest; rest &= rest - 1) {
        hand_halves made = halves_at(board, index_of(hand ^ discard ^ just(lowest_bit(rest)), 5));
        refuse_if_poor(draws, place, made, board->terms.stub_size);
    }
}

INLINE void read_one_card_draws(const dramaha_prepared_board *board, card_set hand,
                                one_card_draws *draws) {
    assert(!(hand & board->cards));
    uint32_t slots[5];
    list_hand(hand, draws->cards);
    draws->own = halves_at(board, subset_slot(draws->cards, 31, 0));
    UNROLLED for (int place = 0; place < 5; place++) {
        slots[place] = subset_slot(draws->cards, 31 - (1 << place), 0);
        draws->four_kept[place] = board->totals[slots[place]];
        if (board->plans) prefetch(&board->plans[slots[place] - FIRST_SLOT[4]]);
    }
    for (int place = 0; board->plans && place < 5; place++) {
        follow_plan(board, &board->plans[slots[place] - FIRST_SLOT[4]], hand, place, draws);
    }
}

/* Each mask's total, whose mean is that times its mean_factor. `totals` comes in with those over
 * all the hands that hold a mask's kept cards, for the masks of two cards or more. */
INLINE void exclude_discards(const draw_terms *terms, const one_card_draws *draws,
                             which_strength which, int64_t totals[32]) {
    totals[0] = pick_strength(which, draws->own.draw, draws->own.omaha);
    UNROLLED for (int place = 0; place < 5; place++) {
        half_totals four = draws->four_kept[place];
        totals[1 << place] = pick_strength(which, four.draw, four.omaha);
    }
    UNROLLED for (int card = 1; card < 32; card *= 2) {
        UNROLLED for (int mask = 0; mask < 32; mask++) {
            if (mask & card) totals[mask] -= totals[mask - card];
        }
    }
    if (!terms->game->open_card) return;

    /* Count the pairs of an open card and a next card. A kept card is first in all but one. */
    UNROLLED for (int place = 0; place < 5; place++) {
        int count = draws->refused_count[place];
        int64_t refused =
            pick_strength(which, draws->refused[place].draw, draws->refused[place].omaha);
        int64_t kept = totals[1 << place] - refused;
        totals[1 << place] = (terms->stub_size - 1 + ways_face_down(true, count)) * kept +
                             ways_face_down(false, count) * refused;
    }
}

INLINE void total_by_mask(const dramaha_prepared_board *board, const one_card_draws *draws,
                          which_strength which, int64_t totals[32]) {
    UNROLLED for (int mask = 3; mask < 32; mask++) {
        uint32_t slot = subset_slot(draws->cards, 31 - mask, 0);
        if (subset_size(mask) >= 4) {
            totals[mask] = pick_strength(which, board->wide[slot].draw, board->wide[slot].omaha);
        } else if (subset_size(mask) >= 2) {
            totals[mask] =
                pick_strength(which, board->totals[slot].draw, board->totals[slot].omaha);
        }
    }
    exclude_discards(&board->terms, draws, which, totals);
}

INLINE void mean_by_mask(const draw_terms *terms, const int64_t totals[32], double means[32]) {
    UNROLLED for (int mask = 0; mask < 32; mask++) {
        means[mask] = (double)totals[mask] * terms->mean_factor[mask];
    }
}

/* Fills all 32, whatever the game's cap. */
INLINE void mask_values(const dramaha_prepared_board *board, card_set hand, double values[32]) {
    one_card_draws draws;
    int64_t totals[32];
    read_one_card_draws(board, hand, &draws);
    total_by_mask(board, &draws, BOTH_STRENGTHS, totals);
    mean_by_mask(&board->terms, totals, values);
}

/* Starts the reads of mask_values that are likely to miss the cache. */
INLINE void prefetch_values(const dramaha_prepared_board *board, card_set hand) {
    uint8_t cards[5];
    list_hand(hand, cards);
    prefetch(&board->draw[subset_slot(cards, 31, 0)]);
    prefetch(&board->omaha[subset_slot(cards, 31, 0)]);
    UNROLLED for (int place = 0; place < 5; place++) {
        uint32_t slot = subset_slot(cards, 31 - (1 << place), 0);
        prefetch(&board->totals[slot]);
        if (board->plans) prefetch(&board->plans[slot - FIRST_SLOT[4]]);
    }
}

/* The best legal masks, as bit m for mask m. Among equals, those that throw the fewest cards. */
INLINE uint32_t best_value_masks(const dramaha_prepared_board *board, const double values[32]) {
    return best_masks(values, board->terms.game->max_draw, TIED_VALUES);
}

/* The best of the masks that throw `count` cards. */
INLINE uint32_t best_masks_of_count(const double values[32], int count) {
    assert(count >= 0 && count <= 5);
    double best = 0;
    uint32_t tied = 0;
    for (uint32_t rest = MASKS_OF_SIZE[count]; rest; rest &= rest - 1) {
        best = MAX(best, values[lowest_bit(rest)]);
    }
    for (uint32_t rest = MASKS_OF_SIZE[count]; rest; rest &= rest - 1) {
        tied |= (uint32_t)(values[lowest_bit(rest)] >= best - TIED_VALUES) << lowest_bit(rest);
    }
    return tied;
}

/* The value of keeping the open card, less that of refusing it. It is kept at 0 or more. `discard`
 * is 0 where it is not known. */
INLINE double open_card_margin(const dramaha_prepared_board *board, card_set kept, card_set discard,
                               card_set open) {
    assert(!((kept | discard | open) & board->cards));
    int32_t value_of_all = total_value(board->totals[FIRST_SLOT[4] + index_of(kept, 4)]);
    int count = discard ? board->terms.stub_size : board->terms.stub_size + 1;
    if (discard) value_of_all -= hand_value(halves_at(board, index_of(kept | discard, 5)));
    int32_t lead = lead_over_mean(halves_at(board, index_of(kept | open, 5)), value_of_all, count);
    return (double)lead / ((count - 1) * FULL_STRENGTH);
}

#endif
