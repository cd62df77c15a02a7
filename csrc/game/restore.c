/* Rebuilds tables and observations from stored data, which may be damaged.
 *
 * A play is never stored. It is replayed from its history, and so is one that the rules can reach.
 * Cards are stored, and are checked against the play for all that the rest of game/ relies on. */
#include "game/draw.h"
#include "game/play.h"
#include "game/row_setups.h"

static bool replay_row(const dramaha_setup *setup, const dramaha_history_entry *entries,
                       size_t length, dramaha_play *play) {
    *play = setup->start;
    for (const dramaha_history_entry *entry = entries; entry < entries + length; entry++) {
        if (entry->action == -1) break;
        if (!could_happen(setup, play, entry->action, entry->amount)) return false;
        dramaha_history_entry again = play_action(setup, play, entry->action, entry->amount);
        if (again.action != entry->action || again.amount != entry->amount) return false;
        if (again.seat != entry->seat || again.street != entry->street) return false;
    }
    return true;
}

dramaha_status dramaha_replay(const dramaha_setup *setup, const dramaha_history_entry *entries,
                              size_t count, size_t length, dramaha_play *plays, size_t stride) {
    row_setups setups;
    open_rows(&setups, setup);
    for (size_t i = 0; i < count; i++) {
        dramaha_play *play = (void *)((char *)plays + i * stride);
        const dramaha_setup *own = setup_of_row(&setups, i);
        if (!replay_row(own, entries + i * length, length, play)) return (dramaha_status)i;
    }
    return DRAMAHA_OK;
}

static bool is_set_of(card_set cards, int size) {
    return cards <= FULL_DECK && count_bits(cards) == size;
}

/* Adds cards to those that have a place, and fails if one has another. */
static bool give_place(card_set *placed, card_set cards) {
    bool is_free = !(*placed & cards);
    *placed |= cards;
    return is_free;
}

/* An open card counts as dealt from the moment that it is shown. */
static bool has_been_served(const dramaha_play *play, int seat, int draw) {
    if (draw != play->draws_done) return draw < play->draws_done;
    return play->phase == DRAMAHA_REPLACEMENTS && seat <= play->player;
}

static bool has_right_sizes(const dramaha_play *play, const dramaha_seat_cards *cards, int seat) {
    int held = 5;
    for (int draw = 0; draw < DRAMAHA_MOST_DRAWS; draw++) {
        int thrown = MAX(play->drew[seat][draw], 0);
        if (!is_set_of(cards->discards[draw], thrown)) return false;
        if (!has_been_served(play, seat, draw)) held -= thrown;
    }
    return is_set_of(cards->hole, held) || (!cards->hole && !has_seat(play->live, seat));
}

/* A kept open card that is still traced is in the hole, or among later discards that lie. */
static bool has_its_open_card(const dramaha_state *state, int seat, int draw) {
    card_set card = traced_open_card(&state->dealing, seat, draw), places = state->seats[seat].hole;
    if (!places && !has_seat(state->play.live, seat)) return false;
    for (int later = draw + 1; later < DRAMAHA_MOST_DRAWS; later++) {
        if (has_seat(state->dealing.reshuffled_discards[later], seat)) return false;
        if (traced_open_card(&state->dealing, seat, later) == card) return false;
        places |= state->seats[seat].discards[later];
    }
    bool is_on_offer = state->play.player == seat && state->play.draws_done == draw;
    return card & (is_on_offer ? state->seats[seat].hole : places);
}

static bool is_sound_open_card(const dramaha_state *state, int seat, int draw, card_set *placed) {
    const dramaha_play *play = &state->play;
    card_set traced = traced_open_card(&state->dealing, seat, draw);
    if (was_refused(play, seat, draw)) return give_place(placed, traced);
    return traced ? has_its_open_card(state, seat, draw) : may_have_let_go(play, seat, draw);
}

static bool is_sound_seat(const dramaha_setup *setup, const dramaha_state *state, int seat,
                          card_set *placed) {
    const dramaha_play *play = &state->play;
    const dramaha_dealing *dealing = &state->dealing;
    if (!has_right_sizes(play, &state->seats[seat], seat)) return false;
    if (!give_place(placed, state->seats[seat].hole)) return false;
    /* The last draw first, since checking an open card reads the later ones. */
    for (int draw = DRAMAHA_MOST_DRAWS - 1; draw >= 0; draw--) {
        if (!give_place(placed, discards_lying(state, seat, draw))) return false;
        bool is_reshuffled = has_seat(dealing->reshuffled_discards[draw], seat);
        if (is_reshuffled && (state->undealt || play->drew[seat][draw] < 1)) return false;

        int card = dealing->open_cards[seat][draw];
        if (gets_open_card(setup, play, seat, draw) && has_been_served(play, seat, draw)) {
            if (card >= DECK || !is_sound_open_card(state, seat, draw, placed)) return false;
        } else if (card != DRAMAHA_NO_CARD ||
                   has_seat(dealing->reshuffled_open_cards[draw], seat)) {
            return false;
        }
    }
    return true;
}

static bool is_sound_state(const dramaha_setup *setup, const dramaha_state *state) {
    card_set placed = 0;
    uint8_t copy[5];
    if (!take_cards(state->deck, 5, &placed, copy)) return false;
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        if (!is_sound_seat(setup, state, seat, &placed)) return false;
    }
    if (state->undealt & ~whole_stub(setup)) return false;
    if (state->shuffled > DECK || state->shuffled % SWAPS_A_WORD) return false;
    deck_places unshuffled = WHOLE_DECK & ~(just(state->shuffled) - 1);
    if (unshuffled & ~state->undealt) return false;
    for (deck_places rest = state->undealt; rest; rest &= rest - 1) {
        if (!take_cards(state->deck + lowest_bit(rest), 1, &placed, copy)) return false;
    }
    return !state->undealt || placed == FULL_DECK;
}

dramaha_status dramaha_check_tables(const dramaha_setup *setup, const dramaha_table *tables,
                                    size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool has_random = tables[i].random >= 0 && tables[i].random < 1;
        if (!has_random || !is_sound_state(setup, &tables[i].state)) return (dramaha_status)i;
    }
    return DRAMAHA_OK;
}

static bool is_sound_observation(const dramaha_setup *setup, const dramaha_observation *seen) {
    const dramaha_play *play = &seen->play;
    const dramaha_seat_cards *own = &seen->own;
    if (play->player < 0) {
        if (own->hole | own->discards[0] | own->discards[1] | own->discards[2]) return false;
    } else if (!has_right_sizes(play, own, play->player)) {
        return false;
    }
    card_set placed = own->hole;
    uint8_t copy[5];
    if (!take_cards(seen->board, board_size_on(play->street), &placed, copy)) return false;
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        for (int draw = 0; draw < DRAMAHA_MOST_DRAWS; draw++) {
            int card = seen->dealing.open_cards[seat][draw];
            if (card >= DECK && card != DRAMAHA_NO_CARD) return false;
        }
    }
    return true;
}

dramaha_status dramaha_check_observations(const dramaha_setup *setup,
                                          const dramaha_observation *observations, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!is_sound_observation(setup, &observations[i])) return (dramaha_status)i;
    }
    return DRAMAHA_OK;
}
