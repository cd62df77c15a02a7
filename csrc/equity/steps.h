/* Deals and plays hands that come from ranges or draw, one step at a time.
 *
 * A step gives one seat its hand or its replacements, and has it decide on its next discard. A step
 * fails if the deal turns out to contradict what is known: a range's hand may clash with another's,
 * or the seat may not draw as it was seen to. The default opponent can make any draw, so its
 * steps lower the deal's weight instead. groups.h deals with both.
 *
 * Each step has its own random stream, made from the deal's key. So a deal that is replayed with
 * another discard gets the same cards wherever it can. */
#ifndef DRAMAHA_EQUITY_STEPS_H
#define DRAMAHA_EQUITY_STEPS_H

#include "base/alias.h"
#include "equity/moves.h"
#include "game/stub.h"

typedef struct {
    card_set hand;
    card_set discards; /* from the moment it decides on them until it is served */
} seat_cards;

typedef struct {
    uint64_t key;
    double weight; /* beside the others in its group */
    card_set board;
    uint8_t turn, river; /* where the spot has no flop */
    card_piles piles;
    seat_cards seats[DRAMAHA_MAX_SEATS];
} deal_state;

/* A step is named by its seat and its draw. The deal counts as the draw before the first. */
enum { THE_DEAL = -1 };

/* What a random stream is for. Add the number of the draw to the two that need one. */
enum { FOR_HAND = 0, FOR_REPLACEMENTS = 1, FOR_DECISION = 5, FOR_BOARD = 9 };

INLINE random_stream stream_for(const deal_state *deal, int purpose, int seat) {
    return deal->key + ((uint64_t)(16 * purpose + seat) << 48);
}

/* A seat with five known cards and no draw to play. It has no part in a deal_state. */
INLINE bool is_settled(const dramaha_spot *spot, int seat) {
    return !spot->seats[seat].unknown && spot->seats[seat].first_draw == spot->draws;
}

INLINE bool deal_hand(const dramaha_seat *player, deal_state *deal, int seat) {
    random_stream stream = stream_for(deal, FOR_HAND, seat);
    card_set cards = player->listed
                         ? pick_hand(pick_entry(player->aliases, player->listed, &stream), &stream)
                         : random_cards(&stream, deal->piles.stub, player->unknown);
    if (cards & ~deal->piles.stub) return false;
    deal->piles.stub ^= cards;
    deal->seats[seat] = (seat_cards){.hand = player->held | cards};
    return !player->chances || random_fraction(&stream) < player->chances[index_of(cards, 5)];
}

/* The board is dealt after the hands, or else as soon as the quick draw needs to see it. */
INLINE void finish_board(deal_state *deal) {
    int missing = 5 - count_bits(deal->board);
    if (!missing) return;
    random_stream stream = stream_for(deal, FOR_BOARD, 0);
    card_set runout = random_cards(&stream, deal->piles.stub, missing);
    deal->board |= runout;
    deal->piles.stub ^= runout;
    if (missing < 5) return;
    uint8_t cards[5];
    list_hand(runout, cards);
    uint32_t order = random_below(&stream, 5 * 4), river = order / 4;
    deal->river = cards[river];
    deal->turn = cards[(river + 1 + order % 4) % 5];
}

INLINE card_set shown_at(const deal_state *deal, int draw) {
    return deal->board & ~(draw < 1 ? just(deal->turn) : 0) & ~(draw < 2 ? just(deal->river) : 0);
}

INLINE bool serve(const dramaha_spot *spot, deal_state *deal, int seat, int draw) {
    const dramaha_move *move = &spot->seats[seat].moves[draw];
    card_set hand = deal->seats[seat].hand, own = deal->seats[seat].discards;
    random_stream stream = stream_for(deal, FOR_REPLACEMENTS + draw, seat);
    if (is_face_up(spot->open_card, 5 - count_bits(hand))) {
        card_set open =
            move->shown ? move->shown : take_replacements(&deal->piles, &stream, own, 1);
        open_card_decision decision =
            decide_on_open_card(move, hand, own, open, shown_at(deal, draw));
        if (decision.likelihood == 0) return false;
        deal->weight *= decision.likelihood;
        if (decision.keeps) hand |= open;
        else deal->piles.refused |= open;
    }
    hand |= take_replacements(&deal->piles, &stream, own, 5 - count_bits(hand));
    deal->seats[seat] = (seat_cards){.hand = hand};
    muck_discards(&deal->piles, own);
    return true;
}

/* Picks among several choices by dropping the lowest until the pick is next. */
INLINE int pick_mask(const dramaha_move *move, card_set hand, uint32_t choices,
                     random_stream stream) {
    if (!move->chances) {
        uint32_t skip = random_below(&stream, (uint32_t)count_bits(choices));
        while (skip--) choices &= choices - 1;
        return lowest_bit(choices);
    }
    const float *chances = chances_for(move, hand);
    double rest = random_fraction(&stream) - chances[lowest_bit(choices)];
    while (rest >= 0 && choices & (choices - 1)) { /* the last takes what rounding leaves over */
        choices &= choices - 1;
        rest -= chances[lowest_bit(choices)];
    }
    return lowest_bit(choices);
}

INLINE bool decide(const dramaha_spot *spot, deal_state *deal, int seat, int draw) {
    const dramaha_move *move = &spot->seats[seat].moves[draw];
    card_set hand = deal->seats[seat].hand;
    dramaha_decision decision = decision_for(spot, move, hand, shown_at(deal, draw));
    int mask = lowest_bit(decision.choices);
    if (decision.choices & (decision.choices - 1)) {
        mask = pick_mask(move, hand, decision.choices, stream_for(deal, FOR_DECISION + draw, seat));
    }
    deal->weight *= decision.likelihood;
    deal->seats[seat].discards = discards_for(move, hand, mask);
    return draws_as_seen(move, deal->seats[seat].discards);
}

/* The draw that a seat decides on at the end of this step, or spot->draws if there is none. */
INLINE int draw_after(const dramaha_spot *spot, int seat, int draw) {
    return draw == THE_DEAL ? spot->seats[seat].first_draw : draw + 1;
}

/* The move whose seen count this step looks at, or NULL. */
INLINE const dramaha_move *move_with_count(const dramaha_spot *spot, int seat, int draw) {
    int next = draw_after(spot, seat, draw);
    const dramaha_move *move = next < spot->draws ? &spot->seats[seat].moves[next] : NULL;
    return move && move->count != DRAMAHA_ANY_COUNT ? move : NULL;
}

/* Likewise for the seen fate of an open card. */
INLINE const dramaha_move *move_with_fate(const dramaha_spot *spot, int seat, int draw) {
    const dramaha_move *move = draw == THE_DEAL ? NULL : &spot->seats[seat].moves[draw];
    return move && move->open_card_fate != DRAMAHA_NOT_SEEN ? move : NULL;
}

static bool changes_weights(const dramaha_spot *spot, int seat, int draw) {
    const dramaha_move *counted = move_with_count(spot, seat, draw);
    const dramaha_move *opened = move_with_fate(spot, seat, draw);
    return (counted && counted->picked_by == DRAMAHA_BY_DEFAULT) ||
           (opened && opened->picked_by == DRAMAHA_BY_DEFAULT);
}

/* Can it fail, or lower a weight? */
static bool can_fail(const dramaha_spot *spot, int seat, int draw) {
    const dramaha_seat *player = &spot->seats[seat];
    if (move_with_count(spot, seat, draw) || move_with_fate(spot, seat, draw)) return true;
    if (draw != THE_DEAL) return false;
    /* A list holds no known card, so the first to be dealt never clashes. */
    return player->chances || (player->listed && seat != spot->deal_order[0]);
}

/* Some of up to 32 deals, with bit i for deal i. */
typedef uint32_t deal_set;

INLINE deal_set first_deals(int count) {
    assert(count >= 0 && count <= 32);
    return (deal_set)(((uint64_t)1 << count) - 1);
}

/* Takes one step in each of the deals `tried`, and returns those that passed. The loops are apart
 * so that one's reads from large tables are under way before the next needs them. */
static deal_set try_step(const dramaha_spot *spot, deal_state *deals, deal_set tried, int seat,
                         int draw) {
    const dramaha_seat *player = &spot->seats[seat];
    int next = draw_after(spot, seat, draw);
    const dramaha_move *move = next < spot->draws ? &player->moves[next] : NULL;
    for (deal_set rest = draw == THE_DEAL && player->listed ? tried : 0; rest; rest &= rest - 1) {
        random_stream stream = stream_for(&deals[lowest_bit(rest)], FOR_HAND, seat);
        prefetch(pick_entry(player->aliases, player->listed, &stream));
    }
    deal_set passed = 0;
    for (deal_set rest = tried; rest; rest &= rest - 1) {
        int i = lowest_bit(rest);
        bool fits = draw == THE_DEAL ? deal_hand(player, &deals[i], seat)
                                     : serve(spot, &deals[i], seat, draw);
        if (!fits) continue;
        passed |= 1u << i;
        if (move && move->quick) finish_board(&deals[i]);
        if (move) prefetch_decision(move, deals[i].seats[seat].hand);
    }
    for (deal_set rest = move ? passed : 0; rest; rest &= rest - 1) {
        int i = lowest_bit(rest);
        if (!decide(spot, &deals[i], seat, next)) passed ^= 1u << i;
    }
    return passed;
}

#endif
