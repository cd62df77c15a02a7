/* Sets of seats. */
#ifndef DRAMAHA_GAME_SEATS_H
#define DRAMAHA_GAME_SEATS_H

#include "base/platform.h"
#include "dramaha.h"

/* Bit s stands for seat s. */
typedef uint16_t seat_set;

INLINE seat_set only_seat(int seat) {
    assert(seat >= 0 && seat < DRAMAHA_MAX_SEATS);
    return (seat_set)(1 << seat);
}

/* Without a branch, for what no processor could predict. */
INLINE seat_set seat_if(int seat, bool is_in) { return (seat_set)(is_in << seat); }

INLINE seat_set first_seats(int count) { return (seat_set)((1 << count) - 1); }
INLINE bool has_seat(seat_set seats, int seat) { return seats >> seat & 1; }
INLINE seat_set without(seat_set seats, seat_set others) { return (seat_set)(seats & ~others); }
INLINE seat_set without_first(seat_set seats) { return (seat_set)(seats & (seats - 1)); }
INLINE bool is_one_seat(seat_set seats) { return seats && !without_first(seats); }

/* The first of some seats to the left of `seat`, going round past the button. */
INLINE int next_seat(seat_set seats, int seat) {
    seat_set later = without(seats, first_seats(seat + 1));
    return lowest_bit(later ? later : seats);
}

#endif
