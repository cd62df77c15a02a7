/* Cards to suit class: a few operations a card, and one hash lookup. indexer.h has the idea. */
#ifndef DRAMAHA_INDEX_CLASS_INDEX_H
#define DRAMAHA_INDEX_CLASS_INDEX_H

#include "index/indexer.h"

/* Each suit as one number that sorts by shape, then holding, then the lower suit first. */
enum { HOLDING_SHIFT = 2, SHAPE_SHIFT = 40 };

INLINE bool describe_suits(const dramaha_indexer *indexer, const uint8_t *const *groups, size_t row,
                           uint64_t suits[SUITS]) {
    uint64_t shape[SUITS] = {0}, holding[SUITS] = {0}, scale[SUITS] = {1, 1, 1, 1};
    card_set seen = 0;
    for (int group = 0; group < indexer->groups; group++) {
        uint8_t copy[DECK];
        card_set earlier = seen;
        if (!take_cards(groups[group] + row * (size_t)indexer->sizes[group], indexer->sizes[group],
                        &seen, copy))
            return false;
        card_set cards = seen ^ earlier;
        for (int i = 0; i < indexer->sizes[group]; i++) {
            int suit = suit_of(copy[i]);
            card_set below = CLUBS << suit & (just(copy[i]) - 1);
            int k = count_bits(cards & below) + 1;
            holding[suit] += scale[suit] * indexer->choose[k][count_bits(~earlier & below)];
        }
        UNROLLED for (int suit = 0; suit < SUITS; suit++) {
            int count = count_bits(cards & CLUBS << suit);
            shape[suit] = shape[suit] * (uint64_t)(indexer->sizes[group] + 1) + (uint64_t)count;
            scale[suit] *= indexer->choose[count][count_bits(~earlier & CLUBS << suit)];
        }
    }
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        suits[suit] =
            shape[suit] << SHAPE_SHIFT | holding[suit] << HOLDING_SHIFT | (uint64_t)(3 - suit);
    }
    return true;
}

INLINE void sort_suits(uint64_t suits[SUITS]) {
    static const int NETWORK[5][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}};
    UNROLLED for (int i = 0; i < 5; i++) {
        uint64_t a = suits[NETWORK[i][0]], b = suits[NETWORK[i][1]];
        suits[NETWORK[i][0]] = MAX(a, b);
        suits[NETWORK[i][1]] = MIN(a, b);
    }
}

INLINE uint64_t class_of(const dramaha_indexer *indexer, const uint64_t suits[SUITS]) {
    uint32_t shapes[SUITS];
    for (int suit = 0; suit < SUITS; suit++) shapes[suit] = (uint32_t)(suits[suit] >> SHAPE_SHIFT);
    const class_block *block = &indexer->blocks[*hash_slot(indexer, shapes) - 1];
    uint64_t index = block->first, scale = 1;
    for (int suit = 0, run; suit < SUITS; suit += run) {
        run = equal_shapes(block, suit);
        for (int i = 0; i < run; i++) {
            uint64_t holding = suits[suit + i] % ((uint64_t)1 << SHAPE_SHIFT) >> HOLDING_SHIFT;
            index += scale * multisets(holding, run - i);
        }
        scale *= multisets(block->holdings[suit], run);
    }
    return index;
}

static size_t class_indexes(const dramaha_indexer *indexer, const uint8_t *const *groups,
                            size_t rows, int64_t *indexes, uint8_t *permutations) {
    for (size_t row = 0; row < rows; row++) {
        uint64_t suits[SUITS];
        if (!describe_suits(indexer, groups, row, suits)) return row;
        sort_suits(suits);
        if (indexes) indexes[row] = (int64_t)class_of(indexer, suits);
        for (uint8_t suit = 0; permutations && suit < SUITS; suit++) {
            permutations[SUITS * row + 3 - (size_t)(suits[suit] & 3)] = suit;
        }
    }
    return rows;
}

#endif
