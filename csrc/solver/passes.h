/* One pass over the tree, for all cells at once: half an iteration of learning, or a best reply.
 *
 * The rival's *reach* goes down the tree: for each of its cells, the chance that it is in that cell
 * and has played this way. The hero's *values* come back up: for each of its cells, what it wins
 * from there against that reach. The model deals the two players apart, so neither vector depends
 * on the other player's cell, and what a hero's cell is worth does not depend on how it got there.
 *
 * Learning is discounted CFR (Brown and Sandholm, 2019), with the seats taking turns as the hero.
 * The hero's regrets change on the way up. The rival's reach is just what its average strategy is
 * weighted by, so that is added to on the way down. */
#ifndef DRAMAHA_SOLVER_PASSES_H
#define DRAMAHA_SOLVER_PASSES_H

#include "solver/choices.h"
#include "solver/kernel_table.h"
#include "solver/showdowns.h"

/* A subtree that the rival reaches less often than this is skipped, as worth nothing. */
#define UNREACHED 1e-9f

typedef struct {
    const dramaha_pass *pass;
    pass_part part;
    int iterations; /* how many this walk stands for in the average */
} walker;

/* Each node takes its vectors from the front of `scratch`, and leaves the rest to its children. */
static void walk_node(walker walk, const dramaha_node *node, const float *reach, float *values,
                      float *scratch);

INLINE int hero_cells(const dramaha_pass *pass, const dramaha_node *node) {
    return pass->hero.cells[node->stages[pass->hero_seat]];
}

INLINE int rival_cells(const dramaha_pass *pass, const dramaha_node *node) {
    return pass->rival.cells[node->stages[1 - pass->hero_seat]];
}

INLINE const dramaha_moves *hero_moves(const dramaha_pass *pass, const dramaha_node *node) {
    return &pass->hero.moves[node->texture];
}

INLINE const dramaha_moves *rival_moves(const dramaha_pass *pass, const dramaha_node *node) {
    return &pass->rival.moves[node->texture];
}

/* Room for some vectors, in whole blocks since a matrix writes those. */
INLINE float *take_vectors(float **scratch, int vectors, int cells) {
    float *taken = *scratch;
    *scratch += in_whole_blocks(vectors * cells);
    return taken;
}

INLINE bool is_learning(const dramaha_pass *pass) { return pass->regrets[DRAMAHA_RIVER] != NULL; }

INLINE size_t first_entry(const dramaha_node *node, int cells) {
    return (size_t)node->first_row * (size_t)cells;
}

/* The rival's chances[actions][cells] at one of its decisions. */
INLINE void find_rival_chances(const dramaha_pass *pass, const dramaha_node *node, int cells,
                               float *restrict chances, float *scratch) {
    size_t entry = first_entry(node, cells);
    if (is_learning(pass)) {
        match_regrets(pass->regrets[street_of(node)] + entry, node->children, cells, chances,
                      scratch);
        return;
    }
    const uint8_t *restrict weights = pass->strategy[street_of(node)] + entry;
    for (int i = 0; i < node->children * cells; i++) chances[i] = weights[i];
    normalise_actions(chances, node->children, cells, scratch);
}

static void walk_rival_decision(walker walk, const dramaha_node *node, const float *reach,
                                float *values, float *scratch) {
    const dramaha_pass *pass = walk.pass;
    int cells = rival_cells(pass, node), value_count = hero_cells(pass, node);
    float *reaches = take_vectors(&scratch, node->children, cells);
    float *declared = take_vectors(&scratch, 1, pass->rival.cells[DRAMAHA_DECLARED]);
    float *child_values = take_vectors(&scratch, 1, value_count);
    find_rival_chances(pass, node, cells, reaches, scratch);

    fill_cells(values, 0, value_count);
    for (int child = 0; child < node->children; child++) {
        float *restrict child_reach = reaches + child * cells;
        for (int i = 0; i < cells; i++) {
            float product = child_reach[i] * reach[i];
            child_reach[i] = product > NEGLIGIBLE ? product : 0;
        }
        if (sum_cells(child_reach, cells) < UNREACHED) continue;
        if (is_learning(pass) && walk.part != DOWN_THE_TRUNK) {
            float *average = pass->averages[street_of(node)] + first_entry(node, cells);
            float weight = pass->step.average_weight * (float)walk.iterations;
            add_scaled_cells(average + child * cells, child_reach, weight, cells);
        }
        bool is_declaring = node->kind == DRAMAHA_DECLARE_NODE;
        if (is_declaring)
            multiply_cells(&rival_moves(pass, node)->declare[0][child], child_reach, declared);
        walk_node(walk, child_of(pass->tree, node, child), is_declaring ? declared : child_reach,
                  child_values, scratch);
        add_cells(values, child_values, value_count);
    }
}

/* The hero plays by its regrets, and then regrets each action by how much better it would be. */
INLINE void learn_from(const dramaha_pass *pass, const dramaha_node *node, int cells,
                       const float *restrict by_action, float *restrict values, float *scratch) {
    float *restrict regrets = pass->regrets[street_of(node)] + first_entry(node, cells);
    float *chances = take_vectors(&scratch, node->children, cells);
    match_regrets(regrets, node->children, cells, chances, scratch);
    fill_cells(values, 0, cells);
    for (int action = 0; action < node->children; action++) {
        add_products(values, chances + action * cells, by_action + action * cells, cells);
    }
    float positive = pass->step.positive_discount, negative = pass->step.negative_discount;
    for (int action = 0; action < node->children; action++, regrets += cells, by_action += cells) {
        for (int i = 0; i < cells; i++) {
            float regret = regrets[i] + (by_action[i] - values[i]);
            regrets[i] = unless_negligible(regret * (regret > 0 ? positive : negative));
        }
    }
}

/* The hero takes each cell's best option, and the earliest of equals. */
INLINE void choose_from(const dramaha_pass *pass, const dramaha_node *node, int options, int cells,
                        const float *restrict by_option, float *restrict values) {
    copy_cells(values, by_option, cells);
    for (int option = 1; option < options; option++) {
        for (int i = 0; i < cells; i++) values[i] = MAX(values[i], by_option[option * cells + i]);
    }
    uint8_t *restrict choices = pass->choices[street_of(node)];
    if (!choices) return;
    choices += (size_t)node->number * (size_t)cells;
    for (int option = options - 1; option >= 0; option--) {
        for (int i = 0; i < cells; i++) {
            choices[i] =
                by_option[option * cells + i] == values[i] ? as_choice(option) : choices[i];
        }
    }
}

static void walk_hero_decision(walker walk, const dramaha_node *node, const float *reach,
                               float *values, float *scratch) {
    const dramaha_pass *pass = walk.pass;
    bool is_declaring = node->kind == DRAMAHA_DECLARE_NODE;
    int cells = hero_cells(pass, node), styles = is_declaring ? pass->hero.styles : 1;
    float *by_option = take_vectors(&scratch, styles * node->children, cells);
    float *child_values =
        take_vectors(&scratch, 1, hero_cells(pass, child_of(pass->tree, node, 0)));
    for (int child = 0; child < node->children; child++) {
        walk_node(walk, child_of(pass->tree, node, child), reach, child_values, scratch);
        for (int style = 0; style < styles; style++) {
            if (is_declaring) {
                multiply_cells(&hero_moves(pass, node)->declare[style][child], child_values,
                               scratch);
            }
            copy_cells(by_option + (style * node->children + child) * cells,
                       is_declaring ? scratch : child_values, cells);
        }
    }
    if (walk.part == DOWN_THE_TRUNK) fill_cells(values, 0, cells);
    else if (is_learning(pass)) learn_from(pass, node, cells, by_option, values, scratch);
    else choose_from(pass, node, styles * node->children, cells, by_option, values);
}

/* The flop's texture is a chance that the two players share. It is counted in the rival's reach. */
static void walk_flops(walker walk, const dramaha_node *node, const float *reach, float *values,
                       float *scratch) {
    const dramaha_pass *pass = walk.pass;
    int cells = hero_cells(pass, node);
    float *weighted = take_vectors(&scratch, 1, rival_cells(pass, node));
    float *next_reach = take_vectors(&scratch, 1, pass->rival.cells[DRAMAHA_FLOP]);
    float *next_values = take_vectors(&scratch, 1, pass->hero.cells[DRAMAHA_FLOP]);
    fill_cells(values, 0, cells);
    for (int texture = 0; texture < node->children; texture++) {
        const dramaha_moves *rival = &pass->rival.moves[texture];
        if (rival->chance == 0) continue;
        scale_cells(weighted, reach, rival->chance, rival_cells(pass, node));
        multiply_cells(&rival->flop, weighted, next_reach);
        walk_node(walk, child_of(pass->tree, node, texture), next_reach, next_values, scratch);
        multiply_cells(&pass->hero.moves[texture].flop, next_values, scratch);
        add_cells(values, scratch, cells);
    }
}

INLINE const dramaha_matrix *late_matrix(const dramaha_moves *moves, const dramaha_node *node,
                                         int seat) {
    return node->stages[seat] == DRAMAHA_TURN ? &moves->river : &moves->draw[node->outcomes[seat]];
}

static void walk_late_deal(walker walk, const dramaha_node *node, const float *reach, float *values,
                           float *scratch) {
    const dramaha_pass *pass = walk.pass;
    const dramaha_node *next = child_of(pass->tree, node, 0);
    int seat = pass->hero_seat;
    float *next_reach = take_vectors(&scratch, 1, rival_cells(pass, next));
    float *next_values = take_vectors(&scratch, 1, hero_cells(pass, next));
    multiply_cells(late_matrix(rival_moves(pass, node), node, 1 - seat), reach, next_reach);
    walk_node(walk, next, next_reach, next_values, scratch);
    multiply_cells(late_matrix(hero_moves(pass, node), node, seat), next_values, values);
}

/* Most turns and rivers come only after rare play, and would take most of the time. CFR's error
 * falls about as the square of its iterations, so a subtree deserves them in proportion to the cube
 * root of its chance. The hero must still learn what the lines that it never takes are worth. */
INLINE int iterations_between_walks(const dramaha_pass *pass, float rival_reach, float hero_reach) {
    enum { LONGEST_WAIT = 16 };
    const float LEAST_HERO_REACH = 0.002f;
    float chance = rival_reach * MAX(hero_reach, LEAST_HERO_REACH);
    int wait = 1;
    while (wait < LONGEST_WAIT && chance * (float)(wait * wait * wait) < pass->step.common_reach)
        wait++;
    return wait;
}

/* Between walks, the subtree is worth what it last was for each unit of the rival's reach. */
static void walk_deal_if_due(walker walk, const dramaha_node *node, const float *reach,
                             float *values, float *scratch) {
    const dramaha_pass *pass = walk.pass;
    int cells = hero_cells(pass, node);
    dramaha_visit *visit = &pass->visits[node->number];
    float *last =
        pass->visit_values + (size_t)node->number * (size_t)pass->hero.cells[DRAMAHA_TURN];
    float faced = visit->faced = sum_cells(reach, rival_cells(pass, node));
    int wait = iterations_between_walks(pass, faced, pass->rival_visits[node->number].faced);
    if (visit->walked && pass->step.iteration - visit->walked < wait) {
        scale_cells(values, last, faced, cells);
        return;
    }
    walk.iterations = MAX(walk.iterations, wait);
    walk_late_deal(walk, node, reach, values, scratch);
    if (faced < UNREACHED) return;
    scale_cells(last, values, 1 / faced, cells);
    visit->walked = pass->step.iteration;
}

/* The chance of keeping the card is in the draw's matrices, so the two cases simply add up. */
static void walk_open_card(walker walk, const dramaha_node *node, const float *reach, float *values,
                           float *scratch) {
    int cells = hero_cells(walk.pass, node);
    float *if_refused = take_vectors(&scratch, 1, cells);
    walk_node(walk, child_of(walk.pass->tree, node, 0), reach, values, scratch);
    walk_node(walk, child_of(walk.pass->tree, node, 1), reach, if_refused, scratch);
    add_cells(values, if_refused, cells);
}

INLINE size_t branch_start(const dramaha_pass *pass, const dramaha_node *node) {
    return (size_t)node->branch * pass->vector_size;
}

/* On the way down, the trunk leaves its reach for the branch. On the way up, it finds the values.
 */
static void meet_branch(walker walk, const dramaha_node *node, const float *reach, float *values) {
    const dramaha_pass *pass = walk.pass;
    if (walk.part == DOWN_THE_TRUNK) {
        copy_cells(pass->branch_reaches + branch_start(pass, node), reach, rival_cells(pass, node));
        fill_cells(values, 0, hero_cells(pass, node));
    } else {
        copy_cells(values, pass->branch_values + branch_start(pass, node), hero_cells(pass, node));
    }
}

static void walk_node(walker walk, const dramaha_node *node, const float *reach, float *values,
                      float *scratch) {
    const dramaha_pass *pass = walk.pass;
    if (node->branch >= 0 && walk.part != IN_A_BRANCH) {
        meet_branch(walk, node, reach, values);
    } else if (node->kind == DRAMAHA_FOLD_NODE) {
        float faced = sum_cells(reach, rival_cells(pass, node));
        fill_cells(values, faced * least_payoff(node, pass->hero_seat), hero_cells(pass, node));
    } else if (node->kind == DRAMAHA_SHOWDOWN_NODE) {
        value_showdown(pass, node, reach, values, scratch);
    } else if (is_late_deal(node) && is_learning(pass)) {
        walk_deal_if_due(walk, node, reach, values, scratch);
    } else if (is_late_deal(node)) {
        walk_late_deal(walk, node, reach, values, scratch);
    } else if (node->kind == DRAMAHA_DEAL_NODE) {
        walk_flops(walk, node, reach, values, scratch);
    } else if (node->kind == DRAMAHA_OPEN_CARD_NODE) {
        walk_open_card(walk, node, reach, values, scratch);
    } else if (node->player == pass->hero_seat) {
        walk_hero_decision(walk, node, reach, values, scratch);
    } else {
        walk_rival_decision(walk, node, reach, values, scratch);
    }
}

static void walk_trunk(const dramaha_pass *pass, pass_part part, float *values, float *scratch) {
    walk_node((walker){pass, part, 1}, pass->tree->nodes, pass->rival_start, values, scratch);
}

static void walk_branch(const dramaha_pass *pass, const dramaha_node *node, float *scratch) {
    const float *reach = pass->branch_reaches + branch_start(pass, node);
    float *values = pass->branch_values + branch_start(pass, node);
    if (sum_cells(reach, rival_cells(pass, node)) > 0) {
        walk_node((walker){pass, IN_A_BRANCH, 1}, node, reach, values, scratch);
    } else {
        fill_cells(values, 0, hero_cells(pass, node));
    }
}

#endif
