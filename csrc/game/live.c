/* Follows one real hand from one seat.
 *
 * An ordinary state plays the same actions with made-up cards, and so knows every rule, down to
 * when the stub runs out. What the seat sees is that state's observation, with the real cards in
 * place of its own. */
#include "game/live_cards.h"

void dramaha_start_live(const dramaha_setup *setup, dramaha_live *live, int seat, uint64_t hole,
                        uint64_t seed) {
    assert(seat >= 0 && seat < setup->betting.seats && count_bits(hole) == 5);
    *live = (dramaha_live){.seed = seed, .seat = seat, .hole = hole};
    memset(live->board, DRAMAHA_NO_CARD, sizeof live->board);
    memset(live->open_cards, DRAMAHA_NO_CARD, sizeof live->open_cards);
    dramaha_start_hand(setup, &live->stand_in, 0, NULL);
}

/* Without what has been told ahead of its time. */
static card_set present_hand(const dramaha_setup *setup, const dramaha_live *live) {
    const dramaha_play *play = &live->stand_in.play;
    card_set hand = live->hole;
    for (int draw = 0; draw < setup->game.draws; draw++) {
        moment served = served_at(setup, live->seat, draw), now = present_moment(play);
        int open = live->open_cards[live->seat][draw];
        hand &= ~live->discards[draw];
        if (served <= now && open != DRAMAHA_NO_CARD && !was_refused(play, live->seat, draw)) {
            hand |= just(open);
        }
        if (served < now) hand |= live->face_down[draw];
    }
    return hand;
}

/* Takes on a changed copy, if its cards fit its play. */
static dramaha_status adopt(const dramaha_setup *setup, dramaha_live *live,
                            const dramaha_live *changed) {
    for (int draw = 0; draw < setup->game.draws; draw++) {
        if (face_down_untold(setup, changed, draw) < 0) return DRAMAHA_HAND_IS_FULL;
    }
    dramaha_dealing unused = changed->stand_in.dealing;
    dramaha_status status = trace_repeats(setup, changed, &unused);
    if (status == DRAMAHA_OK) *live = *changed;
    return status;
}

dramaha_status dramaha_step_live(const dramaha_setup *setup, dramaha_live *live, int action,
                                 int64_t total, dramaha_history_entry *entry) {
    const dramaha_play *play = &live->stand_in.play;
    if (!could_happen(setup, play, action, total)) return DRAMAHA_ILLEGAL_MOVE;
    dramaha_live next = *live;
    if (action == DRAMAHA_FOLD) {
        next.folded_in[play->player] = play->phases_done;
    } else if (action < DRAMAHA_KEEP && play->player != live->seat) {
        if (action & (action + 1)) return DRAMAHA_NOT_A_COUNT;
    } else if (action < DRAMAHA_KEEP) {
        dramaha_seat_cards own = {present_hand(setup, live), {0}};
        if (count_bits(own.hole) < 5) return DRAMAHA_HAND_UNTOLD;
        throw_discards_by_mask(&own, play->draws_done, action);
        next.discards[play->draws_done] = own.discards[play->draws_done];
    }
    *entry = act(setup, &next.stand_in, action, total);
    next.age++;
    return adopt(setup, live, &next);
}

static bool lacks_open_card(const dramaha_setup *setup, const dramaha_live *live, int seat,
                            int draw) {
    return gets_open_card(setup, &live->stand_in.play, seat, draw) &&
           live->open_cards[seat][draw] == DRAMAHA_NO_CARD;
}

static bool tell_open_card(const dramaha_setup *setup, dramaha_live *live, int card) {
    for (int draw = 0; draw < setup->game.draws; draw++) {
        for (int seat = 0; seat < setup->betting.seats; seat++) {
            if (!lacks_open_card(setup, live, seat, draw)) continue;
            live->open_cards[seat][draw] = (uint8_t)card;
            return true;
        }
    }
    return false;
}

/* They belong to the seat's latest draw, since it could not discard before its hand was whole. Its
 * own open card is a replacement too, unless it is known to be refused. */
static dramaha_status tell_replacements(const dramaha_setup *setup, dramaha_live *live,
                                        card_set cards) {
    const dramaha_play *play = &live->stand_in.play;
    int seat = live->seat, draw = setup->game.draws - 1;
    while (draw > 0 && play->drew[seat][draw] < 0) draw--;
    if (lacks_open_card(setup, live, seat, draw) && !was_refused(play, seat, draw)) {
        if (count_bits(cards) > 1) return DRAMAHA_HAND_IS_FULL;
        live->open_cards[seat][draw] = (uint8_t)lowest_bit(cards);
        return DRAMAHA_OK;
    }
    if (cards & live->face_down[draw]) return lowest_bit(cards & live->face_down[draw]);
    live->face_down[draw] |= cards;
    return DRAMAHA_OK;
}

dramaha_status dramaha_deal_live(const dramaha_setup *setup, dramaha_live *live,
                                 const uint8_t *board, int board_size, uint64_t replacements,
                                 int open_card) {
    assert(replacements <= FULL_DECK && (open_card < DECK || open_card == DRAMAHA_NO_CARD));
    dramaha_live next = *live;
    int told = 0;
    while (told < 5 && live->board[told] != DRAMAHA_NO_CARD) told++;
    if (told + board_size > 5) return DRAMAHA_BOARD_IS_FULL;
    for (int i = 0; i < board_size; i++) next.board[told + i] = board[i];
    if (open_card != DRAMAHA_NO_CARD && !tell_open_card(setup, &next, open_card)) {
        return DRAMAHA_NO_OPEN_CARD;
    }
    dramaha_status status =
        replacements ? tell_replacements(setup, &next, replacements) : DRAMAHA_OK;
    return status == DRAMAHA_OK ? adopt(setup, live, &next) : status;
}

dramaha_untold dramaha_observe_live(const dramaha_setup *setup, const dramaha_live *live,
                                    dramaha_observation *observation, dramaha_prompt *prompt) {
    const dramaha_play *play = &live->stand_in.play;
    dramaha_untold untold = {0, 0, 0};
    observe(&live->stand_in, observation);
    observation->own.hole = present_hand(setup, live);
    memcpy(observation->own.discards, live->discards, sizeof live->discards);
    for (int place = 0; place < board_size_on(play->street); place++) {
        observation->board[place] = live->board[place];
        untold.board += live->board[place] == DRAMAHA_NO_CARD;
    }
    for (int draw = 0; draw < setup->game.draws; draw++) {
        if (served_at(setup, live->seat, draw) < present_moment(play)) {
            untold.face_down += face_down_untold(setup, live, draw);
        }
        for (int seat = 0; seat < setup->betting.seats; seat++) {
            uint8_t *shown = &observation->dealing.open_cards[seat][draw];
            if (*shown == DRAMAHA_NO_CARD) continue;
            *shown = live->open_cards[seat][draw];
            if (*shown == DRAMAHA_NO_CARD) untold.open_cards |= only_seat(seat);
        }
    }
    trace_repeats(setup, live, &observation->dealing);

    random_stream luck = start_stream(live->seed, (uint64_t)live->age);
    *prompt = (dramaha_prompt){.legal = legal_actions(setup, play),
                               .random = random_fraction(&luck),
                               .age = live->age,
                               .player = play->player};
    return untold;
}
