/* Samples a spot where every unknown card is simply random: no seat has a range or a draw to decide
 * on. Whole tiles are then dealt in vectors, straight into the planes that the showdown reads. */
#ifndef DRAMAHA_EQUITY_RANDOM_CARDS_H
#define DRAMAHA_EQUITY_RANDOM_CARDS_H

#include "equity/steps.h"
#include "game/random_deals.h"
#include "rank/showdown.h"

/* Fills the planes of known cards, and lists the others as still to be dealt. */
static int lay_out(card_set known, card_planes planes, uint8_t **to_deal, int count) {
    for (int i = 0; i < 5; i++, known &= known - 1) {
        if (known) memset(planes[i], lowest_bit(known), TILE);
        else to_deal[count++] = planes[i];
    }
    return count;
}

/* For a known hand and many boards, one read a board in place of ten. NULL if not worth it. */
static uint16_t *tabulate_hole(const dramaha_spot *spot, card_set hole, int deals) {
    if (count_bits(hole) < 5 || deals < 4 * MULTISETS) return NULL;
    uint16_t *by_board = malloc(MULTISETS * sizeof *by_board);
    hole_pairs pairs = pairs_in(hole);
    for (int i = 0; by_board && i < MULTISETS; i++) {
        by_board[i] =
            (uint16_t)best_pair(spot->showdown.tables->rows[5][i], pairs.low, pairs.high, 1);
    }
    return by_board;
}

static void sample_random_cards(const dramaha_spot *spot, random_stream stream, int deals,
                                double *outcomes) {
    enum { COUNTERS = 2 }; /* so that equal outcomes in a row do not wait for each other */
    int seats = spot->showdown.seat_count;
    showdown_tile tile = {0};
    uint32_t counts[DRAMAHA_MAX_SEATS][COUNTERS][DRAMAHA_OUTCOMES] = {{{0}}};
    uint16_t *by_board[DRAMAHA_MAX_SEATS];
    uint8_t *to_deal[DECK];
    int unknown = lay_out(spot->board, tile.board, to_deal, 0);
    for (int seat = 0; seat < seats; seat++) {
        unknown = lay_out(spot->seats[seat].held, tile.holes[seat], to_deal, unknown);
        by_board[seat] = tabulate_hole(spot, spot->seats[seat].held, deals);
    }
    lane_random lanes = start_lanes(stream);
    for (int done = 0; done < deals; done += TILE) {
        int count = MIN(deals - done, TILE);
        deal_lanes(&lanes, spot->stub, unknown, to_deal);
        prepare_boards(&spot->showdown, &tile, count);
        for (int seat = 0; seat < seats; seat++) {
            if (!done || !is_settled(spot, seat))
                rank_draw_half(&spot->showdown, &tile, seat, count);
            rank_omaha_half(&spot->showdown, &tile, seat, count, by_board[seat]);
        }
        compare_seats(&spot->showdown, &tile, seats, count);
        for (int seat = 0; seat < seats; seat++) {
            UNROLLED for (int i = 0; i < count; i++)
                counts[seat][i % COUNTERS][tile.outcome[seat][i]]++;
        }
    }
    for (int seat = 0; seat < seats; seat++) {
        for (int i = 0; i < COUNTERS * DRAMAHA_OUTCOMES; i++) {
            outcomes[seat * DRAMAHA_OUTCOMES + i / COUNTERS] +=
                counts[seat][i % COUNTERS][i / COUNTERS];
        }
        free(by_board[seat]);
    }
}

static bool is_all_random_cards(const dramaha_spot *spot) {
    for (int seat = 0; seat < spot->showdown.seat_count; seat++) {
        const dramaha_seat *player = &spot->seats[seat];
        if (player->first_draw < spot->draws || player->listed || player->chances) return false;
    }
    return true;
}

#endif
