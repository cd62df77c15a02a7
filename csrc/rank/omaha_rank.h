/* The Omaha half. A hand is the best of ten reads from its board's row (see tables.h). About one
 * hand in ten also has a flush: vector compares find those, and only they read more.
 *
 * With one board for many hands, two small tables made for that board leave two reads a hand. */
#ifndef DRAMAHA_RANK_OMAHA_RANK_H
#define DRAMAHA_RANK_OMAHA_RANK_H

#include "rank/tables.h"
#include "simd/hands.h"

typedef struct {
    uint16_t multiset[TILE];
    uint8_t suit[TILE];    /* the suit of three or more cards, or NO_SUIT */
    uint16_t suited[TILE]; /* the card ranks in that suit */
} board_offsets;

typedef struct {
    uint8_t low[4 * TILE], high[4 * TILE]; /* as best_pair reads them */
    uint16_t suited[TILE];
    uint64_t flushes[TILE / 64]; /* one bit a row */
} hole_offsets;
_Static_assert(TILE % 64 == 0 && 64 % LANES == 0, "vectors fill the words of `flushes`");

INLINE void locate_boards(const v8 *board, int size, board_offsets *offsets, int at) {
    /* A suit that holds three of five places is their median. */
    v8 suits[5];
    UNROLLED for (int i = 0; i < 5; i++) suits[i] = i < size ? suits_of(board[i]) : v8_all(NO_SUIT);
    sort_five(suits);
    v8 too_few = v8_greater(v8_all(3), store_suited(board, size, suits[2], offsets->suited + at));
    v8_store(offsets->suit + at, v8_max(suits[2], v8_and(too_few, v8_all(NO_SUIT))));
    v16_store(offsets->multiset + at, multiset_indexes(board, size));
}

INLINE void locate_holes(const v8 hole[5], const board_offsets *boards, hole_offsets *offsets,
                         int at) {
    UNROLLED for (int i = 0; i < 4; i++) {
        v8_store(offsets->low + i * TILE + at, v8_quarter(hole[i]));
        v8_store(offsets->high + i * TILE + at, pair_offsets(v8_quarter(hole[i + 1])));
    }
    v8 suited = store_suited(hole, 5, v8_load(boards->suit + at), offsets->suited + at);
    uint64_t flushes = v8_bits(v8_greater(suited, v8_all(1)));
    offsets->flushes[at / 64] = at % 64 ? offsets->flushes[at / 64] | flushes << at % 64 : flushes;
}

enum { ROWS_AHEAD = 16 };

INLINE void prefetch_row(const uint16_t *row) {
    UNROLLED for (int line = 0; line < 3; line++) prefetch(row + 32 * line);
}

INLINE void prefetch_first_rows(omaha_row *rows, const board_offsets *boards, int count) {
    for (int i = 0; i < MIN(count, ROWS_AHEAD); i++) prefetch_row(rows[boards->multiset[i]]);
}

/* The first seat to read a tile's rows should `fetch` them ahead. */
INLINE void read_pairs(omaha_row *rows, const board_offsets *boards, const hole_offsets *holes,
                       int count, bool fetch, uint16_t *restrict ranks) {
    uint32_t starts[TILE];
    for (int i = 0; i < count; i++) starts[i] = boards->multiset[i] * (uint32_t)ROW_SIZE;
    const uint16_t *first = *rows;
    ptrdiff_t i = 0;
    for (; fetch && i < count - ROWS_AHEAD; i++) {
        prefetch_row(first + starts[i + ROWS_AHEAD]);
        ranks[i] = (uint16_t)best_pair(first + starts[i], holes->low + i, holes->high + i, TILE);
    }
    for (; i < count; i++) {
        ranks[i] = (uint16_t)best_pair(first + starts[i], holes->low + i, holes->high + i, TILE);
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

INLINE v8 share_a_card(const v8 hole[5], const v8 *board, int size) {
    v8 shared = v8_all(0);
    UNROLLED for (int i = 0; i < 5 * size; i++) {
        shared = v8_or(shared, v8_equal(hole[i % 5], board[i / 5]));
    }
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
            v8 faulty = load_sorted(boards + (size_t)size * row, size, board);
            faulty = v8_or(faulty, load_sorted(holes + 5 * row, 5, hole));
            if (v8_bits(v8_or(faulty, share_a_card(hole, board, size)))) break;
            locate_boards(board, size, &boards_at, at);
            if (at == 0) prefetch_first_rows(tables->rows[size], &boards_at, LANES);
            locate_holes(hole, &boards_at, &holes_at, at);
        }
        read_pairs(tables->rows[size], &boards_at, &holes_at, at, true, ranks + done);
        add_flushes(tables, &boards_at, &holes_at, at, ranks + done);
        if (at < count) return done + (size_t)at;
    }
    return done;
}

static size_t omaha_ranks(const omaha_tables *tables, const uint8_t *holes, const uint8_t *boards,
                          int size, size_t rows, uint16_t *ranks) {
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
            v8 faulty = load_sorted(holes + 5 * (done + (size_t)at), 5, hole);
            if (v8_bits(v8_or(faulty, share_a_card(hole, board, 5)))) break;
            v16_store(multiset + at, multiset_indexes(hole, 5));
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
