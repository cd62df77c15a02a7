/* Checks a game and its betting, and works out once how each of their hands begins. */
#include "game/payout.h"
#include "game/play.h"
#include "game/row_setups.h"

/* The seat that posts the i-th blind or ante. */
static int poster_of(const dramaha_betting *betting, int i) {
    return betting->seats == 2 ? 1 - i : i;
}

static int64_t largest(const int64_t *amounts, int count) {
    int64_t most = 0;
    for (int i = 0; i < count; i++) most = MAX(most, amounts[i]);
    return most;
}

static bool is_bet_size(dramaha_bet_size size) {
    return size.denominator >= 1 && size.denominator <= DRAMAHA_MILLION && size.numerator >= 0 &&
           size.numerator <= DRAMAHA_MILLION * size.denominator;
}

static bool is_betting(const dramaha_betting *betting) {
    if (betting->structure < DRAMAHA_LIMIT || betting->structure > DRAMAHA_NO_LIMIT) return false;
    if (betting->seats < 2 || betting->seats > DRAMAHA_MAX_SEATS) return false;
    if (betting->size_count < 0 || betting->size_count > DRAMAHA_MAX_SIZES) return false;
    if (betting->structure == DRAMAHA_POT_LIMIT && !betting->size_count) return false;
    for (int i = 0; i < betting->size_count; i++) {
        if (!is_bet_size(betting->sizes[i])) return false;
    }
    int64_t all_antes = 0;
    for (int i = 0; i < betting->seats; i++) {
        if (!is_chips(betting->stacks[i], 1) || !is_chips(betting->antes[i], 0)) return false;
        if (!is_chips(betting->blinds[i], 0)) return false;
        if (betting->bomb_pot && betting->blinds[i]) return false;
        int64_t post = betting->posts[poster_of(betting, i)];
        if (post < 0 || post > (betting->blinds[i] ? 0 : largest(betting->blinds, 2))) return false;
        all_antes += betting->antes[i];
    }
    if (betting->rake < 0 || betting->rake >= DRAMAHA_MILLION || betting->rake_cap < 0)
        return false;
    return is_chips(all_antes, 0) && is_chips(betting->bets[0], 1) &&
           is_chips(betting->bets[1], 1) && betting->raise_cap >= 0;
}

static bool has_equal_antes(const dramaha_betting *betting) {
    for (int i = 1; i < betting->seats; i++) {
        if (betting->antes[i] != betting->antes[0]) return false;
    }
    return true;
}

/* Live antes are posted first, and begin the stakes. Dead ones come out of what the blind leaves.
 */
static void post_forced_bets(dramaha_setup *setup, dramaha_play *play) {
    const dramaha_betting *betting = &setup->betting;
    bool is_dead = betting->dead_antes || !has_equal_antes(betting);
    setup->dead_money = 0;
    for (int i = 0; i < betting->seats; i++) {
        int seat = poster_of(betting, i);
        int64_t stack = betting->stacks[seat];
        int64_t live_ante = is_dead ? 0 : MIN(betting->antes[i], stack);
        int64_t blind = MIN(betting->blinds[i] + betting->posts[seat], stack - live_ante);
        int64_t dead_ante = is_dead ? MIN(betting->antes[i], stack - blind) : 0;
        setup->blinds[seat] = blind;
        setup->antes[seat] = live_ante + dead_ante;
        setup->dead_antes[seat] = dead_ante;
        setup->dead_money += dead_ante;
        setup->playable[seat] = stack - dead_ante;
        bring_stake_to(setup, play, seat, live_ante + blind);
    }
    play->pot += setup->dead_money;
    play->opening_prices[0] = is_dead ? 0 : betting->antes[0];
    /* A short blind does not lower the price. */
    play->price = stake_for_total(play, largest(betting->blinds, betting->seats));
}

/* The betting starts to the left of this seat. */
static int last_blind(const dramaha_betting *betting) {
    int64_t price = largest(betting->blinds, betting->seats);
    int button = betting->seats - 1;
    if (!price) return button;
    if (betting->seats == 2) return 0;
    int seat = button;
    while (betting->blinds[seat] != price) seat--;
    return seat;
}

static void prepare_start(dramaha_setup *setup, dramaha_play *play) {
    const dramaha_betting *betting = &setup->betting;
    memset(play, 0, sizeof *play);
    play->live = first_seats(betting->seats);
    memset(play->last_raisers, -1, sizeof play->last_raisers);
    memset(play->drew, -1, sizeof play->drew);
    post_forced_bets(setup, play);
    open_phase(setup, play);
    /* The big blind is the round's first bet. A straddle is not a second. */
    if (largest(betting->blinds, 2)) play->full_bets = 1;
    if (!is_limit(setup)) {
        play->least_raise = MAX(play->least_raise, largest(betting->blinds, betting->seats));
    }
    pass_turn(setup, play, last_blind(betting));
}

void dramaha_seat_stacks(dramaha_setup *setup, const int64_t *stacks) {
    for (int seat = 0; seat < setup->betting.seats; seat++) {
        assert(is_chips(stacks[seat], 1));
        setup->betting.stacks[seat] = stacks[seat];
    }
    prepare_start(setup, &setup->start);
}

void dramaha_seat_row_stacks(dramaha_setup *setup, const int64_t *stacks, size_t rows) {
    int64_t chips[DRAMAHA_MAX_SEATS];
    for (int seat = 0; seat < DRAMAHA_MAX_SEATS; seat++) chips[seat] = DRAMAHA_MAX_CHIPS;
    dramaha_seat_stacks(setup, chips);
    setup->row_stacks = stacks;
    setup->are_rows_plain = !setup->dead_money;
    for (; rows && setup->are_rows_plain; rows--, stacks += setup->betting.seats) {
        setup->are_rows_plain = outlasts_forced_bets(setup, stacks, chips);
    }
}

void dramaha_start_midway(dramaha_setup *setup, int street, int64_t pot) {
    assert(street >= 1 && street < DRAMAHA_STREETS && is_chips(pot, 1));
    dramaha_betting *betting = &setup->betting;
    memset(betting->blinds, 0, sizeof betting->blinds);
    memset(betting->antes, 0, sizeof betting->antes);
    memset(betting->posts, 0, sizeof betting->posts);
    dramaha_play *play = &setup->start;
    prepare_start(setup, play);
    while (play->street < street || play->phase != DRAMAHA_BETTING) {
        play_action(setup, play, play->phase == DRAMAHA_BETTING ? DRAMAHA_CALL : 0, 0);
    }
    play->pot = setup->dead_money = pot;
}

void dramaha_list_phases(int draws, int turn_first, int bomb_pot, uint8_t *phases) {
    const uint8_t *next = phases_of(draws, turn_first, bomb_pot);
    while ((*phases++ = *next++) != DRAMAHA_OVER) continue;
}

dramaha_setup *dramaha_setup_new(const dramaha_game *game, const dramaha_betting *betting) {
    if (!is_game(game) || !betting || !is_betting(betting)) return NULL;
    int64_t big_blind = largest(betting->blinds, 2), ante = largest(betting->antes, betting->seats);
    /* With the Omaha tables built now, no showdown can fail. */
    if (!(big_blind || ante) || !dramaha_omaha_tables()) return NULL;
    dramaha_setup *setup = calloc(1, sizeof *setup);
    if (!setup) return NULL;

    setup->game = *game;
    setup->betting = *betting;
    setup->unit = big_blind ? big_blind : ante;
    if (is_limit(setup)) setup->betting.size_count = 0;
    /* The action after the last size is the largest raise, which pot-limit does not offer. */
    setup->raise_actions = setup->betting.size_count;
    if (betting->structure != DRAMAHA_POT_LIMIT) setup->raise_actions++;
    dramaha_list_phases(game->draws, game->turn_first, betting->bomb_pot, setup->phases);
    dramaha_seat_stacks(setup, betting->stacks);
    return setup;
}

void dramaha_setup_free(dramaha_setup *setup) { free(setup); }

int dramaha_action_count(const dramaha_setup *setup) {
    return setup ? DRAMAHA_RAISE + setup->raise_actions : DRAMAHA_BAD_ARGUMENT;
}
