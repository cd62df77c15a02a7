/* Turns class indexes back into cards: first the block, then each suit's holding, then the ranks.
 * indexer.h has the idea. */
#include "index/indexer.h"

static const class_block *block_of(const dramaha_indexer *indexer, uint64_t index) {
    const class_block *block = indexer->blocks;
    for (size_t count = indexer->block_count; count > 1; count -= count / 2) {
        if (block[count / 2].first <= index) block += count / 2;
    }
    return block;
}

static void find_holdings(const class_block *block, uint64_t index, uint64_t holdings[SUITS]) {
    for (int suit = 0, run; suit < SUITS; suit += run) {
        run = equal_shapes(block, suit);
        uint64_t count = multisets(block->holdings[suit], run), rest = index % count;
        index /= count;
        for (int size = run; size > 1; size--) {
            uint64_t holding = 0;
            for (uint64_t span = block->holdings[suit]; span > 1; span -= span / 2) {
                if (multisets(holding + span / 2, size) <= rest) holding += span / 2;
            }
            rest -= multisets(holding, size);
            holdings[suit + run - size] = holding;
        }
        holdings[suit + run - 1] = rest;
    }
}

/* A later group's holding is counted among the ranks that its suit has left. This moves such cards
 * to their true ranks: each card taken, from the lowest up, pushes up those of its suit that are at
 * or above it. */
static card_set make_room(card_set cards, card_set taken) {
    for (; taken; taken &= taken - 1) {
        card_set pushed = cards & CLUBS << lowest_bit(taken);
        cards = (cards ^ pushed) | pushed << SUITS;
    }
    return cards;
}

/* Writes each group's sorted cards, and returns where they end. A holding is a number with one
 * digit for each group, the first group lowest: the index of that group's set of ranks.
 *
 * Every loop here runs as often for one class as for the next, so its branches are predictable. */
static uint8_t *write_cards(const dramaha_indexer *indexer, const class_block *block,
                            uint64_t holdings[SUITS], uint8_t *cards) {
    int ranks_left[SUITS] = {RANKS, RANKS, RANKS, RANKS};
    card_set taken = 0;
    for (int group = 0; group < indexer->groups; group++) {
        card_set set = 0;
        UNROLLED for (int suit = 0; suit < SUITS; suit++) {
            int count = block->counts[suit] >> 4 * group & 15;
            uint64_t digit = holdings[suit];
            if (group + 1 < indexer->groups) {
                uint64_t base = indexer->choose[count][ranks_left[suit]];
                digit %= base;
                holdings[suit] /= base;
            }
            set |= indexer->clubs[count][digit] << suit;
            ranks_left[suit] -= count;
        }
        set = make_room(set, taken);
        taken |= set;
        cards += list_cards(set, cards);
    }
    return cards;
}

/* Of the 24 ways to rename suits, those that only swap identical suits change nothing. */
static int multiplicity(const class_block *block, const uint64_t holdings[SUITS]) {
    int deals = 24;
    for (int suit = 1, identical = 1; suit < SUITS; suit++) {
        bool same =
            block->shapes[suit] == block->shapes[suit - 1] && holdings[suit] == holdings[suit - 1];
        identical = same ? identical + 1 : 1;
        deals /= identical;
    }
    return deals;
}

dramaha_status dramaha_classes_at(const dramaha_indexer *indexer, const int64_t *indexes,
                                  size_t rows, uint8_t *cards, int64_t *multiplicities) {
    if (!indexer) return DRAMAHA_BAD_ARGUMENT;
    for (size_t row = 0; row < rows; row++) {
        uint64_t index = (uint64_t)((const volatile int64_t *)indexes)[row], holdings[SUITS];
        if (index >= indexer->classes) return (dramaha_status)row;
        const class_block *block = block_of(indexer, index);
        find_holdings(block, index - block->first, holdings);
        if (multiplicities) multiplicities[row] = multiplicity(block, holdings);
        if (cards) cards = write_cards(indexer, block, holdings, cards);
    }
    return DRAMAHA_OK;
}
