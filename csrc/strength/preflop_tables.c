/* Lays the percentiles of a sample of boards side by side: see preflop.h. */
#include "base/random.h"
#include "strength/preflop.h"

/* Each deck is dealt out into ten boards, which makes every card about as common as the next. */
enum { DECKS = 400, BOARDS_A_DECK = DECK / 5, SAMPLED_BOARDS = DECKS * BOARDS_A_DECK };

static void sample_boards(card_set boards[SAMPLED_BOARDS]) {
    card_set deck = 0;
    random_stream stream = start_stream(0, 0);
    for (int i = 0; i < SAMPLED_BOARDS; i++) {
        if (i % BOARDS_A_DECK == 0) deck = FULL_DECK;
        boards[i] = random_cards(&stream, deck, 5);
        deck &= ~boards[i];
    }
}

/* Five suits stand for their split if each new one is the lowest not yet used. */
static void number_suit_splits(uint8_t numbers[1 << 2 * 5]) {
    uint8_t count = 0;
    for (unsigned suits = 0; suits < 1 << 2 * 5; suits++) {
        unsigned new_suit[SUITS] = {SUITS, SUITS, SUITS, SUITS}, used = 0, standard = 0;
        for (int shift = 8; shift >= 0; shift -= 2) {
            unsigned suit = suits >> shift & 3;
            if (new_suit[suit] == SUITS) new_suit[suit] = used++;
            standard |= new_suit[suit] << shift;
        }
        numbers[suits] = standard == suits ? count++ : numbers[standard];
    }
    assert(count <= SUIT_SPLITS);
}

static preflop_table *allocate_lanes(const card_set boards[SAMPLED_BOARDS]) {
    static void *strengths[MULTISETS][SUIT_SPLITS];
    size_t group_size[NO_SUIT + 1] = {0};
    for (int i = 0; i < SAMPLED_BOARDS; i++) group_size[flush_suit_of(boards[i])]++;
    preflop_table layout = {.strengths = strengths};
    for (int suit = 0; suit <= NO_SUIT; suit++) {
        size_t blocks = (group_size[suit] + LANE_BLOCK - 1) / LANE_BLOCK;
        layout.group_start[suit + 1] = layout.group_start[suit] + blocks * LANE_BLOCK;
    }
    size_t lanes = layout.group_start[NO_SUIT + 1];
    preflop_table *table = calloc(1, sizeof *table + CACHE_LINE + (PAIR_KINDS + DECK) * lanes);
    if (!table) return NULL;
    layout.percentiles = on_cache_line(table + 1);
    layout.lacks_card = layout.percentiles + PAIR_KINDS * lanes;
    *table = layout;
    return table;
}

static preflop_table *new_preflop_table(void) {
    card_set boards[SAMPLED_BOARDS];
    sample_boards(boards);
    preflop_table *table = allocate_lanes(boards);
    if (!table) return NULL;
    number_suit_splits(table->suit_split);
    size_t lanes = table->group_start[NO_SUIT + 1], next_lane[NO_SUIT + 1];
    memcpy(next_lane, table->group_start, sizeof next_lane);
    uint8_t *percentiles = table->percentiles, *lacks_card = table->lacks_card;
    for (int i = 0; i < SAMPLED_BOARDS; i++) {
        river_percentiles river = dramaha_river_percentiles(boards[i], WITH_FLUSHES);
        if (!river.by_pair) {
            free(table);
            return NULL;
        }
        size_t lane = next_lane[river.flush_suit]++;
        for (size_t kind = 0; kind < PAIR_KINDS; kind++) {
            percentiles[kind * lanes + lane] = river.by_pair[kind];
        }
        for (size_t card = 0; card < DECK; card++) {
            lacks_card[card * lanes + lane] = boards[i] >> card & 1 ? 0 : 0xff;
        }
    }
    return table;
}

const preflop_table *dramaha_preflop_table(void) {
    static void *slot;
    void *table = load_shared(&slot);
    return table ? table : publish(&slot, new_preflop_table());
}
