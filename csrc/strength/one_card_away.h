/* The Omaha strengths of the 220 hands that are one card away from a hand on a flop.
 *
 * They share most of their pairs. The best pair among each four kept cards is found once, and a new
 * card then adds five rows, which serve all five hands that it can make. That takes a few
 * microseconds. */
#ifndef DRAMAHA_STRENGTH_ONE_CARD_AWAY_H
#define DRAMAHA_STRENGTH_ONE_CARD_AWAY_H

#include "strength/runout_sums.h"

/* By the place of the card that is thrown, for the other four. */
typedef struct {
    _Alignas(CACHE_LINE) uint8_t best[5][MOST_LANES];
    int16_t weights[5][MOST_LANES];
} kept_lanes;

INLINE void best_of_each_four(const uint8_t *table, const uint16_t starts[10], size_t lanes,
                              uint8_t (*restrict best)[MOST_LANES], size_t start) {
    UNROLLED for (int thrown = 0; thrown < 5; thrown++) {
        uint16_t kept[6];
        int count = 0;
        UNROLLED for (int high = 1; high < 5; high++) {
            UNROLLED for (int low = 0; low < high; low++) {
                if (low != thrown && high != thrown) kept[count++] = starts[C2(high) + low];
            }
        }
        for (size_t lane = 0; lane < lanes; lane++) {
            best[thrown][start + lane] = best_in_lane(table + lane, kept, 6);
        }
    }
}

static void find_kept_lanes(const board_runouts *flop, const lane_weights *on_board,
                            const hand_rows *rows, kept_lanes *restrict kept) {
    const runout_layout *layout = flop->layout;
    size_t lanes = in_blocks(layout->lanes, FLOP_BLOCK);
    lane_weights weights[5];
    for (int thrown = 0; thrown < 5; thrown++) {
        uint8_t four[4];
        UNROLLED for (int i = 0; i < 4; i++) four[i] = rows->cards[i + (i >= thrown)];
        drop_cards(layout, on_board->of, four, 4, 0, lanes, weights[thrown].of);
        restore_pairs(layout, flop->cards, 3, four, 4, &weights[thrown]);
    }
    for (int g = 0; g < layout->group_count; g++) {
        const lane_group *group = &layout->groups[g];
        best_of_each_four(flop->tables[g], rows->starts[g], in_blocks(group->lanes, FLOP_BLOCK),
                          kept->best, group->start);
    }
    for (int thrown = 0; thrown < 5; thrown++) {
        for (size_t lane = 0; lane < lanes; lane++) {
            kept->weights[thrown][lane] = weights[thrown].of[lane];
        }
    }
}

/* The rows of the pairs that a new card of one rank makes, by group and place: first for a card off
 * the group's suit, and then for the one in it. */
typedef struct {
    const uint8_t *of[MOST_GROUPS][2][5];
} new_pair_rows;

/* Also starts to fetch them. */
INLINE void find_new_pair_rows(const board_runouts *flop, const uint8_t cards[5], int rank,
                               new_pair_rows *restrict rows) {
    size_t kinds[5];
    UNROLLED for (int i = 0; i < 5; i++) {
        int held = rank_of(cards[i]);
        kinds[i] = (size_t)MIN(held, rank) + CHOOSE[2][MAX(held, rank) + 1];
    }
    for (int g = 0; g < flop->layout->group_count; g++) {
        lane_group group = flop->layout->groups[g];
        UNROLLED for (int i = 0; i < 5; i++) {
            const uint8_t *plain = rows->of[g][0][i] = flop->tables[g] + kinds[i] * group.lanes;
            rows->of[g][1][i] =
                plain + (suit_of(cards[i]) == group.suit) * (RANK_PAIRS * group.lanes);
        }
        for (size_t lane = 0; lane < group.lanes; lane += CACHE_LINE) {
            UNROLLED for (int i = 0; i < 10; i++) prefetch(rows->of[g][i / 5][i % 5] + lane);
        }
    }
}

/* From the rows of a new card's five pairs, the best pair of each hand that it makes. */
INLINE void best_with_new_card(const uint8_t *const pairs[5], const kept_lanes *kept, size_t start,
                               size_t lanes, uint8_t (*restrict best)[MOST_LANES]) {
    const uint8_t *rows[5];
    UNROLLED for (int i = 0; i < 5; i++) rows[i] = pairs[i];
    for (size_t i = 0; i < lanes; i++) {
        uint8_t before[5] = {0}, after = 0;
        UNROLLED for (int place = 1; place < 5; place++) {
            before[place] = larger_byte(before[place - 1], rows[place - 1][i]);
        }
        UNROLLED for (int place = 4; place >= 0; place--) {
            uint8_t with_new = larger_byte(before[place], after);
            best[place][start + i] = larger_byte(with_new, kept->best[place][start + i]);
            after = larger_byte(after, rows[place][i]);
        }
    }
}

/* The total percentile of the hand with `new_card` in each of its places, from its `best`. */
INLINE void sum_with_new_card(const board_runouts *flop, const uint8_t cards[5],
                              const kept_lanes *kept, uint8_t best[5][MOST_LANES], int new_card,
                              int32_t totals[5]) {
    const runout_layout *layout = flop->layout;
    int32_t sums[5] = {0};
    const uint8_t *holding = layout->holding[new_card];
    for (size_t lane = 0, end = in_blocks(layout->lanes, FLOP_BLOCK); lane < end; lane++) {
        UNROLLED for (int place = 0; place < 5; place++) {
            sums[place] +=
                best[place][lane] * (int16_t)(kept->weights[place][lane] - holding[lane]);
        }
    }

    /* The run-outs of this card and another dead one have been dropped twice. */
    const uint16_t *lane_with = layout->lane_of[new_card];
    UNROLLED for (int place = 0; place < 5; place++) {
        int32_t total = sums[place];
        UNROLLED for (int i = 0; i < 3; i++) total += best[place][lane_with[flop->cards[i]]];
        UNROLLED for (int i = 0; i < 5; i++) {
            if (i != place) total += best[place][lane_with[cards[i]]];
        }
        totals[place] = total;
    }
}

typedef struct {
    uint16_t own;
    uint16_t made[DECK][5]; /* by the new card, in the flop's renamed suits, and the place thrown */
    uint32_t four_kept[5];  /* over the hands that hold the other four, this one included */
} omaha_one_away;

/* Of one rank, the cards of the suits that a flop lacks are alike. Those suits come last. */
INLINE int first_absent_suit(const uint8_t flop[3]) {
    return 1 + MAX(suit_of(flop[0]), MAX(suit_of(flop[1]), suit_of(flop[2])));
}

INLINE void measure_new_cards(const board_runouts *flop, const uint8_t cards[5],
                              const kept_lanes *kept, const new_pair_rows *pairs,
                              card_set of_one_rank, omaha_one_away *restrict away) {
    _Alignas(CACHE_LINE) uint8_t best[5][MOST_LANES];
    int32_t totals[5] = {0};
    int previous = NO_SUIT;
    for (card_set rest = of_one_rank; rest; rest &= rest - 1) {
        int card = lowest_bit(rest), suit = suit_of(card);
        /* From one card to the next, only the groups of their two suits change. */
        for (int g = 0; g < flop->layout->group_count; g++) {
            lane_group group = flop->layout->groups[g];
            if (previous != NO_SUIT && group.suit != previous && group.suit != suit) continue;
            best_with_new_card(pairs->of[g][group.suit == suit], kept, group.start,
                               in_blocks(group.lanes, FLOP_BLOCK), best);
        }
        if (previous == NO_SUIT || previous < first_absent_suit(flop->cards)) {
            sum_with_new_card(flop, cards, kept, best, card, totals);
        }
        UNROLLED for (int place = 0; place < 5; place++) {
            away->made[card][place] =
                mean_strength((uint32_t)totals[place], mean_scale(runouts_for_a_hand(3)));
            away->four_kept[place] += away->made[card][place];
        }
        previous = suit;
    }
}

static void measure_one_card_away(const board_runouts *flop, const uint8_t sorted[5],
                                  omaha_one_away *away) {
    hand_rows rows;
    new_pair_rows pairs[2]; /* of one rank and the next, by turns */
    find_hand_rows(flop, sorted, &rows);
    prefetch_hand_rows(flop, &rows);
    find_new_pair_rows(flop, rows.cards, 0, &pairs[0]);

    lane_weights on_board;
    kept_lanes kept;
    weigh_board(flop, 3, &on_board);
    percentile_sums own = sum_runouts(flop, 3, &on_board, &rows);
    away->own = mean_strength(own.total, mean_scale(own.count));
    for (int place = 0; place < 5; place++) away->four_kept[place] = away->own;
    find_kept_lanes(flop, &on_board, &rows, &kept);

    card_set stub = FULL_DECK & ~(set_of(flop->cards, 3) | set_of(rows.cards, 5));
    for (int rank = 0; rank < RANKS; rank++) {
        if (rank < ACE) find_new_pair_rows(flop, rows.cards, rank + 1, &pairs[(rank + 1) % 2]);
        card_set of_rank = stub & (card_set)15 << SUITS * rank;
        measure_new_cards(flop, rows.cards, &kept, &pairs[rank % 2], of_rank, away);
    }
}

#endif
