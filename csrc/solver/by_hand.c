/* Passes whose entries are real hands. A hand stays itself from street to street, and a river
 * simply leaves out of its endings the hands that it blocks. */
#define ENTRIES_ARE_HANDS
#include "simd/backend.h"
#include "solver/kernel_table.h"
#include "solver/streets.h"

static void move_forward(const dramaha_pass *pass, const dramaha_street *next,
                         const dramaha_node *leaf, const real *reach, real *moved, real *scratch) {
    (void)leaf, (void)scratch;
    copy_entries(moved, reach, rival_entries(pass, next));
}

static void move_back(const dramaha_pass *pass, const dramaha_street *next,
                      const dramaha_node *leaf, const real *moved, real *values, real *scratch) {
    (void)leaf, (void)scratch;
    add_entries(values, moved, hero_entries(pass, next));
}

static dramaha_status value_in_lanes(const dramaha_pass *pass, const dramaha_street *street,
                                     const leaf_list *leaves, bool of_edges) {
    const struct solver_kernels *kernels = dramaha_active_backend()->solver;
    bool is_sweep = street->endings.kind == DRAMAHA_BY_SWEEP;
    ending_lanes lanes = {.endings = &street->endings,
                          .hero = pass->hero,
                          .are_edges = of_edges,
                          .heroes = hero_entries(pass, street),
                          .rivals = rival_entries(pass, street)};
    dramaha_status status = DRAMAHA_OK;
    for (size_t i = 0; i < leaves->count && status == DRAMAHA_OK; lanes.count = 0) {
        for (; i < leaves->count && lanes.count < ENDING_LANES; i++) {
            const dramaha_node *end = &pass->tree->nodes[leaves->nodes[i]];
            lanes.chips[lanes.count] = chips_at(pass, end, of_edges);
            if (lanes.chips[lanes.count] == 0) continue;
            lanes.reaches[lanes.count] = leaves->reaches + i * lanes.rivals;
            lanes.values[lanes.count++] = leaves->values + i * vectors_a_leaf(pass) * lanes.heroes;
        }
        if (lanes.count)
            status = (is_sweep ? kernels->value_by_sweep : kernels->value_by_pairs)(&lanes);
    }
    return status;
}

static dramaha_status value_some_endings(const dramaha_pass *pass, const dramaha_street *street,
                                         const leaf_list *leaves) {
    dramaha_status status = value_in_lanes(pass, street, leaves, true);
    return status == DRAMAHA_OK ? value_in_lanes(pass, street, leaves, false) : status;
}

const struct walk_kernels *dramaha_walk_kernels(int by_hand) {
    static const struct walk_kernels BY_HAND = WALK_KERNELS;
    return by_hand ? &BY_HAND : &dramaha_active_backend()->solver->by_bucket;
}
