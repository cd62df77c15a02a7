/* Follows real hands down the tree, though their bets and stacks may not be the tree's.
 *
 * Each reading is a node, and can fall out of step. If the real round ends first, the tree's is
 * ended by calls. If the tree's ends first, it waits at its next decision. */
#include "solver/readings.h"

typedef struct {
    const dramaha_tree *tree;
    const dramaha_setup *setup;
    dramaha_play play;
    int seat, texture, count;
    const dramaha_node *nodes[DRAMAHA_MOST_READINGS];
    float chances[DRAMAHA_MOST_READINGS];
} followed_hand;

static void catch_up(followed_hand *hand) {
    for (int i = 0; i < hand->count;) {
        const dramaha_node *node = hand->nodes[i];
        if (node->kind == DRAMAHA_DEAL_NODE) {
            hand->nodes[i] = after_deal(hand->tree, node, hand->texture);
        } else if (node->kind == DRAMAHA_BET_NODE && node->phases_done < hand->play.phases_done) {
            hand->nodes[i] = child_of(hand->tree, node, calling_child(hand->tree, node));
        } else {
            i++;
        }
    }
}

static bool is_in_step(const dramaha_node *node, const dramaha_play *play) {
    return node->children && node->phases_done == play->phases_done && node->player == play->player;
}

/* Moves a reading on to the raise next below the real one, and adds a reading for the one above. */
static void read_raise(followed_hand *hand, int reading, int64_t total) {
    const dramaha_node *node = hand->nodes[reading];
    int first = calling_child(hand->tree, node), count = node->children - first;
    const dramaha_node *call = child_of(hand->tree, node, first);
    float sizes[1 + DRAMAHA_MAX_RAISES];
    for (int i = 0; i < count; i++) sizes[i] = call[i].size;
    bracket found = bracket_raise(sizes, count, raise_size(&hand->play, total),
                                  is_limit(hand->setup) || node->player == hand->seat,
                                  hand->count == DRAMAHA_MOST_READINGS, reading == 0);
    hand->nodes[reading] = call + found.below;
    if (found.up > 0) {
        hand->nodes[hand->count] = call + found.above;
        hand->chances[hand->count++] = found.up * hand->chances[reading];
        hand->chances[reading] *= 1 - found.up;
    }
}

static bool follow_action(followed_hand *hand, int action, int64_t total) {
    action = MIN(action, DRAMAHA_RAISE); /* the amount tells which raise it was */
    if (!is_legal(hand->setup, &hand->play, action, total)) return false;
    for (int i = hand->count - 1; i >= 0; i--) {
        const dramaha_node *node = hand->nodes[i];
        if (!is_in_step(node, &hand->play)) continue;
        if (action == DRAMAHA_RAISE) {
            read_raise(hand, i, total);
            continue;
        }
        int child = action >= DRAMAHA_FOLD   ? calling_child(hand->tree, node) /* no fold is met */
                    : action >= DRAMAHA_KEEP ? action - DRAMAHA_KEEP
                                             : MASK_SIZES[action];
        hand->nodes[i] = child_of(hand->tree, node, child);
    }
    play_action(hand->setup, &hand->play, action, total);
    catch_up(hand);
    return true;
}

/* A reading in which the betting is over says nothing of a hand that still has chips to bet. It is
 * kept only if there is no other. */
static dramaha_reading *list_readings(const followed_hand *hand, int32_t row,
                                      dramaha_reading *out) {
    bool is_spent[DRAMAHA_MOST_READINGS];
    float all = 0, unspent = 0;
    for (int i = 0; i < hand->count; i++) {
        const dramaha_node *node = hand->nodes[i];
        bool is_answering = node->kind == DRAMAHA_BET_NODE && is_in_step(node, &hand->play);
        is_spent[i] = node->is_all_in && !hand->play.all_in && !is_answering;
        all += hand->chances[i];
        unspent += is_spent[i] ? 0 : hand->chances[i];
    }
    dramaha_choices choices;
    dramaha_list_choices(hand->setup, &hand->play, &choices);
    for (int i = 0; i < hand->count; i++) {
        if (is_spent[i] && unspent > 0) continue;
        const dramaha_node *node = hand->nodes[i];
        *out = (dramaha_reading){row,
                                 (int32_t)(node - hand->tree->nodes),
                                 hand->chances[i] / (unspent > 0 ? unspent : all),
                                 {0},
                                 0};
        out->is_in_step = is_in_step(node, &hand->play);
        for (int child = 0; child < node->children && out->is_in_step; child++) {
            const dramaha_node *next = child_of(hand->tree, node, child);
            out->moves[child] = nearest_move(next->action, next->size, &hand->play, &choices);
        }
        out++;
    }
    return out;
}

size_t dramaha_follow_histories(const dramaha_tree *tree, const dramaha_setup *setup,
                                const dramaha_real_histories *histories,
                                dramaha_reading *readings) {
    row_setups setups;
    open_rows(&setups, setup);
    dramaha_reading *out = readings;
    for (size_t row = 0; row < histories->rows; row++) {
        const dramaha_setup *own = setup_of_row(&setups, row);
        if (tree->keys) {
            out = dramaha_follow_merged(tree, own, histories, row, out);
            continue;
        }
        followed_hand hand = {
            tree, own,           own->start, histories->seats[row], histories->textures[row],
            1,    {tree->nodes}, {1}};
        catch_up(&hand);
        size_t place = row * histories->width, end = place + histories->width;
        while (place < end && histories->actions[place] >= 0 &&
               follow_action(&hand, histories->actions[place], histories->amounts[place])) {
            place++;
        }
        out = list_readings(&hand, (int32_t)row, out);
    }
    return (size_t)(out - readings);
}
