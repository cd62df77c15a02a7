/* The layout of the write-once tables, and the scalar reads that several kernels share. */
#ifndef DRAMAHA_RANK_TABLES_H
#define DRAMAHA_RANK_TABLES_H

#include "base/cards.h"
#include "rank/rank.h"

/* Draw tables are ranks[pattern][multiset]. Under DRAMAHA_BY_FLUSH the pattern is 1 for a flush
 * and otherwise 0. Under DRAMAHA_BY_SUITS it says which of the sorted cards share a suit. */
enum { SUIT_PATTERNS = 120, RULE_SETS = 8, KEY_LIMIT = 1 << 22 };

bool dramaha_rules_apply(int order, int rules);

INLINE bool is_ranking(const dramaha_ranking *ranking) {
    return ranking && ranking->ranks && ranking->layout >= 0 && ranking->layout <= DRAMAHA_BY_SUITS;
}

/* Flushes aside, an Omaha hand depends on card ranks alone. A board's row holds the best hand for
 * each pair of hole ranks low <= high, at low + C(high + 1, 2), padded to three cache lines. */
enum { ROW_SIZE = 96, RANK_SETS = 1 << RANKS };
typedef uint16_t omaha_row[ROW_SIZE];

INLINE void prefetch_row(const uint16_t *row) {
    enum { RANKS_IN_A_CACHE_LINE = 32 };
    UNROLLED for (int i = 0; i < ROW_SIZE; i += RANKS_IN_A_CACHE_LINE) prefetch(row + i);
}

struct omaha_tables {
    omaha_row *rows[6];          /* by the size of the board, then by its multiset */
    uint16_t flush[RANK_SETS];   /* the rank of five suited cards */
    uint16_t top_two[RANK_SETS]; /* the highest members of a set of card ranks */
    uint16_t top_three[RANK_SETS];
};

enum { NO_SUIT = SUITS };

/* One board's Omaha ranks, for many hands: the larger of two reads. */
typedef struct {
    uint8_t cards[5]; /* a short board repeats a card */
    int suit;         /* the suit of three or more cards, or NO_SUIT */
    uint16_t by_multiset[MULTISETS];
    uint16_t by_suited[RANK_SETS]; /* by the hole's card ranks in that suit */
} board_tables;

INLINE int pair_offset(int high_rank) { return high_rank * (high_rank + 1) / 2; }

/* The best of the ten pairs in five sorted hole ranks. low[i] is rank i, and high[i] is the
 * pair_offset of rank i + 1. Both are read `step` bytes apart. */
INLINE unsigned best_pair(const uint16_t *row, const uint8_t *low, const uint8_t *high, int step) {
    KEEP_IN_REGISTER(row);
    unsigned best = row[high[0] + low[0]];
    UNROLLED for (int j = 1; j < 4; j++) {
        const uint16_t *with_high = row + high[j * step];
        KEEP_IN_REGISTER(with_high);
        UNROLLED for (int i = 0; i <= j; i++) {
            unsigned value = with_high[low[i * step]];
            best = MAX(best, value);
            KEEP_IN_REGISTER(best);
        }
    }
    return best;
}

/* One hand's arguments for best_pair. */
typedef struct {
    uint8_t low[4], high[4];
} hole_pairs;

INLINE hole_pairs pairs_of(const uint8_t sorted_ranks[5]) {
    hole_pairs pairs;
    for (int i = 0; i < 4; i++) {
        pairs.low[i] = sorted_ranks[i];
        pairs.high[i] = (uint8_t)pair_offset(sorted_ranks[i + 1]);
    }
    return pairs;
}

INLINE hole_pairs pairs_in(card_set hole) {
    uint8_t ranks[5];
    for (int i = 0; i < 5; i++, hole &= hole - 1) ranks[i] = (uint8_t)rank_of(lowest_bit(hole));
    return pairs_of(ranks);
}

/* The best flush from three or more board ranks and two or more hole ranks of one suit. */
INLINE unsigned best_flush(const omaha_tables *tables, unsigned board, unsigned hole) {
    assert(board < RANK_SETS && hole < RANK_SETS);
    unsigned best = tables->flush[tables->top_three[board] | tables->top_two[hole]];
    /* A straight flush need not use the top cards. Bit 0 is the ace played low. */
    unsigned all = (board | hole) << 1 | (board | hole) >> ACE;
    unsigned runs = all & all >> 1;
    for (runs &= runs >> 2 & all >> 4; runs; runs &= runs - 1) {
        unsigned run = 31u << lowest_bit(runs);
        unsigned straight = run >> 1 | (run & 1) << ACE;
        if (count_bits(straight & hole) == 2) best = MAX(best, tables->flush[straight]);
    }
    return best;
}

/* What the Omaha half needs to know of one board. */
typedef struct {
    const uint16_t *row;
    int suit;        /* the suit of three or more cards, or NO_SUIT */
    unsigned suited; /* the card ranks in that suit */
} board_lookup;

board_lookup dramaha_look_up_board(const omaha_tables *tables, card_set board);
void dramaha_tabulate_board(const omaha_tables *tables, card_set board, board_tables *tabulated);

#endif
