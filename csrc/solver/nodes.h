/* Reading the tree. */
#ifndef DRAMAHA_SOLVER_NODES_H
#define DRAMAHA_SOLVER_NODES_H

#include "game/betting.h"
#include "solver/solver.h"

_Static_assert(DRAMAHA_MOST_CHILDREN == 2 + DRAMAHA_MAX_RAISES, "fold, call and each raise");

INLINE const dramaha_node *child_of(const dramaha_tree *tree, const dramaha_node *node, int child) {
    assert(child >= 0 && child < node->children);
    return &tree->nodes[node->first_child + child];
}

INLINE bool is_decision(const dramaha_node *node) { return node->kind <= DRAMAHA_DECLARE_NODE; }
INLINE bool is_leaf(const dramaha_node *node) { return node->kind >= DRAMAHA_DEAL_NODE; }
INLINE bool is_ending(const dramaha_node *node) { return node->kind >= DRAMAHA_FOLD_NODE; }

/* Where a deal leads. Only a flop's outcomes have subtrees of their own. */
INLINE const dramaha_node *after_deal(const dramaha_tree *tree, const dramaha_node *node,
                                      int outcome) {
    return child_of(tree, node, node->children > 1 ? outcome : 0);
}

/* Of a bet node. Only a fold can come before it, and the raises follow. */
INLINE int calling_child(const dramaha_tree *tree, const dramaha_node *node) {
    return child_of(tree, node, 0)->action == DRAMAHA_FOLD ? 1 : 0;
}

/* The size of a raise to `total`, as its part of the pot that it makes. A call is then 0, a
 * pot-sized bet is a half, and two sizes are close when they offer similar odds. */
INLINE float raise_size(const dramaha_play *play, int64_t total) {
    int64_t rise = stake_for_total(play, total) - play->price;
    return (float)((double)rise / (double)(pot_after_calling(play) + rise));
}

#endif
