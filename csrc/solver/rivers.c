/* Learning on one river, with a strategy for each real hand.
 *
 * As in passes.h, the rival's reach goes down the tree and the hero's values come up. But here a
 * hand meets only the rival's hands that share no card with it, so each end of the tree costs a
 * sweep or two. Sweeps subtract sums that nearly cancel, so reaches and values are doubles. */
#include "base/subsets.h"
#include "solver/cell_vectors.h"
#include "solver/nodes.h"

/* An action with a smaller chance is not played, which lets a sweep skip the hand. */
#define LEAST_CHANCE 1e-9f

static void sweep_half(const dramaha_river_pass *pass, const dramaha_ranked_hand *heroes,
                       const dramaha_ranked_hand *rivals, const double *reach,
                       const double *on_same_hand, double *beaten, double *faced) {
    dramaha_sweep(heroes, (size_t)pass->hero.count, rivals, (size_t)pass->rival.count, reach,
                  on_same_hand, NOISE, pass->subset_sums, beaten, faced);
}

void dramaha_value_hands(const dramaha_river_pass *pass, double least, double contested,
                         const double *reach, double *values) {
    const dramaha_river_seat *hero = &pass->hero, *rival = &pass->rival;
    double *on_same_hand = pass->spare, *draw = on_same_hand + hero->count,
           *omaha = draw + hero->count;
    for (int i = 0; i < hero->count; i++) {
        on_same_hand[i] = hero->same_hands[i] < 0 ? 0 : reach[hero->same_hands[i]];
    }
    bool is_showdown = contested > 0;
    sweep_half(pass, hero->by_omaha, rival->by_omaha, reach, on_same_hand,
               is_showdown ? omaha : NULL, values);
    for (int i = 0; i < hero->count; i++) values[i] *= least;
    if (!is_showdown) return;
    sweep_half(pass, hero->by_draw, rival->by_draw, reach, on_same_hand, draw, NULL);
    for (int i = 0; i < hero->count; i++) values[i] += contested / 2 * (draw[i] + omaha[i]);
}

typedef struct {
    const dramaha_river_pass *pass;
    float positive_discount, negative_discount, average_weight;
    float *chances, *scales; /* for one decision at a time: its children write over them */
} river_learner;

/* Each node takes its vectors from the front of `scratch`, and leaves the rest to its children. */
static void learn_at(const river_learner *learner, const dramaha_node *node, const double *reach,
                     double *values, double *scratch);

static size_t row_start(const dramaha_river_seat *seat, int row) {
    return (size_t)row * (size_t)seat->count;
}

static const float *current_chances(const river_learner *learner, const dramaha_river_seat *seat,
                                    const dramaha_node *node) {
    match_regrets(seat->regrets + row_start(seat, node->first_row), node->children, seat->count,
                  learner->chances, learner->scales);
    return learner->chances;
}

static void learn_at_rival(const river_learner *learner, const dramaha_node *node,
                           const double *reach, double *values, double *scratch) {
    const dramaha_river_seat *hero = &learner->pass->hero, *rival = &learner->pass->rival;
    double *reaches = scratch, *child_values = reaches + row_start(rival, node->children);
    const float *chances = current_chances(learner, rival, node);
    float *averages = rival->averages + row_start(rival, node->first_row);
    bool is_reached[DRAMAHA_MOST_CHILDREN] = {false};
    for (int child = 0, entry = 0; child < node->children; child++) {
        for (int i = 0; i < rival->count; i++, entry++) {
            reaches[entry] = chances[entry] > LEAST_CHANCE ? reach[i] * chances[entry] : 0;
            averages[entry] += learner->average_weight * (float)reaches[entry];
            is_reached[child] |= reaches[entry] > 0;
        }
    }
    for (int i = 0; i < hero->count; i++) values[i] = 0;
    for (int child = 0; child < node->children; child++) {
        if (!is_reached[child]) continue;
        learn_at(learner, child_of(learner->pass->tree, node, child),
                 reaches + row_start(rival, child), child_values, child_values + hero->count);
        for (int i = 0; i < hero->count; i++) values[i] += child_values[i];
    }
}

static void learn_at_hero(const river_learner *learner, const dramaha_node *node,
                          const double *reach, double *values, double *scratch) {
    const dramaha_river_seat *hero = &learner->pass->hero;
    double *by_action = scratch;
    for (int child = 0; child < node->children; child++) {
        learn_at(learner, child_of(learner->pass->tree, node, child), reach,
                 by_action + row_start(hero, child), by_action + row_start(hero, node->children));
    }
    const float *chances = current_chances(learner, hero, node);
    for (int i = 0; i < hero->count; i++) values[i] = 0;
    for (int child = 0, entry = 0; child < node->children; child++) {
        for (int i = 0; i < hero->count; i++, entry++) {
            values[i] += chances[entry] * by_action[entry];
        }
    }
    float *regrets = hero->regrets + row_start(hero, node->first_row);
    float positive = learner->positive_discount, negative = learner->negative_discount;
    for (int child = 0, entry = 0; child < node->children; child++) {
        for (int i = 0; i < hero->count; i++, entry++) {
            float regret = regrets[entry] + (float)(by_action[entry] - values[i]);
            regrets[entry] = unless_negligible(regret * (regret > 0 ? positive : negative));
        }
    }
}

static void learn_at(const river_learner *learner, const dramaha_node *node, const double *reach,
                     double *values, double *scratch) {
    const dramaha_river_pass *pass = learner->pass;
    if (!node->children) {
        double contested = node->kind == DRAMAHA_SHOWDOWN_NODE ? contested_pot(node) : 0;
        dramaha_value_hands(pass, least_payoff(node, pass->hero_seat), contested, reach, values);
    } else if (node->player == pass->hero_seat) {
        learn_at_hero(learner, node, reach, values, scratch);
    } else {
        learn_at_rival(learner, node, reach, values, scratch);
    }
}

dramaha_status dramaha_learn_river(const dramaha_river_pass *pass, float positive_discount,
                                   float negative_discount, float average_weight) {
    const dramaha_tree *tree = pass->tree;
    assert(tree->nodes[0].kind == DRAMAHA_BET_NODE && street_of(tree->nodes) == DRAMAHA_RIVER);
    /* A node takes a vector for each action, and one more. */
    size_t hands = (size_t)MAX(pass->hero.count, pass->rival.count);
    size_t a_node = (size_t)(tree->widest + 1) * hands;
    float *floats = malloc(a_node * sizeof *floats);
    double *doubles = malloc((size_t)tree->depth * a_node * sizeof *doubles);
    bool has_memory = floats && doubles;
    if (has_memory) {
        river_learner learner = {.pass = pass,
                                 .positive_discount = positive_discount,
                                 .negative_discount = negative_discount,
                                 .average_weight = average_weight,
                                 .scales = floats,
                                 .chances = floats + hands};
        learn_at(&learner, tree->nodes, pass->rival.weights, doubles, doubles + hands);
    }
    free(floats);
    free(doubles);
    return has_memory ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}
