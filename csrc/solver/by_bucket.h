/* Passes whose entries are buckets: matrices move them from street to street, and an ending is
 * valued by levels or by matrices. */
#ifndef DRAMAHA_SOLVER_BY_BUCKET_H
#define DRAMAHA_SOLVER_BY_BUCKET_H

#include "rank/all_bust.h"
#include "solver/streets.h"

enum { MOST_LEVELS = 256 };

/* Adds the matrix times each of one or two vectors, and times its scale. A block's sums stay in
 * registers while its inputs go by. */
INLINE void add_products(const dramaha_matrix *matrix, int vectors, const real *const *inputs,
                         const real *scales, real *const *outputs) {
    const float *weights = matrix->weights;
    const int32_t *spans = matrix->spans;
    for (int done = 0; done < matrix->outputs; done += DRAMAHA_BLOCK, spans += 2) {
        real sums[2][DRAMAHA_BLOCK] = {{0}};
        for (int input = spans[0]; input < spans[1]; input++, weights += DRAMAHA_BLOCK) {
            UNROLLED for (int vector = 0; vector < vectors; vector++) {
                add_scaled(sums[vector], weights, inputs[vector][input], DRAMAHA_BLOCK);
            }
        }
        size_t count = (size_t)MIN(matrix->outputs - done, DRAMAHA_BLOCK);
        for (int vector = 0; vector < vectors; vector++) {
            add_scaled(outputs[vector] + done, sums[vector], scales[vector], count);
        }
    }
}

static void add_product(const dramaha_matrix *matrix, const real *inputs, real *outputs) {
    add_products(matrix, 1, &inputs, &(real){1}, &outputs);
}

INLINE const real *multiply(const dramaha_matrix *matrix, const real *inputs, real *outputs) {
    fill_entries(outputs, 0, (size_t)matrix->outputs);
    add_product(matrix, inputs, outputs);
    return outputs;
}

INLINE bool has_draw(const dramaha_moves *moves) { return moves->draw[0].forward.outputs > 0; }

static void move_forward(const dramaha_pass *pass, const dramaha_street *next,
                         const dramaha_node *leaf, const real *reach, real *moved, real *scratch) {
    const dramaha_moves *moves = next->moves[1 - pass->hero];
    int drew = has_draw(moves) ? leaf->drew[1 - pass->hero] : 0;
    if (has_draw(moves)) reach = multiply(&moves->draw[drew].forward, reach, scratch);
    multiply(&moves->deal[drew].forward, reach, moved);
}

static void move_back(const dramaha_pass *pass, const dramaha_street *next,
                      const dramaha_node *leaf, const real *moved, real *values, real *scratch) {
    const dramaha_moves *moves = next->moves[pass->hero];
    if (has_draw(moves)) {
        int drew = leaf->drew[pass->hero];
        moved = multiply(&moves->deal[drew].back, moved, scratch);
        add_product(&moves->draw[drew].back, moved, values);
    } else {
        add_product(&moves->deal[0].back, moved, values);
    }
}

/* Turns the rival's weight at each level into half of what that level beats, less half of what it
 * loses to. */
INLINE void find_edges(real *weights, size_t levels) {
    real below = 0, above = sum_entries(weights, levels);
    for (size_t level = 0; level < levels; level++) {
        real here = weights[level];
        above -= here;
        weights[level] = (below - above) / 2;
        below += here;
    }
}

/* The halves are paid apart, so only the rival's weight at each draw level and at each Omaha level
 * matters. That makes a showdown cost as much as the buckets, and not as their square. */
static void value_by_levels(const dramaha_pass *pass, const dramaha_street *street,
                            const dramaha_node *end, const real *reach, real *restrict values) {
    real payoff = (real)chips_at(pass, end, false), half = (real)chips_at(pass, end, true) / 2;
    if (half == 0) {
        real faced = sum_entries(reach, rival_entries(pass, street));
        fill_entries(values, payoff * faced, hero_entries(pass, street));
        return;
    }
    size_t omaha_levels = (size_t)street->endings.omaha_levels;
    size_t draw_levels = hero_entries(pass, street) / omaha_levels;
    assert(draw_levels <= MOST_LEVELS && omaha_levels <= MOST_LEVELS);
    real by_draw[MOST_LEVELS], by_omaha[MOST_LEVELS];
    fill_entries(by_omaha, 0, omaha_levels);
    for (size_t draw = 0; draw < draw_levels; draw++) {
        by_draw[draw] = sum_entries(reach + draw * omaha_levels, omaha_levels);
        add_entries(by_omaha, reach + draw * omaha_levels, omaha_levels);
    }
    real sure = payoff * sum_entries(by_draw, draw_levels);
    find_edges(by_draw, draw_levels);
    find_edges(by_omaha, omaha_levels);
    for (size_t draw = 0; draw < draw_levels; draw++) {
        real before_omaha = sure + half * by_draw[draw];
        for (size_t omaha = 0; omaha < omaha_levels; omaha++) {
            values[draw * omaha_levels + omaha] = before_omaha + half * by_omaha[omaha];
        }
    }
    if (!draw_follows_omaha(street->endings.busts_play_omaha, 0)) return;

    /* Two busts were given a tie for the draw half. It goes to the better Omaha hand instead. */
    copy_entries(by_omaha, reach, omaha_levels);
    find_edges(by_omaha, omaha_levels);
    add_scaled(values, by_omaha, half, omaha_levels);
}

/* Takes the endings two at a time, which halves the reads of the matrix. */
static void value_by_matrix(const dramaha_pass *pass, const dramaha_street *street,
                            const leaf_list *leaves, bool of_edges) {
    const dramaha_endings *endings = &street->endings;
    const dramaha_matrix *matrix = &(of_edges ? endings->edges : endings->fits)[pass->hero];
    const real *inputs[2];
    real scales[2], *outputs[2];
    int waiting = 0;
    for (size_t i = 0; i < leaves->count; i++) {
        const dramaha_node *end = &pass->tree->nodes[leaves->nodes[i]];
        scales[waiting] = (real)chips_at(pass, end, of_edges);
        if (scales[waiting] == 0) continue;
        inputs[waiting] = leaves->reaches + i * rival_entries(pass, street);
        outputs[waiting] = leaves->values + i * vectors_a_leaf(pass) * hero_entries(pass, street);
        if (++waiting < 2) continue;
        add_products(matrix, 2, inputs, scales, outputs);
        waiting = 0;
    }
    if (waiting) add_products(matrix, 1, inputs, scales, outputs);
}

static dramaha_status value_some_endings(const dramaha_pass *pass, const dramaha_street *street,
                                         const leaf_list *leaves) {
    if (street->endings.kind == DRAMAHA_BY_MATRIX) {
        value_by_matrix(pass, street, leaves, false);
        value_by_matrix(pass, street, leaves, true);
        return DRAMAHA_OK;
    }
    assert(street->endings.kind == DRAMAHA_BY_LEVELS);
    for (size_t i = 0; i < leaves->count; i++) {
        const dramaha_node *end = &pass->tree->nodes[leaves->nodes[i]];
        if (!is_ending(end)) continue;
        value_by_levels(pass, street, end, leaves->reaches + i * rival_entries(pass, street),
                        leaves->values + i * vectors_a_leaf(pass) * hero_entries(pass, street));
    }
    return DRAMAHA_OK;
}

#endif
