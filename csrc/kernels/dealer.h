/* Deals and plays hands that come from ranges or draw, a group at a time.
 *
 * A step gives one seat its hand or its replacements, and has it decide on its next discard. Some
 * steps can fail: a range's hand may clash, or the seat may not draw the number that it was seen
 * to. Redealing the whole table until every step passes could take for ever, since six wide ranges
 * fit together once in 50,000 tries. So such a step extends deals picked at random from the group
 * until the group is full again, and multiplies the group's weight by its rate of success. This is
 * the alive particle filter (Le Gland and Oudjane), whose weighted sums are unbiased. The cost is
 * the sum of the steps' tries, where redealing costs their product.
 *
 * Each step draws from its own stream of the deal's key. So a deal replayed with another discard
 * gets the same cards wherever it can. */
#ifndef DRAMAHA_DEALER_H
#define DRAMAHA_DEALER_H

#include "../lottery.h"
#include "moves.h"

enum { GROUP = 32 };

typedef struct {
    card_set hand;
    card_set discards; /* from the moment it decides on them until it is served */
} seat_cards;

typedef struct {
    uint64_t key;
    card_set board, stub;
    card_set waiting, muck; /* discards of seats not yet served, and all other discards */
    card_set refused;
    card_set opened; /* seat 0's open card at the next draw */
    seat_cards seats[DRAMAHA_MAX_SEATS];
} deal_state;

typedef struct {
    int count;
    double weight; /* of the whole group */
    deal_state *deals, *spare;
    random_stream random;
    uint64_t tries;
} deal_group_state;

enum { DEALING = -1, DECIDING = 4, BOARD_STREAM = 8, MOST_TRIES = 1 << 13 };

INLINE random_stream stream_for(const deal_state *deal, int purpose, int seat) {
    return deal->key + ((uint64_t)(16 * (purpose + 1) + seat) << 48);
}

/* Takes cards from the stub, and follows the reshuffle rule when it runs out. */
INLINE card_set take_replacements(deal_state *deal, random_stream *stream, card_set own,
                                  int count) {
    card_set taken = 0, pool = deal->stub & ~own;
    for (int source = 0; count_bits(pool) < count; source++) {
        taken |= pool;
        count -= count_bits(pool);
        deal->stub ^= pool;
        card_set *pile = source == 0 ? &deal->muck : source < 3 ? &deal->waiting : &deal->refused;
        card_set joining = source == 1 ? *pile & ~own : *pile;
        *pile ^= joining;
        deal->stub |= joining;
        pool = source < 2 ? deal->stub & ~own : deal->stub;
    }
    card_set picked = random_cards(stream, pool, count);
    deal->stub ^= picked;
    return taken | picked;
}

INLINE void serve(const dramaha_spot *spot, const dramaha_move *move, deal_state *deal, int seat,
                  int draw) {
    card_set kept = deal->seats[seat].hand, own = deal->seats[seat].discards, cards = 0;
    random_stream stream = stream_for(deal, draw, seat);
    int count = 5 - count_bits(kept);
    if (count == 1 && spot->open_card) {
        cards = move->shown ? move->shown : take_replacements(deal, &stream, own, 1);
        if (seat == 0 && draw == spot->next_draw) deal->opened = cards;
        if (keeps_open_card(move, kept, own, cards)) count = 0;
        else deal->refused |= cards;
    }
    if (count) cards = take_replacements(deal, &stream, own, count);
    deal->seats[seat] = (seat_cards){kept | cards, 0};
    deal->muck |= deal->waiting & own;
    deal->waiting &= ~own;
}

INLINE bool decide(const dramaha_move *move, deal_state *deal, int seat, int draw) {
    card_set hand = deal->seats[seat].hand;
    uint32_t choices = choices_for(move, hand);
    if (choices & (choices - 1)) {
        random_stream stream = stream_for(deal, DECIDING + draw, seat);
        uint32_t skip = random_below(&stream, (uint32_t)count_bits(choices));
        while (skip--) choices &= choices - 1;
    }
    deal->seats[seat].discards = discards_for(move, hand, lowest_bit(choices));
    return draws_as_seen(move, deal->seats[seat].discards);
}

INLINE const dramaha_ticket *ticket_for(const dramaha_seat *player, random_stream *stream) {
    return &player->tickets[random_below(stream, player->listed)];
}

INLINE bool deal_hand(const dramaha_seat *player, deal_state *deal, int seat) {
    random_stream stream = stream_for(deal, DEALING, seat);
    card_set cards = player->listed ? redeem(ticket_for(player, &stream), &stream)
                                    : random_cards(&stream, deal->stub, player->unknown);
    if (cards & ~deal->stub) return false;
    deal->stub ^= cards;
    deal->seats[seat] = (seat_cards){player->held | cards, 0};
    return !player->weights || random_fraction(&stream) < player->weights[index_of(cards, 5)];
}

/* The draw that a seat decides on after this step, or spot->draws if there is none. */
INLINE int draw_after(const dramaha_spot *spot, int seat, int draw) {
    return draw == DEALING ? spot->seats[seat].first_draw : draw + 1;
}

static bool can_fail(const dramaha_spot *spot, int seat, int draw) {
    const dramaha_seat *player = &spot->seats[seat];
    int next = draw_after(spot, seat, draw);
    /* A list holds no known card, so the first to be dealt never clashes. */
    bool may_miss = player->weights || (player->listed && seat != spot->deal_order[0]);
    return (draw == DEALING && may_miss) || (next < spot->draws && player->moves[next].count >= 0);
}

/* Takes one step in up to GROUP deals, and returns a bit for each that passed. The loops are apart
 * so that one's reads from large tables are under way before the next needs them. */
static uint32_t try_step(const dramaha_spot *spot, deal_state *deals, int count, int seat,
                         int draw) {
    const dramaha_seat *player = &spot->seats[seat];
    int next = draw_after(spot, seat, draw);
    const dramaha_move *move = next < spot->draws ? &player->moves[next] : NULL;
    for (int i = 0; draw == DEALING && player->listed && i < count; i++) {
        random_stream stream = stream_for(&deals[i], DEALING, seat);
        prefetch(ticket_for(player, &stream));
    }
    uint32_t passed = 0;
    for (int i = 0; i < count; i++) {
        if (draw != DEALING) serve(spot, &player->moves[draw], &deals[i], seat, draw);
        else if (!deal_hand(player, &deals[i], seat)) continue;
        passed |= 1u << i;
        if (move && move->choices) prefetch(&move->choices[index_of(deals[i].seats[seat].hand, 5)]);
    }
    for (uint32_t rest = move ? passed : 0; rest; rest &= rest - 1) {
        int i = lowest_bit(rest);
        passed ^= (uint32_t)!decide(move, &deals[i], seat, next) << i;
    }
    return passed;
}

/* The rate is unbiased because the count stops at a success that is thrown away. */
static void refill(const dramaha_spot *spot, deal_group_state *group, int seat, int draw) {
    int kept = 0, tries = 0;
    for (bool full = false; !full && tries < MOST_TRIES;) {
        deal_state trials[GROUP];
        int count = kept > GROUP - 4 && tries < 2 * GROUP ? 4 : GROUP;
        for (int i = 0; i < count; i++) {
            trials[i] = group->deals[random_below(&group->random, (uint32_t)group->count)];
            trials[i].key = next_random(&group->random);
        }
        uint32_t passed = try_step(spot, trials, count, seat, draw);
        for (; passed && kept < GROUP; passed &= passed - 1) {
            group->spare[kept++] = trials[lowest_bit(passed)];
        }
        full = passed != 0;
        tries += full ? lowest_bit(passed) : count;
    }
    deal_state *parents = group->deals;
    group->deals = group->spare;
    group->spare = parents;
    group->count = kept;
    group->weight *= (double)kept / tries;
    group->tries += (uint64_t)tries;
}

static void take_step(const dramaha_spot *spot, deal_group_state *group, int seat, int draw) {
    if (!group->count) return;
    if (can_fail(spot, seat, draw)) refill(spot, group, seat, draw);
    else try_step(spot, group->deals, group->count, seat, draw);
}

/* Plays draws `from` to `to` - 1 for the seats `first` to `end` - 1. */
static void play_draws(const dramaha_spot *spot, deal_group_state *group, int from, int to,
                       int first, int end) {
    for (int draw = from; draw < to; draw++) {
        for (int seat = first; seat < end; seat++) {
            for (int i = 0; spot->seats[seat].first_draw <= draw && i < group->count; i++) {
                deal_state *deal = &group->deals[i];
                deal->waiting |= deal->seats[seat].discards;
                deal->seats[seat].hand &= ~deal->seats[seat].discards;
            }
        }
        for (int seat = first; seat < end; seat++) {
            if (spot->seats[seat].first_draw <= draw) take_step(spot, group, seat, draw);
        }
    }
}

/* Such a seat has no part in a deal_state. */
INLINE bool is_settled(const dramaha_spot *spot, int seat) {
    return !spot->seats[seat].unknown && spot->seats[seat].first_draw == spot->draws;
}

/* Deals the hands and the whole board, and plays the draws that are past. */
static void deal_to_next_draw(const dramaha_spot *spot, deal_group_state *group) {
    group->count = GROUP;
    group->weight = 1;
    for (int i = 0; i < GROUP; i++) {
        deal_state *deal = &group->deals[i];
        deal->key = next_random(&group->random);
        deal->stub = spot->stub;
        deal->waiting = deal->muck = deal->refused = deal->opened = 0;
    }
    for (int turn = 0; turn < spot->seat_count; turn++) {
        int seat = spot->deal_order[turn];
        if (!is_settled(spot, seat)) take_step(spot, group, seat, DEALING);
    }
    for (int i = 0; i < group->count; i++) {
        deal_state *deal = &group->deals[i];
        random_stream stream = stream_for(deal, BOARD_STREAM, 0);
        deal->board = spot->board | random_cards(&stream, deal->stub, 5 - count_bits(spot->board));
        deal->stub &= ~deal->board;
    }
    play_draws(spot, group, 0, spot->next_draw, 0, spot->seat_count);
}

/* If only the very first step can fail, deals are independent and all weigh the same. */
static bool needs_weights(const dramaha_spot *spot) {
    for (int seat = 0; seat < spot->seat_count; seat++) {
        if (seat != spot->deal_order[0] && can_fail(spot, seat, DEALING)) return true;
        for (int draw = spot->seats[seat].first_draw; draw < spot->draws; draw++) {
            if (can_fail(spot, seat, draw)) return true;
        }
    }
    return false;
}

#endif
