/* A pass from street to street: down to a street's leaves, on through its deals, and back up.
 *
 * It is compiled once for buckets and once for real hands. Each supplies the three functions that
 * are declared first. */
#ifndef DRAMAHA_SOLVER_STREETS_H
#define DRAMAHA_SOLVER_STREETS_H

#include "solver/walk.h"

/* Takes the rival's reach from a leaf on to the next street, and adds the hero's values back. */
static void move_forward(const dramaha_pass *pass, const dramaha_street *next,
                         const dramaha_node *leaf, const real *reach, real *moved, real *scratch);
static void move_back(const dramaha_pass *pass, const dramaha_street *next,
                      const dramaha_node *leaf, const real *moved, real *values, real *scratch);

/* Writes the first vector of each of the endings among some leaves. It starts as zeros. */
static dramaha_status value_some_endings(const dramaha_pass *pass, const dramaha_street *street,
                                         const leaf_list *leaves);

/* Learning skips a leaf that the rival reaches less often than this, as worth nothing. */
#define UNREACHED 1e-9f

/* Endings with card removal are far quicker when valued together, and this many still fit in the
 * cache. Levels gain nothing by it. */
enum { BATCH_LEAVES = 160 };

/* Subtrees of one street, with the rival's reach and the hero's values at the root of each. */
typedef struct {
    size_t count, leaves;
    int32_t nodes[BATCH_LEAVES];
    int iterations[BATCH_LEAVES]; /* how many each walk stands for in the average */
    real *reaches, *values;
} root_list;

static dramaha_status walk_roots(const dramaha_pass *pass, const dramaha_street *street,
                                 const root_list *roots, real *scratch);

INLINE bool goes_on(const dramaha_street *street, const dramaha_node *leaf) {
    return leaf->kind == DRAMAHA_DEAL_NODE ||
           (is_ending(leaf) && street->endings.kind == DRAMAHA_LATER);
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

INLINE bool skips_deals(const dramaha_pass *pass, const dramaha_street *next) {
    return pass->job == DRAMAHA_LEARN && next->visits[0];
}

INLINE float *last_values(const dramaha_pass *pass, const dramaha_street *next,
                          const dramaha_node *deal, size_t entries) {
    return next->visit_values[pass->hero] + (size_t)deal->number * entries;
}

/* How many iterations a walk of this deal would stand for. With 0 it is not due, and `values` get
 * what it last was worth for each unit of the rival's reach. */
static int iterations_due(const dramaha_pass *pass, const dramaha_street *street,
                          const dramaha_street *next, const dramaha_node *deal, const real *reach,
                          real *values) {
    dramaha_visit *visit = &next->visits[pass->hero][deal->number];
    visit->faced = (float)sum_entries(reach, rival_entries(pass, street));
    if (visit->faced < UNREACHED) return 0;
    float hero_reach = next->visits[1 - pass->hero][deal->number].faced;
    int wait = iterations_between_walks(pass, visit->faced, hero_reach);
    if (!visit->walked || pass->step.iteration - visit->walked >= wait) return wait;
    size_t entries = hero_entries(pass, street);
    const float *last = last_values(pass, next, deal, entries);
    for (size_t i = 0; i < entries; i++) values[i] += visit->faced * last[i];
    return 0;
}

/* Adds a subtree's values back to its deal's, and keeps them for the iterations that skip it. */
static void move_back_and_keep(const dramaha_pass *pass, const dramaha_street *next,
                               const dramaha_node *deal, const real *moved, real *values,
                               size_t entries, real *scratch) {
    dramaha_visit *visit = &next->visits[pass->hero][deal->number];
    float *last = last_values(pass, next, deal, entries), scale = 1 / visit->faced;
    fill_entries(scratch, 0, entries);
    move_back(pass, next, deal, moved, scratch, scratch + entries);
    add_entries(values, scratch, entries);
    for (size_t i = 0; i < entries; i++) last[i] = (float)scratch[i] * scale;
    visit->walked = pass->step.iteration;
}

/* Adds what one outcome of the deal is worth, at each leaf that goes on to it. */
static dramaha_status value_outcome(const dramaha_pass *pass, const dramaha_street *street,
                                    int outcome, const leaf_list *leaves, int iterations,
                                    real *scratch) {
    const dramaha_street *next = street->next[outcome];
    const dramaha_node *nodes = pass->tree->nodes;
    assert(!skips_deals(pass, next) || street->endings.kind != DRAMAHA_LATER);
    size_t vectors = vectors_a_leaf(pass), heroes = hero_entries(pass, street);
    size_t next_heroes = hero_entries(pass, next), next_rivals = rival_entries(pass, next);
    size_t batch = next->endings.kind == DRAMAHA_BY_LEVELS ? 1 : MIN(BATCH_LEAVES, leaves->count);

    root_list roots;
    roots.reaches = malloc(batch * (next_rivals + vectors * next_heroes) * sizeof(real));
    if (!roots.reaches) return DRAMAHA_NO_MEMORY;
    roots.values = roots.reaches + batch * next_rivals;
    dramaha_status status = DRAMAHA_OK;
    for (size_t i = 0; i < leaves->count && status == DRAMAHA_OK;) {
        size_t sources[BATCH_LEAVES];
        roots.count = roots.leaves = 0;
        for (; i < leaves->count && roots.count < batch && roots.leaves < BATCH_LEAVES; i++) {
            const dramaha_node *leaf = &nodes[leaves->nodes[i]];
            const real *reach = leaves->reaches + i * rival_entries(pass, street);
            if (!goes_on(street, leaf)) continue;
            int due = 1;
            if (skips_deals(pass, next))
                due = iterations_due(pass, street, next, leaf, reach, leaves->values + i * heroes);
            if (!due) continue;
            const dramaha_node *root =
                is_ending(leaf) ? leaf : after_deal(pass->tree, leaf, outcome);
            move_forward(pass, next, leaf, reach, roots.reaches + roots.count * next_rivals,
                         scratch);
            roots.nodes[roots.count] = (int32_t)(root - nodes);
            roots.iterations[roots.count] = MAX(iterations, due);
            roots.leaves += (size_t)root->leaves;
            sources[roots.count++] = i;
        }
        if (roots.count) status = walk_roots(pass, next, &roots, scratch);
        for (size_t root = 0; root < roots.count && status == DRAMAHA_OK; root++) {
            const dramaha_node *leaf = &nodes[leaves->nodes[sources[root]]];
            real *values = leaves->values + sources[root] * vectors * heroes;
            for (size_t vector = 0; vector < vectors; vector++) {
                const real *moved = roots.values + (root * vectors + vector) * next_heroes;
                if (skips_deals(pass, next))
                    move_back_and_keep(pass, next, leaf, moved, values, heroes, scratch);
                else move_back(pass, next, leaf, moved, values + vector * heroes, scratch);
            }
        }
    }
    free(roots.reaches);
    return status;
}

static dramaha_status value_all_endings(const dramaha_pass *pass, const dramaha_street *street,
                                        const leaf_list *leaves) {
    bool are_later = street->endings.kind == DRAMAHA_LATER;
    return are_later ? DRAMAHA_OK : value_some_endings(pass, street, leaves);
}

static dramaha_status walk_roots(const dramaha_pass *pass, const dramaha_street *street,
                                 const root_list *roots, real *scratch) {
    size_t count = roots->leaves, rivals = rival_entries(pass, street);
    size_t heroes = vectors_a_leaf(pass) * hero_entries(pass, street);
    real *reaches =
        malloc(count * (rivals + heroes) * sizeof(real) + (2 * count + 1) * sizeof(int32_t));
    if (!reaches) return DRAMAHA_NO_MEMORY;
    real *values = reaches + count * rivals;
    int32_t *nodes = (void *)(values + count * heroes), *reached = nodes + count;

    walker walk = {.pass = pass, .street = street};
    int iterations = 1;
    for (size_t root = 0, leaf = 0; root < roots->count; root++) {
        walk.root = &pass->tree->nodes[roots->nodes[root]];
        descend_tiles(walk, roots->reaches + root * rivals, roots->iterations[root],
                      reaches + leaf * rivals, scratch);
        leaf += (size_t)dramaha_list_leaves(pass->tree, roots->nodes[root], nodes + leaf);
        iterations = MAX(iterations, roots->iterations[root]);
    }
    bool skips = skips_deals(pass, street);
    reached[0] = 0;
    for (size_t leaf = 0; leaf < count && skips; leaf++) {
        reached[leaf + 1] =
            reached[leaf] + (sum_entries(reaches + leaf * rivals, rivals) >= UNREACHED);
    }

    fill_entries(values, 0, count * heroes);
    leaf_list leaves = {nodes, count, reaches, values};
    dramaha_status status = value_all_endings(pass, street, &leaves);
    for (int outcome = 0; outcome < street->outcomes && status == DRAMAHA_OK; outcome++) {
        status = value_outcome(pass, street, outcome, &leaves, iterations, scratch);
    }

    for (size_t root = 0, leaf = 0; root < roots->count; root++) {
        walk.root = &pass->tree->nodes[roots->nodes[root]];
        walk.reached = skips ? reached + leaf : NULL;
        ascend_tiles(walk, values + leaf * heroes, roots->values + root * heroes, scratch);
        leaf += (size_t)walk.root->leaves;
    }
    free(reaches);
    return status;
}

/* The steps of struct walk_kernels. */

/* A move takes two vectors of buckets, and those are numbered in 16 bits. */
static real *new_scratch(const dramaha_pass *pass) {
    return malloc(MAX(scratch_size(pass->tree), 2 << 16) * sizeof(real));
}

static dramaha_status whole_pass(const dramaha_pass *pass, const dramaha_street *street,
                                 int32_t node, const void *reach, void *values) {
    root_list roots = {.count = 1,
                       .leaves = (size_t)pass->tree->nodes[node].leaves,
                       .nodes = {node},
                       .iterations = {1},
                       .reaches = (real *)reach,
                       .values = values};
    real *scratch = new_scratch(pass);
    dramaha_status status = scratch ? walk_roots(pass, street, &roots, scratch) : DRAMAHA_NO_MEMORY;
    free(scratch);
    return status;
}

static dramaha_status descend_step(const dramaha_pass *pass, const dramaha_street *street,
                                   int32_t node, int is_shallow, const void *reach, void *leaves) {
    real *scratch = new_scratch(pass);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    walker walk = {pass, street, &pass->tree->nodes[node], .is_shallow = is_shallow};
    descend_tiles(walk, reach, 1, leaves, scratch);
    free(scratch);
    return DRAMAHA_OK;
}

static dramaha_status endings_step(const dramaha_pass *pass, const dramaha_street *street,
                                   const int32_t *nodes, size_t count, const void *reaches,
                                   void *values) {
    return value_all_endings(pass, street, &(leaf_list){nodes, count, reaches, values});
}

static dramaha_status deals_step(const dramaha_pass *pass, const dramaha_street *street,
                                 int outcome, const int32_t *nodes, size_t count,
                                 const void *reaches, void *values) {
    real *scratch = new_scratch(pass);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    leaf_list leaves = {nodes, count, reaches, values};
    dramaha_status status = value_outcome(pass, street, outcome, &leaves, 1, scratch);
    free(scratch);
    return status;
}

static dramaha_status ascend_step(const dramaha_pass *pass, const dramaha_street *street,
                                  int32_t node, int is_shallow, const void *leaves, void *values) {
    real *scratch = new_scratch(pass);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    walker walk = {pass, street, &pass->tree->nodes[node], .is_shallow = is_shallow};
    ascend_tiles(walk, leaves, values, scratch);
    free(scratch);
    return DRAMAHA_OK;
}

#define WALK_KERNELS {whole_pass, descend_step, endings_step, deals_step, ascend_step}

#endif
