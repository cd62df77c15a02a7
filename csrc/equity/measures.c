/* From the weights of a seat's outcomes to its shares and chances. */
#include "equity/equity.h"
#include "rank/outcome.h"

static double share_among(int sharers) { return sharers ? 1.0 / sharers : 0; }

/* The last is what the others are divided by. Equity has no sum of its own. */
enum { TOTAL_WEIGHT = DRAMAHA_MEASURES, SUMS };

static void add_outcome(int outcome, double weight, double sums[SUMS]) {
    int draw = DRAW_SHARERS(outcome), omaha = OMAHA_SHARERS(outcome);
    sums[DRAMAHA_DRAW] += share_among(draw) * weight;
    sums[DRAMAHA_OMAHA] += share_among(omaha) * weight;
    if (draw == 1 && omaha == 1) sums[DRAMAHA_SCOOP] += weight;
    if (draw) sums[draw == 1 ? DRAMAHA_DRAW_WIN : DRAMAHA_DRAW_TIE] += weight;
    if (omaha) sums[omaha == 1 ? DRAMAHA_OMAHA_WIN : DRAMAHA_OMAHA_TIE] += weight;
    sums[TOTAL_WEIGHT] += weight;
}

void dramaha_measure(const double *outcomes, int rows, double *measures) {
    for (int row = 0; row < rows; row++) {
        double sums[SUMS] = {0};
        for (int outcome = 0; outcome < DRAMAHA_OUTCOMES; outcome++, outcomes++) {
            if (*outcomes != 0) add_outcome(outcome, *outcomes, sums);
        }
        for (int i = 0; i < DRAMAHA_MEASURES; i++) sums[i] /= sums[TOTAL_WEIGHT];
        sums[DRAMAHA_EQUITY] = (sums[DRAMAHA_DRAW] + sums[DRAMAHA_OMAHA]) / 2;
        for (int i = 0; i < DRAMAHA_MEASURES; i++) measures[i * rows + row] = sums[i];
    }
}

double dramaha_measure_known_hands(const dramaha_ranking *ranking, int busts_play_omaha,
                                   const uint64_t *hands, int seats, uint64_t board, uint64_t stub,
                                   double *measures) {
    assert(seats <= DRAMAHA_MAX_SEATS);
    dramaha_spot spot = {.showdown = {.tables = dramaha_omaha_tables(),
                                      .ranking = ranking,
                                      .busts_play_omaha = busts_play_omaha,
                                      .seat_count = seats},
                         .board = board,
                         .stub = stub};
    if (!spot.showdown.tables) return 0;
    for (int seat = 0; seat < seats; seat++) {
        spot.seats[seat].held = hands[seat];
        spot.deal_order[seat] = seat;
    }
    double outcomes[DRAMAHA_MAX_SEATS * DRAMAHA_OUTCOMES] = {0};
    double deals = dramaha_equity_kernels()->enumerate(&spot, 0, 1, outcomes);
    dramaha_measure(outcomes, seats, measures);
    return deals;
}
