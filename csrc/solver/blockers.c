/* A best reply on one real river, for each hand by itself, with its exact ranks and blockers.
 *
 * The victim plays by its cell. So all that one attacking hand needs of a sample of the victim's
 * range is, for each cell, how many hands it does not block and how much it wins from them. It
 * chooses on one sample and is scored on another, so that fitting the luck of the first wins
 * nothing.
 *
 * The duel has already scored this river once, by the attacker's cell and the victim's mean play.
 * That score is worked out here on the same hands and taken off, and most of the cards' luck with
 * it. */
#include "solver/choices.h"

typedef struct {
    int32_t hands, quarters;
} cell_tally;

typedef struct {
    const dramaha_duel *duel;
    const dramaha_real_river *river;
    const dramaha_node *root;
    int cell_count;
    int own_cell; /* in the attacker's grid */
    cell_tally *studied, *met;

    /* [nodes below the root][cells]: the victim's chance of playing to each node, as it really
     * plays and by the duel's tables. They are the same for every attacking hand. */
    double *reaches, *tabled_reaches;
} river_spot;

/* Totals over the victim's hands. */
typedef struct {
    double studied, met; /* of the reply that is best against the studied hands */
    double in_duel;      /* of the duel's choices, against the met hands playing by the tables */
} reply_values;

/* Leaves out the hands that hold one of the `blockers`. */
static void tally_range(const river_spot *spot, size_t hand, uint64_t blockers,
                        const dramaha_river_range *range, cell_tally *tallies) {
    const dramaha_river_range *attacker = &spot->river->attacker;
    int draw = attacker->draw_ranks[hand], omaha = attacker->omaha_ranks[hand];
    memset(tallies, 0, (size_t)range->cell_count * sizeof *tallies);
    for (size_t i = 0; i < range->count; i++) {
        int quarters = quarters_won(draw, omaha, range->draw_ranks[i], range->omaha_ranks[i],
                                    spot->duel->busts_play_omaha);
        bool is_possible = !(blockers & range->cards[i]);
        tallies[range->cells[i]].hands += is_possible;
        tallies[range->cells[i]].quarters += is_possible ? quarters : 0;
    }
}

static double *reach_at(const river_spot *spot, double *reaches, const dramaha_node *node) {
    return reaches + (node - child_of(spot->duel->tree, spot->root, 0)) * spot->cell_count;
}

static double total_at_end(const river_spot *spot, const dramaha_node *end, double *reaches,
                           const cell_tally *tallies) {
    const double *reach = reach_at(spot, reaches, end);
    double hands = 0, quarters = 0;
    for (int cell = 0; cell < spot->cell_count; cell++) {
        hands += reach[cell] * tallies[cell].hands;
        quarters += reach[cell] * tallies[cell].quarters;
    }
    return hands * least_payoff(end, spot->river->attacker_seat) +
           quarters / 4 * contested_pot(end);
}

/* Fills in the reaches below a node, for a victim that plays by weights[the river's rows]. */
static void spread_reach(const river_spot *spot, const uint8_t *weights, double *reaches,
                         const dramaha_node *node) {
    if (!node->children) return;
    const dramaha_node *children = child_of(spot->duel->tree, node, 0);
    bool is_victims = node->player != spot->river->attacker_seat;
    for (int cell = 0; cell < spot->cell_count; cell++) {
        double reach = node == spot->root ? 1 : reach_at(spot, reaches, node)[cell];
        double chances[DRAMAHA_MOST_CHILDREN];
        read_chances(weights, spot->root->first_row, node, spot->cell_count, cell, chances);
        for (int child = 0; child < node->children; child++) {
            reach_at(spot, reaches, children + child)[cell] =
                is_victims ? reach * chances[child] : reach;
        }
    }
    for (int child = 0; child < node->children; child++) {
        spread_reach(spot, weights, reaches, children + child);
    }
}

static reply_values reply_from(const river_spot *spot, const dramaha_node *node) {
    if (!node->children) {
        return (reply_values){total_at_end(spot, node, spot->reaches, spot->studied),
                              total_at_end(spot, node, spot->reaches, spot->met),
                              total_at_end(spot, node, spot->tabled_reaches, spot->met)};
    }
    reply_values below[DRAMAHA_MOST_CHILDREN], sum = {0};
    for (int child = 0; child < node->children; child++) {
        below[child] = reply_from(spot, child_of(spot->duel->tree, node, child));
        sum.studied += below[child].studied;
        sum.met += below[child].met;
        sum.in_duel += below[child].in_duel;
    }
    if (node->player != spot->river->attacker_seat) return sum;

    int chosen = chosen_option(spot->duel, node, spot->river->attacker.cell_count, spot->own_cell);
    int best = chosen;
    for (int child = 0; child < node->children; child++) {
        if (below[child].studied > below[best].studied) best = child;
    }
    return (reply_values){below[best].studied, below[best].met, below[chosen].in_duel};
}

static double mean_gain(river_spot *spot, bool uses_blockers) {
    const dramaha_real_river *river = spot->river;
    size_t first_entry = (size_t)spot->root->first_row * (size_t)spot->cell_count;
    spread_reach(spot, river->strategy, spot->reaches, spot->root);
    spread_reach(spot, spot->duel->strategy[DRAMAHA_RIVER] + first_entry, spot->tabled_reaches,
                 spot->root);

    double gain = 0, pairs = 0;
    for (size_t hand = 0; hand < river->attacker.count; hand++) {
        uint64_t held = river->attacker.cards[hand];
        tally_range(spot, hand, uses_blockers ? held : 0, &river->studied, spot->studied);
        tally_range(spot, hand, held, &river->met, spot->met);
        spot->own_cell = river->attacker.cells[hand];
        reply_values values = reply_from(spot, spot->root);
        gain += values.met - values.in_duel;
        for (int cell = 0; cell < spot->cell_count; cell++) pairs += spot->met[cell].hands;
    }
    return pairs > 0 ? gain / pairs : 0;
}

dramaha_status dramaha_reply_on_river(const dramaha_duel *duel, const dramaha_real_river *river,
                                      int uses_blockers, double *gain) {
    const dramaha_node *root = &duel->tree->nodes[river->node];
    assert(root->kind == DRAMAHA_BET_NODE && street_of(root) == DRAMAHA_RIVER);
    size_t cells = (size_t)river->met.cell_count;
    size_t entries = (size_t)dramaha_nodes_below(duel->tree, river->node) * cells;
    cell_tally *tallies = malloc(2 * cells * sizeof *tallies);
    double *reaches = malloc(2 * entries * sizeof *reaches);
    bool has_memory = tallies && reaches;
    if (has_memory) {
        river_spot spot = {.duel = duel,
                           .river = river,
                           .root = root,
                           .cell_count = river->met.cell_count,
                           .studied = tallies,
                           .met = tallies + cells,
                           .reaches = reaches,
                           .tabled_reaches = reaches + entries};
        *gain = mean_gain(&spot, uses_blockers);
    }
    free(tallies);
    free(reaches);
    return has_memory ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}
