/* Tells each decision by its key, and finds its node in a merged tree.
 *
 * Facts are told from the player's own side, and never by a seat's number, so that all seats learn
 * together wherever they stand alike. Stored strategies depend on every digit here. */
#include "solver/multiway.h"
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

static uint64_t key_for(const dramaha_setup *setup, const dramaha_play *play, int texture,
                        int raises) {
    int seat = play->player, street = play->street, bettor = play->last_raisers[street];
    bool is_draw = play->phase == DRAMAHA_DECLARATIONS, is_facing = !is_draw && may_fold(play);
    seat_set rivals = without(play->live, only_seat(seat));

    /* The first draw that counts is the bettor's, or else the strongest. Then comes the next. */
    int draws[2] = {LARGEST_DIGIT, LARGEST_DIGIT}, earlier_raises = 0;
    int64_t deepest = 0;
    for (seat_set rest = rivals; rest; rest = without_first(rest)) {
        int rival = lowest_bit(rest), shown = draw_shown(play, rival);
        deepest = MAX(deepest, setup->playable[rival]);
        if (!shown || (is_facing && rival == bettor)) continue;
        draws[1] = MIN(draws[1], MAX(draws[0], shown));
        draws[0] = MIN(draws[0], shown);
    }
    if (is_facing && bettor >= 0) draws[1] = draws[0], draws[0] = draw_shown(play, bettor);

    int last_round = is_draw ? street : MAX(street - 1, 0);
    for (int each = 0; each < setup->betting.seats; each++) {
        earlier_raises += play->raises[each][last_round];
    }

    int64_t cost = is_facing ? amount_to_call(setup, play) : 0;
    int64_t behind = MAX(MIN(deepest, setup->playable[seat]) - play->price, 0);
    /* A short stack cannot win the chips that it does not match. */
    int64_t pot = play->pot;
    for (int each = 0; each < setup->betting.seats; each++) {
        pot -= MAX(play->stakes[each] - setup->playable[seat], 0);
    }
    int64_t big_bet = setup->betting.bets[1];
    int room = is_limit(setup) ? steps_between(big_bet, pot, 2)
               : behind        ? 1 + steps_between(pot + cost, 4 * behind, 2.5)
                               : 0;
    int finer_room = is_limit(setup) ? steps_between(big_bet, 2 * pot, 1.26)
                                     : steps_between(pot + cost, 2 * behind, 1.4);
    int facts[] = {
        is_draw ? AT_THE_DRAW : 2 * street + is_facing,
        raises,
        is_facing ? steps_between(5 * cost, 4 * pot, 1.5) : 0, /* the pot odds */
        count_bits(rivals),
        is_draw ? 0 : (int)play->full_bets,
        count_bits(play->to_act),
        draws[0],
        room,
        draw_shown(play, seat),
        who_is(play, play->last_raisers[last_round]),
        count_bits(without(rivals, first_seats(seat))), /* who has position on the player */
        is_draw ? 0 : has_seat(play->acted, seat) + (play->raises[seat][street] > 0),
        street ? texture : lowest_bit((play->acted & rivals) | 1 << 9),
        earlier_raises,
        draws[1],
        finer_room,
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
