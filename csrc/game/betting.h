/* One round of betting: what a player may do, and what each action does to the chips.
 *
 * Amounts here are stakes, which count from the start of the hand. Two facts keep the state small.
 * All who can still bet begin a round with equal stakes. And a seat that has acted has matched the
 * price of that moment, so its stake tells how far the price has risen since. */
#ifndef DRAMAHA_GAME_BETTING_H
#define DRAMAHA_GAME_BETTING_H

#include "game/game.h"
#include "game/seats.h"

INLINE bool is_limit(const dramaha_setup *setup) {
    return setup->betting.structure == DRAMAHA_LIMIT;
}

INLINE seat_set seats_with_chips(const dramaha_play *play) {
    return without(play->live, play->all_in);
}

/* Players and hand histories count a bet from the start of its round. */
INLINE int64_t total_for_round(const dramaha_play *play, int64_t stake) {
    return MAX(stake - play->opening_prices[play->street], 0);
}

INLINE int64_t stake_for_total(const dramaha_play *play, int64_t total) {
    return play->opening_prices[play->street] + total;
}

/* Before any limit set by the player's own stack. */
INLINE int64_t bet_faced(const dramaha_play *play) {
    return play->price - play->stakes[play->player];
}

INLINE int64_t amount_owed(const dramaha_setup *setup, const dramaha_play *play, int seat) {
    return MIN(play->price, setup->playable[seat]) - play->stakes[seat];
}

INLINE int64_t amount_to_call(const dramaha_setup *setup, const dramaha_play *play) {
    return amount_owed(setup, play, play->player);
}

/* In limit, half a bet is enough. */
INLINE bool is_full_bet(const dramaha_setup *setup, const dramaha_play *play, int64_t rise) {
    return (is_limit(setup) ? 2 * rise : rise) >= play->least_raise;
}

INLINE bool may_fold(const dramaha_play *play) { return bet_faced(play) > 0; }

/* Asked at every decision, so it uses & and |, which do not branch. */
INLINE bool may_raise(const dramaha_setup *setup, const dramaha_play *play) {
    int64_t cap = setup->betting.raise_cap;
    bool is_under_cap = (cap == 0) | (play->full_bets < cap);
    bool has_enough = setup->playable[play->player] > play->price;
    bool others_have_chips = without(seats_with_chips(play), only_seat(play->player));
    bool is_yet_to_act = !has_seat(play->acted, play->player);
    bool is_reopened = is_full_bet(setup, play, bet_faced(play));
    return is_under_cap & has_enough & others_have_chips & (is_yet_to_act | is_reopened);
}

/* A player with too little for the least raise may still go all-in. */
INLINE int64_t least_raise_stake(const dramaha_setup *setup, const dramaha_play *play) {
    /* In limit, an all-in of under half a bet is completed, and not raised. */
    int64_t base = is_limit(setup) ? play->full_price : play->price;
    return MIN(base + play->least_raise, setup->playable[play->player]);
}

INLINE int64_t pot_after_calling(const dramaha_play *play) { return play->pot + bet_faced(play); }

INLINE int64_t most_raise_stake(const dramaha_setup *setup, const dramaha_play *play) {
    int64_t least = least_raise_stake(setup, play), all_in = setup->playable[play->player];
    switch (setup->betting.structure) {
    case DRAMAHA_LIMIT: return least;
    case DRAMAHA_POT_LIMIT: return MAX(least, MIN(play->price + pot_after_calling(play), all_in));
    default: return all_in;
    }
}

/* Rounded down exactly, in two parts so that no product overflows. */
INLINE int64_t part_of_pot(int64_t pot, dramaha_bet_size size) {
    int64_t wholes = pot / size.denominator, rest = pot % size.denominator;
    bool covers_any_stack = (double)wholes * (double)size.numerator > 2 * (double)DRAMAHA_MAX_CHIPS;
    if (covers_any_stack) return DRAMAHA_MAX_CHIPS;
    return wholes * size.numerator + rest * size.numerator / size.denominator;
}

/* Where the action DRAMAHA_RAISE + `size` goes. */
INLINE int64_t sized_raise_stake(const dramaha_setup *setup, const dramaha_play *play, int size) {
    int64_t least = least_raise_stake(setup, play), most = most_raise_stake(setup, play);
    if (size >= setup->betting.size_count) return most;
    int64_t wanted = play->price + part_of_pot(pot_after_calling(play), setup->betting.sizes[size]);
    return MAX(least, MIN(wanted, most));
}

/* Bit i for each size that does not repeat an earlier one. */
INLINE uint64_t distinct_sizes(const dramaha_setup *setup, const dramaha_play *play) {
    int64_t stakes[DRAMAHA_MAX_RAISES];
    uint64_t distinct = 0;
    for (int size = 0; size < setup->raise_actions; size++) {
        stakes[size] = sized_raise_stake(setup, play, size);
        bool is_new = true;
        for (int earlier = 0; earlier < size; earlier++) is_new &= stakes[earlier] != stakes[size];
        distinct |= (uint64_t)is_new << size;
    }
    return distinct;
}

INLINE void bring_stake_to(const dramaha_setup *setup, dramaha_play *play, int seat,
                           int64_t stake) {
    stake = MIN(stake, setup->playable[seat]);
    play->pot += stake - play->stakes[seat];
    play->stakes[seat] = stake;
    if (stake == setup->playable[seat]) play->all_in |= only_seat(seat);
}

INLINE void raise_to_stake(const dramaha_setup *setup, dramaha_play *play, int64_t stake) {
    assert(stake >= least_raise_stake(setup, play) && stake <= most_raise_stake(setup, play));
    int64_t rise = stake - (is_limit(setup) ? play->full_price : play->price);
    if (is_full_bet(setup, play, rise)) {
        play->full_price = stake;
        play->full_bets++;
        if (!is_limit(setup)) play->least_raise = rise;
    }
    play->price = stake;
    bring_stake_to(setup, play, play->player, stake);
    play->to_act = seats_with_chips(play);

    uint8_t *raises = &play->raises[play->player][play->street];
    if (*raises < UINT8_MAX) ++*raises;
    play->last_raisers[play->street] = play->player;
}

/* The last player with chips has nothing to decide once it covers every all-in. */
INLINE void excuse_last_bettor(dramaha_play *play) {
    if (!is_one_seat(seats_with_chips(play))) return;
    int64_t stake = play->stakes[lowest_bit(seats_with_chips(play))];
    for (seat_set rest = play->all_in; rest; rest = without_first(rest)) {
        if (play->stakes[lowest_bit(rest)] > stake) return;
    }
    play->to_act = 0;
}

INLINE void open_betting(const dramaha_setup *setup, dramaha_play *play) {
    enum { THE_TURN = 2 };
    play->full_price = play->price;
    play->least_raise = setup->betting.bets[play->street >= THE_TURN];
    play->full_bets = 0;
    play->acted = 0;
    play->to_act = seats_with_chips(play);
    excuse_last_bettor(play);
}

#endif
