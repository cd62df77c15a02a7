/* Shows down a group of deals, and adds its results to a dramaha_tally. */
#ifndef DRAMAHA_EQUITY_SCORING_H
#define DRAMAHA_EQUITY_SCORING_H

#include "equity/groups.h"
#include "rank/showdown.h"

_Static_assert(GROUP % LANES == 0, "a group is whole vectors");

typedef struct {
    dramaha_tally *tally;
    int rows;      /* of the tally */
    int count;     /* how many of the group's deals are scored */
    double weight; /* of each, times its own entry below */
    double weights[GROUP];
    int16_t winnings[DRAMAHA_MASKS + 1][GROUP]; /* by row, and then a row for the weights */
    showdown_tile tile;
} group_scores;

static void lay_out_boards(const deal_state *deals, group_scores *scores) {
    for (int i = 0; i < scores->count; i++) set_lane(scores->tile.board, i, deals[i].board);
    prepare_boards(&scores->tile, scores->count);
}

/* A settled seat's cards and draw ranks are the same in every group, and already in the tile. */
static void rank_seats(const dramaha_spot *spot, const deal_state *deals, span seats,
                       group_scores *scores) {
    showdown_tile *tile = &scores->tile;
    for (int seat = seats.first; seat < seats.end; seat++) {
        if (!is_settled(spot, seat)) {
            for (int i = 0; i < scores->count; i++) {
                set_lane(tile->holes[seat], i, deals[i].seats[seat].hand);
            }
            rank_draw_half(&spot->showdown, tile, seat, scores->count);
        }
        rank_omaha_half(&spot->showdown, tile, seat, scores->count, NULL);
    }
}

/* Adds one seat's outcomes to one row of the tally. */
static void record(group_scores *scores, int row, int seat) {
    const uint8_t *outcomes = scores->tile.outcome[seat];
    double *totals = scores->tally->outcomes + row * DRAMAHA_OUTCOMES, weight = scores->weight;
    for (int i = 0; i < scores->count; i++) {
        totals[outcomes[i]] += weight * scores->weights[i];
        scores->winnings[row][i] = WINNINGS[outcomes[i]];
    }
}

/* Gives the rows of `winnings` their full length, and adds the row of weights. */
static void pad_winnings(group_scores *scores) {
    for (int i = 0; i < GROUP; i++) scores->winnings[scores->rows][i] = 1;
    for (int row = 0; row <= scores->rows; row++) {
        for (int i = scores->count; i < GROUP; i++) scores->winnings[row][i] = 0;
    }
}

/* Where each deal is an independent sample of weight 1. */
static void add_moments_of_deals(group_scores *scores) {
    int size = scores->rows + 1;
    pad_winnings(scores);
    for (int row = 0; row < size; row++) {
        for (int other = 0; other <= row; other++) {
            int products = 0;
            for (int i = 0; i < GROUP; i++) {
                products += scores->winnings[row][i] * scores->winnings[other][i];
            }
            scores->tally->moments[row * size + other] += products;
        }
    }
}

/* Where the whole group is one sample. */
static void add_moments_of_group(group_scores *scores) {
    int size = scores->rows + 1;
    double totals[DRAMAHA_MASKS + 1];
    pad_winnings(scores);
    for (int row = 0; row < size; row++) {
        double sum = 0;
        for (int i = 0; i < scores->count; i++)
            sum += scores->weights[i] * scores->winnings[row][i];
        totals[row] = scores->weight * sum;
        for (int other = 0; other <= row; other++) {
            scores->tally->moments[row * size + other] += totals[row] * totals[other];
        }
    }
}

#endif
