/* Lays the percentiles of a board's rivers side by side: see runout_table in tables.h. */
#include "base/random.h"
#include "strength/suit_maps.h"

enum { ROW_ALIGNMENT = 64 };

static runout_table *allocate_lanes(const card_set *rivers, int count) {
    size_t group_size[NO_SUIT + 1] = {0};
    for (int i = 0; i < count; i++) group_size[flush_suit_of(rivers[i])]++;
    runout_table layout = {.group_start = {0}};
    for (int group = 0; group <= NO_SUIT; group++) {
        size_t blocks = (group_size[group] + LANE_BLOCK - 1) / LANE_BLOCK;
        layout.group_start[group + 1] = layout.group_start[group] + blocks * LANE_BLOCK;
    }
    size_t lanes = lane_count(&layout);
    runout_table *table = calloc(1, sizeof *table + ROW_ALIGNMENT + (PAIR_KINDS + DECK) * lanes);
    if (!table) return NULL;
    uint8_t *end = (uint8_t *)(table + 1);
    layout.percentiles = end + ROW_ALIGNMENT - (uintptr_t)end % ROW_ALIGNMENT;
    layout.lacks_card = layout.percentiles + PAIR_KINDS * lanes;
    *table = layout;
    return table;
}

static runout_table *lay_out_rivers(const card_set *rivers, int count, flush_rule flushes) {
    runout_table *table = allocate_lanes(rivers, count);
    if (!table) return NULL;
    size_t lanes = lane_count(table), next_lane[NO_SUIT + 1];
    memcpy(next_lane, table->group_start, sizeof next_lane);
    uint8_t *percentiles = table->percentiles, *lacks_card = table->lacks_card;
    for (int i = 0; i < count; i++) {
        const uint8_t *by_pair = dramaha_river_percentiles(rivers[i], flushes).by_pair;
        if (!by_pair) {
            free(table);
            return NULL;
        }
        size_t lane = next_lane[flush_suit_of(rivers[i])]++;
        for (size_t kind = 0; kind < PAIR_KINDS; kind++) {
            percentiles[kind * lanes + lane] = by_pair[kind];
        }
        for (size_t card = 0; card < DECK; card++) {
            lacks_card[card * lanes + lane] = rivers[i] >> card & 1 ? 0 : 0xff;
        }
    }
    return table;
}

runout_table *dramaha_runout_table_new(card_set board, flush_rule flushes) {
    uint8_t deck[DECK], places[5] = {0, 1};
    int deck_size = list_cards(FULL_DECK & ~board, deck), to_come = 5 - count_bits(board);
    assert(to_come >= 0 && to_come <= 2);
    int count = (int)CHOOSE[to_come][deck_size];
    card_set rivers[MOST_RUNOUTS];
    for (int i = 0; i < count; i++, next_set(places, to_come)) {
        rivers[i] = board;
        for (int j = 0; j < to_come; j++) rivers[i] |= just(deck[places[j]]);
    }
    return lay_out_rivers(rivers, count, flushes);
}

const runout_table *dramaha_flop_runouts(card_set flop) {
    static void *slots[C3(DECK)];
    assert(count_bits(flop) == 3 && rename_set(flop, standard_suits(flop)) == flop);
    void **slot = &slots[index_of(flop, 3)];
    void *table = load_shared(slot);
    return table ? table : publish(slot, dramaha_runout_table_new(flop, WITH_FLUSHES));
}

/* There are too many boards to take them all, so this is a fixed sample. Each deck is dealt out
 * into ten boards, which makes every card about as common as the next. */
static runout_table *sample_boards(void) {
    enum { DECKS = 400, BOARDS_A_DECK = DECK / 5, BOARDS = DECKS * BOARDS_A_DECK };
    card_set boards[BOARDS], deck = 0;
    random_stream stream = start_stream(0, 0);
    for (int i = 0; i < BOARDS; i++) {
        if (i % BOARDS_A_DECK == 0) deck = FULL_DECK;
        boards[i] = random_cards(&stream, deck, 5);
        deck &= ~boards[i];
    }
    return lay_out_rivers(boards, BOARDS, WITH_FLUSHES);
}

const runout_table *dramaha_preflop_runouts(void) {
    static void *slot;
    void *table = load_shared(&slot);
    return table ? table : publish(&slot, sample_boards());
}
