/* Builds an indexer. indexer.h has the idea. */
#include "index/indexer.h"

typedef struct {
    dramaha_indexer *indexer;
    int left[DRAMAHA_MAX_GROUPS];
    class_block block;
} block_search;

static uint64_t counts_of(const dramaha_indexer *indexer, uint32_t shape) {
    uint64_t counts = 0;
    for (int group = indexer->groups - 1; group >= 0; group--) {
        uint32_t base = (uint32_t)indexer->sizes[group] + 1;
        counts = counts << 4 | shape % base;
        shape /= base;
    }
    return counts;
}

static void add_block(dramaha_indexer *indexer, class_block block) {
    block.first = indexer->classes;
    uint64_t classes = 1;
    for (int suit = 0, run; suit < SUITS; suit += run) {
        run = equal_shapes(&block, suit);
        classes *= multisets(block.holdings[suit], run);
    }
    if (indexer->blocks) {
        for (int suit = 0; suit < SUITS; suit++)
            block.counts[suit] = counts_of(indexer, block.shapes[suit]);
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

/* Sets of one size are in index order when they are in order as numbers. */
static void list_club_sets(dramaha_indexer *indexer) {
    card_set *next[RANKS + 1], *list = indexer->club_sets;
    for (int size = 0; size <= RANKS; list += indexer->choose[size++][RANKS]) {
        next[size] = indexer->clubs[size] = list;
    }
    card_set set = 0;
    for (int i = 0; i < 1 << RANKS; i++) {
        *next[count_bits(set)]++ = set;
        set = (set - CLUBS) & CLUBS; /* adds one, and carries across the other suits */
    }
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
    list_club_sets(indexer);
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
