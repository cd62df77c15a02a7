/* How a best reply is stored: one byte for each decision and cell. */
#ifndef DRAMAHA_SOLVER_CHOICES_H
#define DRAMAHA_SOLVER_CHOICES_H

#include "rank/all_bust.h"
#include "solver/nodes.h"

/* An option is a child, or at a declaration a way to draw. The byte is the option plus one, so that
 * a table of zeros stands for decisions that the reply never met. */
INLINE uint8_t as_choice(int option) { return (uint8_t)(option + 1); }

/* Where the reply has no choice, it calls or stands pat. */
INLINE int chosen_option(const dramaha_duel *duel, const dramaha_node *node, int cell_count,
                         int cell) {
    int choice =
        duel->choices[street_of(node)][(size_t)node->number * (size_t)cell_count + (size_t)cell];
    if (choice) return choice - 1;
    return node->kind == DRAMAHA_BET_NODE ? calling_child(duel->tree, node) : 0;
}

/* The chance of each of the victim's actions. `weights` has the rows from `first_row` on. */
INLINE void read_chances(const uint8_t *weights, int32_t first_row, const dramaha_node *node,
                         int cell_count, int cell, double chances[DRAMAHA_MOST_CHILDREN]) {
    weights += (size_t)(node->first_row - first_row) * (size_t)cell_count + (size_t)cell;
    int total = 0;
    for (int child = 0; child < node->children; child++) total += weights[child * cell_count];
    assert(total > 0);
    for (int child = 0; child < node->children; child++) {
        chances[child] = (double)weights[child * cell_count] / total;
    }
}

INLINE int quarters_of_half(int own_rank, int other_rank) {
    return (own_rank > other_rank) + (own_rank >= other_rank);
}

/* How many quarters of the pot a hand wins from another. */
INLINE int quarters_won(int own_draw, int own_omaha, int other_draw, int other_omaha,
                        bool busts_play_omaha) {
    int omaha = quarters_of_half(own_omaha, other_omaha);
    if (draw_follows_omaha(busts_play_omaha, (unsigned)MAX(own_draw, other_draw))) return 2 * omaha;
    return quarters_of_half(own_draw, other_draw) + omaha;
}

#endif
