/* Reading the tree, and what node a play makes. */
#ifndef DRAMAHA_SOLVER_NODES_H
#define DRAMAHA_SOLVER_NODES_H

#include "game/play.h"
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

/* The tree deals a street only when something depends on it, so an open card always comes before
 * the turn. */
INLINE uint8_t kind_of_node(const dramaha_play *play, int street_dealt) {
    if (is_one_seat(play->live)) return DRAMAHA_FOLD_NODE;
    if (play->phase == DRAMAHA_REPLACEMENTS) return DRAMAHA_OPEN_CARD_NODE;
    if (street_dealt < play->street) return DRAMAHA_DEAL_NODE;
    if (play->phase == DRAMAHA_OVER) return DRAMAHA_SHOWDOWN_NODE;
    return play->phase == DRAMAHA_BETTING ? DRAMAHA_BET_NODE : DRAMAHA_DECLARE_NODE;
}

/* The raises that the tree allows. A size that repeats an earlier one goes by the earlier number.
 */
INLINE action_set allowed_raises(const dramaha_tree *tree, const dramaha_setup *setup,
                                 const dramaha_play *play) {
    bool is_bet = !total_for_round(play, play->price);
    uint32_t sizes = is_bet ? tree->bets[play->street] : tree->raises;
    action_set raises = 0;
    for (int size = 0; size < setup->raise_actions; size++) {
        if (!(sizes >> size & 1)) continue;
        int64_t stake = sized_raise_stake(setup, play, size);
        int earliest = 0;
        while (sized_raise_stake(setup, play, earliest) != stake) earliest++;
        raises |= only_action(DRAMAHA_RAISE + earliest);
    }
    return raises;
}

/* The actions that lead to a node's children. One mask stands for all that throw as many cards. */
INLINE action_set actions_at(const dramaha_tree *tree, const dramaha_setup *setup,
                             const dramaha_play *play) {
    const action_set LOWEST_MASKS = only_action(0) | only_action(1) | only_action(3) |
                                    only_action(7) | only_action(15) | only_action(31);
    action_set legal = legal_actions(setup, play);
    if (play->phase == DRAMAHA_DECLARATIONS) return legal & LOWEST_MASKS;
    if (!has_action(legal, DRAMAHA_RAISE)) return legal;
    return (legal & (only_action(DRAMAHA_RAISE) - 1)) | allowed_raises(tree, setup, play);
}

#endif
