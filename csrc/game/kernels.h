/* The kernels of game/, which each backend compiles for itself. */
#ifndef DRAMAHA_GAME_KERNELS_H
#define DRAMAHA_GAME_KERNELS_H

#include "game/game.h"
#include "game/quick_draws.h"
#include "game/random_deals.h"

const struct game_kernels KERNELS(game) = {
    .deal = deal,
    .quick_actions = quick_actions,
    .quick_strengths = quick_strengths,
};

#endif
