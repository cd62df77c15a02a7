/* What the Python package calls beyond the public header. It checks the arguments first.
 *
 * A uint64_t of cards has bit c set for card c. A hand vector has DRAMAHA_HANDS entries. Work on
 * one is cut up by `top`, the hands' highest card, and different tops may run at the same time
 * unless a comment says otherwise. */
#ifndef DRAMAHA_PRIVATE_H
#define DRAMAHA_PRIVATE_H

#include "dramaha.h"

enum {
    DRAMAHA_NO_PAIR,
    DRAMAHA_PAIR,
    DRAMAHA_TWO_PAIR,
    DRAMAHA_TRIPS,
    DRAMAHA_STRAIGHT,
    DRAMAHA_FLUSH,
    DRAMAHA_FULL_HOUSE,
    DRAMAHA_QUADS,
    DRAMAHA_STRAIGHT_FLUSH
};

typedef struct {
    int key;      /* higher wins, and 0 is bust */
    int category; /* one of the above, or a Badugi's size, or a total of points */
    int playing;  /* bit i: card i plays */
} dramaha_verdict;

dramaha_verdict dramaha_judge(int order, int rules, const uint8_t *hole);

typedef struct omaha_tables omaha_tables;

/* NULL if memory runs out. */
const omaha_tables *dramaha_omaha_tables(void);

/* Copies strided integers of `bytes` each to dense bytes. What does not fit becomes 255. */
void dramaha_narrow(const char *source, int bytes, ptrdiff_t row_stride, ptrdiff_t card_stride,
                    size_t rows, int size, uint8_t *cards);

/* dramaha_draw_rank for a built-in order with no house rules. */
int dramaha_plain_draw_rank(int order, uint64_t hole);

/* The indexes, rising, of the hands that can fill five slots. Returns how many. See patterns.c. */
size_t dramaha_match_hands(const uint64_t *slots, int32_t *indexes);

/* Range against range: sweep.c */

enum { DRAMAHA_SUBSETS = 294204 }; /* of up to four cards */

typedef struct {
    uint32_t position;
    uint16_t key;
    uint8_t cards[5];
} dramaha_entry;

/* Lists sorted hands by rising key, without those whose key is 0. */
dramaha_status dramaha_line_up(const uint8_t *hands, const uint16_t *keys, size_t count,
                               dramaha_entry *entries);

/* `twins` holds, for each hero, the villain's weight on that same hand. `beaten` or `faced` may be
 * NULL. `scratch` is DRAMAHA_SUBSETS zeros, before and after. Results below `noise` times the
 * weight so far are 0. */
void dramaha_sweep(const dramaha_entry *heroes, size_t hero_count, const dramaha_entry *villains,
                   size_t villain_count, const double *weights, const double *twins, double noise,
                   double *scratch, double *beaten, double *faced);

/* Weighted sampling: lottery.c */

typedef struct {
    uint32_t cut, hand, alias;
} dramaha_ticket;

/* `weights` must average 1, and are used up. */
void dramaha_print_tickets(const uint64_t *hands, double *weights, uint32_t count,
                           dramaha_ticket *tickets);

/* The draw: kernels/discards.h and kernels/after_draw.h */

/* What final hands are worth. `sums` and `masses` hold worth * weight and weight, summed over the
 * live hands that contain each subset. With no `weights` and `masses`, live hands count equally. */
typedef struct {
    const double *worth, *weights, *sums, *masses;
    uint64_t live;
    double tolerance;
} dramaha_outlook;

/* Equity: kernels/sampler.h and kernels/exact.h */

/* What a seat does at one draw. */
typedef struct {
    const uint32_t *choices; /* by hand: bit m if mask m is played. NULL: throw `discards` */
    uint64_t discards;
    int count;                      /* deals where it draws another number are left out; -1: any */
    uint64_t shown;                 /* the open card that it gets, if that is known */
    const dramaha_outlook *outlook; /* decides on the open card. NULL: it keeps those in `keeps` */
    uint64_t keeps;
} dramaha_move;

typedef struct {
    uint64_t held;
    int unknown;                   /* cards dealt to it at random before any draw */
    uint32_t listed;               /* how many hands its range lists, if it has one */
    const dramaha_ticket *tickets; /* to sample from the list */
    const uint64_t *hands;         /* to go through the list */
    const double *weights;         /* of `hands`. With no list, a hand vector of chances, or NULL */
    int first_draw;                /* it plays from this draw to the last */
    dramaha_move moves[3];
} dramaha_seat;

typedef struct {
    const omaha_tables *tables;
    const dramaha_ranking *ranking;
    int busts_play_omaha, open_card, draws;
    int next_draw;
    int roomy; /* the stub cannot run out */
    uint64_t board, stub;
    int seat_count;
    dramaha_seat seats[DRAMAHA_MAX_SEATS];
    int deal_order[DRAMAHA_MAX_SEATS];
} dramaha_spot;

/* An outcome is 10 * (seats that share the draw half) + (seats that share the Omaha half), with 0
 * for a half that this seat loses. A whole half is worth DRAMAHA_WHOLE, which 1 to 9 divide. */
enum { DRAMAHA_OUTCOMES = 100, DRAMAHA_WHOLE = 2520, DRAMAHA_MASKS = 32 };

/* A row is a seat, or one of seat 0's discards. Results are added to what is there. */
typedef struct {
    double *outcomes; /* [rows][DRAMAHA_OUTCOMES]: the weight of each */
    /* [rows + 1][rows + 1], lower half: sums of products, over independent samples, of each row's
     * winnings and, last, the sample's weight. Left alone where `outcomes` tells all. */
    double *moments;
    double *by_open_card; /* [rows][52][winnings, weight], for discards only. May be NULL */
} dramaha_tally;

/* Every hand against many scenarios: kernels/scenarios.h */

enum { DRAMAHA_BATCH = 768, DRAMAHA_PAIR_WORDS = 36 };

typedef struct {
    uint64_t board, taken; /* `taken` includes the board */
    uint16_t target;       /* the Omaha rank to beat */
} dramaha_scenario;

/* The kernels that are compiled once for each backend. Their files explain them. */
typedef struct {
    void (*sum_subsets)(const double *values, const double *weights, uint64_t live, double *sums);
    void (*best_discards)(const dramaha_outlook *outlook, int max_draw, int top, uint32_t *choices,
                          double *expected);
    void (*offer_open_card)(const dramaha_outlook *outlook, int top, uint32_t *choices,
                            double *expected);
    void (*throw_discards)(const double *weights, const uint32_t *choices, uint64_t live,
                           uint32_t masks, int top, double *kept, double *after);
    void (*deal_open_card)(const double *weights, const uint32_t *choices, uint64_t live,
                           const dramaha_outlook *outlook, int top, double *after);
    void (*deal_replacements)(const double *kept, uint64_t live, int top, double *after);

    void (*sample_scenarios)(const dramaha_ticket *tickets, uint32_t listed, uint64_t board,
                             uint64_t live, uint64_t seed, uint64_t stream, int count,
                             dramaha_scenario *scenarios);
    void (*mark_scenarios)(const omaha_tables *tables, const dramaha_scenario *scenarios, int count,
                           const uint8_t *deck, int deck_size, uint64_t *pairs);
    void (*count_scenarios)(const uint64_t *pairs, int top, uint64_t *counts);
    void (*tally_discards)(const dramaha_spot *spot, const uint8_t *deck, int top,
                           const uint64_t *counts, int scenarios, int omaha_rivals, int draw_target,
                           int draw_rivals, double *outcomes);

    int (*sample)(const dramaha_spot *spot, const dramaha_move *options, int option_count,
                  uint64_t seed, uint64_t stream, int deals, int patience,
                  const dramaha_tally *tally);
    double (*enumerate)(const dramaha_spot *spot, int part, int parts, double *outcomes);
} dramaha_kernels;

const dramaha_kernels *dramaha_solver_kernels(void);

#endif
