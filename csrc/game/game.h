/* game/ states the rules of play, once.
 *
 * A dramaha_play is the public course of a hand: chips, turns, and how many cards each seat drew.
 * It holds no card, so a betting tree can be grown from it (streets.h, betting.h, play.h). A
 * dramaha_state adds the cards, which follow where the play leads (draw.h, stub.h, hand.h). */
#ifndef DRAMAHA_GAME_GAME_H
#define DRAMAHA_GAME_GAME_H

#include "strength/strength.h"

enum { DRAMAHA_MAX_PHASES = 14, DRAMAHA_MILLION = 1000000 };

struct dramaha_setup {
    dramaha_game game;
    dramaha_betting betting;
    int raise_actions;
    int64_t unit; /* the big blind, or else the largest ante */
    uint8_t phases[DRAMAHA_MAX_PHASES];
    /* By seat, as really posted, with a post as a blind. A stack's `playable` part is all of it but
     * a dead ante. */
    int64_t antes[DRAMAHA_MAX_SEATS], blinds[DRAMAHA_MAX_SEATS];
    int64_t dead_antes[DRAMAHA_MAX_SEATS], playable[DRAMAHA_MAX_SEATS];
    int64_t dead_money;
    dramaha_play start;
    /* NULL, or [rows][seats]: each row's own stacks, for the functions that take many rows. The
     * rest is then as for the deepest stacks. See row_setups.h. */
    const int64_t *row_stacks;
    int are_rows_plain; /* there is no dead money, and all outlast their forced bets */
};

/* Changes the stacks, each from 1 to DRAMAHA_MAX_CHIPS, and with them how a hand begins. */
void dramaha_seat_stacks(dramaha_setup *setup, const int64_t *stacks);

/* Sets `row_stacks`, which must outlive the setup and never change. */
void dramaha_seat_row_stacks(dramaha_setup *setup, const int64_t *stacks, size_t rows);

/* Has hands start at the betting of a later street, with no forced bets. The stacks are the chips
 * behind, and `pot` is dead money. Any draws before then were of no cards. */
void dramaha_start_midway(dramaha_setup *setup, int street, int64_t pot);

/* dramaha_play_action for a real table, where a player who could check may fold. */
dramaha_status dramaha_follow_action(const dramaha_setup *setup, dramaha_play *play, int action,
                                     int64_t total);

/* The chips raked from a play that has ended. */
int64_t dramaha_rake(const dramaha_setup *setup, const dramaha_play *play);

/* For a table that deals its own cards: the phases of a hand, up to DRAMAHA_OVER. */
void dramaha_list_phases(int draws, int turn_first, int bomb_pot, uint8_t *phases);

/* The most cards that a draw takes from the stub. It is more than `drawn` for an open card. */
int dramaha_most_cards_taken(int open_card, int drawn);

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

/* Whole histories, each [rows][width] and already padded. */
typedef struct {
    int8_t *actions, *seats, *streets;
    int64_t *amounts;
    size_t width;
} dramaha_histories;

/* steps[step_count] has the entries of every table at each of the latest steps. Row i is the last
 * ages[i] entries of table tables[i], or of table i if that is NULL. Returns the longest length,
 * and writes only what fits in the width. */
size_t dramaha_gather_histories(const dramaha_history_entry *const *steps, size_t step_count,
                                const int64_t *ages, const int64_t *tables, size_t rows,
                                const dramaha_histories *histories);

/* Table i gets the deals of number `first` + i. `rotation` changes only the bots' random numbers.
 * `given` is NULL or [count][52]. */
dramaha_status dramaha_open_tables(const dramaha_setup *setup, dramaha_table *tables, size_t count,
                                   uint64_t seed, uint64_t first, int rotation,
                                   const uint8_t *given);

void dramaha_prompt_tables(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                           dramaha_prompt *prompts);

/* Row i is of table rows[i], or of table i if that is NULL. */
void dramaha_observe_tables(const dramaha_table *tables, const int64_t *rows, size_t count,
                            dramaha_observation *observations);

/* dramaha_features of the tables' observations, without storing those. */
void dramaha_table_features(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                            float *features);

/* One such row as any seat sees the first table, at the end of a hand too. It must start as zeros.
 */
void dramaha_seat_features(const dramaha_setup *setup, const dramaha_table *table, int seat,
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

/* antes[count][seats]: the dead money that each seat has posted. */
void dramaha_dead_antes(const dramaha_setup *setup, size_t count, int64_t *antes);

/* Picks a legal action uniformly, by each prompt's random number. */
void dramaha_random_actions(const dramaha_prompt *prompts, size_t count, int64_t *actions);

void dramaha_observed_choices(const dramaha_setup *setup, const dramaha_observation *observations,
                              size_t count, dramaha_choices *choices);

/* sets[count] of at most five cards -> cards[count][5], sorted, and padded with DRAMAHA_NO_CARD. */
void dramaha_list_hands(const uint64_t *sets, size_t count, uint8_t *cards);

/* How a player has played: stats.c */

typedef struct {
    int64_t entered, raised;    /* hands, by what it did before the flop */
    int64_t bets, calls, folds; /* from the flop on. A raise is a bet, and a check is no call */
    int64_t draws, cards_drawn, showdowns, scoops;
} dramaha_counts;

/* Adds the first hand of each table, which must be over, to counts[players]. `steps` has all their
 * entries, and seats[players][count] says where each player sat. */
void dramaha_count_play(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                        const dramaha_history_entry *const *steps, size_t step_count,
                        const int64_t *seats, dramaha_counts *counts);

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
    void (*quick_actions)(const dramaha_quick_draw *quick, const dramaha_observation *observations,
                          size_t count, int64_t *actions);
    void (*quick_strengths)(const dramaha_quick_draw *quick,
                            const dramaha_observation *observations, size_t count,
                            dramaha_mask_strengths *strengths);
};

const struct game_kernels *dramaha_game_kernels(void);

#endif
