/* Solves one river of a tree again, for the ranges that a real board leaves.
 *
 * It copies the river out as a tree of its own, so that the passes of learning serve as they are,
 * on tables small enough to stay in the cache. */
#include "simd/backend.h"
#include "strategy/kernel_table.h"
#include "strategy/nodes.h"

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

/* Returns the total weight of the iterations in the average. */
static float learn_in_turns(dramaha_pass *pass, const dramaha_river_model *model,
                            const float *ranges, float *scratch) {
    const struct strategy_kernels *kernels = dramaha_active_backend()->strategy;
    float total_weight = 0;
    for (int i = 0; i < model->iterations; i++) {
        pass->step = model->steps[i];
        total_weight += pass->step.average_weight;
        for (pass->hero_seat = 0; pass->hero_seat < 2; pass->hero_seat++) {
            pass->rival_start = ranges + (1 - pass->hero_seat) * pass->rival.cells[DRAMAHA_RIVER];
            kernels->walk_trunk(pass, UP_THE_TRUNK, scratch, scratch + pass->vector_size);
        }
    }
    return total_weight;
}

dramaha_status dramaha_resolve_river(const dramaha_tree *tree, int32_t node,
                                     const dramaha_river_model *model, const float *ranges,
                                     uint8_t *strategy) {
    const dramaha_node *first = &tree->nodes[node];
    assert(first->kind == DRAMAHA_BET_NODE && street_of(first) == DRAMAHA_RIVER);
    int cells = model->levels * model->levels;
    int32_t rows = dramaha_nodes_below(tree, node); /* each is an action of its parent */
    size_t entries = (size_t)rows * (size_t)cells;

    dramaha_tree river = *tree;
    river.node_count = 1 + rows;
    river.nodes = malloc((size_t)river.node_count * sizeof *first);
    dramaha_chain chain = {
        .cells = {[DRAMAHA_RIVER] = cells}, .levels = model->levels, .styles = 1};
    dramaha_pass pass = {.tree = &river,
                         .hero = chain,
                         .rival = chain,
                         .draw_shares = model->shares,
                         .omaha_shares = model->shares,
                         .busts_play_omaha = model->busts_play_omaha,
                         .vector_size = (size_t)in_whole_blocks(cells)};
    float *tables = calloc(2 * entries, sizeof *tables), *scratch = new_scratch(&pass);

    dramaha_status status = DRAMAHA_NO_MEMORY;
    if (river.nodes && tables && scratch) {
        copy_river(tree, first, &river);
        pass.regrets[DRAMAHA_RIVER] = tables;
        pass.averages[DRAMAHA_RIVER] = tables + entries;
        float total_weight = learn_in_turns(&pass, model, ranges, scratch);
        status = dramaha_round_strategy(&pass, total_weight, DRAMAHA_RIVER, strategy);
    }
    free(river.nodes);
    free(tables);
    free(scratch);
    return status;
}
