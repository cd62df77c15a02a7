/* Follows real hands down the tree, though their bets and stacks may not be the tree's.
 *
 * A bet that falls between two of the tree's is read as both, with the chances of the
 * pseudo-harmonic mapping (Ganzfried and Sandholm, 2013). A call counts as a bet of 0. So a hand
 * has several *readings*, each a node with a chance.
 *
 * A reading can fall out of step. If the real round ends first, the tree's is ended by calls. If
 * the tree's ends first, it waits at its next decision. */
#include "game/row_setups.h"
#include "solver/multiway.h"
#include "solver/nodes.h"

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
    const dramaha_node *node = hand->nodes[reading], *above = NULL;
    const dramaha_node *call = child_of(hand->tree, node, calling_child(hand->tree, node));
    const dramaha_node *below = call;
    float size = raise_size(&hand->play, total);
    for (const dramaha_node *raise = call + 1;
         raise < child_of(hand->tree, node, 0) + node->children; raise++) {
        if (raise->size <= size && raise->size >= below->size) below = raise;
        if (raise->size > size && (!above || raise->size < above->size)) above = raise;
    }
    hand->nodes[reading] = below;
    if (!above) return;

    /* In this measure of size, the mapping is a straight line. */
    float up = (size - below->size) / (above->size - below->size);
    if (below == call && (is_limit(hand->setup) || node->player == hand->seat)) up = 1;
    if (up == 1 || (hand->count == DRAMAHA_MOST_READINGS && reading > 0 && up > 0.5f)) {
        hand->nodes[reading] = above;
    } else if (up > 0 && hand->count < DRAMAHA_MOST_READINGS) {
        hand->nodes[hand->count] = above;
        hand->chances[hand->count++] = up * hand->chances[reading];
        hand->chances[reading] *= 1 - up;
    }
}

static bool follow_action(followed_hand *hand, int action, int64_t total) {
    action = MIN(action, DRAMAHA_RAISE); /* the amount tells which raise it was */
    if (!could_happen(hand->setup, &hand->play, action, total)) return false;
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

static float size_apart(float a, float b) { return a > b ? a - b : b - a; }

/* The legal action that is most like one of the tree's, which if it raises has this size. */
static uint8_t nearest_move(int action, float wanted, const dramaha_play *play,
                            const dramaha_choices *choices) {
    if (action < DRAMAHA_RAISE)
        return (uint8_t)(has_action(choices->legal, action) ? action : DRAMAHA_CALL);
    int nearest = DRAMAHA_CALL;
    float least_apart = 1;
    for (int size = 0; size < DRAMAHA_MAX_RAISES; size++) {
        if (!has_action(choices->legal, DRAMAHA_RAISE + size)) continue;
        float apart = size_apart(raise_size(play, choices->raise_to[size]), wanted);
        if (apart < least_apart) {
            nearest = DRAMAHA_RAISE + size;
            least_apart = apart;
        }
    }
    return (uint8_t)nearest;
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

/* A merged tree reads the real chips, so it needs just one reading. It bets in its own sizes. */
static dramaha_reading *read_merged(const followed_hand *hand, int32_t row, dramaha_reading *out) {
    const dramaha_play *play = &hand->play;
    if (kind_of_node(play, play->street) > DRAMAHA_DECLARE_NODE) return out;
    const dramaha_setup *solved = hand->tree->setup;
    dramaha_setup sized = *hand->setup;
    sized.raise_actions = solved->raise_actions;
    sized.betting.size_count = solved->betting.size_count;
    memcpy(sized.betting.sizes, solved->betting.sizes, sizeof sized.betting.sizes);

    dramaha_merged_decision decision =
        dramaha_find_decision(hand->tree, &sized, play, hand->texture);
    dramaha_choices choices, own_choices;
    dramaha_list_choices(hand->setup, play, &choices);
    dramaha_list_choices(&sized, play, &own_choices);
    *out = (dramaha_reading){row, decision.node, 1, {0}, true};
    uint8_t *move = out->moves;
    for (action_set rest = decision.actions; rest; rest &= rest - 1) {
        int action = lowest_bit(rest), size = MAX(action - DRAMAHA_RAISE, 0);
        *move++ =
            nearest_move(action, raise_size(play, own_choices.raise_to[size]), play, &choices);
    }
    return out + 1;
}

size_t dramaha_follow_histories(const dramaha_tree *tree, const dramaha_setup *setup,
                                const dramaha_real_histories *histories,
                                dramaha_reading *readings) {
    row_setups setups;
    open_rows(&setups, setup);
    dramaha_reading *out = readings;
    for (size_t row = 0; row < histories->rows; row++) {
        const dramaha_setup *own = setup_of_row(&setups, row);
        followed_hand hand = {
            tree,        own,           own->start, histories->seats[row], histories->textures[row],
            !tree->keys, {tree->nodes}, {1}};
        catch_up(&hand);
        size_t place = row * histories->width, end = place + histories->width;
        while (place < end && histories->actions[place] >= 0 &&
               follow_action(&hand, histories->actions[place], histories->amounts[place])) {
            place++;
        }
        out = (tree->keys ? read_merged : list_readings)(&hand, (int32_t)row, out);
    }
    return (size_t)(out - readings);
}
