/* dramaha: hand ranks, strengths and the rules of play, for every Dramaha game.
 *
 * A card is 4 * rank + suit, with ranks 23456789TJQKA and suits cdhs, both from 0. Cards may come
 * in any order. A higher hand rank always wins. Arrays are dense, one row after another.
 *
 * Every function checks its input and may be called from any thread. There is no set-up call:
 * each table is built on first use, and lives until the process ends. */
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

/* "avx512", "avx2", "neon" or "portable". All give the same bits. The default is the widest that
 * the CPU can run, but "avx512" only on AMD Zen 4. */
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

/* holes[rows][5], boards[rows][board_size] -> ranks[rows], at one read a row, or more for a flush.
 */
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

/* Strength, from 0 to 1 in each half. A board has 0, 3, 4 or 5 cards.
 *
 * `draw` is the share of the draw half against the hands that a player blind to the board ends
 * with. `omaha` is the share of all live hands beaten on the river, ties counting half, averaged
 * over the cards to come, and `spread` is its standard deviation over them.
 *
 * Boards are tabulated as they are met, for all games. All the rivers take 10 MB, all the turns 50
 * MB and all the flops 90 MB. */

typedef struct {
    float draw, omaha, spread;
} dramaha_strength;

typedef struct dramaha_strength_game dramaha_strength_game;

/* Solves the game's draw, in about half a second for each draw, and keeps 6 MB. `max_draw` is 0 to
 * 5, and `draws` is 1 or 3. NULL if an argument is wrong or memory runs out. */
dramaha_strength_game *dramaha_strength_game_new(const dramaha_ranking *ranking, int max_draw,
                                                 int draws, int open_card);
void dramaha_strength_game_free(dramaha_strength_game *game);

/* holes[rows][5], boards[rows][board_size] -> strengths[rows]. */
dramaha_status dramaha_strengths(const dramaha_strength_game *game, const uint8_t *holes,
                                 const uint8_t *boards, int board_size, size_t rows,
                                 dramaha_strength *strengths);

/* The same with one board for all. */
dramaha_status dramaha_strengths_on(const dramaha_strength_game *game, const uint8_t *holes,
                                    const uint8_t *board, int board_size, size_t rows,
                                    dramaha_strength *strengths);

/* Mean strengths after each discard. Bit i of a mask throws the i-th lowest card, and masks that
 * throw more than the game allows have NaN. An open card is kept or refused, and later draws are
 * made, for the best sum of the two. */
typedef struct {
    float draw[32], omaha[32];
} dramaha_mask_strengths;

typedef struct dramaha_prepared_board dramaha_prepared_board;

/* Measures every hand on a board, in ten or twenty milliseconds and at most 22 MB. `draws_left`
 * counts the coming draw, and each one after it adds about 0.2 s. The game must outlive the result.
 * NULL if an argument is wrong or memory runs out. */
dramaha_prepared_board *dramaha_prepare_board(const dramaha_strength_game *game,
                                              const uint8_t *board, int board_size, int draws_left);
void dramaha_prepared_board_free(dramaha_prepared_board *board);

/* holes[rows][5] -> strengths[rows], at 32 table reads a row. */
dramaha_status dramaha_discard_strengths(const dramaha_prepared_board *board, const uint8_t *holes,
                                         size_t rows, dramaha_mask_strengths *strengths);

/* The last draw on a flop each: holes[rows][5], flops[rows][3] -> strengths[rows], at several
 * microseconds a row. Each of the 1,755 classes of flop takes several milliseconds when it is first
 * met, and 94 KB of that is kept, for all games. */
dramaha_status dramaha_flop_discard_strengths(const dramaha_strength_game *game,
                                              const uint8_t *holes, const uint8_t *flops,
                                              size_t rows, dramaha_mask_strengths *strengths);

/* Playing a hand. Seats are numbered from the button's left, so the button is the last. A set of
 * seats has bit s for seat s, and a set of cards has bit c for card c. */

enum { DRAMAHA_STREETS = 4, DRAMAHA_MOST_DRAWS = 3, DRAMAHA_MAX_SIZES = 16, DRAMAHA_NO_CARD = 255 };

/* No stack, blind, bet or stake may be larger, nor the antes together, so that no sum overflows. */
static const int64_t DRAMAHA_MAX_CHIPS = 100000000000000000;

typedef struct {
    const dramaha_ranking *ranking;
    int max_draw; /* 0 to 5 */
    int draws;    /* 1 or 3 */
    int open_card, turn_first, odd_chip_to_omaha, busts_play_omaha;
} dramaha_game;

enum { DRAMAHA_LIMIT, DRAMAHA_POT_LIMIT, DRAMAHA_NO_LIMIT };

/* A bet as a part of the pot. Neither it nor its denominator may be above a million. */
typedef struct {
    int64_t numerator, denominator;
} dramaha_bet_size;

typedef struct {
    int structure, seats;
    int bomb_pot; /* no betting before the flop. The blinds must be 0 */
    int64_t stacks[DRAMAHA_MAX_SEATS];
    /* Small blind, big blind and straddles. Heads-up, the button posts the first of each list. */
    int64_t blinds[DRAMAHA_MAX_SEATS], antes[DRAMAHA_MAX_SEATS];
    int64_t bets[2];   /* the small and big bet, or the least bet before the turn and from it on */
    int64_t raise_cap; /* the most bets in a round, the big blind included. 0: no cap */
    int size_count;    /* at least 1 in pot-limit. Limit ignores the sizes */
    dramaha_bet_size sizes[DRAMAHA_MAX_SIZES];
    int dead_antes; /* equal antes are dead money too, as unequal ones always are */
    /* By seat: live blinds out of turn. Each is at most the big blind, and 0 beside a blind. */
    int64_t posts[DRAMAHA_MAX_SEATS];
    int64_t rake;     /* millionths of the pots, below a million. None is paid before the flop */
    int64_t rake_cap; /* the most chips that a hand pays. 0: no cap */
} dramaha_betting;

/* A game and its betting, checked. It never changes, and any number of hands may share it. */
typedef struct dramaha_setup dramaha_setup;

/* NULL if a field is out of range or memory runs out. The ranking must outlive the setup. */
dramaha_setup *dramaha_setup_new(const dramaha_game *game, const dramaha_betting *betting);
void dramaha_setup_free(dramaha_setup *setup);

/* Actions. 0 to 31 are discards, where bit i throws the i-th lowest card. DRAMAHA_RAISE + i bets or
 * raises by sizes[i] of the pot after calling, and no-limit has all-in after the last size. */
enum { DRAMAHA_KEEP = 32, DRAMAHA_REFUSE, DRAMAHA_FOLD, DRAMAHA_CALL, DRAMAHA_RAISE };
enum { DRAMAHA_MAX_RAISES = 17 };

/* How many actions there are, legal or not. */
int dramaha_action_count(const dramaha_setup *setup);

/* The phases of a hand. The only decision among the replacements is on an open card, and a hand
 * never stops at DRAMAHA_BOARD. */
enum { DRAMAHA_BETTING, DRAMAHA_DECLARATIONS, DRAMAHA_REPLACEMENTS, DRAMAHA_BOARD, DRAMAHA_OVER };

/* The structs below hold no pointers. Copy and read them freely, but leave writing them to this
 * library, which trusts what it finds there. */

/* The public course of a hand, with no cards. It always stands at a decision, or at the end. */
typedef struct {
    int8_t player;  /* the seat to act, or -1 once the hand is over */
    uint8_t phase;  /* what it must decide */
    uint8_t street; /* 0 before the flop, then 1, 2 and 3 as the flop, turn and river come */
    uint8_t draws_done, phases_done;
    uint16_t live, all_in; /* sets of seats */
    uint16_t to_act;       /* the seats that this phase still waits for */
    uint16_t acted;        /* the seats that have acted in this round of betting */
    int64_t pot;           /* all chips put in, this round's too */
    /* Prices and stakes count from the start of the hand. */
    int64_t price;       /* the stake that a call comes to */
    int64_t full_price;  /* the price after the last bet that counted as a full one */
    int64_t least_raise; /* the size of a full bet or raise */
    int64_t full_bets;   /* in this round, for the cap */
    int64_t opening_prices[DRAMAHA_STREETS];
    int64_t stakes[DRAMAHA_MAX_SEATS];                  /* without antes that are dead money */
    uint8_t raises[DRAMAHA_MAX_SEATS][DRAMAHA_STREETS]; /* bets and raises made, up to 255 */
    int8_t last_raisers[DRAMAHA_STREETS];               /* -1: nobody */
    int8_t drew[DRAMAHA_MAX_SEATS][DRAMAHA_MOST_DRAWS]; /* -1: has not declared */
    uint16_t refused[DRAMAHA_MOST_DRAWS];               /* the seats that refused an open card */
} dramaha_play;

/* What the player to act may do. Amounts to raise to are totals for the round, or 0 if illegal. */
typedef struct {
    uint64_t legal; /* bit a for action a */
    int64_t to_call, least_raise_to, most_raise_to;
    int64_t raise_to[DRAMAHA_MAX_RAISES]; /* where DRAMAHA_RAISE + i goes */
} dramaha_choices;

/* Posts the forced bets. */
dramaha_status dramaha_start_play(const dramaha_setup *setup, dramaha_play *play);
dramaha_status dramaha_list_choices(const dramaha_setup *setup, const dramaha_play *play,
                                    dramaha_choices *choices);

/* Plays an action, and moves on to the next decision. With a `total` other than 0, DRAMAHA_RAISE
 * raises to exactly that for the round. An illegal action is a bad argument, and changes nothing.
 */
dramaha_status dramaha_play_action(const dramaha_setup *setup, dramaha_play *play, int action,
                                   int64_t total);

/* The cards that only one seat sees. A folded hole is emptied when a reshuffle takes it. */
typedef struct {
    uint64_t hole, discards[DRAMAHA_MOST_DRAWS];
} dramaha_seat_cards;

/* What the whole table has seen of the dealer's work in the draws. */
typedef struct {
    uint8_t open_cards[DRAMAHA_MAX_SEATS][DRAMAHA_MOST_DRAWS];
    uint8_t served[DRAMAHA_MAX_SEATS];            /* cards dealt from the stub as it first lay */
    uint8_t served_reshuffled[DRAMAHA_MAX_SEATS]; /* and cards dealt after it ran out */
    /* By draw, the seats whose discards have gone into a reshuffle, and whose open card may have.
     */
    uint16_t reshuffled_discards[DRAMAHA_MOST_DRAWS], reshuffled_open_cards[DRAMAHA_MOST_DRAWS];
} dramaha_dealing;

/* One whole hand. */
typedef struct {
    dramaha_play play;
    uint64_t random;  /* the stream that shuffles */
    uint64_t undealt; /* bit i: deck[i] is in the stub, which has not yet run out */
    uint8_t deck[52]; /* the whole board, each seat's first five cards, and then the stub */
    uint8_t shuffled; /* how many places of the deck are settled */
    uint8_t stacked;  /* the stub was given, and is dealt from the top */
    dramaha_dealing dealing;
    dramaha_seat_cards seats[DRAMAHA_MAX_SEATS];
} dramaha_state;

/* Deals a hand and posts the forced bets. `given` is NULL, or 52 cards laid out as `deck` is, with
 * DRAMAHA_NO_CARD for each that is left to chance.
 *
 * The seed alone fixes the holes, the board and, as far as the stub allows, each seat's own queue
 * of replacements. If any of the stub is given, it is dealt from the top instead. */
dramaha_status dramaha_start_hand(const dramaha_setup *setup, dramaha_state *state, uint64_t seed,
                                  const uint8_t *given);

/* dramaha_play_action, with the cards. */
dramaha_status dramaha_act(const dramaha_setup *setup, dramaha_state *state, int action,
                           int64_t total);

/* payoffs[seats]: the chips that each seat won or lost in a hand that is over, after any rake. */
dramaha_status dramaha_payoffs(const dramaha_setup *setup, const dramaha_state *state,
                               int64_t *payoffs);

/* Shuffles every card that the player to act cannot see, and changes nothing that it can. The
 * result depends only on the seed and on what it sees. A hand that is over stays as it is. */
dramaha_status dramaha_redeal(const dramaha_setup *setup, dramaha_state *state, uint64_t seed);

/* All that the player to act can see. Once the hand is over, `own` is empty. */
typedef struct {
    dramaha_play play;
    dramaha_seat_cards own;
    dramaha_dealing dealing;
    uint8_t board[5];
} dramaha_observation;

dramaha_status dramaha_observe(const dramaha_state *state, dramaha_observation *observation);

/* observations[rows] -> features[rows][dramaha_feature_count], for a neural network. The layout is
 * in docs/tables.md. */
int dramaha_feature_count(const dramaha_setup *setup);
dramaha_status dramaha_features(const dramaha_setup *setup, const dramaha_observation *observations,
                                size_t rows, float *features);

/* A main or side pot. Its sets of seats are those that could win it, and those that won each half.
 */
typedef struct {
    int64_t amount, draw_amount, omaha_amount;
    uint16_t seats, draw_winners, omaha_winners;
} dramaha_pot;

typedef struct {
    int64_t payouts[DRAMAHA_MAX_SEATS];  /* all that each seat takes back */
    int64_t returned[DRAMAHA_MAX_SEATS]; /* the part of that which was an uncalled bet */
    int pot_count;
    dramaha_pot pots[DRAMAHA_MAX_SEATS]; /* the main pot first */
} dramaha_settlement;

/* Pays any hand from holes[seats], with 0 for a fold, and stakes[seats]. Dead money joins the main
 * pot. A lone live hand needs no board. */
dramaha_status dramaha_settle(const dramaha_game *game, int seats, const uint64_t *holes,
                              uint64_t board, const int64_t *stakes, int64_t dead_money,
                              dramaha_settlement *settlement);

/* The same, once `rake` chips have come out of the pots, the main pot first. They must hold it. */
dramaha_status dramaha_settle_raked(const dramaha_game *game, int seats, const uint64_t *holes,
                                    uint64_t board, const int64_t *stakes, int64_t dead_money,
                                    int64_t rake, dramaha_settlement *settlement);

#ifdef __cplusplus
}
#endif
#endif
