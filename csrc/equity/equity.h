/* equity/ plays a spot out to its showdowns, by sampling deals or by going through them all. */
#ifndef DRAMAHA_EQUITY_EQUITY_H
#define DRAMAHA_EQUITY_EQUITY_H

#include "strength/strength.h"
#include "vectors/vectors.h"

enum { DRAMAHA_ANY_COUNT = -1 };

/* What a seat was seen to do with its open card. */
enum { DRAMAHA_NOT_SEEN, DRAMAHA_SEEN_KEPT, DRAMAHA_SEEN_REFUSED };

/* Who picks a seat's discard. */
enum {
    DRAMAHA_NAMED,     /* the caller */
    DRAMAHA_BY_POLICY, /* a table, which is followed strictly */
    DRAMAHA_BY_DEFAULT /* the default opponent, who may make any draw: default_opponent.h */
};

/* What the default opponent does with one hand. */
typedef struct {
    uint32_t choices; /* bit m if it plays mask m. All are equally likely */
    float likelihood; /* its chance of taking as many cards as it was seen to */
} dramaha_decision;

/* What a seat does at one draw. */
typedef struct {
    int picked_by;
    uint64_t discards;                 /* if they are named */
    const uint32_t *choices;           /* a policy's, by hand */
    const float *chances;              /* [hand][mask] for a mixed policy, and otherwise NULL */
    const dramaha_decision *decisions; /* the default's, by hand. NULL: judge each as it is dealt */

    /* The one that is not NULL values hands, for an open card and for the default opponent. */
    const dramaha_prepared_board *board; /* from the flop on */
    const dramaha_quick_draw *quick;   /* before it, on the cards that each deal goes on to show */
    const dramaha_hand_values *finals; /* a policy's own, which judge only an open card */

    /* What the table saw. */
    int count;      /* how many cards it took, or DRAMAHA_ANY_COUNT */
    uint64_t shown; /* the open card that it got, or 0 */
    int open_card_fate;
} dramaha_move;

/* A seat's hand is `held` and `unknown` more cards. Those are simply random, or come from a range
 * in one of three forms. */
typedef struct {
    uint64_t held;
    int unknown;
    uint32_t listed;                    /* how many hands the next two forms have */
    const dramaha_alias_entry *aliases; /* a list, to sample from */
    const uint64_t *hands; /* a plain list, to go through or to pick from by rejection */
    const double *weights; /* of `hands`. When picking, NULL if all are equal */
    double largest_weight;
    const double *chances; /* a hand vector: five random cards are accepted with this chance */

    int first_draw; /* it plays from this draw to the last */
    dramaha_move moves[DRAMAHA_MOST_DRAWS];
} dramaha_seat;

/* A spot is a question about equity: what is known of the cards, and how each seat draws. */
typedef struct {
    dramaha_showdown showdown;
    int open_card, max_draw, draws;
    int next_draw;  /* the draws before it are past */
    int stub_lasts; /* no reshuffle can be needed */
    uint64_t board, stub;
    dramaha_seat seats[DRAMAHA_MAX_SEATS];
    int deal_order[DRAMAHA_MAX_SEATS];
    int dealt_together; /* how many seats, from the first in that order: see groups.h */
} dramaha_spot;

/* Sampled results, which are added to what is there. A row is a seat, or a discard of seat 0. */
typedef struct {
    double *outcomes; /* [rows][DRAMAHA_OUTCOMES]: the weight of each */
    /* [rows + 1][rows + 1], lower half: sums of products, over independent samples, of each row's
     * winnings and, last, the sample's weight. Left alone where `outcomes` tells all. */
    double *moments;
    double tries;        /* of every step */
    double rarest_tries; /* of each group's hardest step, among those that reuse earlier ones */
} dramaha_tally;

/* One chunk of sampling. It gives up once it has used its spare tries, and `tries_a_deal` more for
 * each deal that it has managed. */
typedef struct {
    uint64_t seed, stream;
    int deals;
    double spare_tries, tries_a_deal;
} dramaha_chunk;

/* The best hands among seat 0's opponents, where a group of scenarios all have the same. */
typedef struct {
    int draw_rank, draw_holders; /* the best draw rank, and how many hold it */
    int omaha_holders;           /* how many hold each scenario's target */
} dramaha_rivals;

/* A seat's share of the pot and of each half, and its chances of winning alone or of sharing. */
enum {
    DRAMAHA_EQUITY,
    DRAMAHA_DRAW,
    DRAMAHA_OMAHA,
    DRAMAHA_SCOOP,
    DRAMAHA_DRAW_WIN,
    DRAMAHA_DRAW_TIE,
    DRAMAHA_OMAHA_WIN,
    DRAMAHA_OMAHA_TIE,
    DRAMAHA_MEASURES
};

/* outcomes[rows][DRAMAHA_OUTCOMES] -> measures[DRAMAHA_MEASURES][rows]. */
void dramaha_measure(const double *outcomes, int rows, double *measures);

/* The same, exactly and in one call, for hands that are all known and stand pat. Returns the number
 * of boards, or 0 if memory runs out. */
double dramaha_measure_known_hands(const dramaha_ranking *ranking, int busts_play_omaha,
                                   const uint64_t *hands, int seats, uint64_t board, uint64_t stub,
                                   double *measures);

/* Copies the hands that lie within the stub, and their weights if there are any. The outputs need
 * room for all. Returns how many it kept. */
size_t dramaha_keep_live_hands(const uint64_t *hands, const double *weights, size_t count,
                               uint64_t stub, uint64_t *live, double *live_weights);

/* The kernels that each backend provides. Their files explain them. */
struct equity_kernels {
    int (*sample)(const dramaha_spot *spot, const dramaha_move *options, int option_count,
                  const dramaha_chunk *chunk, dramaha_tally *tally);
    int (*sample_tiles)(const dramaha_spot *spot, const dramaha_chunk *chunk, dramaha_tally *tally);
    double (*enumerate)(const dramaha_spot *spot, int part, int parts, double *outcomes);
    void (*decide_by_default)(const dramaha_spot *spot, const dramaha_move *move,
                              const uint64_t *hands, size_t count, dramaha_decision *decisions);
    void (*tally_discards)(const dramaha_spot *spot, const uint8_t *deck, int top,
                           const dramaha_scenario_counts *counts, int scenarios,
                           const dramaha_rivals *rivals, double *outcomes);
};

const struct equity_kernels *dramaha_equity_kernels(void);

#endif
