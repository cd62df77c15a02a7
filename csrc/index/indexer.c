/* Builds an indexer, and turns class indexes back into cards. indexer.h has the idea. */
#include "index/indexer.h"

typedef struct {
    dramaha_indexer *indexer;
    int left[DRAMAHA_MAX_GROUPS];
    class_block block;
} block_search;

static void add_block(dramaha_indexer *indexer, class_block block) {
    block.first = indexer->classes;
    uint64_t classes = 1;
    for (int suit = 0, run; suit < SUITS; suit += run) {
        run = equal_shapes(&block, suit);
        classes *= multisets(block.holdings[suit], run);
    }
    if (indexer->blocks) {
        indexer->blocks[indexer->block_count] = block;
        *hash_slot(indexer, block.shapes) = (uint32_t)indexer->block_count + 1;
    }
    indexer->block_count++;
    indexer->classes += classes;
}

/* Tries every count of `suit` in `group`. The order of this search fixes the class indexes. */
static void find_blocks(block_search *search, int suit, int group, uint32_t shape,
                        uint64_t holdings, int free_ranks) {
    dramaha_indexer *indexer = search->indexer;
    if (group == indexer->groups) {
        if (suit && shape > search->block.shapes[suit - 1]) return;
        search->block.shapes[suit] = shape;
        search->block.holdings[suit] = holdings;
        if (suit == SUITS - 1) add_block(indexer, search->block);
        else find_blocks(search, suit + 1, 0, 0, 1, RANKS);
        return;
    }
    int left = search->left[group];
    for (int count = suit == SUITS - 1 ? left : 0; count <= MIN(left, free_ranks); count++) {
        search->left[group] = left - count;
        find_blocks(search, suit, group + 1,
                    shape * (uint32_t)(indexer->sizes[group] + 1) + (uint32_t)count,
                    holdings * indexer->choose[count][free_ranks], free_ranks - count);
    }
    search->left[group] = left;
}

static void list_blocks(dramaha_indexer *indexer) {
    block_search search = {.indexer = indexer};
    memcpy(search.left, indexer->sizes, sizeof search.left);
    indexer->classes = indexer->block_count = 0;
    find_blocks(&search, 0, 0, 0, 1, RANKS);
}

/* A class has at most 24 deals, so this refuses most overflows before any search. */
static bool may_fit(const int *sizes, int groups) {
    double deals = 1, shapes = 1;
    int deck = DECK;
    for (int group = 0; group < groups; group++) {
        if (sizes[group] < 0 || sizes[group] > deck) return false;
        shapes *= sizes[group] + 1;
        for (int i = 1; i <= sizes[group]; i++) deals *= (double)deck-- / i;
    }
    return deals / 24 < 0x1p63 && shapes <= 1 << SHAPE_BITS;
}

dramaha_indexer *dramaha_indexer_new(const int *sizes, int groups) {
    if (groups < 1 || groups > DRAMAHA_MAX_GROUPS || !may_fit(sizes, groups)) return NULL;
    dramaha_indexer *indexer = calloc(1, sizeof *indexer);
    if (!indexer) return NULL;
    indexer->groups = groups;
    for (int i = 0; i < groups; i++) indexer->sizes[i] = sizes[i];
    for (int n = 0; n <= RANKS; n++) {
        indexer->choose[0][n] = 1;
        for (int k = 1; k <= n; k++) {
            indexer->choose[k][n] = indexer->choose[k - 1][n - 1] + indexer->choose[k][n - 1];
        }
    }
    list_blocks(indexer); /* once to count them */
    while ((size_t)1 << indexer->hash_bits < 4 * indexer->block_count) indexer->hash_bits++;
    indexer->blocks = malloc(indexer->block_count * sizeof *indexer->blocks);
    indexer->hash = calloc((size_t)1 << indexer->hash_bits, sizeof *indexer->hash);
    if (indexer->classes >> 63 || !indexer->blocks || !indexer->hash) {
        dramaha_indexer_free(indexer);
        return NULL;
    }
    list_blocks(indexer);
    return indexer;
}

void dramaha_indexer_free(dramaha_indexer *indexer) {
    if (!indexer) return;
    free(indexer->blocks);
    free(indexer->hash);
    free(indexer);
}

int64_t dramaha_class_count(const dramaha_indexer *indexer) {
    return indexer ? (int64_t)indexer->classes : 0;
}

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

static void add_suit(const dramaha_indexer *indexer, int suit, uint32_t shape, uint64_t holding,
                     card_set *groups) {
    int counts[DRAMAHA_MAX_GROUPS], free_count = RANKS;
    for (int group = indexer->groups - 1; group >= 0; group--) {
        counts[group] = (int)(shape % (uint32_t)(indexer->sizes[group] + 1));
        shape /= (uint32_t)(indexer->sizes[group] + 1);
    }
    uint64_t free_ranks = 0xcba9876543210; /* four bits each, lowest first */
    for (int group = 0; group < indexer->groups; group++) {
        uint64_t sets = indexer->choose[counts[group]][free_count], set = holding % sets;
        holding /= sets;
        for (int k = counts[group], place = free_count - 1; k > 0; k--, place--, free_count--) {
            while (indexer->choose[k][place] > set) place--;
            set -= indexer->choose[k][place];
            groups[group] |= just(4 * (int)(free_ranks >> 4 * place & 15) + suit);
            uint64_t below = ((uint64_t)1 << 4 * place) - 1;
            free_ranks = (free_ranks & below) | (free_ranks >> 4 & ~below);
        }
    }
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
        if (!cards) continue;
        card_set groups[DRAMAHA_MAX_GROUPS] = {0};
        for (int suit = 0; suit < SUITS; suit++) {
            add_suit(indexer, suit, block->shapes[suit], holdings[suit], groups);
        }
        for (int i = 0; i < indexer->groups; i++) cards += list_cards(groups[i], cards);
    }
    return DRAMAHA_OK;
}
