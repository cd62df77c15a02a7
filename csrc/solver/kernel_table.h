/* The kernels that each backend provides. */
#ifndef DRAMAHA_SOLVER_KERNEL_TABLE_H
#define DRAMAHA_SOLVER_KERNEL_TABLE_H

#include "base/platform.h"
#include "solver/multiway.h"

/* Real hands meet many endings at once, each in a lane of its own. Lanes come in whole groups. */
enum { LANE_GROUP = 12, ENDING_LANES = 4 * LANE_GROUP };

typedef struct {
    const dramaha_endings *endings;
    int hero, count;
    size_t heroes, rivals;
    const double *reaches[ENDING_LANES];
    double *values[ENDING_LANES];
    /* Each lane pays these for each rival that a hero meets, or for its share above a half. */
    double chips[ENDING_LANES];
    bool are_edges;
} ending_lanes;

struct solver_kernels {
    struct walk_kernels by_bucket;
    void (*round_decision)(const dramaha_tables *tables, const dramaha_node *node,
                           float total_weight, float *weights, uint8_t *bytes, float *scratch);
    dramaha_status (*value_by_sweep)(const ending_lanes *lanes);
    dramaha_status (*value_by_pairs)(const ending_lanes *lanes);
    struct sampling_kernels sampling;
};

#endif
