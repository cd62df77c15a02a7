/* The one recursion, over the decisions of a street: CFR, play and the best response.
 *
 * The rival's *reach* goes down the tree: for each of its entries, the chance that it holds that
 * and has played this way. The hero's *counterfactual values* come back up: for each of its
 * entries, what it wins from there against that reach. In between, streets.h values all of the
 * street's leaves together.
 *
 * Learning is discounted CFR (Brown and Sandholm, 2019), with the seats taking turns as the hero.
 * The hero's regrets change on the way up. The rival's reach is just what its average strategy is
 * weighted by, so that is added to on the way down.
 *
 * With a small chance, the rival *trembles*, and plays the whole street at random. So the hero has
 * something to learn from on every line, even one that the solution never plays.
 *
 * No entry depends on another here, so long vectors go by in tiles that stay in the cache. */
#ifndef DRAMAHA_SOLVER_WALK_H
#define DRAMAHA_SOLVER_WALK_H

#include "solver/entries.h"

enum { ENTRY_TILE = 512 };

typedef struct {
    const dramaha_pass *pass;
    const dramaha_street *street;
    const dramaha_node *root;
    bool is_shallow;
    size_t first, count; /* the tile's entries */
    size_t leaf_step;    /* from one leaf's vector to the next */

    const real *root_reach;
    float average_weight;

    bool is_responding;
    const int32_t *reached; /* NULL, or for each leaf, how many before it the rival gets to */
} walker;

/* A node takes a tile for each child and one more, and leaves the rest of `scratch` to them. */
INLINE size_t scratch_size(const dramaha_tree *tree) {
    return (size_t)(tree->depth + 1) * (size_t)(2 * tree->widest + 2) * ENTRY_TILE;
}

INLINE bool stops_at(const walker *walk, const dramaha_node *node) {
    return is_leaf(node) || (walk->is_shallow && node != walk->root);
}

INLINE size_t leaves_below(const walker *walk, const dramaha_node *child) {
    return walk->is_shallow ? 1 : (size_t)child->leaves;
}

/* The chances[actions][count] that the tables give at a decision. */
INLINE void find_chances(const walker *walk, const dramaha_node *node, real *restrict chances,
                         real *scratch) {
    const dramaha_tables *tables = &walk->street->tables;
    size_t start = row_start(tables, node), first = walk->first, count = walk->count;
    if (walk->pass->job == DRAMAHA_LEARN) {
        match_regrets(tables->regrets + start + first, tables->width, node->children, count,
                      chances, scratch);
        return;
    }
    const int32_t *columns = walk->street->columns[node->player];
    for (size_t action = 0; action < node->children; action++, start += tables->width) {
        for (size_t i = 0; i < count; i++) {
            size_t place = start + (columns ? (size_t)columns[first + i] : first + i);
            chances[action * count + i] =
                tables->weights ? tables->weights[place] : (float)tables->bytes[place];
        }
    }
    normalise_actions(chances, node->children, count, scratch);
}

/* A lock fixes some or all of each entry's play. `chances` keep what it leaves free. */
INLINE void apply_lock(const walker *walk, const dramaha_node *node, real *chances) {
    size_t entries = (size_t)walk->street->entries[node->player];
    const double *locked =
        walk->street->locks[node->player] + (size_t)node->lock * entries + walk->first;
    for (size_t i = 0; i < walk->count; i++) {
        double left = 1;
        for (size_t action = 0; action < node->children; action++) {
            left -= locked[action * entries + i];
        }
        for (size_t action = 0; action < node->children; action++) {
            real *chance = &chances[action * walk->count + i];
            *chance = (real)(locked[action * entries + i] + MAX(left, 0) * *chance);
        }
    }
}

INLINE void add_to_average(const walker *walk, const dramaha_node *node, const real *restrict reach,
                           real stray, const real *restrict chances, real *restrict weights) {
    const dramaha_tables *tables = &walk->street->tables;
    float *restrict average = tables->averages + row_start(tables, node) + walk->first;
    for (size_t i = 0; i < walk->count; i++) {
        weights[i] = walk->average_weight * (reach[i] + stray * walk->root_reach[i]);
    }
    for (int action = 0; action < node->children; action++) {
        for (size_t i = 0; i < walk->count; i++) average[i] += (float)(weights[i] * chances[i]);
        average += tables->width;
        chances += walk->count;
    }
}

/* Writes the rival's reach at each leaf. Besides `reach`, the part `stray` of all that came to the
 * root has trembled its way here. */
static void descend(const walker *walk, const dramaha_node *node, const real *restrict reach,
                    real stray, real *restrict leaves, real *scratch) {
    size_t count = walk->count;
    if (stops_at(walk, node)) {
        for (size_t i = 0; i < count; i++) leaves[i] = reach[i] + stray * walk->root_reach[i];
        return;
    }
    real *chances = NULL;
    if (is_decision(node) && node->player != walk->pass->hero) {
        chances = scratch;
        scratch += node->children * count;
        find_chances(walk, node, chances, scratch);
        if (walk->average_weight > 0) add_to_average(walk, node, reach, stray, chances, scratch);
        if (node->lock >= 0) apply_lock(walk, node, chances);
        stray /= (real)node->children;
    }
    for (int action = 0; action < node->children; action++) {
        const dramaha_node *child = child_of(walk->pass->tree, node, action);
        real *restrict taken = chances ? chances + (size_t)action * count : NULL;
        for (size_t i = 0; taken && i < count; i++) {
            real product = taken[i] * reach[i];
            taken[i] = product > NEGLIGIBLE ? product : 0;
        }
        descend(walk, child, taken ? taken : reach, stray, leaves, scratch);
        leaves += leaves_below(walk, child) * walk->leaf_step;
    }
}

/* A best response is sure to take each entry's best action, and the earliest of equals. */
INLINE void respond(const walker *walk, const dramaha_node *node, const real *const *by_action,
                    real *restrict chances, real *restrict best) {
    uint8_t unkept[ENTRY_TILE], *restrict choices = unkept;
    if (walk->street->choices) {
        size_t row = (size_t)node->number;
        choices =
            walk->street->choices + row * hero_entries(walk->pass, walk->street) + walk->first;
    }
    size_t count = walk->count;
    if (walk->pass->job == DRAMAHA_RESPOND) {
        copy_entries(best, by_action[0], count);
        memset(choices, 0, count);
        for (uint8_t action = 1; action < node->children; action++) {
            const real *restrict values = by_action[action];
            for (size_t i = 0; i < count; i++) {
                choices[i] = values[i] > best[i] ? action : choices[i];
                best[i] = MAX(best[i], values[i]);
            }
        }
    }
    for (int action = 0; action < node->children; action++, chances += count) {
        for (size_t i = 0; i < count; i++) chances[i] = choices[i] == action;
    }
}

INLINE void weigh_actions(const walker *walk, const dramaha_node *node, const real *chances,
                          const real *const *by_action, real *restrict values) {
    fill_entries(values, 0, walk->count);
    for (int action = 0; action < node->children; action++, chances += walk->count) {
        for (size_t i = 0; i < walk->count; i++) values[i] += chances[i] * by_action[action][i];
    }
}

/* The hero regrets each action by how much better it would have been. */
INLINE void add_regrets(const walker *walk, const dramaha_node *node, const real *const *by_action,
                        const real *restrict values) {
    const dramaha_tables *tables = &walk->street->tables;
    float *restrict regrets = tables->regrets + row_start(tables, node) + walk->first;
    real positive = walk->pass->step.positive_discount;
    real negative = walk->pass->step.negative_discount;
    for (int action = 0; action < node->children; action++, regrets += tables->width) {
        const real *restrict action_values = by_action[action];
        for (size_t i = 0; i < walk->count; i++) {
            real regret = regrets[i] + (action_values[i] - values[i]);
            regrets[i] = (float)unless_negligible(regret * (regret > 0 ? positive : negative));
        }
    }
}

/* Returns the hero's values at a node whose first leaf is `leaf`. They are that leaf's own, or lie
 * at the front of `scratch`. */
static const real *ascend(const walker *walk, const dramaha_node *node, const real *leaves,
                          size_t leaf, real *scratch) {
    if (stops_at(walk, node)) {
        /* An ending is worth the same to a best response as to the tables' play. */
        bool has_one = is_ending(node) && walk->street->endings.kind != DRAMAHA_LATER;
        size_t vector = walk->is_responding && !has_one ? walk->leaf_step / 2 : 0;
        return leaves + leaf * walk->leaf_step + vector;
    }
    size_t count = walk->count;
    real *values = scratch;
    fill_entries(values, 0, count);
    if (walk->reached && walk->reached[leaf] == walk->reached[leaf + (size_t)node->leaves])
        return values;

    const real *by_action[DRAMAHA_MOST_CHILDREN];
    for (int action = 0; action < node->children; action++) {
        const dramaha_node *child = child_of(walk->pass->tree, node, action);
        by_action[action] = ascend(walk, child, leaves, leaf, scratch += count);
        leaf += leaves_below(walk, child);
    }
    if (!is_decision(node) || node->player != walk->pass->hero) {
        for (int action = 0; action < node->children; action++) {
            add_entries(values, by_action[action], count);
        }
        return values;
    }
    real *chances = scratch + count;
    if (walk->is_responding) respond(walk, node, by_action, chances, values);
    else find_chances(walk, node, chances, values);
    weigh_actions(walk, node, chances, by_action, values);
    if (walk->pass->job == DRAMAHA_LEARN) add_regrets(walk, node, by_action, values);
    if (node->lock >= 0) {
        apply_lock(walk, node, chances);
        weigh_actions(walk, node, chances, by_action, values);
    }
    return values;
}

/* `iterations` is how many this walk stands for in the average. */
static void descend_tiles(walker walk, const real *reach, int iterations, real *leaves,
                          real *scratch) {
    const dramaha_learning_step *step = &walk.pass->step;
    size_t entries = walk.leaf_step = rival_entries(walk.pass, walk.street);
    if (walk.pass->job == DRAMAHA_LEARN)
        walk.average_weight = step->average_weight * (float)iterations;
    for (walk.first = 0; walk.first < entries; walk.first += ENTRY_TILE) {
        walk.count = MIN(entries - walk.first, ENTRY_TILE);
        walk.root_reach = reach + walk.first;
        descend(&walk, walk.root, walk.root_reach, step->tremble, leaves + walk.first, scratch);
    }
}

static void ascend_tiles(walker walk, const real *leaves, real *values, real *scratch) {
    size_t entries = hero_entries(walk.pass, walk.street), vectors = vectors_a_leaf(walk.pass);
    walk.leaf_step = vectors * entries;
    for (size_t vector = 0; vector < vectors; vector++, values += entries) {
        walk.is_responding = vector == 1;
        for (walk.first = 0; walk.first < entries; walk.first += ENTRY_TILE) {
            walk.count = MIN(entries - walk.first, ENTRY_TILE);
            const real *found = ascend(&walk, walk.root, leaves + walk.first, 0, scratch);
            copy_entries(values + walk.first, found, walk.count);
        }
    }
}

#endif
