/* The entry points of a pass: they find its scratch memory, and hand the work to a backend. */
#include "simd/backend.h"
#include "solver/kernel_table.h"
#include "solver/nodes.h"

static const struct solver_kernels *pass_kernels(void) { return dramaha_active_backend()->solver; }

dramaha_status dramaha_descend_trunk(const dramaha_pass *pass) {
    if (!pass->tree->branches) return DRAMAHA_OK;
    float *scratch = new_scratch(pass);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    memset(pass->branch_reaches, 0,
           (size_t)pass->tree->branches * pass->vector_size * sizeof(float));
    pass_kernels()->walk_trunk(pass, DOWN_THE_TRUNK, scratch, scratch + pass->vector_size);
    free(scratch);
    return DRAMAHA_OK;
}

dramaha_status dramaha_walk_branches(const dramaha_pass *pass, const int32_t *nodes, size_t count) {
    float *scratch = new_scratch(pass);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        assert(pass->tree->nodes[nodes[i]].branch >= 0);
        pass_kernels()->walk_branch(pass, &pass->tree->nodes[nodes[i]], scratch);
    }
    free(scratch);
    return DRAMAHA_OK;
}

dramaha_status dramaha_ascend_trunk(const dramaha_pass *pass, float *values) {
    float *scratch = new_scratch(pass);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    pass_kernels()->walk_trunk(pass, UP_THE_TRUNK, values, scratch);
    free(scratch);
    return DRAMAHA_OK;
}

dramaha_status dramaha_round_strategy(const dramaha_pass *pass, float total_weight, int street,
                                      uint8_t *strategy) {
    assert(total_weight > 0 && pass->regrets[street]);
    float *scratch = new_scratch(pass);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    const struct solver_kernels *kernels = pass_kernels();
    for (int32_t i = 0; i < pass->tree->node_count; i++) {
        const dramaha_node *node = &pass->tree->nodes[i];
        if (is_decision(node) && street_of(node) == street) {
            kernels->round_decision(pass, node, total_weight, strategy, scratch);
        }
    }
    free(scratch);
    return DRAMAHA_OK;
}
