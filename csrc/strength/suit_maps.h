/* Renaming suits, so that isomorphic boards can share one table. */
#ifndef DRAMAHA_STRENGTH_SUIT_MAPS_H
#define DRAMAHA_STRENGTH_SUIT_MAPS_H

#include "strength/tables.h"

typedef struct {
    uint8_t new_suit[SUITS];
} suit_map;

static const suit_map SAME_SUITS = {{0, 1, 2, 3}};

/* The set's cards of one suit, as if they were clubs. */
INLINE card_set as_clubs(card_set set, int suit) { return set >> suit & CLUBS; }

INLINE int rename_card(int card, suit_map map) {
    return card - suit_of(card) + map.new_suit[suit_of(card)];
}

INLINE card_set rename_set(card_set set, suit_map map) {
    card_set renamed = 0;
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        renamed |= as_clubs(set, suit) << map.new_suit[suit];
    }
    return renamed;
}

/* Cards that are in order of rank stay so. */
INLINE void rename_cards(const uint8_t *cards, int count, suit_map map, uint8_t *renamed) {
    UNROLLED for (int i = 0; i < count; i++) renamed[i] = (uint8_t)rename_card(cards[i], map);
}

/* Orders the suits by the cards that they have in the set, which takes all of its suit class to
 * one. */
INLINE suit_map standard_suits(card_set set) {
    suit_map map = {{0}};
    UNROLLED for (int later = 1; later < SUITS; later++) {
        UNROLLED for (int earlier = 0; earlier < later; earlier++) {
            bool in_order = as_clubs(set, earlier) >= as_clubs(set, later);
            map.new_suit[later] += in_order;
            map.new_suit[earlier] += !in_order;
        }
    }
    return map;
}

/* Takes a board to the one that stands for its class in this game. */
INLINE suit_map class_suits(const dramaha_strength_game *game, card_set board) {
    return game->tells_suits_apart ? SAME_SUITS : standard_suits(board);
}

#endif
