/* The Omaha half. A hand's rank is the best of three:
 *
 *   - One read from its board's row (see tables.h), at the pair that omaha_pair.h chooses.
 *   - Its best straight, which omaha_straight.h finds with no read at all.
 *   - Its best flush. About one hand in ten has one: vector compares find those, and only they
 *     read more.
 *
 * With one board for many hands, two small tables made for that board leave two reads a hand and
 * next to no work in the lanes. */
#ifndef DRAMAHA_RANK_OMAHA_RANK_H
#define DRAMAHA_RANK_OMAHA_RANK_H

#include "rank/omaha_pair.h"
#include "rank/omaha_straight.h"
#include "rank/tables.h"
#include "simd/hands.h"

/* Choosing a pair and finding a straight take some 350 operations, which pays only when many lanes
 * share them. One lane is twice as fast reading all ten pairs, whose ranks include the straights.
 */
enum { READS_EVERY_PAIR = LANES == 1 };

/* Where a tile's boards fall in the tables. */
typedef struct {
    uint16_t multiset[TILE];
    uint8_t suit[TILE];    /* the suit of three or more cards, or NO_SUIT */
    uint16_t suited[TILE]; /* the card ranks in that suit */
} board_offsets;

/* What the choice of a pair and the search for a straight need to know of one vector of boards. */
typedef struct {
    v8 ranks[5];  /* sorted */
    v8 group;     /* best_group_of those */
    v16 rank_set; /* with the low ace */
    v16 windows;  /* those that hold three of that set */
} board_texture;

/* What the vector pass finds of a tile's holes. */
typedef struct {
    uint8_t pair[TILE], straight[TILE];    /* from choose_pair and best_straight */
    uint8_t low[4 * TILE], high[4 * TILE]; /* for best_pair, instead, if READS_EVERY_PAIR */
    uint16_t suited[TILE];                 /* the card ranks in the board's suit */
    uint64_t flushes[TILE / 64];           /* one bit a row */
} hole_offsets;
_Static_assert(TILE % 64 == 0 && 64 % LANES == 0, "vectors fill the words of `flushes`");

/* The four steps of the vector pass. Each takes sorted cards, and `at` is their place in the tile.
 */

INLINE void locate_boards(const v8 *board, int size, board_offsets *offsets, int at) {
    /* A suit that holds three of five places is their median. */
    v8 suits[5];
    UNROLLED for (int i = 0; i < 5; i++) suits[i] = i < size ? suits_of(board[i]) : v8_all(NO_SUIT);
    sort_five(suits);
    vmask too_few =
        v8_greater(v8_all(3), store_suited(board, size, suits[2], offsets->suited + at));
    v8_store(offsets->suit + at, v8_max(suits[2], v8_keep(too_few, v8_all(NO_SUIT))));
    v16_store(offsets->multiset + at, multiset_indexes(board, size, v8_all(0)));
}

INLINE void describe_boards(const v8 *board, int size, board_texture *texture) {
    UNROLLED for (int i = 0; i < size; i++) texture->ranks[i] = v8_quarter(board[i]);
    texture->group = best_group_of(texture->ranks, size);
    texture->rank_set = ranks_with_low_ace(board, size);
    texture->windows = count_in_windows(texture->rank_set).three;
}

INLINE void locate_flushes(const v8 hole[5], const board_offsets *boards, hole_offsets *offsets,
                           int at) {
    v8 suited = store_suited(hole, 5, v8_load(boards->suit + at), offsets->suited + at);
    uint64_t flushes = v8_bits(v8_greater(suited, v8_all(1)));
    offsets->flushes[at / 64] = at % 64 ? offsets->flushes[at / 64] | flushes << at % 64 : flushes;
}

INLINE void locate_pairs(const v8 hole[5], const board_texture *board, int size,
                         hole_offsets *offsets, int at) {
    v8 ranks[5];
    UNROLLED for (int i = 0; i < 5; i++) ranks[i] = v8_quarter(hole[i]);
    if (READS_EVERY_PAIR) {
        UNROLLED for (int i = 0; i < 4; i++) {
            v8_store(offsets->low + i * TILE + at, ranks[i]);
            v8_store(offsets->high + i * TILE + at, pair_offsets(ranks[i + 1]));
        }
        return;
    }
    v16 rank_set = ranks_with_low_ace(hole, 5);
    v8_store(offsets->straight + at, best_straight(rank_set, board->rank_set, board->windows));
    v8_store(offsets->pair + at, choose_pair(ranks, board->ranks, size, board->group));
}

INLINE void read_every_pair(omaha_row *rows, const board_offsets *boards, const hole_offsets *holes,
                            int count, uint16_t *restrict ranks) {
    enum { ROWS_AHEAD = 8 };
    for (int row = 0; row < count; row++) {
        prefetch_row(rows[boards->multiset[MIN(row + ROWS_AHEAD, count - 1)]]);
        const uint16_t *pairs = rows[boards->multiset[row]];
        ranks[row] = (uint16_t)best_pair(pairs, holes->low + row, holes->high + row, TILE);
    }
}

/* The ranks, flushes aside. */
INLINE void read_pairs(omaha_row *rows, const board_offsets *boards, const hole_offsets *holes,
                       int count, uint16_t *restrict ranks) {
    if (READS_EVERY_PAIR) {
        read_every_pair(rows, boards, holes, count, ranks);
        return;
    }
    /* These are three loops so that the first and the last become vector code. */
    uint32_t places[TILE];
    for (int i = 0; i < count; i++) {
        places[i] = boards->multiset[i] * (uint32_t)ROW_SIZE + holes->pair[i];
    }
    const uint16_t *table = *rows;
    UNROLLED for (int i = 0; i < count; i++) ranks[i] = table[places[i]];
    for (int i = 0; i < count; i++) {
        uint16_t straight = straight_rank(holes->straight[i]);
        ranks[i] = MAX(ranks[i], straight);
    }
}

INLINE void add_flushes(const omaha_tables *tables, const board_offsets *boards,
                        const hole_offsets *holes, int count, uint16_t *restrict ranks) {
    for (int first = 0; first < count; first += 64) {
        for (uint64_t rows = holes->flushes[first / 64]; rows; rows &= rows - 1) {
            int i = first + lowest_bit(rows);
            unsigned flush = best_flush(tables, boards->suited[i], holes->suited[i]);
            ranks[i] = (uint16_t)MAX(ranks[i], flush);
        }
    }
}

INLINE vmask share_a_card(const v8 hole[5], const v8 *board, int size) {
    vmask shared = vmask_none();
    UNROLLED for (int i = 0; i < size; i++) shared =
        vmask_or(shared, v8_is_among(board[i], hole, 5));
    return shared;
}

INLINE size_t omaha_ranks_in(int size, const omaha_tables *tables, const uint8_t *holes,
                             const uint8_t *boards, size_t rows, uint16_t *ranks) {
    size_t done = 0;
    for (int count; (count = tile_rows(rows - done)) != 0; done += (size_t)count) {
        board_offsets boards_at;
        hole_offsets holes_at;
        int at = 0;
        for (v8 hole[5], board[5]; at < count; at += LANES) {
            size_t row = done + (size_t)at;
            vmask faulty = load_sorted(boards + (size_t)size * row, size, board);
            faulty = vmask_or(faulty, load_sorted(holes + 5 * row, 5, hole));
            if (v8_bits(vmask_or(faulty, share_a_card(hole, board, size)))) break;
            locate_boards(board, size, &boards_at, at);
            locate_flushes(hole, &boards_at, &holes_at, at);
            board_texture texture;
            describe_boards(board, size, &texture);
            locate_pairs(hole, &texture, size, &holes_at, at);
        }
        read_pairs(tables->rows[size], &boards_at, &holes_at, at, ranks + done);
        add_flushes(tables, &boards_at, &holes_at, at, ranks + done);
        if (at < count) return done + (size_t)at;
    }
    return done;
}

/* Without lanes to share a sorting network, sets of cards are the quicker way to sort. */
static size_t omaha_ranks_by_sets(const uint8_t *holes, const uint8_t *boards, int size,
                                  size_t rows, uint16_t *ranks) {
    for (size_t row = 0; row < rows; row++, holes += 5, boards += size) {
        card_set hole = 0, board = 0;
        uint8_t unused[5];
        if (!(take_cards(holes, 5, &hole, unused) & take_cards(boards, size, &board, unused))) {
            return row;
        }
        int rank = dramaha_omaha_rank(hole, board);
        if (rank < 0) return row;
        ranks[row] = (uint16_t)rank;
    }
    return rows;
}

static size_t omaha_ranks(const omaha_tables *tables, const uint8_t *holes, const uint8_t *boards,
                          int size, size_t rows, uint16_t *ranks) {
    if (LANES == 1) return omaha_ranks_by_sets(holes, boards, size, rows, ranks);
    switch (size) {
    case 3: return omaha_ranks_in(3, tables, holes, boards, rows, ranks);
    case 4: return omaha_ranks_in(4, tables, holes, boards, rows, ranks);
    default: return omaha_ranks_in(5, tables, holes, boards, rows, ranks);
    }
}

static size_t omaha_ranks_on(const board_tables *tables, const uint8_t *holes, size_t rows,
                             uint16_t *restrict ranks) {
    v8 board[5];
    for (int i = 0; i < 5; i++) board[i] = v8_all(tables->cards[i]);
    size_t done = 0;
    for (int count; (count = tile_rows(rows - done)) != 0; done += (size_t)count) {
        uint16_t multiset[TILE], suited[TILE];
        int at = 0;
        for (v8 hole[5]; at < count; at += LANES) {
            vmask faulty = load_sorted(holes + 5 * (done + (size_t)at), 5, hole);
            if (v8_bits(vmask_or(faulty, share_a_card(hole, board, 5)))) break;
            v16_store(multiset + at, multiset_indexes(hole, 5, v8_all(0)));
            if (tables->suit != NO_SUIT) store_suited(hole, 5, v8_all(tables->suit), suited + at);
        }
        uint16_t *tile = ranks + done;
        UNROLLED for (int i = 0; i < at; i++) tile[i] = tables->by_multiset[multiset[i]];
        if (tables->suit != NO_SUIT) {
            UNROLLED for (int i = 0; i < at; i++) suited[i] = tables->by_suited[suited[i]];
            for (int i = 0; i < at; i++) tile[i] = MAX(tile[i], suited[i]);
        }
        if (at < count) return done + (size_t)at;
    }
    return done;
}

#endif
