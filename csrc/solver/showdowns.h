/* The hero's value in each river cell, against the rival's whole range.
 *
 * The halves are paid apart, so only the rival's weight at each draw level and at each Omaha level
 * matters. That makes a showdown cost as much as the cells, and not as their square. */
#ifndef DRAMAHA_SOLVER_SHOWDOWNS_H
#define DRAMAHA_SOLVER_SHOWDOWNS_H

#include "rank/all_bust.h"
#include "solver/cell_vectors.h"
#include "solver/nodes.h"

/* won[hero's level]: how much of the rival's weights[level] it beats, with ties counting half. */
INLINE void weigh_half(const dramaha_pass *pass, const float *shares, const float *weights,
                       float *won) {
    int levels = pass->hero.levels;
    fill_cells(won, 0, levels);
    for (int level = 0; level < pass->rival.levels; level++) {
        add_scaled_cells(won, shares + level * levels, weights[level], levels);
    }
}

/* `scratch` has room for four vectors. */
static void value_showdown(const dramaha_pass *pass, const dramaha_node *end, const float *reach,
                           float *restrict values, float *scratch) {
    int levels = pass->hero.levels, rival_levels = pass->rival.levels;
    float *by_draw = scratch, *by_omaha = by_draw + rival_levels;
    float *draw_won = by_omaha + rival_levels, *omaha_won = draw_won + levels;
    fill_cells(by_omaha, 0, rival_levels);
    for (int draw = 0; draw < rival_levels; draw++) {
        by_draw[draw] = sum_cells(reach + draw * rival_levels, rival_levels);
        add_cells(by_omaha, reach + draw * rival_levels, rival_levels);
    }
    weigh_half(pass, pass->draw_shares, by_draw, draw_won);
    weigh_half(pass, pass->omaha_shares, by_omaha, omaha_won);

    float half = contested_pot(end) / 2;
    float least = least_payoff(end, pass->hero_seat) * sum_cells(by_draw, rival_levels);
    for (int draw = 0; draw < levels; draw++) {
        float before_omaha = least + half * draw_won[draw];
        for (int omaha = 0; omaha < levels; omaha++) {
            values[draw * levels + omaha] = before_omaha + half * omaha_won[omaha];
        }
    }
    if (!draw_follows_omaha(pass->busts_play_omaha, 0)) return;

    /* Two busts were given a tie for the draw half. It goes to the better Omaha hand instead. */
    weigh_half(pass, pass->omaha_shares, reach, omaha_won);
    for (int omaha = 0; omaha < levels; omaha++) {
        values[omaha] += half * (omaha_won[omaha] - by_draw[0] / 2);
    }
}

#endif
