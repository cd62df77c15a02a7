/* solver/ learns how to play a heads-up betting tree, and finds best responses in it. multiway.h
 * adds three seats or more.
 *
 * There is one recursion, in walk.h. It runs over a tree (tree.c) and a *model*, which says for
 * each street what stands for a seat's cards, how that moves on to the next street, and how the
 * endings are valued. A vector has an *entry* for each thing that a seat may hold. Entries are
 * either buckets of similar hands (by_bucket.h), or real hands (by_hand.c).
 *
 * Only Python calls this, with arguments that it has checked. */
#ifndef DRAMAHA_SOLVER_SOLVER_H
#define DRAMAHA_SOLVER_SOLVER_H

#include "game/game.h"
#include "strength/strength.h"
#include "vectors/vectors.h"

enum { DRAMAHA_PREFLOP, DRAMAHA_FLOP, DRAMAHA_TURN, DRAMAHA_RIVER };

/* A draw's public outcome is the number of cards taken, or else an open card that was refused. */
enum { DRAMAHA_COUNTS = 6, DRAMAHA_ONE_REFUSED = 6, DRAMAHA_DRAW_OUTCOMES = 7 };

/* The tree: tree.c */

enum {
    DRAMAHA_BET_NODE,       /* a player folds, calls or raises */
    DRAMAHA_DECLARE_NODE,   /* a player says how many cards to draw. Child k draws k */
    DRAMAHA_OPEN_CARD_NODE, /* it keeps its open card (child 0) or refuses it, as its moves say */
    DRAMAHA_DEAL_NODE,      /* the next street comes. A flop has a child for each texture */
    DRAMAHA_FOLD_NODE,
    DRAMAHA_SHOWDOWN_NODE
};

enum { DRAMAHA_MOST_CHILDREN = 19, DRAMAHA_DEEPEST = 128 };

/* A node's children lie side by side. A street's *leaves* are its deals and its endings, and its
 * tables have a row for each action of each of its decisions. */
typedef struct {
    /* In chips, what each seat nets: at an ending with half of the contested chips, and elsewhere
     * if it gave up. Each is taken to have paid half of any dead money, so that a showdown with no
     * rake gives both 0. */
    double payoffs[2], contested;
    int32_t first_child;
    int32_t leaves; /* of its own street, at or below it */
    int32_t number; /* a decision's first row, or a deal's place among its street's */
    int32_t lock;   /* a decision's first row in its seat's locks, or -1 */
    float size;     /* of the raise that led here: see raise_size */
    uint8_t kind, children, street, phases_done, is_all_in;
    int8_t action; /* the one that led here, or -1 */
    int8_t player;
    uint8_t drew[2]; /* each seat's outcome of the draw */
} dramaha_node;

typedef struct {
    dramaha_node *nodes; /* the root first */
    int textures;        /* kinds of flop, each with a subtree of its own */
    /* Bit i allows the action DRAMAHA_RAISE + i: as a street's first bet, and as any raise. */
    uint32_t bets[DRAMAHA_STREETS], raises;
    int32_t node_count, rows[DRAMAHA_STREETS], deals[DRAMAHA_STREETS];
    int depth, widest;
    /* NULL, but in a merged tree: see multiway.h. That has only decisions, and none has a child. */
    const uint64_t *keys;
    const dramaha_setup *setup;
} dramaha_tree;

/* Grows the tree of two seats from `root`, with the board dealt as far as `street`. The caller sets
 * the fields up to `raises`, with NULL nodes only to count. Returns 0 as soon as it passes
 * `most_nodes`, or a depth of DRAMAHA_DEEPEST. */
int dramaha_grow_tree(const dramaha_setup *setup, const dramaha_play *root, int street,
                      int32_t most_nodes, dramaha_tree *tree);

/* Writes the node's leaves in order, and returns how many. */
int32_t dramaha_list_leaves(const dramaha_tree *tree, int32_t node, int32_t *leaves);

/* The nodes below one lie together, from its first child on. On the river, so do their rows. */
int32_t dramaha_nodes_below(const dramaha_tree *tree, int32_t node);

/* Real hands in the tree: follow.c */

typedef struct {
    size_t rows, width;
    const int8_t *actions; /* [rows][width], ending at -1 */
    const int64_t *amounts;
    const uint8_t *seats, *textures; /* [rows]: whose view it is, and the flop's subtree */
} dramaha_real_histories;

enum { DRAMAHA_MOST_READINGS = 8 };

/* One way to see a real hand. If its node is the real decision, `moves` has a legal action for each
 * child. */
typedef struct {
    int32_t row, node;
    float chance;
    uint8_t moves[DRAMAHA_MOST_CHILDREN], is_in_step;
} dramaha_reading;

/* The histories were played under `setup`. Writes their readings in order, and returns how many. */
size_t dramaha_follow_histories(const dramaha_tree *tree, const dramaha_setup *setup,
                                const dramaha_real_histories *histories, dramaha_reading *readings);

/* The model */

/* A matrix, cut into blocks of DRAMAHA_BLOCK outputs. Each block has weights only for the span of
 * inputs that reach it, and the blocks' weights follow one another. */
enum { DRAMAHA_BLOCK = 32 };

typedef struct {
    int outputs;
    const int32_t *spans; /* [blocks][2]: the first input, and the one after the last */
    const float *weights; /* [input in span][DRAMAHA_BLOCK] */
} dramaha_matrix;

/* A seat's chances of going from bucket to bucket. Reach goes forward, and values come back. */
typedef struct {
    dramaha_matrix forward, back;
} dramaha_transition;

/* How a seat's buckets come to a street. Without a draw that is `deal[0]` alone. With one, it is
 * `draw` and then `deal`, by its outcome. Between them they hold the chance of refusing a card. */
typedef struct {
    dramaha_transition draw[DRAMAHA_DRAW_OUTCOMES], deal[DRAMAHA_DRAW_OUTCOMES];
} dramaha_moves;

/* A seat's real hands on one river. Those that the board blocks have an Omaha rank of 0, and are
 * left out of the two sorted lists. */
typedef struct {
    size_t live;
    const dramaha_ranked_hand *by_draw, *by_omaha; /* the worst first, and the best first */
    const int32_t *same_hands; /* for each hand, the other seat's of the same five cards, or -1 */
    const uint64_t *held;      /* all the cards that each has had, its discards too */
    const uint16_t *draw_ranks, *omaha_ranks;
} dramaha_real_hands;

enum {
    DRAMAHA_LATER,     /* on the next street: a fold is then met once for each card to come */
    DRAMAHA_BY_LEVELS, /* buckets, with the seats dealt apart */
    DRAMAHA_BY_MATRIX, /* buckets, with card removal between each pair */
    DRAMAHA_BY_SWEEP,  /* real hands of five cards, in time linear in the hands */
    DRAMAHA_BY_PAIRS   /* real hands with their discards, one pair at a time */
};

/* How a street's endings are valued. Each kind reads only its own fields. */
typedef struct {
    int kind;

    /* A bucket is its draw level times `omaha_levels`, plus its Omaha level. With
     * `busts_play_omaha`, draw level 0 is the busts. */
    int omaha_levels, busts_play_omaha;

    /* By hero, from the rival's buckets to its own: the chance that two hands share no card, and
     * that times the hero's share of the pot less a half. */
    dramaha_matrix fits[2], edges[2];

    dramaha_real_hands hands[2];
    const int32_t *subset_places; /* from dramaha_place_subsets */
    int32_t subset_count;
} dramaha_endings;

/* A finished strategy in bytes gives each action a whole weight, and they add up to about this. */
enum { DRAMAHA_CERTAIN = 100 };

/* Both seats' play on a street. Each table is [rows][width]. An action's chance is
 * its part of its decision's `weights`, or of its `bytes` if that is NULL. */
typedef struct {
    size_t width;
    float *regrets, *averages;
    const float *weights;
    const uint8_t *bytes;
} dramaha_tables;

/* What one seat's learning keeps of a deal, between its walks of what follows. */
typedef struct {
    float faced;    /* the total of the rival's reach when a pass last came by */
    int32_t walked; /* the iteration of the last walk, or 0 */
} dramaha_visit;

/* One street, on one board or kind of board. Pairs are by seat. */
typedef struct dramaha_street {
    int entries[2];
    const int32_t *columns[2]; /* each entry's in the tables, or NULL if each has its own */
    dramaha_tables tables;
    const double *locks[2]; /* [rows][entries]: fixed chances. What they leave of 1 is free */
    uint8_t *choices;       /* NULL, or [rows][hero's entries] for a best response's actions */

    const dramaha_moves *moves[2]; /* from the street before. Real hands need none */
    dramaha_endings endings;
    int outcomes; /* of the next deal: textures of flop, or river cards */
    const struct dramaha_street *const *next;

    /* By the deals that lead here, for learning that skips the rare ones. NULL skips none. */
    dramaha_visit *visits[2];
    float *visit_values[2]; /* [deals][entries of the street before], for each unit of reach */
} dramaha_street;

/* Passes over the tree: walk.h and streets.h */

enum {
    DRAMAHA_LEARN,   /* half an iteration of CFR */
    DRAMAHA_PLAY,    /* the hero plays by the tables */
    DRAMAHA_COUNT,   /* the same with every ending worth 1, which gives the reach that it faces */
    DRAMAHA_RESPOND, /* two vectors: DRAMAHA_PLAY's, and a best response's. It writes `choices` */
    DRAMAHA_REPEAT   /* the same, but the response is read from `choices` */
};

/* The numbers of one iteration of learning. They count from 1. */
typedef struct {
    int32_t iteration;
    float positive_discount, negative_discount, average_weight;
    float common_reach; /* deals that are rarer are not walked every time */
    float tremble;      /* the chance that the rival plays a street at random */
} dramaha_learning_step;

/* A pass finds the counterfactual value of each of the hero's entries. */
typedef struct {
    const dramaha_tree *tree;
    int hero, job;
    dramaha_learning_step step;
} dramaha_pass;

/* Vectors are floats for buckets, and doubles for real hands. Each leaf has one vector of reach,
 * and one or two of values, as its job says. Only memory can fail.
 *
 * `walk` is a whole pass. So that threads can share one out, it is also offered in steps: `descend`
 * to a street's leaves, add up `value_endings` and `value_deals` for any runs of them, and
 * `ascend`. With `is_shallow`, the leaves are just the node's children. */
struct walk_kernels {
    dramaha_status (*walk)(const dramaha_pass *pass, const dramaha_street *street, int32_t node,
                           const void *reach, void *values);
    dramaha_status (*descend)(const dramaha_pass *pass, const dramaha_street *street, int32_t node,
                              int is_shallow, const void *reach, void *leaf_reaches);
    dramaha_status (*value_endings)(const dramaha_pass *pass, const dramaha_street *street,
                                    const int32_t *leaves, size_t count, const void *reaches,
                                    void *values);
    dramaha_status (*value_deals)(const dramaha_pass *pass, const dramaha_street *street,
                                  int outcome, const int32_t *leaves, size_t count,
                                  const void *reaches, void *values);
    dramaha_status (*ascend)(const dramaha_pass *pass, const dramaha_street *street, int32_t node,
                             int is_shallow, const void *leaf_values, void *values);
};

const struct walk_kernels *dramaha_walk_kernels(int by_hand);

/* Finishes the average strategy on a street, in `weights`, or in `bytes`
 * if that is NULL. `total_weight` is that of all iterations. */
dramaha_status dramaha_finish_strategy(const dramaha_tree *tree, int street,
                                       const dramaha_tables *tables, float total_weight,
                                       float *weights, uint8_t *bytes);

/* Solving again, safely: resolve.c */

/* Vectors of buckets. A seat's expected range adds up to about 1. */
typedef struct {
    const float *own_range, *rival_range;
    const float *most_intruders, *bounds; /* the rival's: see resolve.c */
    float rate;
} dramaha_gadget;

/* Learns `seat`'s play in the streets' tables. */
dramaha_status dramaha_resolve(const dramaha_tree *tree, const dramaha_street *street, int seat,
                               const dramaha_gadget *gadget, const dramaha_learning_step *steps,
                               int iterations);

/* Making a model: abstraction.c */

/* Gives each step of weights[groups][steps] a level, below `levels` and rising with the steps, so
 * that a group's levels weigh about the same. */
void dramaha_cut_levels(const double *weights, size_t groups, size_t steps, int levels,
                        uint8_t *level_of);

/* From each seat's chance of holding each card, first[52][rows] and second[52][columns], writes
 * fits[rows][columns]. */
void dramaha_fit_buckets(const float *first, size_t rows, const float *second, size_t columns,
                         float *fits);

/* From dense[inputs * input_step + outputs * output_step]. `weights` has room for whole blocks. */
void dramaha_pack_matrix(const float *dense, int inputs, size_t input_step, int outputs,
                         size_t output_step, int32_t *spans, float *weights);

/* Numbers the subsets of up to four cards that hands of both seats hold, and gives the other slots
 * of places[DRAMAHA_SUBSETS] -1. Returns how many. The hands are sorted cards. */
int32_t dramaha_place_subsets(const uint8_t *first, size_t first_count, const uint8_t *second,
                              size_t second_count, int32_t *places);

/* Real cards: features.c, pars.c and sure_shares.c */

/* Deals dealt[rows][count], with none of each row's known[rows] among them. */
void dramaha_deal_around(uint64_t seed, const uint64_t *known, size_t rows, int count,
                         uint8_t *dealt);

/* A hand's *features* choose its bucket: two strengths and a trait, each below this. */
enum { DRAMAHA_FEATURE_STEPS = 1024 };

/* A flop's trait is the best count to draw times DRAMAHA_LEANINGS, plus one of these. They tell
 * whether the next best count is close behind, and on which side. */
enum {
    DRAMAHA_ALMOST_FEWER,
    DRAMAHA_MAYBE_FEWER,
    DRAMAHA_CLEAR_COUNT,
    DRAMAHA_MAYBE_MORE,
    DRAMAHA_ALMOST_MORE,
    DRAMAHA_LEANINGS
};

/* From the discards' strengths, draw[rows][32] and omaha[rows][32], with rows `stride` floats
 * apart. Writes each count's best masks[rows][counts] and the strengths that they expect,
 * expected[2][rows][counts], and the features of the best discard, best[3][rows]. */
void dramaha_read_discards(const float *draw, const float *omaha, size_t stride, size_t rows,
                           int max_draw, uint8_t *masks, uint16_t *expected, uint16_t *best);

/* Values by a discard's count, its draw level and its Omaha level: [tables][levels][levels], with
 * each count's table after the one before. `places` has, for each step of a strength, its place
 * between the middles of the levels. */
typedef struct {
    int max_draw, levels;
    const float *values, *places;
} dramaha_discard_tables;

/* From the strengths that each discard expects, in steps[rows][2][32], and each row's first table.
 * Writes values[rows][32], but for the masks past the cap. */
void dramaha_value_by_strengths(const dramaha_discard_tables *tables, const uint16_t *steps,
                                const int32_t *first_tables, size_t rows, float *values);

/* Each row of cards[rows][size] starts with a flop. Renames the row's suits, so that the flop
 * becomes the board that stands for its class. */
void dramaha_rename_to_class(const dramaha_strength_game *game, const uint8_t *cards, int size,
                             size_t rows, uint8_t *renamed);

/* A flop's *field* is a sample of the hands that the default draw makes on it. A board's *par* is
 * the mean Omaha strength of those that it does not block. The boards are renamed to their class,
 * and each one's field is fields[field_numbers[row]][DRAMAHA_FIELD][5]. Only memory can fail. */
enum { DRAMAHA_FIELD = 512 };

dramaha_status dramaha_find_pars(const dramaha_strength_game *game, const uint8_t *fields,
                                 const int64_t *field_numbers, const uint8_t *boards, int size,
                                 size_t rows, float *pars);

/* The best hands of the draw half, the best first. No other hand beats the last. */
typedef struct {
    size_t count;
    const uint64_t *sets;
    const uint16_t *ranks;
} dramaha_best_hands;

/* For hands that stand pat, and with no rival holding a card that is `gone`. Writes
 * halves[rows][2]: for the draw half and for Omaha, 2 if it is sure to win, 1 if it may only tie,
 * and otherwise 0. */
void dramaha_sure_halves(const dramaha_best_hands *best, const uint64_t *holes,
                         const uint16_t *draw_ranks, const uint64_t *boards, const uint64_t *gone,
                         size_t rows, uint8_t *halves);

#endif
