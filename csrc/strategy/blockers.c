/* A best reply on one real river, for each hand by itself, with its exact ranks and blockers.
 *
 * The victim plays by its cell. So all that one attacking hand needs of a sample of the victim's
 * range is, for each cell, how many hands it does not block and how much it wins from them. It
 * chooses on one sample and is scored on another, so that fitting the luck of the first wins
 * nothing. */
#include "strategy/choices.h"

typedef struct {
    int32_t hands, quarters;
} cell_tally;

typedef struct {
    const dramaha_duel *duel;
    int seat, cell_count;
    int own_cell, own_cell_count; /* in the attacker's grid */
    cell_tally *studied, *met;
} river_spot;

/* Totals over the victim's hands. */
typedef struct {
    double studied, met; /* of the reply that is best against the studied hands */
    double met_before;   /* of the duel's choices */
} reply_values;

static void tally_range(const dramaha_duel *duel, const dramaha_river_range *attacker, size_t hand,
                        const dramaha_river_range *range, cell_tally *tallies) {
    uint64_t cards = attacker->cards[hand];
    int draw = attacker->draw_ranks[hand], omaha = attacker->omaha_ranks[hand];
    memset(tallies, 0, (size_t)range->cell_count * sizeof *tallies);
    for (size_t i = 0; i < range->count; i++) {
        int quarters = quarters_won(draw, omaha, range->draw_ranks[i], range->omaha_ranks[i],
                                    duel->busts_play_omaha);
        bool is_possible = !(cards & range->cards[i]);
        tallies[range->cells[i]].hands += is_possible;
        tallies[range->cells[i]].quarters += is_possible ? quarters : 0;
    }
}

static double total_at_end(const river_spot *spot, const dramaha_node *end, const double *reach,
                           const cell_tally *tallies) {
    double hands = 0, quarters = 0;
    for (int cell = 0; cell < spot->cell_count; cell++) {
        hands += reach[cell] * tallies[cell].hands;
        quarters += reach[cell] * tallies[cell].quarters;
    }
    return hands * least_payoff(end, spot->seat) + quarters / 4 * contested_pot(end);
}

/* reaches[node - first][cell]: the victim's chance of playing to each node below a river's first,
 * which lie together from its first child on. They are the same for every attacking hand. */
typedef struct {
    const dramaha_node *first;
    double *reaches;
} river_reaches;

static double *reach_at(const river_spot *spot, river_reaches all, const dramaha_node *node) {
    return all.reaches + (node - all.first) * spot->cell_count;
}

static int32_t nodes_below(const dramaha_tree *tree, const dramaha_node *node) {
    int32_t count = node->children;
    for (int child = 0; child < node->children; child++) {
        count += nodes_below(tree, child_of(tree, node, child));
    }
    return count;
}

/* A `reach` of NULL is certainty. */
static void spread_reach(const river_spot *spot, river_reaches all, const dramaha_node *node,
                         const double *reach) {
    if (!node->children) return;
    const dramaha_node *children = child_of(spot->duel->tree, node, 0);
    bool is_victims = node->player != spot->seat;
    for (int cell = 0; cell < spot->cell_count; cell++) {
        double chances[DRAMAHA_MOST_CHILDREN];
        if (is_victims) read_chances(spot->duel, node, spot->cell_count, cell, chances);
        for (int child = 0; child < node->children; child++) {
            reach_at(spot, all, children + child)[cell] =
                (reach ? reach[cell] : 1) * (is_victims ? chances[child] : 1);
        }
    }
    for (int child = 0; child < node->children; child++) {
        spread_reach(spot, all, children + child, reach_at(spot, all, children + child));
    }
}

static reply_values reply_from(const river_spot *spot, river_reaches all,
                               const dramaha_node *node) {
    if (!node->children) {
        const double *reach = reach_at(spot, all, node);
        double met = total_at_end(spot, node, reach, spot->met);
        return (reply_values){total_at_end(spot, node, reach, spot->studied), met, met};
    }
    reply_values below[DRAMAHA_MOST_CHILDREN], sum = {0};
    for (int child = 0; child < node->children; child++) {
        below[child] = reply_from(spot, all, child_of(spot->duel->tree, node, child));
        sum.studied += below[child].studied;
        sum.met += below[child].met;
        sum.met_before += below[child].met_before;
    }
    if (node->player != spot->seat) return sum;

    int before = chosen_option(spot->duel, node, spot->own_cell_count, spot->own_cell);
    int best = before;
    for (int child = 0; child < node->children; child++) {
        if (below[child].studied > below[best].studied) best = child;
    }
    return (reply_values){below[best].studied, below[best].met, below[before].met_before};
}

static double mean_gain(river_spot *spot, river_reaches all, const dramaha_node *root,
                        const dramaha_river_range *attacker, const dramaha_river_range *studied,
                        const dramaha_river_range *met) {
    double gain = 0, pairs = 0;
    spread_reach(spot, all, root, NULL);
    for (size_t hand = 0; hand < attacker->count; hand++) {
        tally_range(spot->duel, attacker, hand, studied, spot->studied);
        tally_range(spot->duel, attacker, hand, met, spot->met);
        spot->own_cell = attacker->cells[hand];
        reply_values values = reply_from(spot, all, root);
        gain += values.met - values.met_before;
        for (int cell = 0; cell < spot->cell_count; cell++) pairs += spot->met[cell].hands;
    }
    return pairs > 0 ? gain / pairs : 0;
}

dramaha_status dramaha_reply_with_blockers(const dramaha_duel *duel, int32_t node, int seat,
                                           const dramaha_river_range *attacker,
                                           const dramaha_river_range *studied,
                                           const dramaha_river_range *met, double *gain) {
    const dramaha_node *root = &duel->tree->nodes[node];
    assert(root->kind == DRAMAHA_BET_NODE && street_of(root) == DRAMAHA_RIVER);
    size_t cells = (size_t)met->cell_count, nodes = (size_t)nodes_below(duel->tree, root);
    cell_tally *tallies = malloc(2 * cells * sizeof *tallies);
    river_reaches all = {child_of(duel->tree, root, 0), malloc(nodes * cells * sizeof(double))};
    bool has_memory = tallies && all.reaches;
    if (has_memory) {
        river_spot spot = {.duel = duel,
                           .seat = seat,
                           .cell_count = met->cell_count,
                           .own_cell_count = attacker->cell_count,
                           .studied = tallies,
                           .met = tallies + cells};
        *gain = mean_gain(&spot, all, root, attacker, studied, met);
    }
    free(tallies);
    free(all.reaches);
    return has_memory ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}
