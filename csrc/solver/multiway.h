/* Three to seven seats.
 *
 * Their public tree is far too large to grow. So a hand is played on a real dramaha_play, with all
 * its chips, and only what a player *remembers* is cut down: decisions that look alike share one
 * node (merging.c). Learning samples what the other seats do (sampling.h). */
#ifndef DRAMAHA_SOLVER_MULTIWAY_H
#define DRAMAHA_SOLVER_MULTIWAY_H

#include "solver/solver.h"

/* Merged trees: merging.c
 *
 * A decision's *key* lists what is public, in DRAMAHA_FACTS hexadecimal digits from 1 up, with the
 * fact that matters most on the left. A node's key may end in zeros, which stand for anything. A
 * decision belongs to the node that tells the most of it. The first two digits fix the actions. */
enum { DRAMAHA_FACTS = 16, DRAMAHA_FIXING_FACTS = 2 };

/* In a round, whatever the cap. Without one, two sure winners would never stop. */
enum { DRAMAHA_MOST_BETS = 5 };

/* Writes the keys of just two digits, which every merged tree has, and returns how many. */
int dramaha_list_root_keys(const dramaha_setup *setup, uint64_t *keys);

/* Fills in a tree with a node for each of its `keys`. They rise, and each starts as a root does.
 * No action leads to such a node, so its `action` is its own first. */
void dramaha_number_keys(dramaha_tree *tree);

/* Each key starts as a root does. */
void dramaha_find_nodes(const dramaha_tree *tree, const uint64_t *keys, size_t count,
                        int32_t *nodes);

typedef struct {
    uint64_t key, actions; /* bit a is for action a. They are the node's children, in order */
    int32_t node;
} dramaha_merged_decision;

/* For a play that stands at a bet or a declaration. `setup` has the tree's game and sizes. */
dramaha_merged_decision dramaha_find_decision(const dramaha_tree *tree, const dramaha_setup *setup,
                                              const dramaha_play *play, int texture);

/* Learning: sampling.h */

/* What the hero met at one decision. Its numbers are the hero's reach and then each action's
 * values, and at a draw each count's values again, by the buckets that follow the declaration. */
typedef struct {
    uint64_t key;
    int32_t node, first_number;
    float weight, pot, stake;
} dramaha_sample;

/* Walks only read the tables, and write here. So any number can run at once. */
typedef struct {
    dramaha_sample *samples;
    float *numbers;
    int32_t sample_count, most_samples, number_count, most_numbers;
} dramaha_samples;

/* Pairs are for the hero and for its rivals. To learn against itself, both are the same. To learn
 * a reply, the rivals' job is DRAMAHA_PLAY. Every seat's buckets move as seat 0's do. */
typedef struct {
    dramaha_pass passes[2];
    const dramaha_street *streets[2]; /* before the flop */
    const float *start;
    int widest; /* of any stage's buckets */

    /* Sums over the samples, by weight: each node's noise and pots, and each row's chips from there
     * on. The fifth table has the flop's rows, and the buckets that follow a declaration. */
    float *noises, *pots, *values[DRAMAHA_STREETS + 1];
} dramaha_sampler;

struct sampling_kernels {
    /* Walks one hand, on one texture of flop. By its number, the seats take turns as the hero. Only
     * memory can fail, here and below. */
    dramaha_status (*walk)(const dramaha_sampler *sampler, uint64_t seed, uint64_t number,
                           int texture, dramaha_samples *samples);
    /* Adds to the hero's regrets and averages, and to the sampler's sums. It takes one `part` of
     * the nodes, so that threads can share them out. */
    dramaha_status (*learn)(const dramaha_sampler *sampler, const dramaha_samples *samples,
                            int part, int parts);
};

const struct sampling_kernels *dramaha_sampling_kernels(void);

#endif
