/* One whole hand: the deal, the cards' part in each action, the payoffs, and what a player sees. */
#ifndef DRAMAHA_GAME_HAND_H
#define DRAMAHA_GAME_HAND_H

#include "game/draw.h"
#include "game/payout.h"
#include "game/play.h"

/* For a deck whose board and holes are in place. */
INLINE void begin_hand(const dramaha_setup *setup, dramaha_state *state) {
    state->play = setup->start;
    state->undealt = whole_stub(setup);
    state->stacked = false;
    memset(&state->dealing, 0, sizeof state->dealing);
    memset(state->dealing.open_cards, DRAMAHA_NO_CARD, sizeof state->dealing.open_cards);
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        state->seats[seat] = (dramaha_seat_cards){set_of(state->deck + hole_place(seat), 5), {0}};
    }
}

#define SAME(card) card

INLINE void deal_random_hand(const dramaha_setup *setup, dramaha_state *state, uint64_t seed) {
    static const uint8_t NEW_DECK[DECK] = {SIXTEEN(SAME, 0), SIXTEEN(SAME, 16), SIXTEEN(SAME, 32),
                                           FOUR(SAME, 48)};
    memcpy(state->deck, NEW_DECK, DECK);
    state->random = next_random(&seed);
    state->shuffled = 0;
    shuffle_through(state, top_of_stub(setup) - 1);
    begin_hand(setup, state);
}

/* Fails, and changes nothing, if a given card is out of range or repeated. */
static inline bool deal_given_hand(const dramaha_setup *setup, dramaha_state *state, uint64_t seed,
                                   const uint8_t *given) {
    uint8_t deck[DECK];
    card_set named = 0;
    deck_places filled = 0;
    memcpy(deck, given, DECK);
    for (int place = 0; place < DECK; place++) {
        if (deck[place] == DRAMAHA_NO_CARD) continue;
        if (deck[place] >= DECK || named & just(deck[place])) return false;
        named |= just(deck[place]);
        filled |= just(place);
    }
    memcpy(state->deck, deck, DECK);
    state->random = next_random(&seed);
    scatter(state, FULL_DECK & ~named, WHOLE_DECK & ~filled);
    begin_hand(setup, state);
    state->stacked = (filled & whole_stub(setup)) != 0;
    return true;
}

/* The play has already moved on from the seat's action, perhaps to a later draw. */
static inline void move_cards_for(const dramaha_setup *setup, dramaha_state *state, int seat,
                                  int draw, int action) {
    dramaha_seat_cards *cards = &state->seats[seat];
    if (action < DRAMAHA_KEEP) {
        throw_discards_by_mask(cards, draw, action);
        bool is_last_to_declare = !without(state->play.live, first_seats(seat + 1));
        if (is_last_to_declare) serve_in_turn(setup, state, 0, draw);
        return;
    }
    if (action == DRAMAHA_REFUSE) {
        cards->hole &= ~just(state->dealing.open_cards[seat][draw]);
        serve_seat(setup, state, seat, draw, 1);
    }
    serve_in_turn(setup, state, seat + 1, draw);
}

INLINE dramaha_history_entry act(const dramaha_setup *setup, dramaha_state *state, int action,
                                 int64_t total) {
    int seat = state->play.player, draw = state->play.draws_done;
    dramaha_history_entry entry = play_action(setup, &state->play, action, total);
    if (action < DRAMAHA_FOLD) move_cards_for(setup, state, seat, draw, action);
    return entry;
}

INLINE void rank_live_hands(const dramaha_setup *setup, const dramaha_state *state,
                            ranked_hands *hands) {
    hands->live = state->play.live;
    card_set board = set_of(state->deck, 5);
    for (seat_set rest = hands->live; rest; rest = without_first(rest)) {
        int seat = lowest_bit(rest);
        rank_hand(&setup->game, hands, seat, state->seats[seat].hole, board);
    }
}

INLINE void find_payoffs(const dramaha_setup *setup, const dramaha_state *state, int64_t *payoffs) {
    const dramaha_play *play = &state->play;
    assert(play->phase == DRAMAHA_OVER);
    int seats = setup->betting.seats;
    int64_t rake = rake_of(setup, play);
    dramaha_settlement settlement;
    if (is_one_seat(play->live)) {
        pay_lone_hand(lowest_bit(play->live), seats, play->stakes, play->pot - rake, &settlement);
    } else {
        ranked_hands hands;
        rank_live_hands(setup, state, &hands);
        pay_hands(&setup->game, &hands, seats, play->stakes, setup->dead_money, rake, &settlement);
    }
    for (int seat = 0; seat < seats; seat++) {
        payoffs[seat] = settlement.payouts[seat] - play->stakes[seat] - setup->dead_antes[seat];
    }
}

/* Nothing hidden is copied, so nothing made from an observation can depend on it. */
INLINE void observe(const dramaha_state *state, dramaha_observation *observation) {
    static const dramaha_seat_cards NO_CARDS = {0, {0}};
    const dramaha_play *play = &state->play;
    observation->play = *play;
    observation->own = *(play->player < 0 ? &NO_CARDS : &state->seats[play->player]);
    observation->dealing = state->dealing;
    /* NO_CARD has every bit set, so a mask hides the board to come without a branch. */
    enum { X = DRAMAHA_NO_CARD };
    static const uint8_t HIDDEN[DRAMAHA_STREETS][5] = {
        {X, X, X, X, X}, {0, 0, 0, X, X}, {0, 0, 0, 0, X}, {0, 0, 0, 0, 0}};
    const uint8_t *hidden = HIDDEN[play->street];
    UNROLLED for (int i = 0; i < 5; i++) observation->board[i] = state->deck[i] | hidden[i];
}

#endif
