/* Follows real hands down the tree, though their bets and stacks may not be the tree's.
 *
 * A bet is read as the nearest in size that the tree has there, where a call has a size of 0. The
 * two can then fall out of step. If the real round ends first, the tree's is ended by calls. If the
 * tree's ends first, it waits at its next decision, and the rest of the real round has no node. */
#include "game/play.h"
#include "solver/nodes.h"

static float size_apart(float a, float b) { return a > b ? a - b : b - a; }

static const dramaha_node *catch_up(const dramaha_tree *tree, const dramaha_node *node,
                                    const dramaha_play *play, int texture) {
    for (;;) {
        bool is_behind = node->kind == DRAMAHA_BET_NODE && node->phases_done < play->phases_done;
        if (node->kind == DRAMAHA_DEAL_NODE) node = after_deal(tree, node, texture);
        else if (is_behind) node = child_of(tree, node, calling_child(tree, node));
        else return node;
    }
}

static bool is_in_step(const dramaha_node *node, const dramaha_play *play) {
    return node->children && node->phases_done == play->phases_done && node->player == play->player;
}

static int nearest_child(const dramaha_tree *tree, const dramaha_node *node, float size) {
    int nearest = calling_child(tree, node);
    for (int child = nearest + 1; child < node->children; child++) {
        float best = size_apart(child_of(tree, node, nearest)->size, size);
        if (size_apart(child_of(tree, node, child)->size, size) < best) nearest = child;
    }
    return nearest;
}

static int child_for(const dramaha_tree *tree, const dramaha_node *node, const dramaha_play *play,
                     int action, int64_t amount) {
    if (action >= DRAMAHA_RAISE) return nearest_child(tree, node, raise_size(play, amount));
    if (action >= DRAMAHA_FOLD) return calling_child(tree, node); /* nothing follows a fold */
    return action >= DRAMAHA_KEEP ? action - DRAMAHA_KEEP : MASK_SIZES[action];
}

/* The legal action that is most like the one that leads to `child`. */
static int nearest_move(const dramaha_node *child, const dramaha_play *play,
                        const dramaha_choices *choices) {
    if (child->action < DRAMAHA_RAISE) {
        return has_action(choices->legal, child->action) ? child->action : DRAMAHA_CALL;
    }
    int nearest = DRAMAHA_CALL;
    float least_apart = 1;
    for (int size = 0; size < DRAMAHA_MAX_RAISES; size++) {
        if (!has_action(choices->legal, DRAMAHA_RAISE + size)) continue;
        float apart = size_apart(raise_size(play, choices->raise_to[size]), child->size);
        if (apart < least_apart) {
            nearest = DRAMAHA_RAISE + size;
            least_apart = apart;
        }
    }
    return nearest;
}

static int32_t follow_history(const dramaha_tree *tree, const dramaha_setup *setup,
                              const int8_t *actions, const int64_t *amounts, size_t width,
                              int texture, uint8_t *moves) {
    dramaha_play play = setup->start;
    const dramaha_node *node = catch_up(tree, tree->nodes, &play, texture);
    for (size_t i = 0; i < width && actions[i] >= 0; i++) {
        int action = MIN(actions[i], DRAMAHA_RAISE); /* the amount tells which raise it was */
        if (!is_legal(setup, &play, action, amounts[i])) return -1;
        if (is_in_step(node, &play)) {
            node = child_of(tree, node, child_for(tree, node, &play, action, amounts[i]));
        }
        play_action(setup, &play, action, amounts[i]);
        node = catch_up(tree, node, &play, texture);
    }
    if (!is_in_step(node, &play)) return -1;

    dramaha_choices choices;
    dramaha_list_choices(setup, &play, &choices);
    for (int child = 0; child < node->children; child++) {
        moves[child] = (uint8_t)nearest_move(child_of(tree, node, child), &play, &choices);
    }
    return (int32_t)(node - tree->nodes);
}

void dramaha_follow_histories(const dramaha_tree *tree, const dramaha_setup *setup,
                              const int8_t *actions, const int64_t *amounts,
                              const uint8_t *textures, size_t rows, size_t width, int32_t *nodes,
                              uint8_t *moves) {
    for (size_t row = 0; row < rows; row++) {
        nodes[row] = follow_history(tree, setup, actions + row * width, amounts + row * width,
                                    width, textures[row], moves + row * DRAMAHA_MOST_CHILDREN);
    }
}
