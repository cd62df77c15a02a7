/* Fills in a prepared board's open_card_plans. The sets of four that differ only in their lowest
 * card are planned together, one to a lane. */
#ifndef DRAMAHA_STRENGTH_OPEN_CARD_PLANS_H
#define DRAMAHA_STRENGTH_OPEN_CARD_PLANS_H

#include "strength/mask_values.h"
#include "strength/subset_totals.h"

/* The hands that one fifth card makes, by their other low card. */
typedef struct {
    const uint16_t *draw, *omaha;
    uint16_t card;
} fifth_card;

typedef uint16_t pair_square[DECK][CARD_LANES];

/* Unfolds the pairs among the first `cards`, so that each card has a whole row. */
INLINE void unfold_pairs(const uint16_t *pairs, int cards, pair_square square) {
    for (int high = 1; high < cards; pairs += high++) {
        for (int low = 0; low < high; low++) square[low][high] = square[high][low] = pairs[low];
    }
}

/* Lists the live cards outside the sorted `upper`, and returns how many there are. */
INLINE int list_fifth_cards(const dramaha_prepared_board *board, const uint8_t upper[3],
                            pair_square draws, pair_square omahas, fifth_card *fifths) {
    unfold_pairs(board->draw + subset_slot(upper, 7, 2), upper[0], draws);
    unfold_pairs(board->omaha + subset_slot(upper, 7, 2), upper[0], omahas);
    card_set kept = set_of(upper, 3);
    int count = 0;
    for (card_set rest = FULL_DECK & ~(board->cards | kept); rest; rest &= rest - 1) {
        uint16_t card = (uint16_t)lowest_bit(rest);
        uint32_t run = run_start(kept | just(card));
        uint32_t soon = MIN(run + CARD_LANES, DRAMAHA_HANDS - 1); /* for the next few `upper` */
        prefetch(board->draw + soon);
        prefetch(board->omaha + soon);
        fifths[count++] = card < upper[0]
                              ? (fifth_card){draws[card], omahas[card], card}
                              : (fifth_card){board->draw + run, board->omaha + run, card};
    }
    return count;
}

/* The least value that is kept, where the hands that the draw could make add up to this. */
INLINE uint16_t open_card_bar(int32_t value_of_all, int count) {
    int32_t bar = (value_of_all + count - 1) / count;
    assert(KEEPS_OPEN_CARD(OPEN_CARD_LEAD(bar * count, value_of_all)) &&
           !KEEPS_OPEN_CARD(OPEN_CARD_LEAD((bar - 1) * count, value_of_all)));
    return (uint16_t)bar;
}

/* One block of sets. Lanes whose lowest card is dead, or not the lowest, hold nothing of use. */
typedef struct {
    uint16_t lowest[RUN_BLOCK], worst[RUN_BLOCK], best[RUN_BLOCK];
    uint16_t low_bar[RUN_BLOCK], high_bar[RUN_BLOCK];
    uint16_t near[CARD_LANES / 16][RUN_BLOCK], refused_count[RUN_BLOCK];
    uint32_t refused_draw[RUN_BLOCK], refused_omaha[RUN_BLOCK];
} plan_lanes;

INLINE void note_extremes(fifth_card fifth, int first, plan_lanes *restrict lanes) {
    uint16_t values[RUN_BLOCK];
    ROLLED for (int i = 0; i < RUN_BLOCK; i++) {
        values[i] = (uint16_t)(fifth.draw[first + i] + fifth.omaha[first + i]);
    }
    ROLLED for (int i = 0; i < RUN_BLOCK; i++) {
        uint16_t is_held = all_bits_if(lanes->lowest[i] == fifth.card);
        uint16_t at_least = values[i] | is_held, at_most = values[i] & (uint16_t)~is_held;
        lanes->worst[i] = MIN(lanes->worst[i], at_least);
        lanes->best[i] = MAX(lanes->best[i], at_most);
    }
}

INLINE void note_refusals(fifth_card fifth, int first, plan_lanes *restrict lanes) {
    uint16_t bit = (uint16_t)(1 << fifth.card % 16), near[RUN_BLOCK];
    ROLLED for (int i = 0; i < RUN_BLOCK; i++) {
        uint16_t draw = fifth.draw[first + i], omaha = fifth.omaha[first + i];
        uint16_t value = (uint16_t)(draw + omaha) | all_bits_if(lanes->lowest[i] == fifth.card);
        uint16_t always = all_bits_if(value < lanes->low_bar[i]);
        near[i] = (all_bits_if(value < lanes->high_bar[i]) ^ always) & bit;
        lanes->refused_draw[i] += (uint16_t)(draw & always);
        lanes->refused_omaha[i] += (uint16_t)(omaha & always);
        lanes->refused_count[i] = (uint16_t)(lanes->refused_count[i] - always);
    }
    ROLLED for (int i = 0; i < RUN_BLOCK; i++) lanes->near[fifth.card / 16][i] |= near[i];
}

/* The sets whose lowest cards are `lowest`, all in the block from `first`. The bar is lowest for
 * the player who threw the best fifth card, and highest for the worst. */
static void plan_block(dramaha_prepared_board *board, uint32_t first_slot, const fifth_card *fifths,
                       int count, int first, card_set lowest) {
    plan_lanes lanes = {.lowest = {0}};
    for (int i = 0; i < RUN_BLOCK; i++) {
        lanes.lowest[i] = (uint16_t)(first + i);
        lanes.worst[i] = UINT16_MAX;
    }
    for (int i = 0; i < count; i++) note_extremes(fifths[i], first, &lanes);
    for (card_set rest = lowest; rest; rest &= rest - 1) {
        int i = lowest_bit(rest) - first;
        int32_t all = total_value(board->totals[first_slot + lanes.lowest[i]]);
        lanes.low_bar[i] = open_card_bar(all - lanes.best[i], board->terms.stub_size);
        lanes.high_bar[i] = open_card_bar(all - lanes.worst[i], board->terms.stub_size);
    }
    for (int i = 0; i < count; i++) note_refusals(fifths[i], first, &lanes);
    for (card_set rest = lowest; rest; rest &= rest - 1) {
        int i = lowest_bit(rest) - first;
        open_card_plan plan = {.refused = {lanes.refused_draw[i], lanes.refused_omaha[i]},
                               .refused_count = lanes.refused_count[i]};
        UNROLLED for (int word = 0; word < CARD_LANES / 16; word++) {
            plan.near_the_bar |= (card_set)lanes.near[word][i] << 16 * word;
        }
        board->plans[first_slot - FIRST_SLOT[4] + lanes.lowest[i]] = plan;
    }
}

static void plan_open_cards(dramaha_prepared_board *board) {
    pair_square draws = {{0}}, omahas = {{0}};
    for (uint8_t upper[5] = {0, 1, 2}; upper[2] < DECK; next_set(upper, 3)) {
        card_set lowest = (just(upper[0]) - 1) & ~board->cards;
        if (!lowest || set_of(upper, 3) & board->cards) continue;
        fifth_card fifths[DECK];
        int count = list_fifth_cards(board, upper, draws, omahas, fifths);
        for (int first = 0; first < upper[0]; first += RUN_BLOCK) {
            card_set in_block = lowest & (just(RUN_BLOCK) - 1) << first;
            plan_block(board, subset_slot(upper, 7, 1), fifths, count, first, in_block);
        }
    }
}

#endif
