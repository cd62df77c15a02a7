/* Deals the hidden cards afresh, for search.
 *
 * Every hidden place is emptied and filled again from what the player knows, so no trace of the old
 * cards is left. Until a reshuffle, each deal that fits what it has seen is equally likely, as if
 * the others threw their cards at random. After one, cards that it saw go into the reshuffle can
 * turn up only with seats that were served from it, and in the stub. */
#include "game/draw.h"

typedef struct {
    random_stream stream;
    card_set unseen;
    card_set recycled; /* seen once, and since shuffled back in */
} hidden_cards;

/* Takes from `preferred` as far as it goes, and then from any hidden card. */
static card_set take_hidden(hidden_cards *hidden, card_set preferred, int count) {
    int first_count = MIN(count, count_bits(preferred));
    card_set taken = random_cards(&hidden->stream, preferred, first_count);
    card_set others = (hidden->unseen | hidden->recycled) & ~taken;
    taken |= random_cards(&hidden->stream, others, count - first_count);
    hidden->unseen &= ~taken;
    hidden->recycled &= ~taken;
    return taken;
}

static hidden_cards find_hidden(const dramaha_setup *setup, const dramaha_state *state) {
    int player = state->play.player;
    card_set located = state->seats[player].hole, once_seen = 0;
    located |= set_of(state->deck, board_size_on(state->play.street));
    for (int draw = 0; draw < setup->game.draws; draw++) {
        located |= discards_lying(state, player, draw);
        once_seen |= state->seats[player].discards[draw];
        for (int seat = 0; seat < setup->betting.seats; seat++) {
            int open_card = state->dealing.open_cards[seat][draw];
            located |= traced_open_card(&state->dealing, seat, draw);
            if (open_card != DRAMAHA_NO_CARD) once_seen |= just(open_card);
        }
    }
    return (hidden_cards){.unseen = FULL_DECK & ~(located | once_seen),
                          .recycled = once_seen & ~located};
}

/* A seat's cards with only the open cards that it kept. It may have thrown one at a later draw, as
 * likely as any other of its five. */
static dramaha_seat_cards place_open_cards(const dramaha_setup *setup, const dramaha_state *state,
                                           int seat, random_stream *stream) {
    dramaha_seat_cards cards = {0, {0}};
    for (int draw = 0; draw < setup->game.draws; draw++) {
        int to_throw = state->play.drew[seat][draw];
        uint32_t held = 5;
        for (card_set rest = cards.hole; rest; rest &= rest - 1, held--) {
            if ((int)random_below(stream, held) >= to_throw) continue;
            move_cards(&cards.hole, &cards.discards[draw], just(lowest_bit(rest)));
            to_throw--;
        }
        if (!was_refused(&state->play, seat, draw)) {
            cards.hole |= traced_open_card(&state->dealing, seat, draw);
        }
    }
    return cards;
}

/* A hole or a heap of discards, and how many cards it lacks of each kind. */
typedef struct {
    card_set *cards;
    int from_first_stub, from_reshuffle;
} vacancy;

enum { MOST_VACANCIES = DRAMAHA_MAX_SEATS * (1 + DRAMAHA_MOST_DRAWS) };

/* Empties an opponent's cards. Those that it had from a reshuffle are counted as still in its hole,
 * or else among its latest discards. */
static vacancy *vacate_seat(const dramaha_setup *setup, dramaha_state *state, int seat,
                            random_stream *stream, vacancy *next) {
    dramaha_seat_cards *cards = &state->seats[seat];
    int sizes[1 + DRAMAHA_MOST_DRAWS] = {count_bits(cards->hole)};
    card_set *places[1 + DRAMAHA_MOST_DRAWS] = {&cards->hole};
    int count = 1;
    for (int draw = setup->game.draws - 1; draw >= 0; draw--, count++) {
        sizes[count] = count_bits(discards_lying(state, seat, draw));
        places[count] = &cards->discards[draw];
    }
    *cards = place_open_cards(setup, state, seat, stream);

    int reshuffled = state->dealing.served_reshuffled[seat];
    for (int i = 0; i < count; i++) {
        int lacking = sizes[i] - count_bits(*places[i]), recycled = MIN(lacking, reshuffled);
        assert(lacking >= 0);
        *next++ = (vacancy){places[i], lacking - recycled, recycled};
        reshuffled -= recycled;
    }
    return next;
}

/* An opponent remembers discards that a reshuffle has taken. They may be anywhere by now, but for
 * the board and, as a rule, its own hand. */
static void invent_reshuffled_discards(const dramaha_setup *setup, dramaha_state *state, int seat,
                                       hidden_cards stub, random_stream *stream) {
    dramaha_seat_cards *cards = &state->seats[seat];
    card_set possible = FULL_DECK & ~set_of(state->deck, 5) & ~cards->hole;
    for (int draw = 0; draw < setup->game.draws; draw++) {
        if (!has_seat(state->dealing.reshuffled_discards[draw], seat)) continue;
        hidden_cards pool = {next_random(stream), possible, 0};
        cards->discards[draw] =
            take_hidden(&pool, stub.unseen | stub.recycled, state->play.drew[seat][draw]);
    }
}

dramaha_status dramaha_redeal(const dramaha_setup *setup, dramaha_state *state, uint64_t seed) {
    if (!setup || !state) return DRAMAHA_BAD_ARGUMENT;
    int player = state->play.player;
    if (player < 0) return DRAMAHA_OK;
    hidden_cards hidden = find_hidden(setup, state);
    hidden.stream = start_stream(seed, 0);
    state->random = start_stream(seed, 1);
    state->stacked = false;

    vacancy vacancies[MOST_VACANCIES], *end = vacancies;
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        if (seat != player) end = vacate_seat(setup, state, seat, &hidden.stream, end);
    }
    for (int place = board_size_on(state->play.street); place < 5; place++) {
        state->deck[place] = (uint8_t)lowest_bit(take_hidden(&hidden, hidden.unseen, 1));
    }
    for (vacancy *gap = vacancies; gap < end; gap++) {
        *gap->cards |= take_hidden(&hidden, hidden.unseen, gap->from_first_stub);
    }
    for (vacancy *gap = vacancies; gap < end; gap++) {
        *gap->cards |= take_hidden(&hidden, 0, gap->from_reshuffle);
    }
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        if (seat != player) invent_reshuffled_discards(setup, state, seat, hidden, &hidden.stream);
    }

    /* What is left is the stub. Once that has run out, it is never held in order again. */
    memset(state->deck + hole_place(0), DRAMAHA_NO_CARD, DECK - (size_t)hole_place(0));
    scatter(state, state->undealt ? hidden.unseen | hidden.recycled : 0, state->undealt);
    return DRAMAHA_OK;
}
