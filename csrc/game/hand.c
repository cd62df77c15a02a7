/* The public entry points for one hand, which check their arguments. */
#include "game/hand.h"

dramaha_status dramaha_start_play(const dramaha_setup *setup, dramaha_play *play) {
    if (!setup || !play) return DRAMAHA_BAD_ARGUMENT;
    *play = setup->start;
    return DRAMAHA_OK;
}

dramaha_status dramaha_list_choices(const dramaha_setup *setup, const dramaha_play *play,
                                    dramaha_choices *choices) {
    if (!setup || !play || !choices) return DRAMAHA_BAD_ARGUMENT;
    *choices = (dramaha_choices){.legal = legal_actions(setup, play)};
    if (play->phase == DRAMAHA_BETTING) choices->to_call = amount_to_call(setup, play);
    if (!has_action(choices->legal, DRAMAHA_RAISE)) return DRAMAHA_OK;
    choices->least_raise_to = total_for_round(play, least_raise_stake(setup, play));
    choices->most_raise_to = total_for_round(play, most_raise_stake(setup, play));
    for (int size = 0; size < setup->raise_actions; size++) {
        if (!has_action(choices->legal, DRAMAHA_RAISE + size)) continue;
        choices->raise_to[size] = total_for_round(play, sized_raise_stake(setup, play, size));
    }
    return DRAMAHA_OK;
}

dramaha_status dramaha_play_action(const dramaha_setup *setup, dramaha_play *play, int action,
                                   int64_t total) {
    if (!setup || !play || !is_legal(setup, play, action, total)) return DRAMAHA_BAD_ARGUMENT;
    return dramaha_follow_action(setup, play, action, total);
}

dramaha_status dramaha_follow_action(const dramaha_setup *setup, dramaha_play *play, int action,
                                     int64_t total) {
    if (!could_happen(setup, play, action, total)) return DRAMAHA_BAD_ARGUMENT;
    play_action(setup, play, action, total);
    return DRAMAHA_OK;
}

int64_t dramaha_rake(const dramaha_setup *setup, const dramaha_play *play) {
    return rake_of(setup, play);
}

dramaha_status dramaha_start_hand(const dramaha_setup *setup, dramaha_state *state, uint64_t seed,
                                  const uint8_t *given) {
    if (!setup || !state) return DRAMAHA_BAD_ARGUMENT;
    if (!given) deal_random_hand(setup, state, seed);
    else if (!deal_given_hand(setup, state, seed, given)) return DRAMAHA_BAD_ARGUMENT;
    for (int seat = setup->betting.seats; seat < DRAMAHA_MAX_SEATS; seat++) {
        state->seats[seat] = (dramaha_seat_cards){0, {0}};
    }
    return DRAMAHA_OK;
}

dramaha_status dramaha_act(const dramaha_setup *setup, dramaha_state *state, int action,
                           int64_t total) {
    if (!setup || !state || !is_legal(setup, &state->play, action, total)) {
        return DRAMAHA_BAD_ARGUMENT;
    }
    act(setup, state, action, total);
    return DRAMAHA_OK;
}

dramaha_status dramaha_payoffs(const dramaha_setup *setup, const dramaha_state *state,
                               int64_t *payoffs) {
    if (!setup || !state || !payoffs) return DRAMAHA_BAD_ARGUMENT;
    if (state->play.phase != DRAMAHA_OVER) return DRAMAHA_BAD_ARGUMENT;
    find_payoffs(setup, state, payoffs);
    return DRAMAHA_OK;
}

dramaha_status dramaha_observe(const dramaha_state *state, dramaha_observation *observation) {
    if (!state || !observation) return DRAMAHA_BAD_ARGUMENT;
    observe(state, observation);
    return DRAMAHA_OK;
}

dramaha_status dramaha_settle(const dramaha_game *game, int seats, const uint64_t *holes,
                              uint64_t board, const int64_t *stakes, int64_t dead_money,
                              dramaha_settlement *settlement) {
    return dramaha_settle_raked(game, seats, holes, board, stakes, dead_money, 0, settlement);
}

dramaha_status dramaha_settle_raked(const dramaha_game *game, int seats, const uint64_t *holes,
                                    uint64_t board, const int64_t *stakes, int64_t dead_money,
                                    int64_t rake, dramaha_settlement *settlement) {
    if (!is_game(game) || !holes || !stakes || !settlement) return DRAMAHA_BAD_ARGUMENT;
    if (seats < 2 || seats > DRAMAHA_MAX_SEATS || !is_chips(dead_money, 0)) {
        return DRAMAHA_BAD_ARGUMENT;
    }
    ranked_hands hands = {0};
    card_set dealt = board;
    int64_t all_chips = dead_money;
    for (int seat = 0; seat < seats; seat++) {
        if (!is_chips(stakes[seat], 0)) return DRAMAHA_BAD_ARGUMENT;
        all_chips += stakes[seat];
        if (!holes[seat]) continue;
        if (count_bits(holes[seat]) != 5 || holes[seat] & dealt) return DRAMAHA_BAD_ARGUMENT;
        dealt |= holes[seat];
        hands.live |= only_seat(seat);
    }
    if (!hands.live || dealt > FULL_DECK) return DRAMAHA_BAD_ARGUMENT;
    if (!is_one_seat(hands.live) && count_bits(board) != 5) return DRAMAHA_BAD_ARGUMENT;
    if (rake < 0 || rake > chips_in_pots(seats, stakes, all_chips)) return DRAMAHA_BAD_ARGUMENT;
    if (!dramaha_omaha_tables()) return DRAMAHA_NO_MEMORY;

    for (int seat = 0; seat < seats; seat++) {
        if (has_seat(hands.live, seat)) rank_hand(game, &hands, seat, holes[seat], board);
    }
    memset(settlement, 0, sizeof *settlement);
    pay_hands(game, &hands, seats, stakes, dead_money, rake, settlement);
    return DRAMAHA_OK;
}

int dramaha_most_cards_taken(int open_card, int drawn) {
    return most_cards_taken(open_card, drawn);
}

void dramaha_share_chips(int64_t amount, unsigned winners, int64_t *payouts) {
    share_chips(amount, (seat_set)(winners & first_seats(DRAMAHA_MAX_SEATS)), payouts);
}

int dramaha_list_reshuffles(uint64_t stub, uint64_t muck, uint64_t waiting, uint64_t refused,
                            uint64_t own, int count, uint64_t *joining) {
    card_piles piles = {.stub = stub, .muck = muck, .waiting = waiting, .refused = refused};
    card_set dealable = stub & ~own;
    int joined = 0;
    for (reshuffled_pile next = THE_MUCK; next <= REFUSED_CARDS; next++) {
        if (count_bits(dealable) >= count) break;
        card_set before = piles.stub;
        dealable = shuffle_in(&piles, next, own);
        joining[joined++] = piles.stub ^ before;
    }
    return joined;
}
