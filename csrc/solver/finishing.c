/* Finishes a learnt strategy, one decision at a time. rounding.h has the kernel. */
#include "simd/backend.h"
#include "solver/kernel_table.h"
#include "solver/nodes.h"

dramaha_status dramaha_finish_strategy(const dramaha_tree *tree, int street,
                                       const dramaha_tables *tables, float total_weight,
                                       float *weights, uint8_t *bytes) {
    assert(total_weight > 0 && tables->regrets);
    float *scratch = malloc((size_t)(tree->widest + 1) * tables->width * sizeof *scratch);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    const struct solver_kernels *kernels = dramaha_active_backend()->solver;
    for (const dramaha_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        if (is_decision(node) && node->street == street) {
            kernels->round_decision(tables, node, total_weight, weights, bytes, scratch);
        }
    }
    free(scratch);
    return DRAMAHA_OK;
}
