/* Builds the Omaha tables from the high ranking. A flop's row is read from it directly, and a
 * longer board's row is the best of the rows that leave one of its cards out. */
#include "rank/tables.h"
#include "simd/hands.h"

enum { ROWS = C3(RANKS + 2) + C4(RANKS + 3) + MULTISETS, CACHE_LINE = 64 };

static void fill_flop_row(const uint16_t *high, const uint8_t flop[3], uint16_t *row) {
    for (uint8_t top = 0; top < RANKS; top++) {
        for (uint8_t low = 0; low <= top; low++) {
            uint8_t five[5] = {flop[0], flop[1], flop[2], low, top};
            sort_five(five);
            row[low + pair_offset(top)] = high[multiset_index(five, 5)];
        }
    }
}

static void fill_longer_row(omaha_row *shorter, const uint8_t *board, int size, uint16_t *row) {
    for (int left_out = 0; left_out < size; left_out++) {
        uint8_t rest[4];
        for (int i = 0; i < size - 1; i++) rest[i] = board[i + (i >= left_out)];
        const uint16_t *part = shorter[multiset_index(rest, size - 1)];
        for (int pair = 0; pair < ROW_SIZE; pair++) row[pair] = MAX(row[pair], part[pair]);
    }
}

static uint16_t highest(unsigned ranks, int count) {
    while (count_bits(ranks) > count) ranks &= ranks - 1;
    return (uint16_t)ranks;
}

static omaha_tables *build_tables(void) {
    const dramaha_ranking *high = dramaha_builtin_ranking(DRAMAHA_HIGH, 0);
    size_t bytes = sizeof(omaha_tables) + CACHE_LINE + ROWS * sizeof(omaha_row);
    omaha_tables *tables = high ? calloc(1, bytes) : NULL;
    if (!tables) return NULL;

    char *end = (char *)(tables + 1);
    omaha_row *row = (omaha_row *)(end + CACHE_LINE - (uintptr_t)end % CACHE_LINE);
    for (int size = 3; size <= 5; size++) {
        tables->rows[size] = row;
        uint8_t board[5] = {0};
        for (; board[size - 1] < RANKS; next_multiset(board, size), row++) {
            if (size == 3) fill_flop_row(high->ranks, board, *row);
            else fill_longer_row(tables->rows[size - 1], board, size, *row);
        }
    }
    for (unsigned set = 0; set < RANK_SETS; set++) {
        uint8_t ranks[RANKS];
        tables->top_two[set] = highest(set, 2);
        tables->top_three[set] = highest(set, 3);
        if (list_cards(set, ranks) == 5) {
            tables->flush[set] = high->ranks[MULTISETS + multiset_index(ranks, 5)];
        }
    }
    return tables;
}

const omaha_tables *dramaha_omaha_tables(void) {
    static void *slot;
    void *tables = load_shared(&slot);
    return tables ? tables : publish(&slot, build_tables());
}

board_lookup dramaha_look_up_board(const omaha_tables *tables, card_set board) {
    assert(count_bits(board) >= 3 && count_bits(board) <= 5 && board <= FULL_DECK);
    uint8_t cards[5], ranks[5];
    int size = list_cards(board, cards);
    for (int i = 0; i < size; i++) ranks[i] = (uint8_t)rank_of(cards[i]);
    board_lookup lookup = {tables->rows[size][multiset_index(ranks, size)], NO_SUIT, 0};
    for (int suit = 0; suit < SUITS; suit++) {
        unsigned suited = ranks_in_suit(cards, size, suit);
        if (count_bits(suited) >= 3) lookup = (board_lookup){lookup.row, suit, suited};
    }
    return lookup;
}

void dramaha_tabulate_board(const omaha_tables *tables, card_set board, board_tables *tabulated) {
    board_lookup lookup = dramaha_look_up_board(tables, board);
    memset(tabulated->cards, lowest_bit(board), 5);
    list_cards(board, tabulated->cards);
    tabulated->suit = lookup.suit;

    uint8_t ranks[5] = {0};
    for (int multiset = 0; multiset < MULTISETS; multiset++, next_multiset(ranks, 5)) {
        hole_pairs pairs = pairs_of(ranks);
        tabulated->by_multiset[multiset] =
            (uint16_t)best_pair(lookup.row, pairs.low, pairs.high, 1);
    }
    for (unsigned hole = 0; lookup.suit != NO_SUIT && hole < RANK_SETS; hole++) {
        bool flush = hole & (hole - 1) && !(hole & lookup.suited);
        tabulated->by_suited[hole] =
            (uint16_t)(flush ? best_flush(tables, lookup.suited, hole) : 0);
    }
}
