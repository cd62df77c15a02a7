/* The showdown of any number of ranges over river buckets, with its side pots. */
#ifndef DRAMAHA_SOLVER_SHOWDOWNS_H
#define DRAMAHA_SOLVER_SHOWDOWNS_H

#include "game/payout.h"
#include "solver/entries.h"

/* Loops of this one length are a few vectors each. The levels past the real ones weigh nothing. */
enum { MOST_RIVER_LEVELS = 32 };

typedef real level_weights[MOST_RIVER_LEVELS];

/* Adds what each level wins of a half of `chips`. `weights` has each rival's chance of each level.
 *
 * Let every hand break ties by a random number from 0 to 1. With the number x, the hero beats a
 * rival with the chance below + x * level, and the rivals are dealt apart. So its share is the mean
 * over x of the product of those: a polynomial, in which x to the k has a mean of 1 / (k + 1). */
static void share_half(level_weights *weights, seat_set rivals, size_t levels, real chips,
                       real *won) {
    level_weights terms[DRAMAHA_MAX_SEATS], below = {0};
    fill_entries(terms[0], chips, MOST_RIVER_LEVELS);
    int degree = 0;
    for (; rivals; rivals = without_first(rivals)) {
        const real *level = weights[lowest_bit(rivals)];
        for (size_t i = 1; i < levels; i++) below[i] = below[i - 1] + level[i - 1];
        fill_entries(terms[++degree], 0, MOST_RIVER_LEVELS);
        for (int k = degree - 1; k >= 0; k--) {
            for (size_t i = 0; i < MOST_RIVER_LEVELS; i++) {
                terms[k + 1][i] += unless_negligible(terms[k][i] * level[i]);
                terms[k][i] = unless_negligible(terms[k][i] * below[i]);
            }
        }
    }
    for (int k = 0; k <= degree; k++)
        add_scaled(won, terms[k], 1 / (real)(k + 1), MOST_RIVER_LEVELS);
}

/* Writes what each of the hero's buckets nets. Each rival's reach adds up to 1. Inlined, its
 * arrays would be on the stack at every level of the walk. */
static NOINLINE void value_showdown(const dramaha_setup *setup, const dramaha_play *play, int hero,
                                    size_t levels, const real *const *reaches, real *values) {
    assert(levels <= MOST_RIVER_LEVELS);
    /* Hands that all tie tell what the pots are, and who may win each. */
    dramaha_settlement settled;
    pay_hands(&setup->game, &(ranked_hands){.live = play->live}, setup->betting.seats, play->stakes,
              setup->dead_money, rake_of(setup, play), &settled);

    /* The halves are paid apart, so only each rival's weight at each level of each one matters.
     * Where busts play Omaha, a bust wins the draw half by beating rivals who are all bust too. */
    enum { DRAW, OMAHA, OMAHA_OF_BUSTS, KINDS };
    level_weights weights[KINDS][DRAMAHA_MAX_SEATS], won[KINDS] = {{0}};
    seat_set rivals = without(play->live, only_seat(hero));
    for (seat_set rest = rivals; rest; rest = without_first(rest)) {
        int rival = lowest_bit(rest);
        for (int kind = 0; kind < KINDS; kind++)
            fill_entries(weights[kind][rival], 0, MOST_RIVER_LEVELS);
        for (size_t draw = 0; draw < levels; draw++) {
            weights[DRAW][rival][draw] = sum_entries(reaches[rival] + draw * levels, levels);
            add_entries(weights[OMAHA][rival], reaches[rival] + draw * levels, levels);
        }
        copy_entries(weights[OMAHA_OF_BUSTS][rival], reaches[rival], levels);
    }

    bool busts_follow = draw_follows_omaha(setup->game.busts_play_omaha, 0);
    for (const dramaha_pot *pot = settled.pots; pot < settled.pots + settled.pot_count; pot++) {
        for (int kind = 0; kind <= OMAHA + busts_follow && has_seat(pot->seats, hero); kind++) {
            share_half(weights[kind], pot->seats & rivals, levels, (real)pot->amount / 2,
                       won[kind]);
        }
    }
    real sure = (real)(settled.returned[hero] - play->stakes[hero]);
    for (size_t draw = 0; draw < levels; draw++) {
        bool is_bust = busts_follow && !draw;
        real before_omaha = sure + (is_bust ? 0 : won[DRAW][draw]);
        for (size_t i = 0; i < levels; i++)
            values[draw * levels + i] = before_omaha + won[OMAHA][i];
    }
    for (size_t i = 0; i < levels && busts_follow; i++) values[i] += won[OMAHA_OF_BUSTS][i];
}

#endif
