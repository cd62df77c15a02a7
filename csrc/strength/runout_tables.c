/* Gives each class of run-out its lane, and lays rivers' percentiles along them: see runouts.h. */
#include "strength/runouts.h"

/* A flush group's lanes are in order of how many cards of the run-out are off its suit, so that a
 * board with fewer cards of the suit needs just the first ones. */
enum { TWO_SUITED = C2(RANKS), ONE_SUITED = RANKS * RANKS };

static size_t lane_in_group(const uint8_t *runout, int size, int suit) {
    if (size == 0) return 0;
    int low = rank_of(runout[0]), high = rank_of(runout[size - 1]);
    bool low_suited = suit_of(runout[0]) == suit, high_suited = suit_of(runout[size - 1]) == suit;
    if (size == 1) return (size_t)(low_suited || suit == NO_SUIT ? low : RANKS + low);
    if (low_suited && high_suited) return (size_t)(C2(high) + low);
    if (low_suited) return (size_t)(TWO_SUITED + RANKS * low + high);
    if (high_suited) return (size_t)(TWO_SUITED + RANKS * high + low);
    return (size_t)((suit == NO_SUIT ? 0 : TWO_SUITED + ONE_SUITED) + pair_offset(high) + low);
}

/* Three bits for each suit. */
static unsigned count_suits(card_set cards) {
    unsigned counts = 0;
    for (; cards; cards &= cards - 1) counts += 1u << 3 * suit_of(lowest_bit(cards));
    return counts;
}

static int flush_suit_after(unsigned suit_counts, const uint8_t *runout, int size) {
    suit_counts += count_suits(set_of(runout, size));
    int suit = 0;
    while (suit < NO_SUIT && (suit_counts >> 3 * suit & 7) < 3) suit++;
    return suit;
}

/* Steps through every run-out from a whole deck. */
#define EACH_RUNOUT(runout, size)                                                                  \
    for (uint32_t left = CHOOSE[size][DECK]; left; left--, next_set(runout, size))

static void place_groups(unsigned suit_counts, runout_layout *layout, size_t starts[NO_SUIT + 1]) {
    int size = layout->to_come;
    size_t used[NO_SUIT + 1] = {0}, block = block_after(5 - size);
    uint8_t runout[5] = {0, 1};
    EACH_RUNOUT(runout, size) {
        int suit = flush_suit_after(suit_counts, runout, size);
        used[suit] = MAX(used[suit], lane_in_group(runout, size, suit) + 1);
    }
    for (int suit = 0; suit <= NO_SUIT; suit++) {
        size_t lanes = (used[suit] + block - 1) / block * block;
        starts[suit] = layout->lanes;
        if (lanes) layout->groups[layout->group_count++] = (lane_group){suit, starts[suit], lanes};
        layout->lanes += lanes;
    }
    assert(layout->group_count <= MOST_GROUPS && layout->lanes <= MOST_LANES);
}

static void *new_layout(unsigned suit_counts, int size) {
    void *block = calloc(1, sizeof(runout_layout) + CACHE_LINE);
    runout_layout *layout = on_cache_line(block);
    if (!layout) return NULL;
    size_t starts[NO_SUIT + 1];
    layout->to_come = size;
    place_groups(suit_counts, layout, starts);
    for (int i = 0; i < DECK * DECK; i++) layout->lane_of[i / DECK][i % DECK] = NO_LANE;
    uint8_t runout[5] = {0, 1};
    EACH_RUNOUT(runout, size) {
        int suit = flush_suit_after(suit_counts, runout, size);
        size_t lane = starts[suit] + lane_in_group(runout, size, suit);
        layout->runouts[lane]++;
        for (int i = 0; i < size; i++) layout->holding[runout[i]][lane]++;
        if (size < 2) continue;
        layout->lane_of[runout[0]][runout[1]] = (uint16_t)lane;
        layout->lane_of[runout[1]][runout[0]] = (uint16_t)lane;
    }
    return block;
}

const runout_layout *dramaha_runout_layout(card_set board, flush_rule flushes) {
    static void *slots[3][1 << 3 * SUITS];
    unsigned counts = count_suits(board);
    int to_come = 5 - (int)(counts % 7); /* casting out sevens adds up the octal digits */
    assert(to_come == 5 - count_bits(board) && to_come >= 0 && to_come <= 2);
    if (flushes == WITHOUT_FLUSHES) counts = 0;
    void **slot = &slots[to_come][counts], *block = load_shared(slot);
    return on_cache_line(block ? block : publish(slot, new_layout(counts, to_come)));
}

static size_t kinds_in(int flush_suit) { return flush_suit == NO_SUIT ? RANK_PAIRS : PAIR_KINDS; }

bool dramaha_fill_group(card_set board, const lane_group *group, flush_rule flushes,
                        uint8_t *rows) {
    int size = 5 - count_bits(board), suit = group->suit;
    int needed = suit == NO_SUIT ? 0 : 3 - count_bits(as_clubs(board, suit));
    if (suit == NO_SUIT) flushes = WITHOUT_FLUSHES;
    size_t lanes = group->lanes, kinds = kinds_in(suit);
    bool is_filled[MOST_LANES] = {0};
    uint8_t runout[5] = {0, 1};
    EACH_RUNOUT(runout, size) {
        int suited = 0;
        for (int i = 0; i < size; i++) suited += suit_of(runout[i]) == suit;
        if (suited < needed || set_of(runout, size) & board) continue;
        size_t lane = lane_in_group(runout, size, suit);
        if (is_filled[lane]) continue;
        is_filled[lane] = true;
        card_set river = board | set_of(runout, size);
        const uint8_t *by_pair = dramaha_river_percentiles(river, flushes).by_pair;
        if (!by_pair) return false;
        for (size_t kind = 0; kind < kinds; kind++) rows[kind * lanes + lane] = by_pair[kind];
    }
    return true;
}

static void *new_group_table(card_set board, const lane_group *group) {
    void *block = calloc(1, kinds_in(group->suit) * group->lanes + CACHE_LINE);
    if (block && dramaha_fill_group(board, group, WITH_FLUSHES, on_cache_line(block))) return block;
    free(block);
    return NULL;
}

const uint8_t *dramaha_group_table(const uint8_t *board, int size, const lane_group *group) {
    static void *slots[2][1 << 4][C4(RANKS + 3)];
    assert(size == 3 || size == 4);
    unsigned suited_ranks = ranks_in_suit(board, size, group->suit), suited_places = 0;
    uint8_t ranks[4];
    for (int i = 0; i < size; i++) {
        ranks[i] = (uint8_t)rank_of(board[i]);
        suited_places |= (suited_ranks >> ranks[i] & 1) << i;
    }
    void **slot = &slots[size == 4][suited_places][multiset_index(ranks, size)];
    void *block = load_shared(slot);
    return on_cache_line(block ? block
                               : publish(slot, new_group_table(set_of(board, size), group)));
}
