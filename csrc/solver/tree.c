/* Grows the public tree, by playing every legal action on copies of a dramaha_play. */
#include "game/payout.h"
#include "solver/nodes.h"

typedef struct {
    const dramaha_setup *setup;
    int32_t most_nodes;
    dramaha_tree *tree;
} tree_grower;

/* Heads-up there is one pot. The solvers split it exactly, with no odd chip. */
static void price_ending(const dramaha_setup *setup, const dramaha_play *play, dramaha_node *end) {
    int64_t pot = chips_in_pots(2, play->stakes, play->pot), won = pot - rake_of(setup, play);
    bool is_showdown = end->kind == DRAMAHA_SHOWDOWN_NODE;
    end->contested = is_showdown ? (double)won : 0;
    for (int seat = 0; seat < 2; seat++) {
        int64_t halves_won = is_showdown ? 1 : 2 * has_seat(play->live, seat);
        end->payoffs[seat] = (double)(halves_won * won - pot) / 2;
    }
}

/* Fills in all of a node but what its parent knows, which is the action, its size and the street.
 * Returns the actions that lead on from it. */
static action_set describe_node(const tree_grower *grower, const dramaha_play *play,
                                dramaha_node *node) {
    dramaha_tree *tree = grower->tree;
    node->kind = kind_of_node(play, node->street);
    node->player = play->player;
    node->phases_done = play->phases_done;
    node->leaves = is_leaf(node);
    node->lock = -1;
    node->is_all_in = play->all_in != 0;
    for (int seat = 0; seat < 2; seat++) {
        node->payoffs[seat] = -(double)play->stakes[seat] - (double)grower->setup->dead_money / 2;
        int drawn = MAX(play->drew[seat][0], 0);
        node->drew[seat] =
            (uint8_t)(has_seat(play->refused[0], seat) ? DRAMAHA_ONE_REFUSED : drawn);
    }
    action_set actions = is_leaf(node) ? 0 : actions_at(tree, grower->setup, play);
    node->children = (uint8_t)count_bits(actions);
    if (is_decision(node)) {
        node->number = tree->rows[node->street];
        tree->rows[node->street] += node->children;
    } else if (node->kind == DRAMAHA_DEAL_NODE) {
        node->number = tree->deals[node->street]++;
        node->children = (uint8_t)(node->street == DRAMAHA_PREFLOP ? tree->textures : 1);
    } else if (is_ending(node) && tree->nodes) {
        price_ending(grower->setup, play, node);
    }
    node->first_child = tree->node_count;
    tree->node_count += node->children;
    tree->widest = MAX(tree->widest, node->children);
    return actions;
}

/* Returns the node's leaves, or 0 if the tree is too large. */
static int32_t grow_node(const tree_grower *grower, const dramaha_play *play, dramaha_node node,
                         int32_t place, int depth) {
    dramaha_tree *tree = grower->tree;
    action_set actions = describe_node(grower, play, &node);
    if (tree->node_count > grower->most_nodes || depth > DRAMAHA_DEEPEST) return 0;
    tree->depth = MAX(tree->depth, depth);

    for (int i = 0; i < node.children; i++, actions &= actions - 1) {
        dramaha_node child = {.action = -1, .street = node.street};
        dramaha_play next = *play;
        if (node.kind == DRAMAHA_DEAL_NODE) {
            child.street++;
        } else {
            child.action = (int8_t)lowest_bit(actions);
            dramaha_history_entry entry = play_action(grower->setup, &next, child.action, 0);
            if (child.action >= DRAMAHA_RAISE) child.size = raise_size(play, entry.amount);
        }
        int32_t leaves = grow_node(grower, &next, child, node.first_child + i, depth + 1);
        if (!leaves) return 0;
        if (node.kind != DRAMAHA_DEAL_NODE) node.leaves += leaves;
    }
    if (tree->nodes) tree->nodes[place] = node;
    return node.leaves;
}

int dramaha_grow_tree(const dramaha_setup *setup, const dramaha_play *root, int street,
                      int32_t most_nodes, dramaha_tree *tree) {
    assert(setup->betting.seats == 2 && street <= root->street && tree->textures >= 1);
    tree->node_count = 1;
    tree->depth = tree->widest = 0;
    memset(tree->rows, 0, sizeof tree->rows);
    memset(tree->deals, 0, sizeof tree->deals);
    tree_grower grower = {setup, most_nodes, tree};
    dramaha_node node = {.action = -1, .street = (uint8_t)street};
    return grow_node(&grower, root, node, 0, 1) > 0;
}

int32_t dramaha_list_leaves(const dramaha_tree *tree, int32_t node, int32_t *leaves) {
    const dramaha_node *parent = &tree->nodes[node];
    if (is_leaf(parent)) *leaves = node;
    for (int child = 0; child < parent->children && !is_leaf(parent); child++) {
        leaves += dramaha_list_leaves(tree, parent->first_child + child, leaves);
    }
    return parent->leaves;
}

int32_t dramaha_nodes_below(const dramaha_tree *tree, int32_t node) {
    const dramaha_node *parent = &tree->nodes[node];
    int32_t count = parent->children;
    for (int child = 0; child < parent->children; child++) {
        count += dramaha_nodes_below(tree, parent->first_child + child);
    }
    return count;
}
