/* Solves one river of a tree again, for the ranges that a real board leaves.
 *
 * Solving for those ranges alone is not safe. The rival need not have the range that it is taken to
 * have, and gains by coming to the river with the hands that the new strategy neglects. So each
 * seat's strategy is learnt by itself, against a rival who may also bring *intruders*: more hands
 * of any cell, for as long as that cell wins more than it would from the blueprint. This is the
 * gadget of Burch, Johanson and Bowling (2014), added to the range instead of replacing it.
 *
 * The river is copied out as a tree of its own, so that the passes of learning serve as they are,
 * on tables small enough to stay in the cache. */
#include "simd/backend.h"
#include "solver/kernel_table.h"
#include "solver/nodes.h"

/* A cell's intruders come in by this part for each pot that it wins above its bound. */
#define INTRUDING_RATE 24.0f

typedef struct {
    const dramaha_river_model *model;
    const dramaha_river_ranges *ranges;
    dramaha_tree tree;
    dramaha_pass pass; /* set for neither learning nor a reply */
    int cells;
    size_t entries;           /* of a table for this river */
    const uint8_t *blueprint; /* its rows for this river */
    float *tables;            /* regrets and then averages */
    float *scratch;
} lone_river;

/* Fills river->nodes, with children and rows numbered from the river's own first. */
static void copy_river(const dramaha_tree *tree, const dramaha_node *first, dramaha_tree *river) {
    river->nodes[0] = *first;
    memcpy(river->nodes + 1, child_of(tree, first, 0),
           (size_t)(river->node_count - 1) * sizeof *first);
    for (int32_t i = 0; i < river->node_count; i++) {
        river->nodes[i].first_child -= first->first_child - 1;
        if (is_decision(&river->nodes[i])) river->nodes[i].first_row -= first->first_row;
    }
}

static float pot_if_checked_down(const dramaha_tree *tree) {
    const dramaha_node *node = tree->nodes;
    while (node->children) node = child_of(tree, node, calling_child(tree, node));
    return contested_pot(node);
}

static void pass_for_seat(dramaha_pass *pass, int seat, const float *rival_range, float *values,
                          float *scratch) {
    pass->hero_seat = seat;
    pass->rival_start = rival_range;
    dramaha_active_backend()->solver->walk_trunk(pass, UP_THE_TRUNK, values, scratch);
}

/* Writes the rows of one seat's decisions in strategy[rows][cells]. */
static void learn_seat(const lone_river *river, int seat, uint8_t *strategy) {
    int rival = 1 - seat, cells = river->cells;
    const float *own_range = river->ranges->expected + seat * cells;
    const float *expected = river->ranges->expected + rival * cells;
    const float *most_intruders = river->ranges->most_intruders + rival * cells;

    dramaha_pass pass = river->pass;
    float *bounds = river->scratch, *values = bounds + pass.vector_size;
    float *intruding = values + pass.vector_size, *rival_range = intruding + pass.vector_size;
    float *scratch = rival_range + pass.vector_size;
    pass.strategy[DRAMAHA_RIVER] = river->blueprint;
    pass_for_seat(&pass, rival, own_range, bounds, scratch);

    memset(intruding, 0, (size_t)cells * sizeof *intruding);
    memset(river->tables, 0, 2 * river->entries * sizeof *river->tables);
    pass.regrets[DRAMAHA_RIVER] = river->tables;
    pass.averages[DRAMAHA_RIVER] = river->tables + river->entries;
    float rate = INTRUDING_RATE / pot_if_checked_down(&river->tree), total_weight = 0;
    for (int iteration = 0; iteration < river->model->iterations; iteration++) {
        pass.step = river->model->steps[iteration];
        total_weight += pass.step.average_weight;
        pass_for_seat(&pass, rival, own_range, values, scratch);
        for (int i = 0; i < cells; i++) {
            float part = intruding[i] + rate * (values[i] - bounds[i]);
            intruding[i] = MIN(MAX(part, 0), 1);
            rival_range[i] = expected[i] + intruding[i] * most_intruders[i];
        }
        pass_for_seat(&pass, seat, rival_range, values, scratch);
    }

    const struct solver_kernels *kernels = dramaha_active_backend()->solver;
    for (int32_t i = 0; i < river->tree.node_count; i++) {
        const dramaha_node *node = &river->tree.nodes[i];
        if (is_decision(node) && node->player == seat) {
            kernels->round_decision(&pass, node, total_weight, strategy, scratch);
        }
    }
}

dramaha_status dramaha_resolve_river(const dramaha_tree *tree, int32_t node,
                                     const dramaha_river_model *model,
                                     const dramaha_river_ranges *ranges, uint8_t *strategy) {
    const dramaha_node *first = &tree->nodes[node];
    assert(first->kind == DRAMAHA_BET_NODE && street_of(first) == DRAMAHA_RIVER);
    int cells = model->levels * model->levels;
    int32_t rows = dramaha_nodes_below(tree, node); /* each is an action of its parent */
    dramaha_chain chain = {
        .cells = {[DRAMAHA_RIVER] = cells}, .levels = model->levels, .styles = 1};
    lone_river river = {.model = model,
                        .ranges = ranges,
                        .tree = *tree,
                        .pass = {.tree = &river.tree,
                                 .hero = chain,
                                 .rival = chain,
                                 .draw_shares = model->shares,
                                 .omaha_shares = model->shares,
                                 .busts_play_omaha = model->busts_play_omaha,
                                 .vector_size = (size_t)in_whole_blocks(cells)},
                        .cells = cells,
                        .entries = (size_t)rows * (size_t)cells,
                        .blueprint = model->blueprint + (size_t)first->first_row * (size_t)cells};
    river.tree.node_count = 1 + rows;
    river.tree.nodes = malloc((size_t)river.tree.node_count * sizeof *first);
    river.tables = malloc(2 * river.entries * sizeof *river.tables);
    river.scratch =
        new_scratch(&river.pass); /* for the whole tree's depth, so with room to spare */

    bool has_memory = river.tree.nodes && river.tables && river.scratch;
    if (has_memory) {
        copy_river(tree, first, &river.tree);
        for (int seat = 0; seat < 2; seat++) learn_seat(&river, seat, strategy);
    }
    free(river.tree.nodes);
    free(river.tables);
    free(river.scratch);
    return has_memory ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}
