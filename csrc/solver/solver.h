/* solver/ solves heads-up play in a model of the game, and attacks the result with real cards.
 *
 * The model keeps all of the public game: tree.c grows it from a dramaha_play. It replaces a
 * player's cards by a *cell*, which is a small range of strengths in the two halves, and the deal
 * by the chances of moving from cell to cell. passes.h learns regrets and finds best replies over
 * whole vectors of cells. follow.c finds where a real hand stands in the tree, resolve.c solves its
 * river again for the real board, and duels.c and blockers.c play real cards through the tree.
 *
 * Only Python calls this, with arguments that it has checked. */
#ifndef DRAMAHA_SOLVER_SOLVER_H
#define DRAMAHA_SOLVER_SOLVER_H

#include "game/game.h"
#include "strength/strength.h"
#include "vectors/vectors.h"

/* A player's cell is of one of five stages. The first four are the streets, by their numbers. The
 * last comes between declaring a discard and seeing the turn. */
enum { DRAMAHA_PREFLOP, DRAMAHA_FLOP, DRAMAHA_TURN, DRAMAHA_RIVER, DRAMAHA_DECLARED };
enum { DRAMAHA_STAGES = 5 };

/* A draw's public outcome is the number of cards taken, or else an open card that was refused. */
enum { DRAMAHA_COUNTS = 6, DRAMAHA_ONE_REFUSED = 6, DRAMAHA_DRAW_OUTCOMES = 7 };

/* Which cards of a given count to throw: those that are best for the sum of the two halves, or
 * with the draw half favoured, or the Omaha half. Only attackers use the last two. */
enum { DRAMAHA_STYLES = 3 };

/* Both players know what kind of flop has come, and play each kind in a subtree of its own. */
enum { DRAMAHA_MOST_TEXTURES = 4 };

/* The tree: tree.c */

enum {
    DRAMAHA_BET_NODE,       /* a player folds, calls or raises */
    DRAMAHA_DECLARE_NODE,   /* a player says how many cards to draw. Child k draws k */
    DRAMAHA_OPEN_CARD_NODE, /* the default rule keeps the open card (child 0), or refuses it */
    DRAMAHA_DEAL_NODE,      /* both players change cells. A flop has a child for each texture */
    DRAMAHA_FOLD_NODE,
    DRAMAHA_SHOWDOWN_NODE
};

enum { DRAMAHA_MOST_CHILDREN = 19, DRAMAHA_DEEPEST = 128 };

/* A node's children lie side by side. Each street has its own tables, with a column for each cell.
 * Some have a row for each decision, and the others a row for each action of each decision. */
typedef struct {
    int32_t first_child;
    int32_t number; /* among its street's decisions, or among the deals of a turn or river */
    int32_t first_row;
    int32_t branch;    /* its number among the subtrees that threads share out, or -1 */
    float best, worst; /* what seat 0 nets at an end, in units, with all of the pot or none */
    float size;        /* of the raise that led here: see raise_size */
    uint8_t kind, children;
    int8_t action; /* the one that led here, or -1 */
    int8_t player;
    uint8_t phases_done, texture;
    uint8_t stages[2], outcomes[2]; /* by seat */
} dramaha_node;

typedef struct {
    dramaha_node *nodes; /* the root first */
    int textures;
    int32_t node_count, branches, late_deals;
    int32_t decisions[DRAMAHA_STREETS], rows[DRAMAHA_STREETS];
    int depth, widest;
} dramaha_tree;

/* Grows the tree below a betting decision of two seats and one draw. The caller sets `nodes`,
 * or NULL only to count, and `textures`. Returns 0 as soon as it passes `most_nodes`, or a depth of
 * DRAMAHA_DEEPEST. */
int dramaha_grow_tree(const dramaha_setup *setup, const dramaha_play *root, int32_t most_nodes,
                      dramaha_tree *tree);

/* The nodes below one lie together, from its first child on. On the river, so do their rows. */
int32_t dramaha_nodes_below(const dramaha_tree *tree, int32_t node);

/* Finds the node for each row of actions[rows][width] and amounts[rows][width], which were played
 * under `setup` and end at -1. It is -1 where the tree has no decision to match the real one.
 * moves[rows][DRAMAHA_MOST_CHILDREN] gets a legal action for each child of a bet node. */
void dramaha_follow_histories(const dramaha_tree *tree, const dramaha_setup *setup,
                              const int8_t *actions, const int64_t *amounts,
                              const uint8_t *textures, size_t rows, size_t width, int32_t *nodes,
                              uint8_t *moves);

/* Passes over the tree: passes.h */

/* A matrix, cut into blocks of DRAMAHA_BLOCK outputs. Each block has weights only for the span of
 * inputs that reach it, and the blocks' weights follow one another. */
enum { DRAMAHA_BLOCK = 32 };

typedef struct {
    int blocks;
    const int32_t *spans; /* [blocks][2]: the first input, and the one after the last */
    const float *weights; /* [input in span][DRAMAHA_BLOCK] */
} dramaha_matrix;

/* How one player moves from cell to cell, on flops of one texture. The hero's matrices take values
 * back to the stage before, and the rival's take its reach on to the next. */
typedef struct {
    float chance; /* of such a flop */
    dramaha_matrix flop, declare[DRAMAHA_STYLES][DRAMAHA_COUNTS], draw[DRAMAHA_DRAW_OUTCOMES],
        river;
} dramaha_moves;

typedef struct {
    int cells[DRAMAHA_STAGES];
    int levels; /* a river cell is its draw level times this, plus its Omaha level */
    int styles;
    dramaha_moves moves[DRAMAHA_MOST_TEXTURES];
} dramaha_chain;

/* A finished strategy gives each action a whole weight, and they add up to about this. */
enum { DRAMAHA_CERTAIN = 100 };

/* What one seat's learning passes keep of a turn or river, between their walks of it. */
typedef struct {
    float faced;    /* the total of the rival's reach when a pass last came by */
    int32_t walked; /* the iteration of the last walk, or 0 */
} dramaha_visit;

/* The numbers of one iteration of learning. They count from 1. */
typedef struct {
    int32_t iteration;
    float positive_discount, negative_discount, average_weight;
    float common_reach; /* turns and rivers that are rarer are not walked every time */
} dramaha_learning_step;

/* A pass finds the value of each of the hero's cells against the rival's whole range. With
 * `regrets` it is half an iteration of learning. Without, it is a best reply to `strategy`. */
typedef struct {
    const dramaha_tree *tree;
    int hero_seat;
    dramaha_chain hero, rival;
    const float *rival_start; /* its weight in each cell at the root */

    /* [rival's level][hero's level]: the hero's share of each half. */
    const float *draw_shares, *omaha_shares;
    int busts_play_omaha; /* the lowest draw level is then the busts */

    float *regrets[DRAMAHA_STREETS], *averages[DRAMAHA_STREETS];
    dramaha_learning_step step;
    dramaha_visit *visits;
    const dramaha_visit *rival_visits;
    float *visit_values; /* [late_deals][the turn's cells], for each unit of reach */

    const uint8_t *strategy[DRAMAHA_STREETS];
    uint8_t
        *choices[DRAMAHA_STREETS]; /* NULL, or zeros in which to store the reply: see choices.h */

    /* [branches][vector_size]. The size is whole blocks, and has room for any stage's cells. */
    float *branch_reaches, *branch_values;
    size_t vector_size;
} dramaha_pass;

/* A pass has three steps: down the trunk, then every branch, in any order and on any threads, and
 * then back up the trunk to the root's values[vector_size]. Only memory can fail. */
dramaha_status dramaha_descend_trunk(const dramaha_pass *pass);
dramaha_status dramaha_walk_branches(const dramaha_pass *pass, const int32_t *nodes, size_t count);
dramaha_status dramaha_ascend_trunk(const dramaha_pass *pass, float *values);

/* Rounds the average strategy of a learning pass. `total_weight` is that of all iterations. */
dramaha_status dramaha_round_strategy(const dramaha_pass *pass, float total_weight, int street,
                                      uint8_t *strategy);

/* One river again: resolve.c */

typedef struct {
    int levels, busts_play_omaha;
    const float *shares;      /* of either half, as in a pass */
    const uint8_t *blueprint; /* the table of all rivers */
    int iterations;
    const dramaha_learning_step *steps;
} dramaha_river_model;

/* Each is [2][cells]. A seat's expected range adds up to about 1. */
typedef struct {
    const float *expected, *most_intruders;
} dramaha_river_ranges;

/* From a river's first node. Writes that river's strategy[rows][cells] alone. Only memory can fail.
 */
dramaha_status dramaha_resolve_river(const dramaha_tree *tree, int32_t node,
                                     const dramaha_river_model *model,
                                     const dramaha_river_ranges *ranges, uint8_t *strategy);

/* Real cards: readings.c, pars.c, duels.c and blockers.c */

/* Deals dealt[rows][count] around each row's known[rows][known_count]. */
void dramaha_deal_around(uint64_t seed, const uint8_t *known, int known_count, size_t rows,
                         int count, uint8_t *dealt);

/* A reading is what a cell is chosen by: two strengths and a trait, each below this. */
enum { DRAMAHA_READING_STEPS = 1024 };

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
 * apart. A *way* to draw is its style times (max_draw + 1), plus its count. Writes each way's
 * masks[rows][ways] and the strengths that it expects, expected[2][rows][ways], and the reading of
 * the best discard, best[3][rows]. */
void dramaha_read_discards(const float *draw, const float *omaha, size_t stride, size_t rows,
                           int max_draw, int styles, uint8_t *masks, uint16_t *expected,
                           uint16_t *best);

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

/* Real hands on one flop, played out for every way to draw. */
typedef struct {
    size_t ways;
    int cell_counts[DRAMAHA_STREETS];
    const uint16_t *cells[DRAMAHA_STREETS]; /* [rows] to the flop, and then [rows][ways] */
    const uint16_t *draw_ranks, *omaha_ranks;
    const uint8_t *refused;
} dramaha_played_hands;

typedef struct {
    const dramaha_tree *tree;
    const uint8_t *strategy[DRAMAHA_STREETS], *choices[DRAMAHA_STREETS];
    int busts_play_omaha;
} dramaha_duel;

/* Rows 2i and 2i + 1 are the two seats of one deal, in the attacker's cells and in the victim's.
 * gains[deals] gets the attacker's mean over both seats, and over all that the victim may do. */
void dramaha_play_duels(const dramaha_duel *duel, const dramaha_played_hands *attacker,
                        const dramaha_played_hands *victim, int texture, size_t deals,
                        double *gains);

/* A sample of one player's range on a river. */
typedef struct {
    size_t count;
    int cell_count;
    const uint64_t *cards; /* all that each has held in secret */
    const uint16_t *cells, *draw_ranks, *omaha_ranks;
} dramaha_river_range;

/* A real river, from its first node. The victim plays it by strategy[its rows][cells]. */
typedef struct {
    int32_t node;
    int attacker_seat;
    const uint8_t *strategy;
    dramaha_river_range attacker, studied, met;
} dramaha_real_river;

/* Each of the attacker's hands finds its best reply to the `studied` hands, or with `uses_blockers`
 * to those that it does not block. `gain` gets how much more that wins from the `met` hands than
 * the duel gave it on this river. Only memory can fail. */
dramaha_status dramaha_reply_on_river(const dramaha_duel *duel, const dramaha_real_river *river,
                                      int uses_blockers, double *gain);

/* One river, hand by hand and with exact card removal: rivers.c */

typedef struct {
    int count;
    const double *weights;
    const dramaha_ranked_hand *by_draw, *by_omaha;
    const int32_t *same_hands; /* for each hand, the other seat's with the same five cards, or -1 */
    float *regrets, *averages; /* [rows of the tree][count], needed only for learning */
} dramaha_river_seat;

typedef struct {
    const dramaha_tree *tree;
    int hero_seat;
    dramaha_river_seat hero, rival;
    double *subset_sums; /* DRAMAHA_SUBSETS zeros, before and after each call */
    double *spare;       /* [3][hero.count] */
} dramaha_river_pass;

/* values[hero.count] gets what each hand wins from the reach[rival.count] that it does not block,
 * if it is paid `least` against each hand, and its share of `contested` on top. */
void dramaha_value_hands(const dramaha_river_pass *pass, double least, double contested,
                         const double *reach, double *values);

/* Half an iteration of discounted CFR. Only memory can fail. */
dramaha_status dramaha_learn_river(const dramaha_river_pass *pass, float positive_discount,
                                   float negative_discount, float average_weight);

#endif
