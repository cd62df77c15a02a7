/* Stands in for the tables that a compact flop lacks: those of hands and of sets of four.
 *
 * One hand's discards need only the 220 or so hands that are one card away from it, and these are
 * measured afresh, to the same integers. They share most of their pairs. The best pair among each
 * four kept cards is found once, and a new card then adds five rows, which serve all five hands
 * that it can make. That takes several microseconds. */
#ifndef DRAMAHA_STRENGTH_COMPACT_FLOPS_H
#define DRAMAHA_STRENGTH_COMPACT_FLOPS_H

#include "strength/mask_values.h"
#include "strength/runout_sums.h"

enum { MOST_LANES = (MOST_RUNOUTS / LANE_BLOCK + 1 + NO_SUIT) * LANE_BLOCK };

/* By the place of the card that is thrown, for the other four. */
typedef struct {
    uint8_t best_pair[5][MOST_LANES], possible[5][MOST_LANES];
} kept_lanes;

INLINE void find_kept_lanes(const runout_table *table, const uint8_t cards[5], kept_lanes *kept) {
    size_t lanes = lane_count(table);
    assert(lanes <= MOST_LANES);
    for (int group = 0; group <= NO_SUIT; group++) {
        const uint8_t *pairs[10];
        find_pair_rows(table->percentiles, lanes, cards, group, pairs);
        for (size_t at = table->group_start[group]; at < table->group_start[group + 1];
             at += LANES) {
            UNROLLED for (int thrown = 0; thrown < 5; thrown++) {
                v8 best = v8_all(0), possible = v8_all(0xff);
                UNROLLED for (int high = 0; high < 5; high++) {
                    if (high == thrown) continue;
                    possible =
                        v8_and(possible, v8_load(table->lacks_card + cards[high] * lanes + at));
                    UNROLLED for (int low = 0; low < high; low++) {
                        if (low != thrown) best = v8_max(best, v8_load(pairs[C2(high) + low] + at));
                    }
                }
                v8_store(kept->best_pair[thrown] + at, best);
                v8_store(kept->possible[thrown] + at, possible);
            }
        }
    }
}

/* The total percentile of the hand with `new_card` in each of its places. */
INLINE void sum_with_new_card(const runout_table *table, const uint8_t cards[5],
                              const kept_lanes *kept, int new_card, uint32_t totals[5]) {
    size_t lanes = lane_count(table);
    const uint8_t *lacks_new = table->lacks_card + (size_t)new_card * lanes;
    vsum sums[5];
    UNROLLED for (int i = 0; i < 5; i++) sums[i] = vsum_zero();
    for (int group = 0; group <= NO_SUIT; group++) {
        size_t start = table->group_start[group], end = table->group_start[group + 1];
        if (start == end) continue;
        const uint8_t *with_new[5];
        UNROLLED for (int i = 0; i < 5; i++) {
            int kind = pair_kind(MIN(cards[i], new_card), MAX(cards[i], new_card), group);
            with_new[i] = table->percentiles + (size_t)kind * lanes;
        }
        for (size_t at = start; at < end; at += LANES) {
            v8 pairs[5], new_is_free = v8_load(lacks_new + at);
            UNROLLED for (int i = 0; i < 5; i++) pairs[i] = v8_load(with_new[i] + at);
            UNROLLED for (int thrown = 0; thrown < 5; thrown++) {
                v8 best = v8_all(0), possible = v8_load(kept->possible[thrown] + at);
                UNROLLED for (int i = 0; i < 5; i++) best =
                    i == thrown ? best : v8_max(best, pairs[i]);
                best = v8_max(best, v8_load(kept->best_pair[thrown] + at));
                sums[thrown] = vsum_add(sums[thrown], v8_and(best, v8_and(possible, new_is_free)));
            }
        }
    }
    UNROLLED for (int i = 0; i < 5; i++) totals[i] = vsum_total(sums[i]);
}

/* Does what read_one_card_draws does. `made` gets the hands that are one card away, by the place of
 * the card thrown and then by the new card. */
static void measure_one_card_draws(const dramaha_prepared_board *board,
                                   const board_runouts *runouts, card_set hand,
                                   one_card_draws *draws, hand_halves made[5][DECK]) {
    const uint16_t *draw = board->game->draw;
    uint64_t scale = runout_scale(board);
    uint32_t own_total = sum_runouts(runouts->table, runouts->suits, hand).total;
    *draws = (one_card_draws){.own = {draw[index_of(hand, 5)], mean_strength(own_total, scale)}};
    list_hand(hand, draws->cards);

    uint8_t cards[5];
    kept_lanes kept;
    list_renamed(hand, runouts->suits, cards);
    find_kept_lanes(runouts->table, cards, &kept);
    card_set stub = FULL_DECK & ~(board->cards | hand);
    for (card_set rest = stub; rest; rest &= rest - 1) {
        int card = lowest_bit(rest);
        uint32_t totals[5];
        const uint16_t *made_draw[5];
        UNROLLED for (int place = 0; place < 5; place++) {
            made_draw[place] = &draw[index_of(hand ^ just(draws->cards[place]) ^ just(card), 5)];
            prefetch(made_draw[place]);
        }
        sum_with_new_card(runouts->table, cards, &kept, rename_card(card, runouts->suits), totals);
        UNROLLED for (int place = 0; place < 5; place++) {
            made[place][card] =
                (hand_halves){*made_draw[place], mean_strength(totals[place], scale)};
            add_halves(&draws->four_kept[place], made[place][card]);
        }
    }
    for (int place = 0; place < 5; place++) {
        add_halves(&draws->four_kept[place], draws->own);
        for (card_set rest = board->game->open_card ? stub : 0; rest; rest &= rest - 1) {
            refuse_if_poor(draws, place, made[place][lowest_bit(rest)], board->stub_size);
        }
    }
}

#endif
