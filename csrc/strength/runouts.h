/* A board's run-outs, by class.
 *
 * A river's percentiles depend only on its card ranks, and on which of them are in a suit that can
 * flush. So a flop's 1,176 run-outs fall into 300 or 400 classes, and a turn's 48 into 13 to 39.
 * Each class has a lane. Its weight is the number of its run-outs that hold no dead card.
 *
 * Lanes are grouped by their river's flush suit, so that a pair is of one kind throughout a group.
 * A group's table has a row of percentiles for each kind of pair. It serves all the boards that
 * have the same card ranks, with the same ones in that suit. */
#ifndef DRAMAHA_STRENGTH_RUNOUTS_H
#define DRAMAHA_STRENGTH_RUNOUTS_H

#include "strength/hand_pairs.h"
#include "strength/suit_maps.h"

/* Loops over lanes are left to the compiler, which vectorises whole blocks with no remainder. */
enum { FLOP_BLOCK = 32, TURN_BLOCK = 16, MOST_TURN_LANES = 64 };
enum { MOST_GROUPS = 4, MOST_LANES = 448, NO_LANE = MOST_LANES, CACHE_LINE = 64 };

/* Tables are published as they were allocated, so that the loser of a race can be freed. */
INLINE void *on_cache_line(void *block) {
    return block ? (char *)block + (0 - (uintptr_t)block) % CACHE_LINE : NULL;
}

typedef struct {
    int suit; /* or NO_SUIT */
    size_t start, lanes;
} lane_group;

/* This depends only on how many cards of each suit a board has, so it counts the run-outs that hold
 * the board's own cards too. */
typedef struct {
    uint8_t runouts[MOST_LANES], holding[DECK][MOST_LANES];
    uint16_t lane_of[DECK][DECK]; /* of a run-out of two cards. NO_LANE if fewer are to come */
    int to_come, group_count;
    size_t lanes;
    lane_group groups[MOST_GROUPS];
} runout_layout;

/* These last as long as the process. NULL if memory runs out. A layout WITHOUT_FLUSHES has one
 * group. A group's table is [PAIR_KINDS][lanes], or just the first RANK_PAIRS rows for NO_SUIT. */
const runout_layout *dramaha_runout_layout(card_set board, flush_rule flushes);
const uint8_t *dramaha_group_table(const uint8_t *board, int size, const lane_group *group);

/* Writes such a table over zeros, for any street. False if memory runs out. */
bool dramaha_fill_group(card_set board, const lane_group *group, flush_rule flushes, uint8_t *rows);

/* A flop or a turn, with its suits renamed so that few layouts are in use. */
typedef struct {
    const runout_layout *layout;
    const uint8_t *tables[MOST_GROUPS];
    suit_map suits;
    uint8_t cards[4];
} board_runouts;

/* False if memory runs out. */
INLINE bool find_runouts(card_set board, int size, board_runouts *found) {
    found->suits = standard_suits(board);
    card_set rest = board = rename_set(board, found->suits);
    UNROLLED for (int i = 0; i < size; i++, rest &= rest - 1) {
        found->cards[i] = (uint8_t)lowest_bit(rest);
    }
    found->layout = dramaha_runout_layout(board, WITH_FLUSHES);
    if (!found->layout) return false;
    for (int group = 0; group < found->layout->group_count; group++) {
        found->tables[group] =
            dramaha_group_table(found->cards, size, &found->layout->groups[group]);
        if (!found->tables[group]) return false;
    }
    return true;
}

/* The same number, in a form that tells the compiler that it is whole blocks. */
INLINE size_t in_blocks(size_t lanes, size_t block) {
    assert(lanes % block == 0);
    return lanes / block * block;
}

INLINE size_t block_after(int board_size) { return board_size == 3 ? FLOP_BLOCK : TURN_BLOCK; }

typedef struct {
    _Alignas(FLOP_BLOCK) uint8_t of[NO_LANE + 1];
} lane_weights;

/* Takes out of the weights of some lanes the run-outs that hold any of `count` cards. Those with
 * two dead cards have then gone twice, and restore_pairs must follow. */
INLINE void drop_cards(const runout_layout *layout, const uint8_t *before, const uint8_t *cards,
                       int count, size_t start, size_t lanes, uint8_t *restrict after) {
    const uint8_t *holding[5];
    UNROLLED for (int i = 0; i < count; i++) holding[i] = layout->holding[cards[i]] + start;
    ROLLED for (size_t lane = 0; lane < lanes; lane++) {
        uint8_t weight = before[start + lane];
        UNROLLED for (int i = 0; i < count; i++) weight = (uint8_t)(weight - holding[i][lane]);
        after[start + lane] = weight;
    }
}

/* `gone` were dropped before `cards` were. */
INLINE void restore_pairs(const runout_layout *layout, const uint8_t *gone, int gone_count,
                          const uint8_t *cards, int count, lane_weights *weights) {
    UNROLLED for (int i = 0; i < count; i++) {
        const uint16_t *lane_with = layout->lane_of[cards[i]];
        UNROLLED for (int j = 0; j < gone_count; j++) weights->of[lane_with[gone[j]]]++;
        UNROLLED for (int j = 0; j < i; j++) weights->of[lane_with[cards[j]]]++;
    }
}

INLINE void weigh_board(const board_runouts *board, int size, lane_weights *weights) {
    const runout_layout *layout = board->layout;
    size_t lanes = size == 3 ? in_blocks(layout->lanes, FLOP_BLOCK) : MOST_TURN_LANES;
    drop_cards(layout, layout->runouts, board->cards, size, 0, lanes, weights->of);
    if (size == 3) restore_pairs(layout, NULL, 0, board->cards, size, weights);
}

#endif
