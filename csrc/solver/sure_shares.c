/* The part of the pot that a hand wins whatever the others hold, and whatever comes. */
#include "base/cards.h"
#include "rank/tables.h"
#include "solver/solver.h"

enum { LOSES, TIES, WINS }; /* in quarters of the pot */

static int result_against(int own_rank, int other_rank) {
    return (own_rank > other_rank) + (own_rank >= other_rank);
}

/* The best high hand of two cards and three of the board. */
static int rank_pair(card_set pair, const uint8_t board[5]) {
    card_set whole = set_of(board, 5);
    int best = 0;
    for (int first = 0; first < 5; first++) {
        for (int second = 0; second < first; second++) {
            card_set five = pair | (whole & ~just(board[first]) & ~just(board[second]));
            int rank = dramaha_plain_draw_rank(DRAMAHA_HIGH, five);
            best = MAX(best, rank);
        }
    }
    return best;
}

/* Nearly every hand soon meets a pair that beats it. High cards find one soonest. */
static int worst_in_omaha(card_set hole, card_set board, card_set unseen, card_set to_come) {
    int worst = WINS;
    if (count_bits(board) < 5) {
        for (; to_come && worst; to_come &= to_come - 1) {
            card_set card = just(lowest_bit(to_come));
            int result = worst_in_omaha(hole, board | card, unseen & ~card, to_come & ~card);
            worst = MIN(worst, result);
        }
        return worst;
    }
    uint8_t shown[5], cards[DECK];
    list_cards(board, shown);
    int own = dramaha_omaha_rank(hole, board), count = list_cards(unseen, cards);
    for (int high = count - 1; high > 0 && worst; high--) {
        for (int low = high - 1; low >= 0 && worst; low--) {
            int result =
                result_against(own, rank_pair(just(cards[high]) | just(cards[low]), shown));
            worst = MIN(worst, result);
        }
    }
    return worst;
}

void dramaha_sure_halves(const dramaha_best_hands *best, const uint64_t *holes,
                         const uint16_t *draw_ranks, const uint64_t *boards, const uint64_t *gone,
                         size_t rows, uint8_t *halves) {
    for (size_t row = 0; row < rows; row++, halves += 2) {
        card_set seen = holes[row] | boards[row] | gone[row];
        size_t rival = 0;
        while (rival + 1 < best->count && best->sets[rival] & seen) rival++;
        halves[0] = (uint8_t)result_against(draw_ranks[row], best->ranks[rival]);
        card_set unseen = FULL_DECK & ~seen;
        halves[1] = (uint8_t)(boards[row] ? worst_in_omaha(holes[row], boards[row], unseen, unseen)
                                          : LOSES);
    }
}
