/* Who is paid what: uncalled bets, side pots, the rake, halves and odd chips. */
#ifndef DRAMAHA_GAME_PAYOUT_H
#define DRAMAHA_GAME_PAYOUT_H

#include "game/game.h"
#include "game/seats.h"
#include "rank/all_bust.h"
#include "rank/tables.h"

INLINE bool is_chips(int64_t amount, int64_t least) {
    return amount >= least && amount <= DRAMAHA_MAX_CHIPS;
}

INLINE bool is_game(const dramaha_game *game) {
    return game && is_ranking(game->ranking) && game->max_draw >= 0 && game->max_draw <= 5 &&
           (game->draws == 1 || game->draws == DRAMAHA_MOST_DRAWS);
}

/* The live hands, and their ranks in each half. */
typedef struct {
    seat_set live;
    int draw[DRAMAHA_MAX_SEATS], omaha[DRAMAHA_MAX_SEATS];
} ranked_hands;

/* A lone hand wins both halves unseen. */
INLINE void rank_hand(const dramaha_game *game, ranked_hands *hands, int seat, card_set hole,
                      card_set board) {
    bool is_contested = !is_one_seat(hands->live);
    hands->draw[seat] = is_contested ? dramaha_draw_rank(game->ranking, hole) : 1;
    hands->omaha[seat] = is_contested ? dramaha_omaha_rank(hole, board) : 1;
}

INLINE seat_set best_of(seat_set seats, const int *ranks) {
    seat_set winners = 0;
    int best = -1;
    for (; seats; seats = without_first(seats)) {
        int seat = lowest_bit(seats);
        winners = (seat_set)(winners * (ranks[seat] <= best)) | seat_if(seat, ranks[seat] >= best);
        best = MAX(best, ranks[seat]);
    }
    return winners;
}

/* Equal parts, with leftover chips going one each from the button's left. */
INLINE void share_chips(int64_t amount, seat_set winners, int64_t *payouts) {
    if (!winners) return;
    if (is_one_seat(winners)) {
        payouts[lowest_bit(winners)] += amount;
        return;
    }
    int64_t each = amount / count_bits(winners), leftover = amount % count_bits(winners);
    for (; winners; winners = without_first(winners), leftover--) {
        payouts[lowest_bit(winners)] += leftover > 0 ? each + 1 : each;
    }
}

INLINE dramaha_pot divide_pot(const dramaha_game *game, const ranked_hands *hands, seat_set seats,
                              int64_t amount) {
    dramaha_pot pot = {.amount = amount,
                       .seats = seats,
                       .draw_winners = best_of(seats, hands->draw),
                       .omaha_winners = best_of(seats, hands->omaha),
                       .draw_amount = game->odd_chip_to_omaha ? amount / 2 : (amount + 1) / 2};
    if (draw_follows_omaha(game->busts_play_omaha,
                           (unsigned)hands->draw[lowest_bit(pot.draw_winners)])) {
        pot.draw_winners = 0;
        pot.draw_amount = 0;
    }
    pot.omaha_amount = amount - pot.draw_amount;
    return pot;
}

/* The second largest stake. What lies above it, nobody matched. */
INLINE int64_t matched_stake(int seats, const int64_t *stakes) {
    int64_t largest = 0, matched = 0;
    for (int seat = 0; seat < seats; seat++) {
        matched = MAX(matched, MIN(largest, stakes[seat]));
        largest = MAX(largest, stakes[seat]);
    }
    return matched;
}

/* All the pots together. `all_chips` counts the stakes and any dead money. */
INLINE int64_t chips_in_pots(int seats, const int64_t *stakes, int64_t all_chips) {
    int64_t matched = matched_stake(seats, stakes);
    for (int seat = 0; seat < seats; seat++) all_chips -= MAX(stakes[seat] - matched, 0);
    return all_chips;
}

/* The chips raked from a play that has ended. */
INLINE int64_t rake_of(const dramaha_setup *setup, const dramaha_play *play) {
    const dramaha_betting *betting = &setup->betting;
    if (!betting->rake || !play->street) return 0;
    int64_t pots = chips_in_pots(betting->seats, play->stakes, play->pot);
    /* In two parts, so that no product overflows. */
    int64_t rake = pots / DRAMAHA_MILLION * betting->rake +
                   pots % DRAMAHA_MILLION * betting->rake / DRAMAHA_MILLION;
    return betting->rake_cap ? MIN(rake, betting->rake_cap) : rake;
}

/* Returns the matched stake. */
INLINE int64_t return_uncalled_bet(int seats, const int64_t *stakes,
                                   dramaha_settlement *settlement) {
    int64_t matched = matched_stake(seats, stakes);
    for (int seat = 0; seat < seats; seat++) {
        settlement->payouts[seat] = settlement->returned[seat] = MAX(stakes[seat] - matched, 0);
    }
    return matched;
}

/* The payouts of pay_hands, without the pots, for the many hands that end in a fold. */
INLINE void pay_lone_hand(int winner, int seats, const int64_t *stakes, int64_t all_chips,
                          dramaha_settlement *settlement) {
    return_uncalled_bet(seats, stakes, settlement);
    for (int seat = 0; seat < seats; seat++) all_chips -= settlement->returned[seat];
    settlement->payouts[winner] += all_chips;
}

INLINE void pay_hands(const dramaha_game *game, const ranked_hands *hands, int seats,
                      const int64_t *stakes, int64_t dead_money, int64_t rake,
                      dramaha_settlement *settlement) {
    assert(hands->live && hands->live <= first_seats(seats));
    int64_t matched = return_uncalled_bet(seats, stakes, settlement);
    settlement->pot_count = 0;

    /* Each pot takes the chips up to the least stake among the hands still in it. */
    int64_t collected = 0;
    for (seat_set in_pot = hands->live, in_next; in_pot; in_pot = in_next) {
        int64_t level = matched;
        for (seat_set rest = in_pot; rest; rest = without_first(rest)) {
            level = MIN(level, stakes[lowest_bit(rest)]);
        }
        in_next = 0;
        for (seat_set rest = in_pot; rest; rest = without_first(rest)) {
            int seat = lowest_bit(rest);
            in_next |= seat_if(seat, MIN(stakes[seat], matched) > level);
        }
        /* Folded chips above every live stake join the last pot. */
        if (!in_next) level = matched;

        int64_t reach = dead_money;
        for (int seat = 0; seat < seats; seat++) reach += MIN(stakes[seat], level);
        if (reach == collected) continue;
        int64_t raked = MIN(rake, reach - collected);
        rake -= raked;
        dramaha_pot pot = divide_pot(game, hands, in_pot, reach - collected - raked);
        share_chips(pot.draw_amount, pot.draw_winners, settlement->payouts);
        share_chips(pot.omaha_amount, pot.omaha_winners, settlement->payouts);
        settlement->pots[settlement->pot_count++] = pot;
        collected = reach;
    }
}

#endif
