/* dramaha: hand ranks for both halves of every Dramaha game.
 *
 * A card is 4 * rank + suit, with ranks 23456789TJQKA and suits cdhs, both from 0. Cards may come
 * in any order. A higher hand rank always wins. Arrays are dense, one row after another.
 *
 * Every function checks its input and may be called from any thread. There is no set-up call:
 * each table is built on first use, in milliseconds, and lives until the process ends. */
#ifndef DRAMAHA_H
#define DRAMAHA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { DRAMAHA_HANDS = 2598960, DRAMAHA_MAX_SEATS = 9, DRAMAHA_MAX_GROUPS = 16 };

/* One of the values below, or else the first row (from 0) with a card out of range or repeated.
 * After a failure the output holds nothing of use. */
typedef int64_t dramaha_status;
enum { DRAMAHA_OK = -1, DRAMAHA_BAD_ARGUMENT = -2, DRAMAHA_NO_MEMORY = -3 };

/* "avx2", "neon" or "portable". All give the same bits, and the fastest is the default. */
const char *dramaha_backend(void);
dramaha_status dramaha_use_backend(const char *name);

/* The draw half */

enum {
    DRAMAHA_HIGH,
    DRAMAHA_DEUCE_SEVEN,
    DRAMAHA_ACE_FIVE,
    DRAMAHA_BADUGI,
    DRAMAHA_FORTY_NINE,
    DRAMAHA_ZERO,
    DRAMAHA_TWENTY_ONE,
    DRAMAHA_ORDERS
};

/* House rules, to be joined with |. The first is for 49, Zero and 21, and the others for 21. */
enum { DRAMAHA_FACE_POINTS = 1, DRAMAHA_SKIP_ZERO_CARDS = 2, DRAMAHA_BUST = 4 };

enum { DRAMAHA_BY_HAND, DRAMAHA_BY_FLUSH, DRAMAHA_BY_SUITS };

/* For a ranking of your own, use DRAMAHA_BY_HAND and DRAMAHA_HANDS ranks in hand-index order. */
typedef struct {
    int layout;
    const uint16_t *ranks;
} dramaha_ranking;

/* NULL if a rule does not apply to the order, or if memory runs out. */
const dramaha_ranking *dramaha_builtin_ranking(int order, int rules);

/* holes[rows][5] -> ranks[rows], at one table read a row. A bust has rank 0. */
dramaha_status dramaha_draw_ranks(const dramaha_ranking *ranking, const uint8_t *holes, size_t rows,
                                  uint16_t *ranks);

/* The Omaha half. A board has 3, 4 or 5 cards, and ranks are on the scale of DRAMAHA_HIGH. */

/* holes[rows][5], boards[rows][board_size] -> ranks[rows], at ten table reads a row. */
dramaha_status dramaha_omaha_ranks(const uint8_t *holes, const uint8_t *boards, int board_size,
                                   size_t rows, uint16_t *ranks);

/* The same with one board for all, at two table reads a row in a long batch. */
dramaha_status dramaha_omaha_ranks_on(const uint8_t *holes, const uint8_t *board, int board_size,
                                      size_t rows, uint16_t *ranks);

/* ranks[DRAMAHA_HANDS] in hand-index order, with 0 for the hands that hold a board card. */
dramaha_status dramaha_omaha_table(const uint8_t *board, int board_size, uint16_t *ranks);

/* Both halves: holes[rows][seats][5], boards[rows][5] -> shares[rows][seats][draw, Omaha].
 * With `busts_play_omaha`, the draw half follows the Omaha half where every seat is bust. */
dramaha_status dramaha_shares(const dramaha_ranking *ranking, int busts_play_omaha,
                              const uint8_t *holes, int seats, const uint8_t *boards, size_t rows,
                              double *shares);

/* Hand indexes: for sorted cards, the sum of C(card[i], i + 1). */

dramaha_status dramaha_hand_indexes(const uint8_t *holes, size_t rows, int32_t *indexes);
dramaha_status dramaha_hands_at(const int64_t *indexes, size_t rows, uint8_t *holes);

/* One hand, as a set with bit c for card c. A negative result is a status from above. */

int dramaha_draw_rank(const dramaha_ranking *ranking, uint64_t hole);
int dramaha_omaha_rank(uint64_t hole, uint64_t board);
int dramaha_hand_index(uint64_t hole);

/* Uniform deals[rows][size], without the cards whose bits are set in `dead`. Each pair of seed
 * and stream gives its own sequence. */
dramaha_status dramaha_deal(uint64_t seed, uint64_t stream, uint64_t dead, int size, size_t rows,
                            uint8_t *deals);

/* Suit classes of groups of cards. */

typedef struct dramaha_indexer dramaha_indexer;

/* NULL if the groups do not fit in a deck, make 2^63 classes or more, or memory runs out. */
dramaha_indexer *dramaha_indexer_new(const int *sizes, int groups);
void dramaha_indexer_free(dramaha_indexer *indexer);
int64_t dramaha_class_count(const dramaha_indexer *indexer);

/* groups[g] is an array [rows][sizes[g]]. Either output may be NULL. permutations[row][old suit]
 * is the suit in the class's own cards. */
dramaha_status dramaha_class_indexes(const dramaha_indexer *indexer, const uint8_t *const *groups,
                                     size_t rows, int64_t *indexes, uint8_t *permutations);

/* A row of `cards` holds all the groups, one after another. A multiplicity is the number of deals
 * in the class. Either output may be NULL. */
dramaha_status dramaha_classes_at(const dramaha_indexer *indexer, const int64_t *indexes,
                                  size_t rows, uint8_t *cards, int64_t *multiplicities);

#ifdef __cplusplus
}
#endif
#endif
