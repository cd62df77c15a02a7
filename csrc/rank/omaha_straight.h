/* Omaha straights, found in vector lanes with bit masks.
 *
 * Here a set of card ranks has the ace twice: bit 0 is the ace played low, bit 1 the deuce and bit
 * 13 the ace. A window is five bits in a row, and goes by its lowest, from 0 for the wheel to 9.
 *
 * A window is a straight if hole and board fill it between them, with at least two of its ranks in
 * the hole and three on the board. For then at most two must come from the hole and at most three
 * from the board, and the ranks that both have can make up the numbers. */
#ifndef DRAMAHA_RANK_OMAHA_STRAIGHT_H
#define DRAMAHA_RANK_OMAHA_STRAIGHT_H

#include "simd/hands.h"

/* The high hands below a straight: no pair, one pair, two pair and three of a kind. */
enum { BELOW_A_STRAIGHT = 1277 + 2860 + 858 + 858 };

/* The windows that hold at least two, and at least three, of a set. */
typedef struct {
    v16 two, three;
} window_counts;

/* Counts all windows at once. Each is two bits, two more bits and a last bit. */
INLINE window_counts count_in_windows(v16 set) {
    v16 next = v16_shift_down(set, 1), last = v16_shift_down(set, 4);
    v16 one_of_first = v16_or(set, next), both_first = v16_and(set, next);
    v16 one_of_second = v16_shift_down(one_of_first, 2),
        both_second = v16_shift_down(both_first, 2);

    v16 one_of_four = v16_or(one_of_first, one_of_second);
    v16 two_of_four = v16_or(v16_or(both_first, both_second), v16_and(one_of_first, one_of_second));
    v16 three_of_four =
        v16_or(v16_and(both_first, one_of_second), v16_and(one_of_first, both_second));
    return (window_counts){.two = v16_or(two_of_four, v16_and(one_of_four, last)),
                           .three = v16_or(three_of_four, v16_and(two_of_four, last))};
}

INLINE v16 full_windows(v16 set) {
    v16 two = v16_and(set, v16_shift_down(set, 1)), four = v16_and(two, v16_shift_down(two, 2));
    return v16_and(four, v16_shift_down(set, 4));
}

/* 1 + the highest of ten windows, or 0 for none. A lookup takes four bits at a time. */
INLINE v8 highest_window(v16 windows) {
    static const uint8_t HIGHEST[3][16] = {{0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4},
                                           {0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8},
                                           {0, 9, 10, 10}};
    v16 four_bits = v16_join(v8_all(15), v8_all(0));
    v8 highest = v8_all(0);
    UNROLLED for (int i = 0; i < 3; i++) {
        v8 bits = v16_narrow(v16_and(v16_shift_down(windows, 4 * i), four_bits));
        highest = v8_max(highest, v8_lookup(HIGHEST[i], bits));
    }
    return highest;
}

/* 1 for the wheel up to 10 for an ace-high straight, or 0. `open` has the windows that hold three
 * of the board's ranks. */
INLINE v8 best_straight(v16 hole, v16 board, v16 open) {
    v16 filled = full_windows(v16_or(hole, board));
    return highest_window(v16_and(v16_and(filled, open), count_in_windows(hole).two));
}

INLINE uint16_t straight_rank(uint8_t straight) {
    return straight ? (uint16_t)(BELOW_A_STRAIGHT + straight) : 0;
}

#endif
