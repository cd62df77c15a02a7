/* Which two hole cards play, straights and flushes aside. Worked out in vector lanes, this leaves
 * one read from the board's row of the Omaha table, where trying every pair takes ten.
 *
 * All the reasoning is about groups: cards of one rank. A group is one byte, with its size above
 * its card rank, so that the larger byte is the better group. There are two contenders:
 *
 *   - The pocket pair that makes the best group with the board.
 *   - The lead, which is the one card that makes the best group with the board, and a partner:
 *     a card that makes a useful second group, or else the highest kicker.
 *
 * Any two hole cards may also play with the board's own best group. That sets the exceptions
 * below. Card ranks are few enough for the tests to try every hole on every board. */
#ifndef DRAMAHA_RANK_OMAHA_PAIR_H
#define DRAMAHA_RANK_OMAHA_PAIR_H

#include "simd/hands.h"

/* A group is one of these, plus its card rank. */
enum { ONE_CARD = 0, TWO_CARDS = 16, THREE_CARDS = 32, FOUR_CARDS = 48, ONE_MORE_CARD = 16 };

/* Added in place of a card rank, this beats every group of one size and none of the next. */
enum { ABOVE_THE_ACE = 15 };

INLINE v8 rank_of_group(v8 group) { return v8_and(group, v8_all(15)); }
INLINE vmask is_at_least(v8 group, int size) { return v8_greater(group, v8_all(size - 1)); }
INLINE vmask is_smaller(v8 group, int size) { return v8_greater(v8_all(size), group); }

/* The best pair or three of a kind among sorted card ranks, or 0. Only three board cards play, so
 * four of a kind counts as three. */
INLINE v8 best_group_of(const v8 *board, int size) {
    v8 pair = v8_all(0);
    vmask trips = vmask_none();
    UNROLLED for (int i = 1; i < size; i++) {
        v8 group = v8_add(board[i], v8_all(TWO_CARDS));
        pair = v8_max(pair, v8_keep(v8_equal(board[i], board[i - 1]), group));
        if (i > 1) trips = vmask_or(trips, v8_equal(board[i], board[i - 2]));
    }
    /* Three in a row always cover the middle of five places, and the third of fewer. */
    return v8_max(pair, v8_keep(trips, v8_add(board[2], v8_all(THREE_CARDS))));
}

/* The group that one hole card makes with the board. */
INLINE v8 group_with_board(v8 rank, const v8 *board, int size) {
    static const uint8_t GROUP_SIZE[16] = {ONE_CARD, TWO_CARDS, THREE_CARDS, FOUR_CARDS};
    v8 matches = v8_all(0);
    UNROLLED for (int i = 0; i < size; i++) matches = v8_count(matches, v8_equal(rank, board[i]));
    return v8_or(v8_lookup(GROUP_SIZE, matches), rank);
}

/* The group of the pocket pair that plays best, or 0 for a hole without a pair. */
INLINE v8 best_pocket_pair(const v8 hole[5], const v8 groups[5], v8 board_group) {
    v8 best = v8_all(0), highest = v8_all(0);
    UNROLLED for (int i = 1; i < 5; i++) {
        vmask is_pair = v8_equal(hole[i], hole[i - 1]);
        best = v8_max(best, v8_keep(is_pair, v8_add(groups[i], v8_all(ONE_MORE_CARD))));
        highest = v8_max(highest, v8_keep(is_pair, v8_add(hole[i], v8_all(TWO_CARDS))));
    }
    /* A set is no use below the board's own three of a kind: on 9 9 9 5 2, kings beat fives. */
    return v8_select(v8_greater(board_group, best), highest, best);
}

INLINE v8 best_lead(const v8 hole[5], const v8 groups[5], v8 board_group) {
    v8 best = groups[0];
    UNROLLED for (int i = 1; i < 5; i++) best = v8_max(best, groups[i]);
    /* Nor is any other group: on 9 9 9 5 2, a five is only a kicker. */
    vmask is_useless =
        vmask_and(is_at_least(board_group, THREE_CARDS), v8_greater(board_group, best));
    return v8_select(is_useless, hole[4], best);
}

/* The lead's partner, as a group of at most two cards: there is no room in the hand for more. */
INLINE v8 best_partner(const v8 hole[5], const v8 groups[5], v8 board_group, v8 lead) {
    v8 lead_rank = rank_of_group(lead), best = v8_all(0);
    UNROLLED for (int i = 0; i < 5; i++) {
        v8 group = v8_min(groups[i], v8_add(hole[i], v8_all(TWO_CARDS)));
        best = v8_max(best, v8_select(v8_equal(hole[i], lead_rank), v8_all(0), group));
    }
    /* A second pair must beat the board's own: on K K 9 5 2, a nine wants a kicker, not a five.
     * But a lead that makes three of a kind has used the board's pair, and any pair fills it. */
    vmask wants_any_pair =
        vmask_and(is_at_least(lead, THREE_CARDS), is_smaller(board_group, THREE_CARDS));
    v8 to_beat = v8_select(wants_any_pair, v8_all(0), board_group);
    /* If this is the lead's twin, the pocket pair will win below. */
    v8 kicker = v8_select(v8_equal(hole[4], lead_rank), hole[3], hole[4]);
    return v8_select(v8_greater(best, to_beat), best, kicker);
}

/* Whichever has the better first group wins, but for two hands that are more than that group. */
INLINE vmask pocket_pair_wins(v8 pocket, v8 lead, v8 partner, v8 board_group) {
    /* On an unpaired board, two pair beats any pocket pair short of a set. */
    vmask two_pair = vmask_and(is_at_least(partner, TWO_CARDS), v8_equal(board_group, v8_all(0)));
    lead = v8_max(lead, v8_keep(two_pair, v8_all(TWO_CARDS + ABOVE_THE_ACE)));
    /* On three of a kind, any pocket pair is a full house, and loses only to four of a kind. */
    vmask full_house =
        vmask_and(is_at_least(pocket, TWO_CARDS), is_at_least(board_group, THREE_CARDS));
    pocket = v8_max(pocket, v8_keep(full_house, v8_all(THREE_CARDS + ABOVE_THE_ACE)));
    return v8_greater(pocket, lead);
}

/* The place in an omaha_row of the pair that plays. `hole` and `board` are sorted card ranks, and
 * `board_group` is best_group_of the board. */
INLINE v8 choose_pair(const v8 hole[5], const v8 *board, int size, v8 board_group) {
    v8 groups[5];
    UNROLLED for (int i = 0; i < 5; i++) groups[i] = group_with_board(hole[i], board, size);
    v8 pocket = best_pocket_pair(hole, groups, board_group);
    v8 lead = best_lead(hole, groups, board_group);
    v8 partner = best_partner(hole, groups, board_group, lead);

    vmask play_pocket = pocket_pair_wins(pocket, lead, partner, board_group);
    v8 low = rank_of_group(v8_select(play_pocket, pocket, lead));
    v8 high = rank_of_group(v8_select(play_pocket, pocket, partner));
    order_pair(&low, &high);
    return v8_add(low, pair_offsets(high));
}

#endif
