/* Counts how the players of finished hands played, for a match's statistics. */
#include "game/hand.h"

static void count_actions(const dramaha_setup *setup, const dramaha_history_entry *const *steps,
                          size_t step_count, size_t table, dramaha_counts *const *counts) {
    seat_set entered = 0, raised = 0;
    for (size_t step = 0; step < step_count && steps[step][table].action >= 0; step++) {
        dramaha_history_entry entry = steps[step][table];
        dramaha_counts *own = counts[entry.seat];
        bool is_call = entry.action == DRAMAHA_CALL, is_raise = entry.action >= DRAMAHA_RAISE;
        if (!entry.street) {
            entered |= seat_if(entry.seat, entry.amount > setup->blinds[entry.seat]);
            raised |= seat_if(entry.seat, is_raise);
            continue;
        }
        bool is_draw = entry.action < DRAMAHA_KEEP;
        own->draws += is_draw;
        own->cards_drawn += is_draw * entry.amount;
        own->bets += is_raise;
        own->calls += is_call & (entry.amount > 0);
        own->folds += entry.action == DRAMAHA_FOLD;
    }
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        counts[seat]->entered += has_seat(entered, seat);
        counts[seat]->raised += has_seat(raised, seat);
    }
}

static void count_showdown(const dramaha_setup *setup, const dramaha_state *state,
                           dramaha_counts *const *counts) {
    ranked_hands hands;
    rank_live_hands(setup, state, &hands);
    for (seat_set rest = hands.live; rest; rest = without_first(rest)) {
        counts[lowest_bit(rest)]->showdowns++;
    }
    dramaha_pot pot = divide_pot(&setup->game, &hands, hands.live, 0);
    seat_set winners = pot.draw_winners | pot.omaha_winners;
    if (is_one_seat(winners)) counts[lowest_bit(winners)]->scoops++;
}

void dramaha_count_play(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                        const dramaha_history_entry *const *steps, size_t step_count,
                        const int64_t *seats, dramaha_counts *counts) {
    assert(!setup->row_stacks);
    for (size_t i = 0; i < count; i++) {
        dramaha_counts *by_seat[DRAMAHA_MAX_SEATS];
        for (size_t player = 0; player < (size_t)setup->betting.seats; player++) {
            by_seat[seats[player * count + i]] = &counts[player];
        }
        count_actions(setup, steps, step_count, i, by_seat);
        if (!is_one_seat(tables[i].state.play.live))
            count_showdown(setup, &tables[i].state, by_seat);
    }
}
