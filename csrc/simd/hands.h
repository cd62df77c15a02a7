/* Hands in lanes: five byte vectors, one for each card. Once sorted, a hand's repeated cards are
 * neighbours, so checking it is nearly free, and byte lookups turn its ranks into table indexes.
 *
 * Kernels work a tile at a time. A vector pass finds each row's offsets into the tables, and a
 * scalar pass does the reads: as fast as a hardware gather, and the same on every instruction set.
 */
#ifndef DRAMAHA_SIMD_HANDS_H
#define DRAMAHA_SIMD_HANDS_H

#include "base/cards.h"
#include "simd/masks.h"

enum { TILE = 256 };
_Static_assert(TILE % LANES == 0, "a tile is whole vectors");
_Static_assert(LANES <= 8 * sizeof v8_bits(vmask_none()), "v8_bits has a bit for each lane");

/* How many of the rows that are left go in the next tile: whole vectors only. */
INLINE int tile_rows(size_t rows_left) { return (int)MIN(rows_left, TILE) / LANES * LANES; }

INLINE void order_pair(v8 *low, v8 *high) {
    v8 least = v8_min(*low, *high);
    *high = v8_max(*low, *high);
    *low = least;
}

/* A sorting network: the pairs of places to put in order. */
static const int SORT_FIVE[9][2] = {{0, 3}, {1, 4}, {0, 2}, {1, 3}, {0, 1},
                                    {2, 4}, {1, 2}, {3, 4}, {2, 3}};

INLINE void sort_five(v8 a[5]) {
    UNROLLED for (int i = 0; i < 9; i++) order_pair(&a[SORT_FIVE[i][0]], &a[SORT_FIVE[i][1]]);
}

/* As an integer, since the address may be past the end of the array. */
INLINE void prefetch_past(const uint8_t *rows, int bytes) {
    prefetch((const void *)((uintptr_t)rows + (uintptr_t)bytes));
}

/* Loads and sorts rows of cards, and marks the lanes with a card out of range or repeated. */
INLINE vmask load_sorted(const uint8_t *rows, int size, v8 cards[5]) {
    assert(size >= 3 && size <= 5);
    for (int line = 0; line < LANES * size / 48; line++) prefetch_past(rows, 2048 + 64 * line);
    v8_load_rows(rows, size, cards);
    for (int i = size; i < 5; i++) cards[i] = v8_all(255);
    sort_five(cards);
    vmask faulty = v8_equal(v8_max(cards[size - 1], v8_all(DECK)), cards[size - 1]);
    UNROLLED for (int i = 1; i < size; i++) {
        faulty = vmask_or(faulty, v8_equal(cards[i - 1], cards[i]));
    }
    return faulty;
}

/* The scalar pass. Left to itself, GCC collects the values in a vector, which takes longer. */
INLINE void read_table(const uint16_t *table, const uint16_t *offsets, int count,
                       uint16_t *values) {
    KEEP_IN_REGISTER(offsets);
    KEEP_IN_REGISTER(values);
    UNROLLED for (int i = 0; i < count; i++) {
        unsigned value = table[offsets[i]];
        KEEP_IN_REGISTER(value);
        values[i] = (uint16_t)value;
    }
}

INLINE v8 suits_of(v8 cards) { return v8_and(cards, v8_all(3)); }

/* A multiset's index is added up as two digits, with no carry. In this base each digit's sum fits
 * in a byte, even for twice as many multisets. */
enum { INDEX_BASE = 52 };

/* What the card rank in each place adds to that index, and the two digits of that. */
#define TERM1(rank) C2((rank) + 1)
#define TERM2(rank) C3((rank) + 2)
#define TERM3(rank) C4((rank) + 3)
#define TERM4(rank) C5((rank) + 4)
#define LOW2(rank) TERM2(rank) % INDEX_BASE
#define LOW3(rank) TERM3(rank) % INDEX_BASE
#define LOW4(rank) TERM4(rank) % INDEX_BASE
#define HIGH2(rank) TERM2(rank) / INDEX_BASE
#define HIGH3(rank) TERM3(rank) / INDEX_BASE
#define HIGH4(rank) TERM4(rank) / INDEX_BASE

INLINE v8 pair_offsets(v8 ranks) {
    static const uint8_t OFFSETS[16] = {SIXTEEN(TERM1, 0)};
    return v8_lookup(OFFSETS, ranks);
}

/* The multiset_index of sorted cards, plus `high` times INDEX_BASE. */
INLINE v16 multiset_indexes(const v8 *cards, int size, v8 high) {
    static const uint8_t LOW[3][16] = {{SIXTEEN(LOW2, 0)}, {SIXTEEN(LOW3, 0)}, {SIXTEEN(LOW4, 0)}};
    static const uint8_t HIGH[3][16] = {
        {SIXTEEN(HIGH2, 0)}, {SIXTEEN(HIGH3, 0)}, {SIXTEEN(HIGH4, 0)}};
    v8 low = v8_add(v8_quarter(cards[0]), pair_offsets(v8_quarter(cards[1])));
    UNROLLED for (int i = 2; i < size; i++) {
        v8 rank = v8_quarter(cards[i]);
        low = v8_add(low, v8_lookup(LOW[i - 2], rank));
        high = v8_add(high, v8_lookup(HIGH[i - 2], rank));
    }
    return v16_from_digits(low, high, INDEX_BASE);
}

INLINE vmask is_flush(const v8 cards[5]) {
    v8 in_all = cards[0], in_any = cards[0];
    UNROLLED for (int i = 1; i < 5; i++) {
        in_all = v8_and(in_all, cards[i]);
        in_any = v8_or(in_any, cards[i]);
    }
    return v8_equal(suits_of(in_all), suits_of(in_any));
}

/* Digit i, of weight i!, says how far back the first card of card i's suit lies. */
INLINE v8 suit_pattern(const v8 cards[5]) {
    v8 pattern = v8_all(0);
    int weight = 1;
    UNROLLED for (int i = 1; i < 5; i++) {
        weight *= i;
        v8 digit = v8_all(0);
        UNROLLED for (int back = 1; back <= i; back++) {
            vmask same = v8_equal(suits_of(cards[i]), suits_of(cards[i - back]));
            digit = v8_max(digit, v8_keep(same, v8_all(back * weight)));
        }
        pattern = v8_add(pattern, digit);
    }
    return pattern;
}

/* The two bytes of a card rank's bits in a set where the ace also plays low: bit 0 is that ace,
 * bit 1 the deuce and bit 13 the ace again. */
INLINE v8 low_rank_bits(v8 cards) {
    static const uint8_t BITS[16] = {2, 4, 8, 16, 32, 64, 128, [ACE] = 1};
    return v8_lookup(BITS, v8_quarter(cards));
}
INLINE v8 high_rank_bits(v8 cards) {
    static const uint8_t BITS[16] = {[7] = 1, 2, 4, 8, 16, 32};
    return v8_lookup(BITS, v8_quarter(cards));
}

INLINE v16 ranks_with_low_ace(const v8 *cards, int size) {
    v8 low = v8_all(0), high = v8_all(0);
    UNROLLED for (int i = 0; i < size; i++) {
        low = v8_or(low, low_rank_bits(cards[i]));
        high = v8_or(high, high_rank_bits(cards[i]));
    }
    return v16_join(low, high);
}

/* Stores ranks_in_suit for each lane, and returns how many cards have the suit. */
INLINE v8 store_suited(const v8 *cards, int size, v8 suit, uint16_t *ranks) {
    v8 low = v8_all(0), high = v8_all(0), count = v8_all(0);
    UNROLLED for (int i = 0; i < size; i++) {
        vmask suited = v8_equal(suits_of(cards[i]), suit);
        low = v8_or(low, v8_keep(suited, low_rank_bits(cards[i])));
        high = v8_or(high, v8_keep(suited, high_rank_bits(cards[i])));
        count = v8_count(count, suited);
    }
    v16_store(ranks, v16_shift_down(v16_join(low, high), 1));
    return count;
}

#endif
