/* Uniform deals, a tile at a time on every backend, so that a seed means the same on all.
 *
 * Card i is first a position among the cards still left. Positions become cards by stepping over
 * each earlier card, which is a compare and two additions for a whole vector of deals. */
#ifndef DRAMAHA_GAME_RANDOM_DEALS_H
#define DRAMAHA_GAME_RANDOM_DEALS_H

#include "base/random.h"
#include "simd/hands.h"

enum { GENERATORS = 16 };
_Static_assert(TILE % (2 * GENERATORS) == 0, "a tile takes whole rounds of the generators");

/* xoshiro128++ (Blackman and Vigna), side by side. Each word gives 16 bits to two deals. */
typedef struct {
    uint32_t state[4][GENERATORS];
} lane_random;

static lane_random start_lanes(random_stream stream) {
    lane_random lanes;
    for (int i = 0; i < 4 * GENERATORS; i++)
        lanes.state[i % 4][i / 4] = (uint32_t)next_random(&stream);
    return lanes;
}

INLINE uint32_t rotate(uint32_t bits, int count) { return bits << count | bits >> (32 - count); }

INLINE void random_words(lane_random *restrict lanes, uint32_t *restrict words) {
    for (int at = 0; at < TILE / 2; at += GENERATORS) {
        for (int i = 0; i < GENERATORS; i++) {
            uint32_t a = lanes->state[0][i], b = lanes->state[1][i];
            uint32_t c = lanes->state[2][i] ^ a, d = lanes->state[3][i];
            words[at + i] = rotate(a + d, 7) + a;
            lanes->state[0][i] = a ^ d ^ b;
            lanes->state[1][i] = b ^ c;
            lanes->state[2][i] = c ^ b << 9;
            lanes->state[3][i] = rotate(d ^ b, 11);
        }
    }
}

/* Exactly uniform, by Lemire's method. If one deal must draw again, the whole tile does. */
static void random_positions(lane_random *lanes, uint16_t bound, uint8_t *restrict positions) {
    uint16_t lowest;
    do {
        union {
            uint32_t words[TILE / 2];
            uint16_t halves[TILE];
        } bits;
        random_words(lanes, bits.words);
        lowest = UINT16_MAX;
        for (int i = 0; i < TILE; i++) {
            positions[i] = (uint8_t)((uint32_t)bits.halves[i] * bound >> 16);
            uint16_t fraction = (uint16_t)(bits.halves[i] * bound);
            lowest = MIN(lowest, fraction);
        }
    } while (lowest < 65536u % bound);
}

INLINE v8 step_over(v8 cards, v8 earlier) {
    return v8_add(v8_add(cards, v8_all(1)), v8_greater(earlier, cards));
}

/* Deals card i of a tile of deals into planes[i]. The first `given` planes stand for cards that are
 * dealt already: they hold those cards' positions, and are left as they are. */
static void deal_lanes(lane_random *lanes, card_set stub, int given, int size,
                       uint8_t *const *planes) {
    enum { SIDE_BY_SIDE = LANES == 1 ? 32 : 4 }; /* each chain of steps is serial */
    _Static_assert(TILE % (SIDE_BY_SIDE * LANES) == 0, "a tile is whole groups of vectors");
    assert(size <= count_bits(stub));
    uint8_t gone[DECK];
    int gone_count = list_cards(FULL_DECK & ~stub, gone);
    for (int i = given; i < size; i++)
        random_positions(lanes, (uint16_t)(DECK - gone_count - i), planes[i]);
    /* Last card first, while the earlier planes still hold positions. */
    for (int i = size - 1; i >= given; i--) {
        for (int at = 0; at < TILE; at += SIDE_BY_SIDE * LANES) {
            v8 cards[SIDE_BY_SIDE];
            for (int v = 0; v < SIDE_BY_SIDE; v++) cards[v] = v8_load(planes[i] + at + v * LANES);
            for (int earlier = i - 1; earlier >= 0; earlier--) {
                for (int v = 0; v < SIDE_BY_SIDE; v++) {
                    cards[v] = step_over(cards[v], v8_load(planes[earlier] + at + v * LANES));
                }
            }
            for (int g = 0; g < gone_count; g++) {
                for (int v = 0; v < SIDE_BY_SIDE; v++)
                    cards[v] = step_over(cards[v], v8_all(gone[g]));
            }
            for (int v = 0; v < SIDE_BY_SIDE; v++) v8_store(planes[i] + at + v * LANES, cards[v]);
        }
    }
}

/* The other way: the positions of `count` planes of different cards from the stub. */
INLINE void find_positions(card_set stub, int count, uint8_t *const *cards,
                           uint8_t *const *positions) {
    uint8_t gone[DECK];
    int gone_count = list_cards(FULL_DECK & ~stub, gone);
    for (int i = 0; i < count; i++) {
        for (int at = 0; at < TILE; at += LANES) {
            v8 card = v8_load(cards[i] + at), position = card; /* a true comparison adds -1 */
            for (int g = 0; g < gone_count; g++)
                position = v8_add(position, v8_greater(card, v8_all(gone[g])));
            for (int earlier = 0; earlier < i; earlier++) {
                position = v8_add(position, v8_greater(card, v8_load(cards[earlier] + at)));
            }
            v8_store(positions[i] + at, position);
        }
    }
}

static void deal(uint64_t seed, uint64_t stream, card_set dead, int size, size_t rows,
                 uint8_t *restrict deals) {
    lane_random lanes = start_lanes(start_stream(seed, stream));
    uint8_t cards[DECK][TILE], *planes[DECK];
    for (int i = 0; i < DECK; i++) planes[i] = cards[i];
    for (size_t done = 0; done < rows; done += TILE) {
        int count = (int)MIN(rows - done, TILE);
        deal_lanes(&lanes, FULL_DECK & ~dead, 0, size, planes);
        for (int lane = 0; lane < count; lane++) {
            for (int i = 0; i < size; i++) *deals++ = cards[i][lane];
        }
    }
}

#endif
