/* Deals a whole tile in vectors, for spots with one draw at most, and cards to spare.
 *
 * Cards that nobody looks at change no odds. So a seat that will draw is dealt five replacements
 * along with its hand, one for each place, and uses those that its discard calls for. Every deal
 * then has the same number of cards, and only the seats' decisions are made one deal at a time. */
#ifndef DRAMAHA_EQUITY_TILE_DEALER_H
#define DRAMAHA_EQUITY_TILE_DEALER_H

#include "equity/steps.h"
#include "game/random_deals.h"
#include "rank/showdown.h"

enum { MOST_RANGES = 2 }; /* more would too seldom fit together */

typedef struct {
    lane_random lanes;
    random_stream random; /* for ranges, and for ties between discards */

    /* The seats that draw are dealt here, and the others straight into the showdown's planes. */
    card_planes before_draw[DRAMAHA_MAX_SEATS], replacements[DRAMAHA_MAX_SEATS];

    /* What deal_lanes takes: the positions of the ranges' cards, and then the planes to fill. */
    uint8_t *planes[DECK];
    int plane_count;

    int range_count;
    const dramaha_seat *ranges[MOST_RANGES]; /* a seen draw makes a range of any hand */
    uint8_t *range_cards[5 * MOST_RANGES], range_positions[5 * MOST_RANGES][TILE];
} tile_dealer;

INLINE bool has_a_draw(const dramaha_spot *spot, int seat) {
    return spot->seats[seat].first_draw < spot->draws;
}

/* The seat's move, if its count was seen, and otherwise NULL. */
INLINE const dramaha_move *seen_draw(const dramaha_spot *spot, const dramaha_seat *player) {
    const dramaha_move *move = &player->moves[spot->draws - 1];
    bool is_judged = player->first_draw < spot->draws && move->picked_by == DRAMAHA_BY_DEFAULT;
    return is_judged && move->count != DRAMAHA_ANY_COUNT ? move : NULL;
}

INLINE bool is_range(const dramaha_spot *spot, const dramaha_seat *player) {
    return player->listed || seen_draw(spot, player);
}

/* Fills the planes of known cards, and lists the others as still to be dealt. */
static int lay_out(card_set known, card_planes planes, uint8_t **to_deal, int count) {
    for (int i = 0; i < 5; i++, known &= known - 1) {
        if (known) memset(planes[i], lowest_bit(known), TILE);
        else to_deal[count++] = planes[i];
    }
    return count;
}

static void start_dealer(const dramaha_spot *spot, random_stream stream, showdown_tile *tile,
                         tile_dealer *dealer) {
    int seats = spot->showdown.seat_count, count = 0;
    dealer->lanes = start_lanes(stream);
    dealer->random = start_stream(stream, 1);
    dealer->range_count = 0;
    for (int seat = 0; seat < seats; seat++) {
        if (!is_range(spot, &spot->seats[seat])) continue;
        assert(dealer->range_count < MOST_RANGES);
        dealer->ranges[dealer->range_count++] = &spot->seats[seat];
        for (int i = 0; i < 5; i++, count++) {
            dealer->range_cards[count] =
                has_a_draw(spot, seat) ? dealer->before_draw[seat][i] : tile->holes[seat][i];
            dealer->planes[count] = dealer->range_positions[count];
            memset(dealer->range_cards[count], 0, TILE);
        }
    }
    count = lay_out(spot->board, tile->board, dealer->planes, count);
    for (int seat = 0; seat < seats; seat++) {
        const dramaha_seat *player = &spot->seats[seat];
        bool draws = has_a_draw(spot, seat);
        assert(!player->chances && count_bits(player->held) + player->unknown == 5);
        if (!is_range(spot, player)) {
            count = lay_out(player->held, draws ? dealer->before_draw[seat] : tile->holes[seat],
                            dealer->planes, count);
        }
        if (draws) count = lay_out(0, dealer->replacements[seat], dealer->planes, count);
    }
    dealer->plane_count = count;
}

/* Makes `count` tries at a hand from a range. A miss gives the whole deck, which fits no stub. The
 * loops are apart, here and below, so that many reads from a large table are under way at once. */
static void try_range(const dramaha_seat *player, int count, random_stream *stream,
                      card_set *restrict hands) {
    random_stream random = *stream;
    uint32_t picks[TILE];
    for (int i = 0; i < count; i++) {
        picks[i] = random_below(&random, player->listed);
        if (player->aliases) prefetch(&player->aliases[picks[i]]);
        else prefetch(&player->hands[picks[i]]);
        if (player->weights) prefetch(&player->weights[picks[i]]);
    }
    for (int i = 0; i < count; i++) {
        hands[i] = player->aliases ? pick_hand(&player->aliases[picks[i]], &random)
                                   : player->hands[picks[i]];
    }
    for (int i = 0; player->weights && i < count; i++) {
        bool misses =
            random_fraction(&random) * player->largest_weight >= player->weights[picks[i]];
        hands[i] |= 0 - (card_set)misses;
    }
    *stream = random;
}

INLINE card_set hand_in_lane(card_planes planes, int lane) {
    card_set hand = 0;
    UNROLLED for (int place = 0; place < 5; place++) hand |= just(planes[place][lane]);
    return hand;
}

/* A tile of the hands that a seat may have been dealt. Returns how many, as some tries may miss. */
static int try_hands(const dramaha_spot *spot, const dramaha_seat *player, tile_dealer *dealer,
                     card_set *restrict hands) {
    if (!player->listed) {
        card_planes cards;
        uint8_t *planes[5];
        deal_lanes(&dealer->lanes, spot->stub, 0, lay_out(0, cards, planes, 0), planes);
        for (int i = 0; i < TILE; i++) hands[i] = hand_in_lane(cards, i);
        return TILE;
    }
    int live = 0;
    try_range(player, TILE, &dealer->random, hands);
    for (int i = 0; i < TILE; i++) {
        hands[live] = hands[i];
        live += !(hands[i] & ~spot->stub);
    }
    return live;
}

/* Fills `hands`, by keeping each try with the chance that it draws as was seen. Returns the tries,
 * or `most_tries` if it gave up. */
static double try_seen_draw(const dramaha_spot *spot, tile_dealer *dealer, int range, int count,
                            double most_tries, card_set *restrict hands) {
    const dramaha_seat *player = dealer->ranges[range];
    const dramaha_move *move = seen_draw(spot, player);
    double tries = 0;
    for (int kept = 0; kept < count; tries += TILE) {
        if (tries >= most_tries) return most_tries;
        card_set tried[TILE];
        int live = try_hands(spot, player, dealer, tried);
        float likelihoods[TILE];
        find_likelihoods(spot, move, tried, live, likelihoods);
        random_stream random = dealer->random;
        for (int i = 0; i < live && kept < count; i++) {
            hands[kept] = tried[i];
            kept += random_fraction(&random) < likelihoods[i];
        }
        dealer->random = random;
    }
    return tries;
}

/* Gives the ranges their hands in `count` deals, and returns the tries that took. It gives up with
 * -1 after `most_tries`. */
static double deal_ranges(const dramaha_spot *spot, tile_dealer *dealer, int count,
                          double most_tries) {
    double tries = 0;
    card_set hands[MOST_RANGES][TILE], tried[MOST_RANGES][TILE] = {{0}};
    for (int dealt = 0; dealt < count;) {
        if (tries >= most_tries) return -1;
        int batch = MAX(count - dealt, 32), used = 0;
        for (int range = 0; range < dealer->range_count; range++) {
            if (seen_draw(spot, dealer->ranges[range])) {
                tries +=
                    try_seen_draw(spot, dealer, range, batch, most_tries - tries, tried[range]);
                if (tries >= most_tries) return -1;
            } else {
                try_range(dealer->ranges[range], batch, &dealer->random, tried[range]);
            }
        }
        while (used < batch && dealt < count) {
            uint64_t fitting = 0;
            int size = MIN(batch - used, 64);
            for (int i = 0; i < size; i++) {
                card_set first = tried[0][used + i], second = tried[1][used + i];
                fitting |= (uint64_t)!(((first | second) & ~spot->stub) | (first & second)) << i;
            }
            for (; fitting && dealt < count; fitting &= fitting - 1, dealt++) {
                hands[0][dealt] = tried[0][used + lowest_bit(fitting)];
                hands[1][dealt] = tried[1][used + lowest_bit(fitting)];
            }
            used += size;
        }
        tries += used;
    }
    for (int range = 0; range < dealer->range_count; range++) {
        uint8_t (*planes)[TILE] = (uint8_t (*)[TILE])dealer->range_cards[5 * range];
        for (int i = 0; i < count; i++) set_lane(planes, i, hands[range][i]);
    }
    find_positions(spot->stub, 5 * dealer->range_count, dealer->range_cards, dealer->planes);
    return tries;
}

INLINE int mask_of(card_set hand, card_set discards) {
    int mask = 0;
    for (; discards; discards &= discards - 1)
        mask |= 1 << count_bits(hand & (just(lowest_bit(discards)) - 1));
    return mask;
}

/* What a seat has before it at the last draw. Its cards are sorted, and the board's are as dealt.
 */
typedef struct {
    uint8_t (*hand)[TILE], (*board)[TILE];
    int board_size;
} draw_view;

INLINE card_set shown_in_lane(const dramaha_move *move, draw_view view, int lane) {
    card_set shown = 0;
    for (int i = 0; move->quick && i < view.board_size; i++) shown |= just(view.board[i][lane]);
    return shown;
}

static void look_up_choices(const dramaha_spot *spot, const dramaha_move *move, draw_view view,
                            int count, uint32_t *restrict choices) {
    if (!move->choices) {
        for (int i = 0; i < count; i++) {
            prefetch_decision(move, hand_in_lane(view.hand, MIN(i + AHEAD, count - 1)));
            card_set hand = hand_in_lane(view.hand, i);
            choices[i] = decision_for(spot, move, hand, shown_in_lane(move, view, i)).choices;
        }
        return;
    }
    uint32_t indexes[TILE];
    for (int i = 0; i < count; i++) {
        uint32_t index = view.hand[0][i];
        UNROLLED for (int place = 1; place < 5; place++) index +=
            CHOOSE[place + 1][view.hand[place][i]];
        prefetch(&move->choices[indexes[i] = index]);
    }
    for (int i = 0; i < count; i++) choices[i] = move->choices[indexes[i]];
}

static void choose_masks(const dramaha_spot *spot, const dramaha_move *move, draw_view view,
                         int count, random_stream *random, uint8_t *restrict masks) {
    if (move->picked_by == DRAMAHA_NAMED) {
        for (int i = 0; i < count; i++)
            masks[i] = (uint8_t)mask_of(hand_in_lane(view.hand, i), move->discards);
        return;
    }
    uint32_t choices[TILE];
    look_up_choices(spot, move, view, count, choices);
    /* Ties are listed as bits, since a branch on each hand would often be mispredicted. */
    for (int first = 0; first < count; first += 64) {
        uint64_t tied = 0;
        for (int i = first; i < MIN(first + 64, count); i++) {
            masks[i] = (uint8_t)lowest_bit(choices[i]);
            tied |= (uint64_t)((choices[i] & (choices[i] - 1)) != 0) << (i - first);
        }
        for (; tied; tied &= tied - 1) {
            int i = first + lowest_bit(tied);
            masks[i] = (uint8_t)pick_mask(move, hand_in_lane(view.hand, i), choices[i],
                                          next_random(random));
        }
    }
}

/* A refused open card gives way to the replacement of the next place, which is not in use. */
static void offer_open_cards(const dramaha_move *move, const uint8_t *masks, int count,
                             draw_view view, card_planes replacements) {
    for (int i = 0; i < count; i++) {
        if (count_bits(masks[i]) != 1) continue;
        int place = lowest_bit(masks[i]);
        card_set discard = just(view.hand[place][i]), open = just(replacements[place][i]);
        if (!decide_on_open_card(move, hand_in_lane(view.hand, i) ^ discard, discard, open,
                                 shown_in_lane(move, view, i))
                 .keeps) {
            replacements[place][i] = replacements[(place + 1) % 5][i];
        }
    }
}

static void play_draw(const dramaha_spot *spot, tile_dealer *dealer, int seat, int count,
                      showdown_tile *tile) {
    uint8_t (*after)[TILE] = tile->holes[seat];
    draw_view view = {after, tile->board, 2 + spot->draws};
    const dramaha_move *move = &spot->seats[seat].moves[spot->draws - 1];
    assert(spot->seats[seat].first_draw == spot->draws - 1);
    for (int at = 0; at < count; at += LANES) { /* a mask counts places from the lowest card */
        v8 hand[5];
        load_planes(dealer->before_draw[seat], at, hand);
        UNROLLED for (int place = 0; place < 5; place++) v8_store(after[place] + at, hand[place]);
    }
    uint8_t masks[TILE] = {0};
    choose_masks(spot, move, view, count, &dealer->random, masks);
    if (spot->open_card) offer_open_cards(move, masks, count, view, dealer->replacements[seat]);
    for (int place = 0; place < 5; place++) {
        const uint8_t *replacements = dealer->replacements[seat][place];
        for (int at = 0; at < count; at += LANES) {
            v8 bit = v8_all(1 << place), card = v8_load(after[place] + at);
            v8 thrown = v8_equal(v8_and(v8_load(masks + at), bit), bit);
            v8_store(after[place] + at,
                     v8_add(card, v8_and(thrown, v8_sub(v8_load(replacements + at), card))));
        }
    }
}

/* Fills the tile's board and final hands. Returns the ranges' tries, or -1 if it gave up. */
static double deal_tile(const dramaha_spot *spot, tile_dealer *dealer, int count, double most_tries,
                        showdown_tile *tile) {
    double tries = dealer->range_count ? deal_ranges(spot, dealer, count, most_tries) : 0;
    if (tries < 0) return tries;
    deal_lanes(&dealer->lanes, spot->stub, 5 * dealer->range_count, dealer->plane_count,
               dealer->planes);
    for (int seat = 0; seat < spot->showdown.seat_count; seat++) {
        if (has_a_draw(spot, seat)) play_draw(spot, dealer, seat, count, tile);
    }
    return tries;
}

#endif
