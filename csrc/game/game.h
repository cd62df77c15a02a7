/* game/ states the rules of play, once.
 *
 * A dramaha_play is the public course of a hand: chips, turns, and how many cards each seat drew.
 * It holds no card, so a betting tree can be grown from it (streets.h, betting.h, play.h). A
 * dramaha_state adds the cards, which follow where the play leads (draw.h, stub.h, hand.h). */
#ifndef DRAMAHA_GAME_GAME_H
#define DRAMAHA_GAME_GAME_H

#include "dramaha.h"

/* PUBLIC */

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

/* payoffs[seats]: the chips that each seat won or lost in a hand that is over. */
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

/* END PUBLIC */

enum { DRAMAHA_MAX_PHASES = 14 };

struct dramaha_setup {
    dramaha_game game;
    dramaha_betting betting;
    int raise_actions;
    int64_t unit; /* the big blind, or else the largest ante */
    uint8_t phases[DRAMAHA_MAX_PHASES];
    /* By seat, as really posted. A stack's `playable` part is all of it but a dead ante. */
    int64_t antes[DRAMAHA_MAX_SEATS], blinds[DRAMAHA_MAX_SEATS];
    int64_t dead_antes[DRAMAHA_MAX_SEATS], playable[DRAMAHA_MAX_SEATS];
    int64_t dead_money;
    dramaha_play start;
};

/* For a table that deals its own cards: the phases of a hand, up to DRAMAHA_OVER. */
void dramaha_list_phases(int draws, int turn_first, int bomb_pot, uint8_t *phases);

/* The same table's reshuffle. Writes the cards that join the stub, a pile at a time, before a seat
 * that has just thrown `own` can be dealt `count`. Returns how many piles, at most four. Some may
 * be empty. */
int dramaha_list_reshuffles(uint64_t stub, uint64_t muck, uint64_t waiting, uint64_t refused,
                            uint64_t own, int count, uint64_t *joining);

/* Adds each winner's part of `amount` to its payout. */
void dramaha_share_chips(int64_t amount, unsigned winners, int64_t *payouts);

/* Many tables at once: tables.c */

typedef struct {
    uint64_t deals, luck; /* random streams: the seeds of its hands, and the numbers for its bots */
    double random;        /* the number for this decision */
    int64_t age;          /* steps since its hand began */
    dramaha_state state;
} dramaha_table;

/* The little that every step needs to tell of a table. */
typedef struct {
    uint64_t legal;
    double random;
    int64_t age, player;
} dramaha_prompt;

/* An entry of the public history. A discard shows as the lowest mask of its size. */
typedef struct {
    int64_t amount; /* cards drawn, or the seat's total for the round once it has acted */
    int8_t action, seat, street; /* all -1 at a table that was finished */
} dramaha_history_entry;

/* Table i gets the deals of number `first` + i. `rotation` changes only the bots' random numbers.
 * `given` is NULL or [count][52]. */
dramaha_status dramaha_open_tables(const dramaha_setup *setup, dramaha_table *tables, size_t count,
                                   uint64_t seed, uint64_t first, int rotation,
                                   const uint8_t *given);

void dramaha_prompt_tables(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                           dramaha_prompt *prompts);
void dramaha_observe_tables(const dramaha_table *tables, size_t count,
                            dramaha_observation *observations);

/* dramaha_features of the tables' observations, without storing those. */
void dramaha_table_features(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                            float *features);

/* What a step writes, by table. `rewards` is [count][seats]. It must start as zeros. */
typedef struct {
    dramaha_observation *before; /* NULL, or for the tables as they stood before the step */
    dramaha_prompt *prompts;
    dramaha_history_entry *entries;
    int64_t *rewards;
    uint8_t *done;
    int64_t oldest; /* the largest age */
} dramaha_step;

/* `prompts` are those of the tables as they stand, and `totals` may be NULL. If an action is
 * illegal, its row is the status, and no table changes. */
dramaha_status dramaha_step_tables(const dramaha_setup *setup, dramaha_table *tables, size_t count,
                                   const dramaha_prompt *prompts, const int64_t *actions,
                                   const int64_t *totals, int auto_reset, dramaha_step *step);

void dramaha_redeal_tables(const dramaha_setup *setup, dramaha_table *tables, size_t count,
                           uint64_t seed);

/* payoffs[count][seats] must start as zeros, which is what hands in progress keep. */
void dramaha_table_payoffs(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                           int64_t *payoffs);

/* Picks a legal action uniformly, by each prompt's random number. */
void dramaha_random_actions(const dramaha_prompt *prompts, size_t count, int64_t *actions);

void dramaha_observed_choices(const dramaha_setup *setup, const dramaha_observation *observations,
                              size_t count, dramaha_choices *choices);

/* sets[count] of at most five cards -> cards[count][5], sorted, and padded with DRAMAHA_NO_CARD. */
void dramaha_list_hands(const uint64_t *sets, size_t count, uint8_t *cards);

/* Stored tables: restore.c. Nothing that was stored is trusted. */

/* Replays entries[count][length], up to each row's first -1, into plays that lie `stride` bytes
 * apart. The status is the first row whose history could not have happened. */
dramaha_status dramaha_replay(const dramaha_setup *setup, const dramaha_history_entry *entries,
                              size_t count, size_t length, dramaha_play *plays, size_t stride);

/* The status is the first row whose cards do not fit its play. */
dramaha_status dramaha_check_tables(const dramaha_setup *setup, const dramaha_table *tables,
                                    size_t count);
dramaha_status dramaha_check_observations(const dramaha_setup *setup,
                                          const dramaha_observation *observations, size_t count);

/* The kernels that each backend provides. */
struct game_kernels {
    void (*deal)(uint64_t seed, uint64_t stream, uint64_t dead, int size, size_t rows,
                 uint8_t *deals);
};

#endif
