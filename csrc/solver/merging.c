/* Tells each decision by its key, and finds its node in a merged tree.
 *
 * Facts are told from the player's own side, and never by a seat's number, so that all seats learn
 * together wherever they stand alike. Stored strategies depend on every digit here. */
#include "simd/backend.h"
#include "solver/kernel_table.h"
#include "solver/nodes.h"

enum { DIGIT_BITS = 4, LARGEST_DIGIT = 15, KEY_BITS = DRAMAHA_FACTS * DIGIT_BITS };

/* The first digit is twice the street, and 1 more if there is a bet to call. */
enum { AT_THE_DRAW = 2 * DRAMAHA_STREETS };

static uint64_t key_of(const int *facts, int count) {
    uint64_t key = 0;
    for (int i = 0; i < DRAMAHA_FACTS; i++) {
        key = key << DIGIT_BITS | (uint64_t)(i < count ? MIN(facts[i] + 1, LARGEST_DIGIT) : 0);
    }
    return key;
}

static int fact_in(uint64_t key, int place) {
    return (int)(key >> (KEY_BITS - DIGIT_BITS * (place + 1)) & LARGEST_DIGIT) - 1;
}

int dramaha_list_root_keys(const dramaha_setup *setup, uint64_t *keys) {
    int count = 0;
    for (int stage = 0; stage <= AT_THE_DRAW; stage++) {
        for (int raises = 0; raises <= (stage < AT_THE_DRAW ? setup->raise_actions : 0); raises++) {
            keys[count++] = key_of((int[]){stage, raises}, DRAMAHA_FIXING_FACTS);
        }
    }
    return count;
}

void dramaha_number_keys(dramaha_tree *tree) {
    for (int32_t i = 0; i < tree->node_count; i++) {
        int stage = fact_in(tree->keys[i], 0), raises = fact_in(tree->keys[i], 1);
        bool is_draw = stage == AT_THE_DRAW;
        int children = is_draw ? tree->setup->game.max_draw + 1 : stage % 2 + 1 + raises;
        int street = is_draw ? DRAMAHA_FLOP : stage / 2;
        tree->nodes[i] = (dramaha_node){.kind = is_draw ? DRAMAHA_DECLARE_NODE : DRAMAHA_BET_NODE,
                                        .children = (uint8_t)children,
                                        .street = (uint8_t)street,
                                        .action = is_draw     ? 0
                                                  : stage % 2 ? DRAMAHA_FOLD
                                                              : DRAMAHA_CALL,
                                        .number = tree->rows[street]};
        tree->rows[street] += children;
        tree->widest = MAX(tree->widest, children);
    }
}

/* The last key that is not above this one either is its node's, or shares with it every digit that
 * its node has. So the digits that they do not share can be dropped. */
static int32_t node_for(const dramaha_tree *tree, uint64_t key) {
    for (;;) {
        int32_t place = 0;
        for (int32_t left = tree->node_count; left > 1; left -= left / 2) {
            place += tree->keys[place + left / 2] <= key ? left / 2 : 0;
        }
        uint64_t found = tree->keys[place], shared = ~(uint64_t)0;
        while ((found ^ key) & shared) shared <<= DIGIT_BITS;
        key &= shared;
        if (found == key) return place;
    }
}

void dramaha_find_nodes(const dramaha_tree *tree, const uint64_t *keys, size_t count,
                        int32_t *nodes) {
    for (size_t i = 0; i < count; i++) nodes[i] = node_for(tree, keys[i]);
}

/* How many times `small` can grow by `factor` and stay within `large`. */
static int steps_between(int64_t small, int64_t large, double factor) {
    int steps = 0;
    for (double size = (double)small * factor; size <= (double)large && steps < LARGEST_DIGIT;
         size *= factor) {
        steps++;
    }
    return steps;
}

/* A seat's draw, from the one that shows most strength, or 0 before it has declared. */
static int draw_shown(const dramaha_play *play, int seat) {
    int count = MIN(play->drew[seat][0], 4);
    return 1 + count + (count > 1 || has_seat(play->refused[0], seat));
}

/* Nobody, the player, or a rival who acts before it after the flop, after it, or has folded. */
static int who_is(const dramaha_play *play, int seat) {
    if (seat < 0 || seat == play->player) return seat >= 0;
    return has_seat(play->live, seat) ? 2 + (seat > play->player) : 4;
}

/* Writes the two rivals' draws that count most: any bettor's, and then the strongest. */
static void find_draws(const dramaha_play *play, seat_set rivals, int bettor, int draws[2]) {
    draws[0] = draws[1] = LARGEST_DIGIT;
    for (; rivals; rivals = without_first(rivals)) {
        int shown = draw_shown(play, lowest_bit(rivals));
        if (!shown || lowest_bit(rivals) == bettor) continue;
        draws[1] = MIN(draws[1], MAX(draws[0], shown));
        draws[0] = MIN(draws[0], shown);
    }
    if (bettor < 0) return;
    draws[1] = draws[0];
    draws[0] = draw_shown(play, bettor);
}

/* The chips, as the player weighs them. Each of the first three is a level. */
typedef struct {
    int bet_size, pot_odds, room;
    int raises_before; /* in the last round of betting */
} chip_facts;

static chip_facts read_chips(const dramaha_setup *setup, const dramaha_play *play, seat_set rivals,
                             int64_t to_call, int last_round) {
    chip_facts facts = {0};
    int64_t own = setup->playable[play->player], deepest = 0;
    int64_t pot = play->pot, pot_before = play->pot; /* that it can win, and before this round */
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        pot -= MAX(play->stakes[seat] - own, 0);
        pot_before -= total_for_round(play, play->stakes[seat]);
        if (has_seat(rivals, seat)) deepest = MAX(deepest, setup->playable[seat]);
        facts.raises_before += play->raises[seat][last_round];
    }
    if (to_call) facts.pot_odds = steps_between(5 * to_call, 4 * pot, 1.5);
    if (is_limit(setup)) {
        facts.room = steps_between(setup->betting.bets[1], pot, 1.7);
        return facts;
    }
    int64_t behind = MIN(own, deepest) - play->price;
    if (behind > 0) facts.room = 1 + steps_between(pot + to_call, 4 * behind, 2.5);
    /* Callers blur the pot odds, so this is the last raise beside the pot that two seats would have
     * had. It has steps at about 0.2, 0.3, 0.6, 1 and 2 pots. */
    if (to_call && play->last_raisers[play->street] >= 0) {
        int64_t called = total_for_round(play, play->price - play->least_raise);
        int steps = steps_between(pot_before + 2 * called, 10 * play->least_raise, 1.8);
        facts.bet_size = 1 + MIN(steps, 5);
    }
    return facts;
}

static uint64_t key_for(const dramaha_setup *setup, const dramaha_play *play, int texture,
                        int raises) {
    int seat = play->player, street = play->street, draws[2];
    bool is_draw = play->phase == DRAMAHA_DECLARATIONS, is_facing = !is_draw && may_fold(play);
    int last_round = is_draw ? street : MAX(street - 1, 0);
    seat_set rivals = without(play->live, only_seat(seat)), entered = play->acted & rivals;
    find_draws(play, rivals, is_facing ? play->last_raisers[street] : -1, draws);
    chip_facts chips =
        read_chips(setup, play, rivals, is_facing ? amount_to_call(setup, play) : 0, last_round);
    int facts[] = {
        is_draw ? AT_THE_DRAW : 2 * street + is_facing,
        raises,
        chips.bet_size,
        chips.pot_odds,
        count_bits(rivals),
        is_draw ? 0 : (int)play->full_bets,
        count_bits(play->to_act),
        draws[0],
        chips.room,
        draw_shown(play, seat),
        who_is(play, play->last_raisers[last_round]),
        count_bits(without(rivals, first_seats(seat))), /* those with position on the player */
        is_draw ? 0 : has_seat(play->acted, seat) + (play->raises[seat][street] > 0),
        street    ? texture
        : entered ? 1 + lowest_bit(entered)
                  : 0,
        chips.raises_before,
        draws[1],
    };
    _Static_assert(sizeof facts == DRAMAHA_FACTS * sizeof *facts, "a digit for each");
    return key_of(facts, DRAMAHA_FACTS);
}

dramaha_merged_decision dramaha_find_decision(const dramaha_tree *tree, const dramaha_setup *setup,
                                              const dramaha_play *play, int texture) {
    action_set actions = actions_at(tree, setup, play);
    if (play->full_bets >= DRAMAHA_MOST_BETS) actions &= only_action(DRAMAHA_RAISE) - 1;
    uint64_t key = key_for(setup, play, texture, count_bits(actions >> DRAMAHA_RAISE));
    return (dramaha_merged_decision){key, actions, node_for(tree, key)};
}

const struct sampling_kernels *dramaha_sampling_kernels(void) {
    return &dramaha_active_backend()->solver->sampling;
}
