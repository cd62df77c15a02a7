/* The cards of a draw: discards, replacements and the open card.
 *
 * The stub is shared out in advance, round the table, so that each seat has its own queue of
 * replacements. What one seat draws then changes no other's cards, and a deal can be played again
 * with other players. A seat whose queue is used up takes from the far end of the stub. When all of
 * it is gone, stub.h takes over.
 *
 * The state records where each card is, and no piles. Those are gathered when they are needed. */
#ifndef DRAMAHA_GAME_DRAW_H
#define DRAMAHA_GAME_DRAW_H

#include "game/streets.h"
#include "game/stub.h"

/* Bit i stands for deck[i]. */
typedef uint64_t deck_places;
#define WHOLE_DECK FULL_DECK

INLINE int hole_place(int seat) { return 5 + 5 * seat; }
INLINE int top_of_stub(const dramaha_setup *setup) { return hole_place(setup->betting.seats); }

INLINE deck_places whole_stub(const dramaha_setup *setup) {
    return WHOLE_DECK & ~(just(top_of_stub(setup)) - 1);
}

enum { SWAPS_A_WORD = 4 };
_Static_assert(DECK % SWAPS_A_WORD == 0, "the last word ends with the deck");

/* The deck is shuffled from the top, and only as far as it is dealt: most hands need a third of it.
 *
 * This is Fisher-Yates, with one random word for four swaps. Times the number of cards left, a
 * fraction of 58 bits gives a place as its whole part, and keeps the rest for the next swap. That
 * is uniform to one part in 10^10. */
INLINE void shuffle_through(dramaha_state *state, int last_place) {
    enum { FRACTION_BITS = 58 };
    random_stream stream = state->random;
    int place = state->shuffled;
    assert(place % SWAPS_A_WORD == 0 && last_place < DECK);
    while (place <= last_place) {
        uint64_t product = next_random(&stream);
        UNROLLED for (int swap = 0; swap < SWAPS_A_WORD; swap++, place++) {
            product = (product & (((uint64_t)1 << FRACTION_BITS) - 1)) * (uint64_t)(DECK - place);
            uint8_t *other = state->deck + place + (product >> FRACTION_BITS), card = *other;
            *other = state->deck[place];
            state->deck[place] = card;
        }
    }
    state->random = stream;
    state->shuffled = (uint8_t)place;
}

/* Deals a pool at random into as many places, for a deck that is laid out all at once. */
static inline void scatter(dramaha_state *state, card_set pool, deck_places places) {
    uint8_t cards[DECK];
    int left = list_cards(pool, cards);
    assert(left == count_bits(places));
    for (; places; places &= places - 1) {
        uint8_t *picked = &cards[random_below(&state->random, (uint32_t)left)];
        state->deck[lowest_bit(places)] = *picked;
        *picked = cards[--left];
    }
    state->shuffled = DECK;
}

INLINE void throw_discards_by_mask(dramaha_seat_cards *cards, int draw, int mask) {
    card_set rest = cards->hole, thrown = 0;
    UNROLLED for (int i = 0; i < 5; i++, rest &= rest - 1) {
        thrown |= mask >> i & 1 ? just(lowest_bit(rest)) : 0;
    }
    cards->hole &= ~thrown;
    cards->discards[draw] = thrown;
}

/* The next `count` places of a seat's queue, as far as the deck goes. */
INLINE deck_places queued_places(const dramaha_setup *setup, const dramaha_state *state, int seat,
                                 int count) {
    int seats = setup->betting.seats;
    int place = top_of_stub(setup) + state->dealing.served[seat] * seats + seat;
    deck_places places = 0;
    for (; count && place < DECK; count--, place += seats) places |= just(place);
    return places;
}

/* The last place that no seat still waiting has a claim on, or else the last of all. */
static inline int spare_place(const dramaha_setup *setup, const dramaha_state *state, int seat,
                              int draw) {
    deck_places unclaimed = state->undealt;
    for (int later = seat + 1; later < setup->betting.seats; later++) {
        int drawn = MAX(state->play.drew[later][draw], 0);
        int most = most_cards_taken(setup->game.open_card, drawn);
        unclaimed &= ~queued_places(setup, state, later, most);
    }
    deck_places places = unclaimed ? unclaimed : state->undealt;
    int place = DECK - 1;
    while (!(places & just(place))) place--;
    return place;
}

INLINE card_set take_from_stub(const dramaha_setup *setup, dramaha_state *state, int seat,
                               int draw) {
    assert(state->undealt);
    deck_places own = state->stacked ? state->undealt : queued_places(setup, state, seat, 1);
    int place = own & state->undealt ? lowest_bit(own) : spare_place(setup, state, seat, draw);
    shuffle_through(state, place);
    state->undealt &= ~just(place);
    state->dealing.served[seat]++;
    return just(state->deck[place]);
}

/* A seat's discards from one draw, unless a reshuffle has taken them. */
INLINE card_set discards_lying(const dramaha_state *state, int seat, int draw) {
    if (has_seat(state->dealing.reshuffled_discards[draw], seat)) return 0;
    return state->seats[seat].discards[draw];
}

/* An open card, as long as everyone knows who has it or that it is dead. */
INLINE card_set traced_open_card(const dramaha_dealing *dealing, int seat, int draw) {
    int card = dealing->open_cards[seat][draw];
    if (card == DRAMAHA_NO_CARD || has_seat(dealing->reshuffled_open_cards[draw], seat)) return 0;
    return just(card);
}

INLINE bool was_refused(const dramaha_play *play, int seat, int draw) {
    return has_seat(play->refused[draw], seat);
}

/* The piles when `served` is the seat being served in the draw `now`. */
static inline card_piles gather_piles(const dramaha_setup *setup, const dramaha_state *state,
                                      int served, int now) {
    card_piles piles = {0};
    card_set in_play = set_of(state->deck, 5);
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        if (has_seat(state->play.live, seat)) in_play |= state->seats[seat].hole;
        else piles.muck |= state->seats[seat].hole;
        for (int draw = 0; draw <= now; draw++) {
            if (draw == now && seat >= served) piles.waiting |= discards_lying(state, seat, draw);
            else piles.muck |= discards_lying(state, seat, draw);
            if (was_refused(&state->play, seat, draw)) {
                piles.refused |= traced_open_card(&state->dealing, seat, draw);
            }
        }
    }
    piles.stub = FULL_DECK & ~(in_play | piles.muck | piles.waiting | piles.refused);
    return piles;
}

/* As far as the table can tell, has a card that the seat kept at this draw left its hand? */
static inline bool may_have_let_go(const dramaha_play *play, int seat, int draw) {
    for (int later = draw + 1; later < DRAMAHA_MOST_DRAWS; later++) {
        if (play->drew[seat][later] > 0) return true;
    }
    return !has_seat(play->live, seat);
}

/* The cards in `gone` have been shuffled back into the stub. */
static inline void record_reshuffle(const dramaha_setup *setup, dramaha_state *state,
                                    card_set gone) {
    dramaha_dealing *dealing = &state->dealing;
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        if (!has_seat(state->play.live, seat)) state->seats[seat].hole &= ~gone;
        for (int draw = 0; draw < setup->game.draws; draw++) {
            if (discards_lying(state, seat, draw) & gone) {
                dealing->reshuffled_discards[draw] |= only_seat(seat);
            }
            /* Whether a kept card really went is a secret, so the record says only that it may. */
            card_set open = traced_open_card(dealing, seat, draw);
            bool is_lost = was_refused(&state->play, seat, draw)
                               ? (open & gone) != 0
                               : open && may_have_let_go(&state->play, seat, draw);
            if (is_lost) dealing->reshuffled_open_cards[draw] |= only_seat(seat);
        }
    }
}

INLINE card_set out_of_play(card_piles piles) { return piles.muck | piles.waiting | piles.refused; }

static inline card_set take_after_reshuffle(const dramaha_setup *setup, dramaha_state *state,
                                            int seat, int draw, int count) {
    uint8_t *served = &state->dealing.served_reshuffled[seat];
    *served = (uint8_t)(*served + count);

    card_piles piles = gather_piles(setup, state, seat, draw);
    card_set before = out_of_play(piles);
    card_set own = state->seats[seat].discards[draw];
    card_set taken = take_replacements(&piles, &state->random, own, count);
    if (before != out_of_play(piles)) record_reshuffle(setup, state, before ^ out_of_play(piles));
    return taken;
}

/* Deals cards into a seat's hole, and returns them. */
static inline card_set serve_seat(const dramaha_setup *setup, dramaha_state *state, int seat,
                                  int draw, int count) {
    card_set *hole = &state->seats[seat].hole, before = *hole;
    for (; count > 0 && state->undealt; count--) *hole |= take_from_stub(setup, state, seat, draw);
    if (count > 0) *hole |= take_after_reshuffle(setup, state, seat, draw, count);
    return *hole ^ before;
}

/* Serves the seats from `first` on, and stops at any that has an open card to decide on. */
static inline void serve_in_turn(const dramaha_setup *setup, dramaha_state *state, int first,
                                 int draw) {
    for (int seat = first; seat < setup->betting.seats; seat++) {
        card_set dealt = serve_seat(setup, state, seat, draw, state->play.drew[seat][draw]);
        if (gets_open_card(setup, &state->play, seat, draw)) {
            state->dealing.open_cards[seat][draw] = (uint8_t)lowest_bit(dealt);
            return;
        }
    }
}

#endif
