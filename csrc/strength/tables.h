/* The layout of strength's tables. */
#ifndef DRAMAHA_STRENGTH_TABLES_H
#define DRAMAHA_STRENGTH_TABLES_H

#include "base/subsets.h"
#include "rank/tables.h"
#include "strength/strength.h"

/* A percentile on one river is a byte, out of TOP_PERCENTILE. A strength is out of FULL_STRENGTH,
 * which keeps a river's exact, and lets the sum of two fit in 16 bits. */
enum { TOP_PERCENTILE = 254, FULL_STRENGTH = 128 * TOP_PERCENTILE };

/* One half's strengths, added up over the hands that hold each subset of cards, by its slot. */
typedef struct {
    int64_t wide[1 + DECK]; /* the totals of no card and of one, which outgrow 32 bits */
    uint32_t by_slot[DRAMAHA_SUBSETS];
} subset_totals;

struct dramaha_strength_game {
    int max_draw, draws;
    bool open_card, tells_suits_apart;
    uint16_t draw[DRAMAHA_HANDS]; /* each hand's strength in the draw half */
    subset_totals draw_totals;    /* with no board */
};

INLINE uint16_t all_bits_if(bool condition) { return (uint16_t)(0 - condition); }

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

enum { RIVER_CLASS_SLOTS = MULTISETS << 5 };

/* Only a river's card ranks matter, and which of them are in the suit that can flush. */
INLINE uint32_t river_class_slot(card_set river, int flush_suit) {
    uint8_t ranks[5];
    list_hand(river, ranks);
    card_set suited = flush_suit == NO_SUIT ? 0 : river >> flush_suit;
    uint32_t suited_places = 0;
    UNROLLED for (int i = 0; i < 5; i++) {
        ranks[i] = (uint8_t)rank_of(ranks[i]);
        suited_places |= (uint32_t)(suited >> SUITS * ranks[i] & 1) << i;
    }
    return suited_places * MULTISETS + multiset_index(ranks, 5);
}

river_percentiles dramaha_river_percentiles(card_set river, flush_rule flushes);

/* Flops: flop_rows.h */

/* The start of a flop's subset_totals in the Omaha half, as far as the sets of three. */
typedef struct {
    int64_t wide[1 + DECK];
    uint32_t by_slot[DRAMAHA_SUBSETS - C4(DECK)];
} flop_totals;

/* For the flop that stands for a class. They last as long as the process. NULL if memory runs out.
 */
const flop_totals *dramaha_flop_totals(card_set flop);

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

/* Hands that hold a card of the board have 0. */
struct dramaha_measured_half {
    card_set board;
    subset_totals totals;
    uint16_t hands[DRAMAHA_HANDS];
};

/* What one set of four kept cards does with each open card. Its discard can move the bar a little,
 * so the few cards near the bar are left to be judged with the hand. */
typedef struct {
    card_set near_the_bar;
    half_totals refused; /* over the hands made by the cards that are always refused */
    int refused_count;
} open_card_plan;

typedef struct {
    const dramaha_strength_game *game;
    int stub_size;          /* the cards that one hand may draw */
    double mean_factor[32]; /* turns a mask's total into its mean, from 0 to 1 */
} draw_terms;

draw_terms dramaha_draw_terms(const dramaha_strength_game *game, int board_size);

/* Strengths here are those once the coming draw is over, with any later draws still to be made.
 * Totals are over the live hands that hold a subset of cards, by its slot. */
struct dramaha_prepared_board {
    draw_terms terms;
    card_set cards;
    int draws_left;

    /* Hand vectors. At the last draw, the first is the game's, and all games share the second. */
    const uint16_t *draw, *omaha;
    wide_totals wide[1 + DECK];
    half_totals *totals;
    open_card_plan *plans; /* by set of four. NULL with no open card */
};

INLINE hand_halves halves_at(const dramaha_prepared_board *board, uint32_t hand) {
    return (hand_halves){board->draw[hand], board->omaha[hand]};
}

/* The kernels, as each backend provides them. Their files explain them. */
struct strength_kernels {
    void (*count_percentiles)(const omaha_tables *tables, card_set river, flush_rule flushes,
                              uint8_t *by_pair);
    dramaha_status (*strengths)(const dramaha_strength_game *game, const uint8_t *holes,
                                const uint8_t *boards, int board_size, size_t board_step,
                                size_t rows, dramaha_strength *strengths);
    void (*total_subsets)(const uint16_t *hands, subset_totals *totals);
    bool (*measure_omaha)(card_set board, dramaha_measured_half *omaha);
    bool (*total_flop)(card_set flop, flop_totals *totals);
    bool (*prepare_last_draw)(dramaha_prepared_board *board, const dramaha_measured_half *omaha);
    void (*prepare_earlier_draw)(dramaha_prepared_board *board, dramaha_measured_half halves[2],
                                 const dramaha_prepared_board *later);
    void (*choose_by_strength)(const dramaha_prepared_board *board, int top, uint32_t *choices,
                               double *expected);
    dramaha_status (*discard_strengths)(const dramaha_prepared_board *board, const uint8_t *holes,
                                        size_t rows, dramaha_mask_strengths *strengths);
    dramaha_status (*judge_on_board)(const dramaha_prepared_board *board,
                                     const dramaha_draw_rows *rows);
    dramaha_status (*judge_on_flops)(const dramaha_strength_game *game,
                                     const dramaha_draw_rows *rows);
};

#endif
