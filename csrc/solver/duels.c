/* Plays a reply against a strategy on real deals.
 *
 * The attacker follows its choices. The victim takes all of its actions, each weighted by its
 * chance, so that the only luck left is in the cards. */
#include "solver/choices.h"

typedef struct {
    const dramaha_played_hands *hands;
    size_t row;
    size_t way; /* of drawing, once it has declared */
} duellist;

typedef struct {
    int attacker_seat, texture;
    duellist attacker, victim;
} duel_seats;

static size_t place_after_draw(const duellist *player) {
    return player->row * player->hands->ways + player->way;
}

static int cell_on(const duellist *player, int street) {
    size_t place = street <= DRAMAHA_FLOP ? player->row : place_after_draw(player);
    return player->hands->cells[street][place];
}

static double share_at_showdown(const dramaha_duel *duel, const duel_seats *seats) {
    const dramaha_played_hands *own = seats->attacker.hands, *other = seats->victim.hands;
    size_t place = place_after_draw(&seats->attacker),
           other_place = place_after_draw(&seats->victim);
    return quarters_won(own->draw_ranks[place], own->omaha_ranks[place],
                        other->draw_ranks[other_place], other->omaha_ranks[other_place],
                        duel->busts_play_omaha) /
           4.0;
}

static double play_from(const dramaha_duel *duel, const dramaha_node *node, duel_seats seats);

static double play_attacker(const dramaha_duel *duel, const dramaha_node *node, duel_seats seats) {
    int street = street_of(node), cell_count = seats.attacker.hands->cell_counts[street];
    int option = chosen_option(duel, node, cell_count, cell_on(&seats.attacker, street));
    if (node->kind == DRAMAHA_DECLARE_NODE) seats.attacker.way = (size_t)option;
    return play_from(duel, child_of(duel->tree, node, option % node->children), seats);
}

static double play_victim(const dramaha_duel *duel, const dramaha_node *node, duel_seats seats) {
    int street = street_of(node), cell_count = seats.victim.hands->cell_counts[street];
    double chances[DRAMAHA_MOST_CHILDREN], value = 0;
    int cell = cell_on(&seats.victim, street);
    read_chances(duel->strategy[street], 0, node, cell_count, cell, chances);
    for (int child = 0; child < node->children; child++) {
        if (chances[child] == 0) continue;
        if (node->kind == DRAMAHA_DECLARE_NODE) seats.victim.way = (size_t)child;
        value += chances[child] * play_from(duel, child_of(duel->tree, node, child), seats);
    }
    return value;
}

/* What the attacker expects to net. */
static double play_from(const dramaha_duel *duel, const dramaha_node *node, duel_seats seats) {
    bool is_attackers = node->player == seats.attacker_seat;
    switch (node->kind) {
    case DRAMAHA_FOLD_NODE: return least_payoff(node, seats.attacker_seat);
    case DRAMAHA_SHOWDOWN_NODE:
        return least_payoff(node, seats.attacker_seat) +
               contested_pot(node) * share_at_showdown(duel, &seats);
    case DRAMAHA_DEAL_NODE:
        return play_from(duel, after_deal(duel->tree, node, seats.texture), seats);
    case DRAMAHA_OPEN_CARD_NODE: {
        const duellist *player = is_attackers ? &seats.attacker : &seats.victim;
        int refused = player->hands->refused[place_after_draw(player)];
        return play_from(duel, child_of(duel->tree, node, refused), seats);
    }
    default:
        return is_attackers ? play_attacker(duel, node, seats) : play_victim(duel, node, seats);
    }
}

void dramaha_play_duels(const dramaha_duel *duel, const dramaha_played_hands *attacker,
                        const dramaha_played_hands *victim, int texture, size_t deals,
                        double *gains) {
    for (size_t deal = 0; deal < deals; deal++) {
        duel_seats first = {0, texture, {attacker, 2 * deal, 0}, {victim, 2 * deal + 1, 0}};
        duel_seats second = {1, texture, {attacker, 2 * deal + 1, 0}, {victim, 2 * deal, 0}};
        const dramaha_node *root = duel->tree->nodes;
        gains[deal] = (play_from(duel, root, first) + play_from(duel, root, second)) / 2;
    }
}
