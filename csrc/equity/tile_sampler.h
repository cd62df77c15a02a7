/* Samples a spot a tile at a time: tile_dealer.h deals it, and this counts its showdowns. */
#ifndef DRAMAHA_EQUITY_TILE_SAMPLER_H
#define DRAMAHA_EQUITY_TILE_SAMPLER_H

#include "equity/tile_dealer.h"

/* For a known hand and many boards, one read a board in place of ten. NULL if not worth it. */
static uint16_t *tabulate_hole(const dramaha_spot *spot, card_set hole, int deals) {
    if (deals < 4 * MULTISETS) return NULL;
    uint16_t *by_board = malloc(MULTISETS * sizeof *by_board);
    hole_pairs pairs = pairs_in(hole);
    for (int i = 0; by_board && i < MULTISETS; i++) {
        by_board[i] =
            (uint16_t)best_pair(spot->showdown.tables->rows[5][i], pairs.low, pairs.high, 1);
    }
    return by_board;
}

static void score_tile(const dramaha_spot *spot, showdown_tile *tile, int count, bool is_first,
                       uint16_t *const *by_board) {
    int seats = spot->showdown.seat_count;
    prepare_boards(tile, count);
    for (int seat = 0; seat < seats; seat++) {
        if (is_first || !is_settled(spot, seat)) rank_draw_half(&spot->showdown, tile, seat, count);
        rank_omaha_half(&spot->showdown, tile, seat, count, by_board[seat]);
    }
    compare_seats(&spot->showdown, tile, seats, count);
}

/* As `sample` in sampler.h. The deals are independent, so there are no moments to add. */
static int sample_tiles(const dramaha_spot *spot, const dramaha_chunk *chunk,
                        dramaha_tally *tally) {
    enum { COUNTERS = 2 }; /* so that equal outcomes in a row do not wait for each other */
    int seats = spot->showdown.seat_count, done = 0;
    uint32_t counts[DRAMAHA_MAX_SEATS][COUNTERS][DRAMAHA_OUTCOMES] = {{{0}}};
    uint16_t *by_board[DRAMAHA_MAX_SEATS] = {0};
    for (int seat = 0; seat < seats; seat++) {
        if (is_settled(spot, seat))
            by_board[seat] = tabulate_hole(spot, spot->seats[seat].held, chunk->deals);
    }
    showdown_tile tile = {0};
    tile_dealer dealer;
    start_dealer(spot, start_stream(chunk->seed, chunk->stream), &tile, &dealer);
    while (done < chunk->deals) {
        int count = MIN(chunk->deals - done, TILE);
        double tries_left = chunk->spare_tries + done * chunk->tries_a_deal - tally->tries;
        double tries = deal_tile(spot, &dealer, count, tries_left, &tile);
        if (tries < 0) break;
        tally->tries += tries;
        score_tile(spot, &tile, count, done == 0, by_board);
        for (int seat = 0; seat < seats; seat++) {
            UNROLLED for (int i = 0; i < count; i++)
                counts[seat][i % COUNTERS][tile.outcome[seat][i]]++;
        }
        done += count;
    }
    for (int seat = 0; seat < seats; seat++) {
        for (int i = 0; i < COUNTERS * DRAMAHA_OUTCOMES; i++) {
            tally->outcomes[seat * DRAMAHA_OUTCOMES + i / COUNTERS] +=
                counts[seat][i % COUNTERS][i / COUNTERS];
        }
        free(by_board[seat]);
    }
    return done;
}

#endif
