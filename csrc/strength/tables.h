/* The layout of strength's tables. */
#ifndef DRAMAHA_STRENGTH_TABLES_H
#define DRAMAHA_STRENGTH_TABLES_H

#include "base/subsets.h"
#include "rank/tables.h"
#include "strength/strength.h"

/* A percentile on one river is a byte, out of TOP_PERCENTILE. A strength is out of FULL_STRENGTH,
 * which keeps a river's exact, and lets the sum of two fit in 16 bits. */
enum { TOP_PERCENTILE = 254, FULL_STRENGTH = 128 * TOP_PERCENTILE };

struct dramaha_strength_game {
    int max_draw, draws;
    bool open_card, tells_suits_apart;
    uint16_t draw[DRAMAHA_HANDS]; /* each hand's strength in the draw half */
    void **compact_flops;         /* write-once slots, by the index of a class's own flop */
};

INLINE void list_hand(card_set hand, uint8_t cards[5]) {
    assert(count_bits(hand) == 5);
    UNROLLED for (int i = 0; i < 5; i++, hand &= hand - 1) cards[i] = (uint8_t)lowest_bit(hand);
}

/* Rivers: river_tables.c */

/* A river has a percentile for each pair of hole ranks, placed as in an omaha_row. Then come the
 * same pairs again, for when both cards are of the river's flush suit. */
enum { RANK_PAIRS = C2(RANKS + 1), PAIR_KINDS = 2 * RANK_PAIRS };

typedef struct {
    const uint8_t *by_pair; /* [PAIR_KINDS]. NULL if memory ran out */
    int flush_suit;         /* or NO_SUIT */
} river_percentiles;

/* For cards in order of rank. */
INLINE int pair_kind(int low_card, int high_card, int flush_suit) {
    bool suited = (suit_of(low_card) == flush_suit) & (suit_of(high_card) == flush_suit);
    return rank_of(low_card) + pair_offset(rank_of(high_card)) + (suited ? RANK_PAIRS : 0);
}

/* The suit of three or more of a river's cards, or NO_SUIT. */
INLINE int flush_suit_of(card_set river) {
    unsigned counts = 0x85555; /* four bits a suit, which carry into the top one at three cards */
    UNROLLED for (int i = 0; i < 5; i++, river &= river - 1) {
        counts += 1u << 4 * suit_of(lowest_bit(river));
    }
    return lowest_bit(counts & 0x88888) / 4;
}

typedef enum { WITH_FLUSHES, WITHOUT_FLUSHES } flush_rule;

river_percentiles dramaha_river_percentiles(card_set river, flush_rule flushes);

/* Run-outs: runout_tables.c */

enum { LANE_BLOCK = 32 };             /* which every backend's LANES divides */
enum { MOST_RUNOUTS = C2(DECK - 3) }; /* of a board that has a flop */

/* One lane for each way to finish a board, and a row of bytes along the lanes for each kind of pair
 * and for each card. Lanes are grouped by their river's flush suit, with NO_SUIT last, so that a
 * pair is of one kind throughout a group. Unused lanes pad each group to whole blocks. */
typedef struct {
    size_t group_start[NO_SUIT + 2]; /* the last is the length of a row */
    uint8_t *percentiles;            /* [PAIR_KINDS][lanes] */
    uint8_t *lacks_card;             /* [DECK][lanes]: 0xff in the used lanes without that card */
} runout_table;

INLINE size_t lane_count(const runout_table *table) { return table->group_start[NO_SUIT + 1]; }

/* To be freed with free(). NULL if memory runs out, as for the next two. */
runout_table *dramaha_runout_table_new(card_set board, flush_rule flushes);

/* These last as long as the process. A flop must be the one that stands for its class. */
const runout_table *dramaha_flop_runouts(card_set flop);
const runout_table *dramaha_preflop_runouts(void);

/* Prepared boards: prepare.h */

typedef struct {
    uint16_t draw, omaha;
} hand_halves;

typedef struct {
    uint32_t draw, omaha;
} half_totals;

typedef struct {
    int64_t draw, omaha;
} wide_totals;

/* What one set of four kept cards does with each open card. Its discard can move the bar a little,
 * so the few cards near the bar are left to be judged with the hand. */
typedef struct {
    card_set near_the_bar;
    half_totals refused; /* over the hands made by the cards that are always refused */
    int refused_count;
} open_card_plan;

/* Strengths here are those once the coming draw is over, with any later draws still to be made.
 * Totals are over the live hands that hold a subset of cards, by its slot. */
struct dramaha_prepared_board {
    const dramaha_strength_game *game;
    card_set cards;
    int draws_left;
    int stub_size;          /* the cards that one hand may draw */
    double mean_factor[32]; /* turns a mask's total into its mean, from 0 to 1 */

    wide_totals wide[1 + DECK]; /* the totals of no card and of one, which outgrow 32 bits */
    half_totals *totals;        /* a compact flop stops short of the sets of four */
    hand_halves *hands;         /* a hand vector. NULL in a compact flop */
    open_card_plan *plans;      /* by set of four. NULL in a compact flop, or with no open card */
};

/* The kernels, as each backend provides them. Their files explain them. */
struct strength_kernels {
    void (*count_percentiles)(const omaha_tables *tables, card_set river, flush_rule flushes,
                              uint8_t *by_pair);
    dramaha_status (*strengths)(const dramaha_strength_game *game, const uint8_t *holes,
                                const uint8_t *boards, int board_size, size_t board_step,
                                size_t rows, dramaha_strength *strengths);
    bool (*prepare_last_draw)(dramaha_prepared_board *board);
    void (*prepare_earlier_draw)(dramaha_prepared_board *board,
                                 const dramaha_prepared_board *later);
    void (*choose_by_strength)(const dramaha_prepared_board *board, int top, uint32_t *choices,
                               double *expected);
    dramaha_status (*discard_strengths)(const dramaha_prepared_board *board, const uint8_t *holes,
                                        size_t rows, dramaha_mask_strengths *strengths);
    dramaha_status (*judge_discards)(const dramaha_prepared_board *board,
                                     const dramaha_class_rows *rows,
                                     dramaha_mask_strengths *strengths, uint8_t *masks);
    dramaha_status (*judge_open_cards)(const dramaha_prepared_board *board,
                                       const dramaha_class_rows *rows, uint8_t *keeps);
};

#endif
