/* Suit classes, after Kevin Waugh's "A Fast and Optimal Hand Isomorphism Algorithm" (2013).
 *
 * A suit's shape is how many cards it has in each group, and its holding is which ranks those
 * are. Sorting the suits by shape and holding gives the class. Classes with the same four shapes
 * form a block, inside which the holdings of equal shapes are indexed as a multiset. */
#ifndef DRAMAHA_INDEX_INDEXER_H
#define DRAMAHA_INDEX_INDEXER_H

#include "base/cards.h"
#include "dramaha.h"

enum { SHAPE_BITS = 20 };
_Static_assert(4 * DRAMAHA_MAX_GROUPS <= 64, "a block's counts fit in a word");

typedef struct {
    uint64_t first;
    uint32_t shapes[SUITS]; /* falling. A shape's digits are its counts, the first group highest */
    uint64_t holdings[SUITS]; /* how many each shape has */
    uint64_t counts[SUITS]; /* each shape again, at four bits a group and the first group lowest */
} class_block;

struct dramaha_indexer {
    int groups, sizes[DRAMAHA_MAX_GROUPS];
    uint32_t choose[RANKS + 1][RANKS + 1]; /* [k][n] */
    uint64_t classes;
    size_t block_count;
    class_block *blocks;
    int hash_bits;
    uint32_t *hash;                 /* 1 + a block's number, or 0. Open addressing */
    card_set *clubs[RANKS + 1];     /* [k][i] is the set of k clubs with index i */
    card_set club_sets[1 << RANKS]; /* where those lists are kept */
};

/* How many multisets of `size`, at most four, can be made from `kinds` things. */
INLINE uint64_t multisets(uint64_t kinds, int size) {
    assert(size >= 1 && size <= SUITS);
    uint64_t count = kinds;
    if (size > 1) count = count * (kinds + 1) / 2;
    if (size > 2) count = count * (kinds + 2) / 3;
    if (size > 3) count = count * (kinds + 3) / 4;
    return count;
}

INLINE int equal_shapes(const class_block *block, int suit) {
    int end = suit + 1;
    while (end < SUITS && block->shapes[end] == block->shapes[suit]) end++;
    return end - suit;
}

/* Where the block with these shapes is, or belongs. Three shapes settle the fourth. */
INLINE uint32_t *hash_slot(const dramaha_indexer *indexer, const uint32_t shapes[SUITS]) {
    uint64_t key = ((uint64_t)shapes[0] << SHAPE_BITS | shapes[1]) << SHAPE_BITS | shapes[2];
    size_t slot = (size_t)(key * 0x9e3779b97f4a7c15 >> (64 - indexer->hash_bits));
    for (;; slot = (slot + 1) & (((size_t)1 << indexer->hash_bits) - 1)) {
        uint32_t number = indexer->hash[slot];
        if (!number) return &indexer->hash[slot];
        const uint32_t *found = indexer->blocks[number - 1].shapes;
        if (found[0] == shapes[0] && found[1] == shapes[1] && found[2] == shapes[2]) {
            return &indexer->hash[slot];
        }
    }
}

#endif
