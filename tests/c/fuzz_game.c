/* A libFuzzer target for the game state. It plays a hand of any game under any betting, and checks
 * at each decision that no chip or card is lost and that nothing hidden shows.
 *
 * Built with -DSEEDED, it makes its own inputs, needs no libFuzzer, and prints a checksum of the
 * play, which must be the same on every platform. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game/game.h"

#define REQUIRE(truth) ((truth) ? (void)0 : (fprintf(stderr, "line %d\n", __LINE__), abort()))
#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

static const uint8_t *input;
static size_t input_left;
static uint64_t checksum;

static int next_byte(void) { return input_left ? (input_left--, *input++) : 0; }
static bool one_in(int odds) { return next_byte() % odds == 1; }
static void add_to_checksum(uint64_t value) { checksum = (checksum ^ value) * 0x100000001b3; }

/* Mostly below `usual`, and now and then at the limit or on either side of the range. */
static int64_t next_chips(int64_t least, int usual) {
    int byte = next_byte();
    if (byte < 252) return least + byte % usual;
    return one_in(16) ? (byte & 1 ? DRAMAHA_MAX_CHIPS + 1 : -1) : DRAMAHA_MAX_CHIPS - (byte & 1);
}

/* One read a statement, since C leaves the order within an expression open. */
static dramaha_game next_game(void) {
    dramaha_game game = {0};
    int order = next_byte() % DRAMAHA_ORDERS;
    game.ranking = dramaha_builtin_ranking(order, order == DRAMAHA_TWENTY_ONE ? DRAMAHA_BUST : 0);
    game.max_draw = one_in(3) ? next_byte() % 7 : 5;
    game.draws = one_in(2) ? 3 : 1;
    game.open_card = one_in(2);
    game.turn_first = one_in(2);
    game.odd_chip_to_omaha = one_in(2);
    game.busts_play_omaha = one_in(2);
    return game;
}

static dramaha_betting next_betting(void) {
    dramaha_betting betting = {0};
    betting.structure = next_byte() % 3;
    betting.seats = 2 + next_byte() % 8;
    betting.bomb_pot = one_in(6);
    bool has_unequal_antes = one_in(4);
    int blinds = betting.bomb_pot ? 0 : one_in(4) ? next_byte() % 10 : 2;
    int64_t ante = next_chips(0, 4);
    betting.dead_antes = ante == 3;
    for (int seat = 0; seat < betting.seats; seat++) {
        betting.stacks[seat] = next_chips(1, 120);
        betting.antes[seat] = has_unequal_antes ? next_chips(0, 6) : ante;
        if (seat < blinds) betting.blinds[seat] = next_chips(seat, 4);
    }
    for (int i = 0; i < 2; i++) betting.bets[i] = next_chips(1, 8);
    betting.raise_cap = next_byte() % 6;
    betting.size_count = one_in(8) ? next_byte() % 18 : 1;
    for (int i = 0; i < betting.size_count && i < DRAMAHA_MAX_SIZES; i++) {
        betting.sizes[i].denominator = one_in(8) ? 1000000 : 1 + next_byte() % 4;
        betting.sizes[i].numerator =
            one_in(8) ? 1000000 * betting.sizes[i].denominator : next_byte() % 8;
    }
    if (one_in(4)) betting.posts[betting.seats - 1] = next_chips(0, 3);
    if (one_in(3)) betting.rake = next_byte() * 3922; /* the last is too large */
    if (one_in(3)) betting.rake_cap = next_chips(0, 9);
    return betting;
}

static bool is_sound(const dramaha_setup *setup, const dramaha_state *state) {
    dramaha_table table = {.state = *state};
    return dramaha_check_tables(setup, &table, 1) == DRAMAHA_OK;
}

static void check_chips(const dramaha_setup *setup, const dramaha_play *play) {
    int64_t total = 0;
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        int64_t committed = play->stakes[seat] + setup->dead_antes[seat];
        REQUIRE(committed >= 0 && committed <= setup->betting.stacks[seat]);
        total += committed;
    }
    REQUIRE(total == play->pot);
}

/* The player sees the same after a redeal, and a second redeal leaves no trace of the first. */
static void check_redeal(const dramaha_setup *setup, const dramaha_state *state, uint64_t seed) {
    dramaha_state once = *state, twice = *state;
    REQUIRE(dramaha_redeal(setup, &twice, ~seed) == DRAMAHA_OK);
    REQUIRE(is_sound(setup, &twice));
    dramaha_observation seen[2];
    dramaha_observe(state, &seen[0]);
    dramaha_observe(&twice, &seen[1]);
    REQUIRE(SAME(seen[0].own, seen[1].own) && SAME(seen[0].board, seen[1].board));
    REQUIRE(dramaha_check_observations(setup, seen, 2) == DRAMAHA_OK);

    size_t width = (size_t)dramaha_feature_count(setup);
    float *rows = malloc(2 * width * sizeof *rows);
    REQUIRE(dramaha_features(setup, seen, 2, rows) == DRAMAHA_OK);
    REQUIRE(memcmp(rows, rows + width, width * sizeof *rows) == 0);
    for (size_t i = 0; i < width; i++) {
        uint32_t bits;
        memcpy(&bits, &rows[i], sizeof bits);
        add_to_checksum(bits);
    }
    free(rows);

    dramaha_redeal(setup, &once, seed);
    dramaha_redeal(setup, &twice, seed);
    REQUIRE(SAME(once.seats, twice.seats) && SAME(once.deck, twice.deck));
}

/* Changes a bit of the cards, as a damaged pickle might. What passes the check must play safely. */
static void damage(const dramaha_setup *setup, dramaha_state *state) {
    dramaha_state damaged = *state;
    size_t first = offsetof(dramaha_state, random), place = (size_t)next_byte();
    if (one_in(2)) place = offsetof(dramaha_state, dealing) - first + place % sizeof state->dealing;
    ((uint8_t *)&damaged)[first + place] ^= (uint8_t)(1 << next_byte() % 8);
    if (is_sound(setup, &damaged)) *state = damaged;
}

/* Folds are rare, so that full tables reach the reshuffle. */
static int next_action(const dramaha_choices *choices) {
    if (choices->legal >> DRAMAHA_CALL & 1 && !one_in(4)) return DRAMAHA_CALL;
    int action = one_in(4) ? 1 : next_byte() % 64;
    if (choices->legal >> DRAMAHA_CALL & 1) action = DRAMAHA_FOLD + action % 6;
    if (choices->legal >> DRAMAHA_KEEP & 1) action = DRAMAHA_KEEP + action % 2;
    while (!(choices->legal >> action & 1)) action = (action + 63) % 64;
    return action;
}

/* Any action and total is played if it is among the choices, and otherwise changes nothing. */
static void try_wild_action(const dramaha_setup *setup, const dramaha_state *state,
                            const dramaha_choices *choices) {
    int action = one_in(2) ? DRAMAHA_RAISE : next_byte() - 64;
    int64_t total = one_in(8) ? INT64_MAX : next_chips(-2, 60);
    bool is_legal = action >= 0 && action < 64 && choices->legal >> action & 1;
    if (action == DRAMAHA_RAISE && total) {
        is_legal &= total >= choices->least_raise_to && total <= choices->most_raise_to;
    }
    dramaha_state tried;
    memcpy(&tried, state, sizeof tried);
    REQUIRE((dramaha_act(setup, &tried, action, total) == DRAMAHA_OK) == is_legal);
    REQUIRE(is_legal || SAME(tried, *state));
}

static void check_payoffs(const dramaha_setup *setup, const dramaha_state *state) {
    int seats = setup->betting.seats;
    int64_t *payoffs = malloc((size_t)seats * sizeof *payoffs), total = 0;
    uint64_t holes[DRAMAHA_MAX_SEATS], board = 0;
    for (int i = 0; i < 5; i++) board |= (uint64_t)1 << state->deck[i];
    for (int seat = 0; seat < seats; seat++) {
        holes[seat] = state->play.live >> seat & 1 ? state->seats[seat].hole : 0;
    }
    dramaha_settlement paid;
    int64_t rake = dramaha_rake(setup, &state->play);
    REQUIRE(dramaha_payoffs(setup, state, payoffs) == DRAMAHA_OK);
    REQUIRE(dramaha_settle_raked(&setup->game, seats, holes, board, state->play.stakes,
                                 setup->dead_money, rake, &paid) == DRAMAHA_OK);
    for (int seat = 0; seat < seats; seat++) {
        int64_t committed = state->play.stakes[seat] + setup->dead_antes[seat];
        REQUIRE(payoffs[seat] == paid.payouts[seat] - committed);
        REQUIRE(holes[seat] || paid.payouts[seat] == paid.returned[seat]);
        total += payoffs[seat];
        add_to_checksum((uint64_t)payoffs[seat] ^ holes[seat]);
    }
    REQUIRE(rake >= 0 && total == -rake);
    free(payoffs);
}

static void play_hand(const dramaha_setup *setup) {
    uint8_t given[52];
    memset(given, DRAMAHA_NO_CARD, sizeof given);
    for (int count = next_byte() % 6; count; count--) {
        int place = next_byte() % 52;
        given[place] = (uint8_t)(next_byte() % 54);
    }
    dramaha_state state = {0};
    uint64_t seed = (uint64_t)next_byte();
    if (dramaha_start_hand(setup, &state, seed, one_in(4) ? given : NULL) != DRAMAHA_OK) return;
    dramaha_play without_cards;
    dramaha_start_play(setup, &without_cards);

    while (state.play.phase != DRAMAHA_OVER) {
        dramaha_choices choices;
        REQUIRE(dramaha_list_choices(setup, &state.play, &choices) == DRAMAHA_OK && choices.legal);
        REQUIRE(choices.legal >> dramaha_action_count(setup) == 0);
        REQUIRE(dramaha_payoffs(setup, &state, NULL) == DRAMAHA_BAD_ARGUMENT);
        add_to_checksum(choices.legal ^ (uint64_t)choices.most_raise_to);
        switch (next_byte() % 16) {
        case 1: check_redeal(setup, &state, ++seed); break;
        case 2: dramaha_redeal(setup, &state, ++seed); break;
        case 3: damage(setup, &state); break;
        case 4: try_wild_action(setup, &state, &choices); break;
        }
        int action = next_action(&choices);
        int64_t total = one_in(2) ? choices.least_raise_to : 0;
        REQUIRE(dramaha_act(setup, &state, action, total) == DRAMAHA_OK);
        REQUIRE(dramaha_play_action(setup, &without_cards, action, total) == DRAMAHA_OK);
        REQUIRE(without_cards.player == state.play.player && without_cards.pot == state.play.pot);
        REQUIRE(is_sound(setup, &state));
        check_chips(setup, &state.play);
    }
    check_payoffs(setup, &state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input = data, input_left = size;
    dramaha_game game = next_game();
    dramaha_betting betting = next_betting();
    dramaha_setup *setup = dramaha_setup_new(&game, &betting);
    if (setup) play_hand(setup);
    dramaha_setup_free(setup);
    return 0;
}

#ifdef SEEDED
int main(int argc, char **argv) {
    if (argc > 1) REQUIRE(dramaha_use_backend(argv[1]) == DRAMAHA_OK);
    uint64_t state = 1;
    for (int run = 0; run < 20000; run++) {
        uint8_t data[1024];
        for (size_t i = 0; i < sizeof data; i++) {
            data[i] = (uint8_t)((state = state * 6364136223846793005 + 1) >> 56);
        }
        LLVMFuzzerTestOneInput(data, sizeof data);
    }
    printf("play %016" PRIx64 "\n", checksum);
    return 0;
}
#endif
