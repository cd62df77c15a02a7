/* Each seat's share of each half, for rows of whole deals: check them into a tile, show it down,
 * and write the outcomes as fractions. */
#ifndef DRAMAHA_RANK_SHARES_H
#define DRAMAHA_RANK_SHARES_H

#include "rank/showdown.h"

INLINE bool take_into_lane(const uint8_t *cards, card_set *seen, card_planes planes, int lane) {
    uint8_t copy[5];
    bool valid = take_cards(cards, 5, seen, copy);
    UNROLLED for (int i = 0; i < 5; i++) planes[i][lane] = copy[i];
    return valid;
}

/* take_deals for one lane, where a set of cards is far quicker than comparing each with each. */
static int take_deals_singly(const uint8_t *holes, int seats, const uint8_t *boards, int count,
                             showdown_tile *tile) {
    for (int lane = 0; lane < count; lane++, boards += 5) {
        card_set seen = 0;
        bool valid = take_into_lane(boards, &seen, tile->board, lane);
        for (int seat = 0; seat < seats; seat++, holes += 5) {
            valid &= take_into_lane(holes, &seen, tile->holes[seat], lane);
        }
        if (!valid) return lane;
    }
    return count;
}

/* Checks one hand of each deal, and stores it in planes. Returns the lanes that are faulty. */
INLINE vmask take_hands(const uint8_t *rows, card_planes planes, int at) {
    v8 cards[5];
    vmask faulty = load_sorted(rows, 5, cards);
    UNROLLED for (int i = 0; i < 5; i++) v8_store(planes[i] + at, cards[i]);
    return faulty;
}

INLINE vmask planes_share_a_card(card_planes first, card_planes second, int at) {
    v8 first_cards[5], second_cards[5];
    UNROLLED for (int i = 0; i < 5; i++) {
        first_cards[i] = v8_load(first[i] + at);
        second_cards[i] = v8_load(second[i] + at);
    }
    return share_a_card(first_cards, second_cards, 5);
}

/* Lays whole vectors of deals out in the tile, and returns how many come before a faulty vector. */
static int take_deals(const uint8_t *holes, int seats, const uint8_t *boards, int count,
                      showdown_tile *tile) {
    if (LANES == 1) return take_deals_singly(holes, seats, boards, count, tile);
    /* Vectors load from dense rows, so each seat's hands are first brought together. */
    uint8_t by_seat[DRAMAHA_MAX_SEATS][TILE][5];
    for (int seat = 0; seat < seats; seat++) {
        const uint8_t *hand = holes + 5 * seat;
        for (int i = 0; i < count; i++) memcpy(by_seat[seat][i], hand + 5 * seats * i, 5);
    }
    for (int at = 0; at < count; at += LANES) {
        vmask faulty = take_hands(boards + 5 * at, tile->board, at);
        for (int seat = 0; seat < seats; seat++) {
            faulty = vmask_or(faulty, take_hands(by_seat[seat][at], tile->holes[seat], at));
            faulty = vmask_or(faulty, planes_share_a_card(tile->holes[seat], tile->board, at));
            for (int other = 0; other < seat; other++) {
                vmask shared = planes_share_a_card(tile->holes[seat], tile->holes[other], at);
                faulty = vmask_or(faulty, shared);
            }
        }
        if (v8_bits(faulty)) return at;
    }
    return count;
}

#define SHARE_OF(sharers) ((sharers) ? 1.0 / MAX(sharers, 1) : 0)
#define HALVES_OF(outcome) {SHARE_OF(DRAW_SHARERS(outcome)), SHARE_OF(OMAHA_SHARERS(outcome))}

static void write_shares(const showdown_tile *tile, int seats, int count, double *restrict halves) {
    static const double HALVES[DRAMAHA_OUTCOMES][2] = {EVERY_OUTCOME(HALVES_OF)};
    for (int seat = 0; seat < seats; seat++) {
        for (int i = 0; i < count; i++) {
            memcpy(halves + 2 * (seats * i + seat), HALVES[tile->outcome[seat][i]], sizeof *HALVES);
        }
    }
}

static size_t shares(const dramaha_showdown *showdown, const uint8_t *holes, const uint8_t *boards,
                     size_t rows, double *halves) {
    int seats = showdown->seat_count;
    showdown_tile tile; /* not zeroed: only whole vectors are shown down */
    size_t done = 0;
    for (int count; (count = tile_rows(rows - done)) != 0; done += (size_t)count) {
        size_t hands = done * (size_t)seats;
        int valid = take_deals(holes + 5 * hands, seats, boards + 5 * done, count, &tile);
        prepare_boards(&tile, valid);
        for (int seat = 0; seat < seats; seat++) {
            rank_draw_half(showdown, &tile, seat, valid);
            rank_omaha_half(showdown, &tile, seat, valid, NULL);
        }
        compare_seats(showdown, &tile, seats, valid);
        write_shares(&tile, seats, valid, halves + 2 * hands);
        if (valid < count) return done + (size_t)valid;
    }
    return done;
}

#endif
