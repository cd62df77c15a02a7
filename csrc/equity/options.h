/* Compares seat 0's discards, by replaying the same deals once for each of them. */
#ifndef DRAMAHA_EQUITY_OPTIONS_H
#define DRAMAHA_EQUITY_OPTIONS_H

#include "equity/scoring.h"

/* With cards to spare, seat 0 may as well be served last, so the others play only once. */
INLINE span seats_not_replayed(const dramaha_spot *spot) {
    int seats = spot->showdown.seat_count;
    return (span){spot->stub_lasts ? 1 : seats, seats};
}

/* Plays the draws to come for the first `seats` seats, on copies of the deals in group->spare. No
 * step may fail here, so nothing may have been seen of these draws but the next one's counts. */
static void replay(const dramaha_spot *variant, const deal_group *group, int seats, int count) {
    deal_group again = {.count = count, .deals = group->spare};
    for (int i = 0; i < count; i++) {
        if (seats > 1) again.deals[i] = group->deals[i];
        else memcpy(&again.deals[i], &group->deals[i], offsetof(deal_state, seats[1]));
        again.deals[i].seats[0].discards = variant->seats[0].moves[variant->next_draw].discards;
    }
    play_draws(variant, &again, draws_to_come(variant), (span){0, seats});
}

/* At the last draw, with cards to spare, all discards of one size get the same replacements. An
 * open card is the exception, since whether it stays depends on the cards that it joins. */
INLINE bool shares_replacements(const dramaha_spot *spot, int size) {
    return spot->stub_lasts && spot->next_draw + 1 == spot->draws &&
           !is_face_up(spot->open_card, size);
}

/* Seat 0's planes then hold the replacements first, and the kept cards after them. */
static void lay_out_replacements(const deal_state *deals, card_set kept, group_scores *scores) {
    for (int i = 0; i < scores->count; i++) {
        card_set drawn = deals[i].seats[0].hand & ~kept;
        for (int plane = 0; drawn; plane++, drawn &= drawn - 1) {
            scores->tile.holes[0][plane][i] = (uint8_t)lowest_bit(drawn);
        }
    }
}

static void rank_with_kept(const dramaha_spot *spot, card_set kept, group_scores *scores) {
    for (int plane = 5 - count_bits(kept); kept; plane++, kept &= kept - 1) {
        memset(scores->tile.holes[0][plane], lowest_bit(kept), GROUP);
    }
    rank_draw_half(&spot->showdown, &scores->tile, 0, scores->count);
    rank_omaha_half(&spot->showdown, &scores->tile, 0, scores->count, NULL);
}

/* Scores one row for each option, once the seats that are not replayed have played. Options of one
 * size should be next to each other. */
static void score_options(const dramaha_spot *spot, const dramaha_move *options, deal_group *group,
                          group_scores *scores) {
    span replayed = {0, seats_not_replayed(spot).first};
    rank_seats(spot, group->deals, seats_not_replayed(spot), scores);

    dramaha_spot variant = *spot;
    int size_before = -1;
    for (int row = 0; row < scores->rows; row++) {
        card_set kept = spot->seats[0].held & ~options[row].discards;
        int size = count_bits(options[row].discards);
        variant.seats[0].moves[spot->next_draw] = options[row];
        if (!shares_replacements(spot, size)) {
            replay(&variant, group, replayed.end, scores->count);
            rank_seats(spot, group->spare, replayed, scores);
        } else {
            if (size != size_before) {
                replay(&variant, group, replayed.end, scores->count);
                lay_out_replacements(group->spare, kept, scores);
            }
            rank_with_kept(spot, kept, scores);
        }
        size_before = size;
        compare_seats(&spot->showdown, &scores->tile, 1, scores->count);
        record(scores, row, 0);
    }
}

#endif
