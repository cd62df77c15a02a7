/* Cards, sets of cards, and their positions in colexicographic order. */
#ifndef DRAMAHA_BASE_CARDS_H
#define DRAMAHA_BASE_CARDS_H

#include "base/platform.h"

enum { DECK = 52, RANKS = 13, SUITS = 4, ACE = 12 };

/* Bit c stands for card c. */
typedef uint64_t card_set;
#define FULL_DECK (((card_set)1 << DECK) - 1)
#define CLUBS ((card_set)0x1111111111111) /* shifted up by a suit, it is that suit's cards */

INLINE int rank_of(int card) { return card >> 2; }
INLINE int suit_of(int card) { return card & 3; }
INLINE card_set just(int card) {
    assert(card >= 0 && card < 64);
    return (card_set)1 << card;
}

/* n choose 0 to n choose 5, as constant expressions. */
#define C0(n) 1
#define C1(n) (n)
#define C2(n) ((n) * ((n) - 1) / 2)
#define C3(n) (C2(n) * ((n) - 2) / 3)
#define C4(n) (C3(n) * ((n) - 3) / 4)
#define C5(n) (C4(n) * ((n) - 4) / 5)

/* CHOOSE[k][n] is n choose k. */
static const uint32_t CHOOSE[6][64] = {SIXTY_FOUR(C0), SIXTY_FOUR(C1), SIXTY_FOUR(C2),
                                       SIXTY_FOUR(C3), SIXTY_FOUR(C4), SIXTY_FOUR(C5)};

/* Adds cards to `seen`, and fails on one that is out of range or already there. Each is read
 * once, into `copy`, since another thread may be changing the caller's array. */
INLINE bool take_cards(const uint8_t *cards, int count, card_set *seen, uint8_t *copy) {
    bool valid = true;
    for (int i = 0; i < count; i++) {
        uint8_t card = ((const volatile uint8_t *)cards)[i];
        valid &= (card < DECK) & !(*seen & just(card & 63));
        *seen |= just(card & 63);
        copy[i] = card;
    }
    return valid;
}

/* Writes the cards lowest first, and returns how many there are. */
INLINE int list_cards(card_set set, uint8_t *cards) {
    int count = 0;
    for (; set; set &= set - 1) cards[count++] = (uint8_t)lowest_bit(set);
    return count;
}

INLINE card_set set_of(const uint8_t *cards, int count) {
    card_set set = 0;
    for (int i = 0; i < count; i++) set |= just(cards[i]);
    return set;
}

/* The position of a set among all the sets of its size, which is at most five. */
INLINE uint32_t index_of(card_set set, int size) {
    assert(size <= 5 && count_bits(set) == size && set <= FULL_DECK);
    uint32_t index = 0;
    UNROLLED for (int i = 1; i <= size; i++, set &= set - 1) index += CHOOSE[i][lowest_bit(set)];
    return index;
}

INLINE void hand_at(uint32_t index, uint8_t hand[5]) {
    assert(index < C5(DECK));
    UNROLLED for (int i = 4; i > 0; i--) {
        int card = 0;
        UNROLLED for (int step = 32; step; step /= 2) {
            card += CHOOSE[i + 1][card + step] <= index ? step : 0;
        }
        hand[i] = (uint8_t)card;
        index -= CHOOSE[i + 1][card];
    }
    hand[0] = (uint8_t)index;
}

/* Steps sorted cards to the set with the next index. */
INLINE void next_set(uint8_t *cards, int size) {
    int i = 0;
    for (; i + 1 < size && cards[i] + 1 == cards[i + 1]; i++) cards[i] = (uint8_t)i;
    cards[i]++;
}

/* Sorted card ranks, which may repeat, are indexed as the set {rank[i] + i}. */
enum { MULTISETS = C5(RANKS + 4) };

INLINE uint32_t multiset_index(const uint8_t *ranks, int size) {
    uint32_t index = 0;
    for (int i = 0; i < size; i++) index += CHOOSE[i + 1][ranks[i] + i];
    return index;
}

INLINE void next_multiset(uint8_t *ranks, int size) {
    int i = 0;
    for (; i + 1 < size && ranks[i] == ranks[i + 1]; i++) ranks[i] = 0;
    ranks[i]++;
}

/* The cards of one suit, with bit r for card rank r. */
INLINE unsigned ranks_in_suit(const uint8_t *cards, int count, int suit) {
    unsigned ranks = 0;
    for (int i = 0; i < count; i++) {
        ranks |= (unsigned)(suit_of(cards[i]) == suit) << rank_of(cards[i]);
    }
    return ranks;
}

#endif
