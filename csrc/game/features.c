/* An observation as one row of floats. Trained networks depend on this layout, so it must never
 * change. docs/tables.md has it as a table. */
#include "game/hand.h"
#include "game/row_setups.h"

/* The row begins with planes of 52, each with a 1 for every card that it holds. */
enum { HAND_PLANE, FLOP_PLANE, TURN_PLANE, RIVER_PLANE, DISCARD_PLANE, CARD_PLANES };

enum {
    STREET_AT = CARD_PLANES * DECK,         /* one-hot */
    PHASE_AT = STREET_AT + DRAMAHA_STREETS, /* one-hot: betting, declaring, an open card */
    POT_AT = PHASE_AT + 3,
    TO_CALL_AT,
    PRICES_AT, /* what each street has cost a caller */
    SEATS_AT = PRICES_AT + DRAMAHA_STREETS
};

/* Then comes a block for each seat, from the player to its left. */
enum {
    IS_BUTTON_AT,
    HAS_FOLDED_AT,
    STACK_AT,
    COMMITTED_AT,
    ROUND_TOTAL_AT,
    RAISES_AT,                                    /* by street */
    RAISED_LAST_AT = RAISES_AT + DRAMAHA_STREETS, /* by street */
    DREW_AT = RAISED_LAST_AT + DRAMAHA_STREETS,   /* by draw, one-hot from 0 to 5 cards */
    DRAW_COUNTS = 6
};

static int seat_block_size(const dramaha_setup *setup) {
    return DREW_AT + DRAW_COUNTS * setup->game.draws;
}

/* The legal actions come next. */
static int legal_at(const dramaha_setup *setup) {
    return SEATS_AT + setup->betting.seats * seat_block_size(setup);
}

/* With the open card, the row ends in a plane for the card on offer and one for each seat. */
static int open_planes_at(const dramaha_setup *setup) {
    return legal_at(setup) + DRAMAHA_RAISE + setup->raise_actions;
}

int dramaha_feature_count(const dramaha_setup *setup) {
    if (!setup) return DRAMAHA_BAD_ARGUMENT;
    return open_planes_at(setup) + (setup->game.open_card ? DECK * (1 + setup->betting.seats) : 0);
}

INLINE void mark_members(float *plane, uint64_t set) {
    for (; set; set &= set - 1) plane[lowest_bit(set)] = 1;
}

/* A lookup, since a compiler would branch on the flag to convert it. */
INLINE float as_float(bool flag) {
    static const float FLAGS[2] = {0, 1};
    return FLAGS[flag];
}

#define AS_FLOATS(n) {(n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1}

/* The 32 masks and the four actions after them go four at a time, since so many may be legal. */
INLINE void write_legal(const dramaha_setup *setup, action_set legal, float *flags) {
    static const float FOUR_BITS[16][4] = {SIXTEEN(AS_FLOATS, 0)};
    _Static_assert(DRAMAHA_RAISE % 4 == 0, "the raises begin a new four");
    UNROLLED for (int action = 0; action < DRAMAHA_RAISE; action += 4) {
        memcpy(flags + action, FOUR_BITS[legal >> action & 15], sizeof FOUR_BITS[0]);
    }
    for (int action = DRAMAHA_RAISE; action < DRAMAHA_RAISE + setup->raise_actions; action++) {
        flags[action] = as_float(has_action(legal, action));
    }
}

INLINE float in_units(const dramaha_setup *setup, int64_t chips) {
    return (float)chips / (float)setup->unit;
}

INLINE void write_cards(const dramaha_observation *seen, float *row) {
    static const int PLANES[5] = {FLOP_PLANE, FLOP_PLANE, FLOP_PLANE, TURN_PLANE, RIVER_PLANE};
    const dramaha_seat_cards *own = &seen->own;
    mark_members(row + HAND_PLANE * DECK, own->hole);
    mark_members(row + DISCARD_PLANE * DECK,
                 own->discards[0] | own->discards[1] | own->discards[2]);
    for (int i = 0; i < board_size_on(seen->play.street); i++) {
        row[PLANES[i] * DECK + seen->board[i]] = 1;
    }
}

INLINE void write_betting(const dramaha_setup *setup, const dramaha_play *play, int viewer,
                          float *row) {
    row[STREET_AT + play->street] = 1;
    if (play->player == viewer) row[PHASE_AT + play->phase] = 1;
    row[POT_AT] = in_units(setup, play->pot);
    if (play->phase == DRAMAHA_BETTING && has_seat(play->live, viewer)) {
        row[TO_CALL_AT] = in_units(setup, amount_owed(setup, play, viewer));
    }
    for (int street = 0; street <= play->street; street++) {
        int64_t closing = street == play->street ? play->price : play->opening_prices[street + 1];
        row[PRICES_AT + street] = in_units(setup, closing - play->opening_prices[street]);
    }
}

INLINE void write_seat(const dramaha_setup *setup, const dramaha_play *play, int seat,
                       float *block) {
    block[IS_BUTTON_AT] = as_float(seat == setup->betting.seats - 1);
    block[HAS_FOLDED_AT] = as_float(!has_seat(play->live, seat));
    block[STACK_AT] = in_units(setup, setup->playable[seat] - play->stakes[seat]);
    block[COMMITTED_AT] = in_units(setup, play->stakes[seat] + setup->dead_antes[seat]);
    block[ROUND_TOTAL_AT] = in_units(setup, total_for_round(play, play->stakes[seat]));
    for (int street = 0; street < DRAMAHA_STREETS; street++) {
        block[RAISES_AT + street] = play->raises[seat][street];
        block[RAISED_LAST_AT + street] = as_float(play->last_raisers[street] == seat);
    }
    for (int draw = 0; draw < setup->game.draws; draw++) {
        int drew = play->drew[seat][draw];
        block[DREW_AT + DRAW_COUNTS * draw + MAX(drew, 0)] = as_float(drew >= 0);
    }
}

static void write_open_cards(const dramaha_observation *seen, int seat, float *on_offer,
                             float *plane) {
    const dramaha_play *play = &seen->play;
    for (int draw = 0; draw < DRAMAHA_MOST_DRAWS; draw++) {
        int card = seen->dealing.open_cards[seat][draw];
        if (card == DRAMAHA_NO_CARD) continue;
        if (seat == play->player && draw == play->draws_done) on_offer[card] = 1;
        else plane[card] = was_refused(play, seat, draw) ? -1.0f : 1.0f;
    }
}

/* `seen` holds the viewer's own cards. Only the player to act has a decision and legal actions. */
static void write_row(const dramaha_setup *setup, const dramaha_observation *seen, int viewer,
                      float *row) {
    const dramaha_play *play = &seen->play;
    write_cards(seen, row);
    write_betting(setup, play, viewer, row);
    if (play->player == viewer)
        write_legal(setup, legal_actions(setup, play), row + legal_at(setup));
    float *open_planes = row + open_planes_at(setup);
    int seats = setup->betting.seats;
    for (int i = 0; i < seats; i++) {
        int seat = viewer + i < seats ? viewer + i : viewer + i - seats;
        write_seat(setup, play, seat, row + SEATS_AT + i * seat_block_size(setup));
        if (setup->game.open_card) {
            write_open_cards(seen, seat, open_planes, open_planes + (1 + i) * DECK);
        }
    }
}

/* A batch's rows outgrow the cache, so one further on is fetched while this one is written. */
INLINE void fill_row(const dramaha_setup *setup, const dramaha_observation *seen, float *row,
                     size_t width, size_t rows_after) {
    enum { ROWS_AHEAD = 2, FLOATS_A_LINE = 16 };
    memset(row, 0, width * sizeof *row);
    if (rows_after >= ROWS_AHEAD) {
        for (size_t at = 0; at < width; at += FLOATS_A_LINE)
            prefetch(row + ROWS_AHEAD * width + at);
    }
    if (seen->play.player >= 0) write_row(setup, seen, seen->play.player, row);
}

dramaha_status dramaha_features(const dramaha_setup *setup, const dramaha_observation *observations,
                                size_t rows, float *features) {
    if (!setup || (rows && (!observations || !features))) return DRAMAHA_BAD_ARGUMENT;
    size_t width = (size_t)dramaha_feature_count(setup);
    row_setups setups;
    open_rows(&setups, setup);
    for (size_t i = 0; i < rows; i++) {
        fill_row(setup_of_row(&setups, i), &observations[i], features + i * width, width,
                 rows - 1 - i);
    }
    return DRAMAHA_OK;
}

void dramaha_table_features(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                            float *features) {
    size_t width = (size_t)dramaha_feature_count(setup);
    row_setups setups;
    open_rows(&setups, setup);
    for (size_t i = 0; i < count; i++) {
        dramaha_observation seen;
        observe(&tables[i].state, &seen);
        fill_row(setup_of_row(&setups, i), &seen, features + i * width, width, count - 1 - i);
    }
}

void dramaha_seat_features(const dramaha_setup *setup, const dramaha_table *table, int seat,
                           float *features) {
    assert(seat >= 0 && seat < setup->betting.seats);
    dramaha_observation seen;
    observe(&table->state, &seen);
    seen.own = table->state.seats[seat];
    row_setups setups;
    open_rows(&setups, setup);
    write_row(setup_of_row(&setups, 0), &seen, seat, features);
}
