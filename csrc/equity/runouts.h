/* Who wins the Omaha half, over every way to finish the board, for known hands.
 *
 * Boards are taken by class. Most differ only in their card ranks. The others have three or more
 * cards of a suit that some seat holds two of, and differ also in which cards those are. Preflop
 * that leaves tens of thousands, of 850,668 boards. The Omaha half treats all suits alike in
 * every game, so this is safe under any house ranking. */
#ifndef DRAMAHA_EQUITY_RUNOUTS_H
#define DRAMAHA_EQUITY_RUNOUTS_H

#include "rank/tables.h"
#include "simd/hands.h"

typedef struct {
    card_set cards;
    hole_pairs pairs;
    unsigned suited[SUITS]; /* its card ranks in each suit that it has two of, or 0 */
} known_hand;

static void prepare_hand(card_set cards, known_hand *hand) {
    *hand = (known_hand){.cards = cards, .pairs = pairs_in(cards)};
    for (; cards; cards &= cards - 1) {
        hand->suited[suit_of(lowest_bit(cards))] |= 1u << rank_of(lowest_bit(cards));
    }
    for (int suit = 0; suit < SUITS; suit++) {
        if (count_bits(hand->suited[suit]) < 2) hand->suited[suit] = 0;
    }
}

/* Among the boards with the ranks chosen so far, those with exactly these cards of one suit. */
typedef struct {
    uint32_t boards;
    uint32_t cards; /* ranks in the low 13 bits, then the suit, then how many there are */
} suited_boards;

enum { SUIT_SHIFT = RANKS, COUNT_SHIFT = SUIT_SHIFT + 2 };

enum { MOST_SUITED = SUITS * 32, SEAT_SETS = 1 << DRAMAHA_MAX_SEATS };

typedef struct {
    const omaha_tables *tables;
    int seats;
    known_hand hands[DRAMAHA_MAX_SEATS];
    card_set stub;
    int dealt; /* the board's known cards, which come first in `ranks` */
    uint8_t ranks[5];
    unsigned board_suited[SUITS];
    uint32_t won_by[SEAT_SETS]; /* boards, by the set of winners. The caller zeroes what it reads */
    uint16_t winner_sets[SEAT_SETS];
    int winner_set_count;
} runout_count;

INLINE void add_winner(unsigned rank, int seat, unsigned *best, unsigned *winners) {
    *winners = (rank > *best ? 0 : *winners) | (unsigned)(rank >= *best) << seat;
    *best = MAX(*best, rank);
}

INLINE void add_boards(runout_count *count, unsigned winners, uint32_t boards) {
    if (!count->won_by[winners]) count->winner_sets[count->winner_set_count++] = (uint16_t)winners;
    count->won_by[winners] += boards;
}

INLINE void judge_boards(runout_count *count, int seats, uint32_t boards,
                         const suited_boards *suited, int suited_count) {
    unsigned ranks[5], plain[DRAMAHA_MAX_SEATS], best = 0, winners = 0, multiset = 0;
    UNROLLED for (int i = 0; i < 5; i++) ranks[i] = count->ranks[i];
    UNROLLED for (int i = 0; i < 9; i++) {
        unsigned low = ranks[SORT_FIVE[i][0]], high = ranks[SORT_FIVE[i][1]];
        ranks[SORT_FIVE[i][0]] = MIN(low, high);
        ranks[SORT_FIVE[i][1]] = MAX(low, high);
    }
    UNROLLED for (unsigned i = 0; i < 5; i++) multiset += CHOOSE[i + 1][ranks[i] + i];
    for (int seat = 0; seat < seats; seat++) {
        const hole_pairs *pairs = &count->hands[seat].pairs;
        plain[seat] = best_pair(count->tables->rows[5][multiset], pairs->low, pairs->high, 1);
        add_winner(plain[seat], seat, &best, &winners);
    }
    for (int i = 0; i < suited_count; i++) {
        unsigned best_here = 0, winners_here = 0;
        for (int seat = 0; seat < seats; seat++) {
            unsigned hole = count->hands[seat].suited[suited[i].cards >> SUIT_SHIFT & 3];
            unsigned flush =
                hole ? best_flush(count->tables, suited[i].cards % RANK_SETS, hole) : 0;
            add_winner(MAX(plain[seat], flush), seat, &best_here, &winners_here);
        }
        add_boards(count, winners_here, suited[i].boards);
        boards -= suited[i].boards;
    }
    if (boards) add_boards(count, winners, boards);
}

/* Adds `copies` cards of one rank to the suited classes, and drops those that cannot reach three
 * cards with the `missing` still to come. */
INLINE int extend_suited(const suited_boards *suited, int count, int rank, unsigned in_stub,
                         int copies, int missing, suited_boards *restrict next) {
    int available = count_bits(in_stub);
    uint32_t any = CHOOSE[copies][available], with = CHOOSE[copies - 1][available - 1];
    uint32_t enough = (uint32_t)MAX(3 - missing, 0) << COUNT_SHIFT;
    size_t kept = 0;
    for (int i = 0; i < count; i++) {
        uint32_t boards = suited[i].boards, cards = suited[i].cards;
        uint32_t has_suit = in_stub >> (cards >> SUIT_SHIFT & 3) & 1,
                 without = any - has_suit * with;
        next[kept] = (suited_boards){boards * without, cards};
        kept += (without != 0) & (cards >= enough);
        cards += 1u << COUNT_SHIFT | 1u << rank;
        next[kept] = (suited_boards){boards * with, cards};
        kept += has_suit & (cards >= enough);
    }
    return (int)kept;
}

static void finish_boards(runout_count *count, int dealt, int below, uint32_t boards,
                          const suited_boards *suited, int suited_count) {
    if (dealt == 5) {
        if (count->seats == 2) judge_boards(count, 2, boards, suited, suited_count);
        else judge_boards(count, count->seats, boards, suited, suited_count);
        return;
    }
    /* The lowest rank changes fastest, so that the table's rows are read in order. */
    for (int rank = 0; rank < below; rank++) {
        unsigned in_stub = count->stub >> 4 * rank & 15;
        int available = count_bits(in_stub);
        for (int copies = 1; copies <= MIN(available, 5 - dealt); copies++) {
            suited_boards next[MOST_SUITED];
            count->ranks[dealt + copies - 1] = (uint8_t)rank;
            int kept = extend_suited(suited, suited_count, rank, in_stub, copies,
                                     5 - dealt - copies, next);
            finish_boards(count, dealt + copies, rank, boards * CHOOSE[copies][available], next,
                          kept);
        }
    }
}

static void set_board(runout_count *count, card_set board) {
    uint8_t cards[5];
    count->dealt = list_cards(board, cards);
    for (int i = 0; i < count->dealt; i++) {
        count->ranks[i] = (uint8_t)rank_of(cards[i]);
        count->board_suited[suit_of(cards[i])] |= 1u << rank_of(cards[i]);
    }
}

static void count_runouts(runout_count *count, card_set stub) {
    suited_boards suited[SUITS];
    int dealt = count->dealt, suited_count = 0;
    for (unsigned suit = 0; suit < SUITS; suit++) {
        unsigned held = 0, ranks = count->board_suited[suit];
        for (int seat = 0; seat < count->seats; seat++) held |= count->hands[seat].suited[suit];
        suited[suited_count] = (suited_boards){1, ranks | suit << SUIT_SHIFT |
                                                      (unsigned)count_bits(ranks) << COUNT_SHIFT};
        suited_count += held && count_bits(ranks) + 5 - dealt >= 3;
    }
    count->stub = stub;
    count->winner_set_count = 0;
    finish_boards(count, dealt, RANKS, 1, suited, suited_count);
}

#endif
