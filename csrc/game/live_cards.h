/* When each card of a live hand was dealt, and when it left play.
 *
 * Cards are told early or late, so the order of telling means nothing. Each gets the moment at
 * which a table of ours would have dealt it. That says what to hold back, and whether one card can
 * really have been seen twice. */
#ifndef DRAMAHA_GAME_LIVE_CARDS_H
#define DRAMAHA_GAME_LIVE_CARDS_H

#include "game/hand.h"
#include "game/live.h"

/* A phase has two moments for each seat, in which it is served face up and then face down. */
typedef int moment;
enum { A_PHASE = 2 * DRAMAHA_MAX_SEATS, THE_DEAL = -1, NEVER = A_PHASE * DRAMAHA_MAX_PHASES };

/* `earlier` is how many phases of that kind come before it. */
static moment start_of(const dramaha_setup *setup, int kind, int earlier) {
    for (int phase = 0; setup->phases[phase] != DRAMAHA_OVER; phase++) {
        if (setup->phases[phase] == kind && !earlier--) return A_PHASE * phase;
    }
    return NEVER;
}

INLINE moment board_dealt_at(const dramaha_setup *setup, int place) {
    return start_of(setup, DRAMAHA_BOARD, MAX(place - 2, 0));
}

INLINE moment served_at(const dramaha_setup *setup, int seat, int draw) {
    return start_of(setup, DRAMAHA_REPLACEMENTS, draw) + 2 * seat;
}

INLINE moment present_moment(const dramaha_play *play) {
    bool is_serving = play->phase == DRAMAHA_REPLACEMENTS;
    return A_PHASE * play->phases_done + (is_serving ? 2 * play->player : 0);
}

/* Until its owner's answer is told, an open card may already have been refused. */
static bool kept_open_card(const dramaha_setup *setup, const dramaha_play *play, int seat,
                           int draw) {
    return gets_open_card(setup, play, seat, draw) && !was_refused(play, seat, draw) &&
           served_at(setup, seat, draw) < present_moment(play);
}

/* From the stub, or at most so many while an open card is unanswered. */
static int cards_taken(const dramaha_setup *setup, const dramaha_play *play, int seat, int draw) {
    int most = most_cards_taken(setup->game.open_card, MAX(play->drew[seat][draw], 0));
    return most - kept_open_card(setup, play, seat, draw);
}

INLINE int face_down_untold(const dramaha_setup *setup, const dramaha_live *live, int draw) {
    const dramaha_play *play = &live->stand_in.play;
    int face_up = gets_open_card(setup, play, live->seat, draw);
    return cards_taken(setup, play, live->seat, draw) - face_up - count_bits(live->face_down[draw]);
}

/* The soonest to reshuffle is a dealer who keeps back the board and a burn card for each street,
 * and who counts a whole draw before serving any of it. */
static bool may_have_run_out(const dramaha_setup *setup, const dramaha_play *play, moment by) {
    enum { BURN_CARDS = 3 };
    int used = top_of_stub(setup) + BURN_CARDS;
    for (int draw = 0; start_of(setup, DRAMAHA_DECLARATIONS, draw) <= by; draw++) {
        for (int seat = 0; seat < setup->betting.seats; seat++) {
            used += cards_taken(setup, play, seat, draw);
        }
        if (used > DECK) return true;
    }
    return false;
}

/* One dealing of a card. `freed` is the soonest that it may have left play. */
typedef struct {
    int card, seat;
    moment dealt, freed;
    int opened_in, thrown_in; /* draws, or -1. Only the live seat's own throws are known */
} sighting;

enum { MOST_SIGHTINGS = 5 + 5 + DRAMAHA_MOST_DRAWS * (5 + DRAMAHA_MAX_SEATS) };

/* A card that went into a hand, before the draw `next`. */
static sighting held_card(const dramaha_setup *setup, const dramaha_live *live, int card, int seat,
                          moment dealt, int next) {
    const dramaha_play *play = &live->stand_in.play;
    sighting held = {card, seat, dealt, NEVER, -1, -1};
    if (!has_seat(play->live, seat)) held.freed = A_PHASE * live->folded_in[seat];
    for (int draw = setup->game.draws - 1; draw >= next; draw--) {
        bool is_own = seat == live->seat;
        if (is_own ? !(live->discards[draw] & just(card)) : play->drew[seat][draw] < 1) continue;
        held.freed = start_of(setup, DRAMAHA_DECLARATIONS, draw);
        held.thrown_in = is_own ? draw : -1;
    }
    return held;
}

static int list_sightings(const dramaha_setup *setup, const dramaha_live *live, sighting *list) {
    int count = 0;
    for (int place = 0; place < 5 && live->board[place] != DRAMAHA_NO_CARD; place++) {
        list[count++] =
            (sighting){live->board[place], -1, board_dealt_at(setup, place), NEVER, -1, -1};
    }
    for (int draw = -1; draw < setup->game.draws; draw++) {
        moment dealt = draw < 0 ? THE_DEAL : served_at(setup, live->seat, draw) + 1;
        card_set cards = draw < 0 ? live->hole : live->face_down[draw];
        for (; cards; cards &= cards - 1) {
            list[count++] = held_card(setup, live, lowest_bit(cards), live->seat, dealt, draw + 1);
        }
    }
    for (int draw = 0; draw < setup->game.draws; draw++) {
        for (int seat = 0; seat < setup->betting.seats; seat++) {
            int card = live->open_cards[seat][draw];
            if (card == DRAMAHA_NO_CARD) continue;
            moment dealt = served_at(setup, seat, draw);
            list[count] = kept_open_card(setup, &live->stand_in.play, seat, draw)
                              ? held_card(setup, live, card, seat, dealt, draw + 1)
                              : (sighting){card, seat, dealt, dealt, -1, -1};
            list[count++].opened_in = draw;
        }
    }
    assert(count <= MOST_SIGHTINGS);
    return count;
}

/* The status is a card that came twice, and cannot have. The dealer's own way of reshuffling shows
 * only when a card comes back, so `dealing` is told of each that has by now. */
static dramaha_status trace_repeats(const dramaha_setup *setup, const dramaha_live *live,
                                    dramaha_dealing *dealing) {
    const dramaha_play *play = &live->stand_in.play;
    sighting list[MOST_SIGHTINGS];
    const sighting *end = list + list_sightings(setup, live, list);
    for (const sighting *first = list; first < end; first++) {
        for (const sighting *again = list; again < end; again++) {
            if (again->card != first->card || again == first || again->dealt < first->dealt)
                continue;
            if (again->dealt <= first->freed || !may_have_run_out(setup, play, again->dealt)) {
                return first->card;
            }
            if (again->dealt > present_moment(play)) continue;
            seat_set owner = only_seat(first->seat);
            if (first->opened_in >= 0) dealing->reshuffled_open_cards[first->opened_in] |= owner;
            if (first->thrown_in >= 0) dealing->reshuffled_discards[first->thrown_in] |= owner;
        }
    }
    return DRAMAHA_OK;
}

#endif
