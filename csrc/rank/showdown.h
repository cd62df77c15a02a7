/* Showdowns, a tile at a time: rank both halves for each seat, then see who shares each half. */
#ifndef DRAMAHA_RANK_SHOWDOWN_H
#define DRAMAHA_RANK_SHOWDOWN_H

#include "rank/draw_offsets.h"
#include "rank/omaha_rank.h"
#include "rank/all_bust.h"
#include "rank/outcome.h"

/* Five cards for each deal of a tile: plane i holds every deal's card i. */
typedef uint8_t card_planes[5][TILE];

/* Start it as zeros, since lanes past the last deal go through the vector passes too. It holds
 * vectors, which malloc would not align. */
typedef struct {
    card_planes board, holes[DRAMAHA_MAX_SEATS];
    board_offsets boards_at;
    board_texture textures[TILE / LANES];
    bool has_textures; /* they are worked out for the first seat that needs them */
    uint16_t draw[DRAMAHA_MAX_SEATS][TILE], omaha[DRAMAHA_MAX_SEATS][TILE];
    uint8_t outcome[DRAMAHA_MAX_SEATS][TILE];
} showdown_tile;

INLINE void set_lane(card_planes planes, int lane, card_set five) {
    assert(count_bits(five) == 5 && lane < TILE);
    UNROLLED for (int i = 0; i < 5; i++, five &= five - 1) planes[i][lane] =
        (uint8_t)lowest_bit(five);
}

INLINE void load_planes(card_planes planes, int at, v8 cards[5]) {
    UNROLLED for (int i = 0; i < 5; i++) cards[i] = v8_load(planes[i] + at);
    sort_five(cards);
}

static void prepare_boards(showdown_tile *tile, int count) {
    for (int at = 0; at < count; at += LANES) {
        v8 board[5];
        load_planes(tile->board, at, board);
        locate_boards(board, 5, &tile->boards_at, at);
    }
    tile->has_textures = false;
}

static void need_textures(showdown_tile *tile, int count) {
    for (int at = 0; at < count && !tile->has_textures; at += LANES) {
        v8 board[5];
        load_planes(tile->board, at, board);
        describe_boards(board, 5, &tile->textures[at / LANES]);
    }
    tile->has_textures = true;
}

static void rank_draw_half(const dramaha_showdown *showdown, showdown_tile *tile, int seat,
                           int count) {
    draw_offsets offsets;
    for (int at = 0; at < count; at += LANES) {
        v8 hole[5];
        load_planes(tile->holes[seat], at, hole);
        locate_draws(showdown->ranking->layout, hole, &offsets, at);
    }
    read_draws(showdown->ranking->layout, showdown->ranking->ranks, &offsets, 0, count,
               tile->draw[seat]);
}

/* `by_board`, if given, has this seat's best_pair for each board multiset. */
static void rank_omaha_half(const dramaha_showdown *showdown, showdown_tile *tile, int seat,
                            int count, const uint16_t *by_board) {
    const board_offsets *boards = &tile->boards_at;
    uint16_t *ranks = tile->omaha[seat];
    hole_offsets offsets;
    if (!by_board && !READS_EVERY_PAIR) need_textures(tile, count);
    for (int at = 0; at < count; at += LANES) {
        v8 hole[5];
        load_planes(tile->holes[seat], at, hole);
        locate_flushes(hole, boards, &offsets, at);
        if (!by_board) locate_pairs(hole, &tile->textures[at / LANES], 5, &offsets, at);
    }
    if (by_board) {
        UNROLLED for (int i = 0; i < count; i++) ranks[i] = by_board[boards->multiset[i]];
    } else {
        read_pairs(showdown->tables->rows[5], boards, &offsets, count, ranks);
    }
    add_flushes(showdown->tables, boards, &offsets, count, ranks);
}

INLINE void find_best(uint16_t (*ranks)[TILE], int seats, int count, uint16_t *restrict best,
                      uint16_t *restrict sharers) {
    for (int i = 0; i < count; i++) best[i] = sharers[i] = 0;
    for (int seat = 0; seat < seats; seat++) {
        for (int i = 0; i < count; i++) best[i] = MAX(best[i], ranks[seat][i]);
    }
    for (int seat = 0; seat < seats; seat++) {
        for (int i = 0; i < count; i++)
            sharers[i] = (uint16_t)(sharers[i] + (ranks[seat][i] == best[i]));
    }
}

/* Fills in the outcomes of the first `reported` seats. */
static void compare_seats(const dramaha_showdown *showdown, showdown_tile *restrict tile,
                          int reported, int count) {
    assert(reported <= showdown->seat_count && count <= TILE);
    uint16_t best_draw[TILE], best_omaha[TILE], draw_sharers[TILE], omaha_sharers[TILE];
    find_best(tile->draw, showdown->seat_count, count, best_draw, draw_sharers);
    find_best(tile->omaha, showdown->seat_count, count, best_omaha, omaha_sharers);
    for (int seat = 0; seat < reported; seat++) {
        for (int i = 0; i < count; i++) {
            uint16_t omaha = omaha_sharers[i], draw = draw_sharers[i];
            if (tile->omaha[seat][i] != best_omaha[i]) omaha = 0;
            if (tile->draw[seat][i] != best_draw[i]) draw = 0;
            tile->outcome[seat][i] = outcome_of(
                draw_follows_omaha(showdown->busts_play_omaha, best_draw[i]) ? omaha : draw, omaha);
        }
    }
}

#endif
