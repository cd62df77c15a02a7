/* Grows the public tree, by playing every legal action on copies of a dramaha_play. */
#include "game/payout.h"
#include "game/play.h"
#include "solver/nodes.h"

typedef struct {
    const dramaha_setup *setup;
    int32_t most_nodes;
    dramaha_tree *tree;
} tree_grower;

/* What seat 0 nets if `winner` has the better hand in both halves. */
static float payoff_if_won_by(const dramaha_setup *setup, const dramaha_play *play, int winner) {
    ranked_hands hands = {.live = play->live, .draw = {1, 1}, .omaha = {1, 1}};
    hands.draw[winner] = hands.omaha[winner] = 2;
    dramaha_settlement settlement;
    pay_hands(&setup->game, &hands, 2, play->stakes, setup->dead_money, rake_of(setup, play),
              &settlement);
    int64_t chips = settlement.payouts[0] - play->stakes[0] - setup->dead_antes[0];
    return (float)((double)chips / (double)setup->unit);
}

/* The tree deals a street only when something depends on it. So an open card always comes before
 * the turn, which its rule does not look at. */
static uint8_t kind_of_node(const dramaha_play *play, int street_dealt) {
    if (is_one_seat(play->live)) return DRAMAHA_FOLD_NODE;
    if (play->phase == DRAMAHA_REPLACEMENTS) return DRAMAHA_OPEN_CARD_NODE;
    if (street_dealt < play->street) return DRAMAHA_DEAL_NODE;
    if (play->phase == DRAMAHA_OVER) return DRAMAHA_SHOWDOWN_NODE;
    return play->phase == DRAMAHA_BETTING ? DRAMAHA_BET_NODE : DRAMAHA_DECLARE_NODE;
}

/* The actions that lead to a node's children. One mask stands for all that throw as many cards. */
static action_set actions_at(const dramaha_setup *setup, const dramaha_play *play, int kind) {
    const action_set LOWEST_MASKS = only_action(0) | only_action(1) | only_action(3) |
                                    only_action(7) | only_action(15) | only_action(31);
    action_set legal = legal_actions(setup, play);
    return kind == DRAMAHA_DECLARE_NODE ? legal & LOWEST_MASKS : legal;
}

/* Fills in all of a node but what its parent knows: the action, its size, the texture and the
 * stages. */
static void describe_node(const tree_grower *grower, const dramaha_play *play, int street_dealt,
                          dramaha_node *node) {
    dramaha_tree *tree = grower->tree;
    node->kind = kind_of_node(play, street_dealt);
    node->player = play->player;
    node->phases_done = play->phases_done;
    if (node->kind == DRAMAHA_DEAL_NODE) {
        node->children = (uint8_t)(is_late_deal(node) ? 1 : tree->textures);
    } else {
        node->children = (uint8_t)count_bits(actions_at(grower->setup, play, node->kind));
    }
    node->first_child = tree->node_count;
    tree->node_count += node->children;
    tree->widest = MAX(tree->widest, node->children);

    for (int seat = 0; seat < 2; seat++) {
        int drawn = MAX(play->drew[seat][0], 0);
        node->outcomes[seat] =
            (uint8_t)(has_seat(play->refused[0], seat) ? DRAMAHA_ONE_REFUSED : drawn);
    }
    /* The last declaration has hundreds of nodes in limit, and little work lies above it. */
    bool is_branch = node->kind == DRAMAHA_DECLARE_NODE && node->player == 1;
    node->branch = is_branch ? tree->branches++ : -1;
    if (is_decision(node)) {
        node->number = tree->decisions[street_dealt]++;
        node->first_row = tree->rows[street_dealt];
        tree->rows[street_dealt] += node->children;
    } else if (is_late_deal(node)) {
        node->number = tree->late_deals++;
    } else if (!node->children && tree->nodes) {
        node->best = payoff_if_won_by(grower->setup, play, 0);
        node->worst = payoff_if_won_by(grower->setup, play, 1);
    }
}

static dramaha_node node_on_street(int street) {
    return (dramaha_node){.action = -1, .stages = {(uint8_t)street, (uint8_t)street}};
}

static bool grow_node(const tree_grower *grower, const dramaha_play *play, int street_dealt,
                      dramaha_node node, int32_t place, int depth) {
    const dramaha_setup *setup = grower->setup;
    dramaha_tree *tree = grower->tree;
    describe_node(grower, play, street_dealt, &node);
    if (tree->node_count > grower->most_nodes || depth > DRAMAHA_DEEPEST) return false;
    tree->depth = MAX(tree->depth, depth);
    if (tree->nodes) tree->nodes[place] = node;

    int32_t child_place = node.first_child;
    if (node.kind == DRAMAHA_DEAL_NODE) {
        int street = street_dealt + 1;
        dramaha_node child = node_on_street(street);
        for (int i = 0; i < node.children; i++) {
            child.texture = is_late_deal(&node) ? node.texture : (uint8_t)i;
            if (!grow_node(grower, play, street, child, child_place++, depth + 1)) return false;
        }
        return true;
    }
    for (action_set rest = actions_at(setup, play, node.kind); rest; rest &= rest - 1) {
        int action = lowest_bit(rest);
        dramaha_node child = {.action = (int8_t)action,
                              .texture = node.texture,
                              .stages = {node.stages[0], node.stages[1]}};
        dramaha_play next = *play;
        dramaha_history_entry entry = play_action(setup, &next, action, 0);
        if (action >= DRAMAHA_RAISE) child.size = raise_size(play, entry.amount);
        if (node.kind == DRAMAHA_DECLARE_NODE) child.stages[node.player] = DRAMAHA_DECLARED;
        if (!grow_node(grower, &next, street_dealt, child, child_place++, depth + 1)) return false;
    }
    return true;
}

int dramaha_grow_tree(const dramaha_setup *setup, const dramaha_play *root, int32_t most_nodes,
                      dramaha_tree *tree) {
    assert(setup->betting.seats == 2 && setup->game.draws == 1);
    assert(tree->textures >= 1 && tree->textures <= DRAMAHA_MOST_TEXTURES);
    *tree = (dramaha_tree){.nodes = tree->nodes, .textures = tree->textures, .node_count = 1};
    tree_grower grower = {setup, most_nodes, tree};
    /* A whole hand starts with the hole cards alone, even if nobody can bet on them. */
    int street = root->street <= DRAMAHA_FLOP ? DRAMAHA_PREFLOP : root->street;
    return grow_node(&grower, root, street, node_on_street(street), 0, 1);
}

int32_t dramaha_nodes_below(const dramaha_tree *tree, int32_t node) {
    const dramaha_node *parent = &tree->nodes[node];
    int32_t count = parent->children;
    for (int child = 0; child < parent->children; child++) {
        count += dramaha_nodes_below(tree, parent->first_child + child);
    }
    return count;
}
