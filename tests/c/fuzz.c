/* A libFuzzer target for the public entry points. Every array is exactly as long as it must be, so
 * that ASan sees any overrun, and each answer is checked against a plainer call.
 *
 * Built with -DSEEDED, it makes its own inputs and needs no libFuzzer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dramaha.h"

#define REQUIRE(truth) ((truth) ? (void)0 : (fprintf(stderr, "line %d\n", __LINE__), abort()))

static const uint8_t *input;
static size_t input_left;

static int next_byte(void) { return input_left ? (input_left--, *input++) : 0; }

/* Rows of valid deals, each cut from `first`, with the odd byte replaced from the input. */
static uint8_t *spoiled(const uint8_t *deals, size_t rows, size_t first, size_t size) {
    uint8_t *cards = malloc(rows * size + !(rows && size));
    for (size_t row = 0; row < rows; row++)
        memcpy(cards + row * size, deals + 52 * row + first, size);
    if (rows && size && next_byte() % 3 == 1) {
        cards[(size_t)next_byte() * 7 % (rows * size)] = (uint8_t)next_byte();
    }
    return cards;
}

/* A card out of range or repeated sets the top bit. */
static uint64_t joined(uint64_t set, const uint8_t *cards, size_t count) {
    for (size_t i = 0; i < count; i++) {
        set |= (uint64_t)1 << (cards[i] > 51 || set >> cards[i] & 1 ? 63 : cards[i]);
    }
    return set;
}

static void fuzz_ranks(const uint8_t *deals, size_t rows) {
    int size = next_byte() % 7, order = next_byte() % 9 - 1, rules = next_byte() % 32 / 3 % 10;
    uint8_t *holes = spoiled(deals, rows, 0, 5), *boards = spoiled(deals, rows, 5, (size_t)size);
    uint16_t *ranks = malloc(2 * rows + !rows);
    const dramaha_ranking *ranking = dramaha_builtin_ranking(order, order > 3 ? rules : 0);

    dramaha_status status = dramaha_draw_ranks(ranking, holes, rows, ranks), expected = DRAMAHA_OK;
    for (size_t row = rows; row--;) {
        int rank = dramaha_draw_rank(ranking, joined(0, holes + 5 * row, 5));
        if (rank < 0) expected = (dramaha_status)row;
        REQUIRE(status != DRAMAHA_OK || rank == ranks[row]);
    }
    REQUIRE(status == (ranking ? expected : DRAMAHA_BAD_ARGUMENT));

    for (size_t step = 0; rows && step < 2; step++) {
        status =
            (step ? dramaha_omaha_ranks : dramaha_omaha_ranks_on)(holes, boards, size, rows, ranks);
        expected = DRAMAHA_OK;
        for (size_t row = rows; row--;) {
            uint64_t board = joined(0, boards + (size_t)size * row * step, (size_t)size);
            int rank = dramaha_omaha_rank(joined(0, holes + 5 * row, 5), board);
            if (rank < 0) expected = (dramaha_status)row;
            REQUIRE(status != DRAMAHA_OK || rank == ranks[row]);
        }
        REQUIRE(status == (size >= 3 && size <= 5 ? expected : DRAMAHA_BAD_ARGUMENT));
    }
    free(holes), free(boards), free(ranks);
}

static void fuzz_shares(const uint8_t *deals, size_t rows) {
    size_t seats = (size_t)next_byte() % 9 + 1;
    uint8_t *holes = spoiled(deals, rows, 5, 5 * seats), *boards = spoiled(deals, rows, 0, 5);
    double *shares = malloc(16 * seats * rows + !rows), total = 0;
    const dramaha_ranking *ranking = dramaha_builtin_ranking(DRAMAHA_TWENTY_ONE, DRAMAHA_BUST);
    dramaha_status status =
        dramaha_shares(ranking, next_byte() % 2, holes, (int)seats, boards, rows, shares);
    size_t valid = 0;
    while (valid < rows &&
           !(joined(joined(0, boards + 5 * valid, 5), holes + 5 * seats * valid, 5 * seats) >> 63))
        valid++;
    REQUIRE(status == (valid == rows ? DRAMAHA_OK : (dramaha_status)valid));
    for (size_t i = 0; valid == rows && i < 2 * seats * rows; i++) total += shares[i];
    REQUIRE(valid < rows || (size_t)(total + 0.5) == 2 * rows);
    free(holes), free(boards), free(shares);
}

static void fuzz_indexes(const uint8_t *deals, size_t rows) {
    uint8_t *holes = spoiled(deals, rows, 0, 5);
    int32_t *indexes = malloc(4 * rows + !rows);
    if (dramaha_hand_indexes(holes, rows, indexes) == DRAMAHA_OK && rows) {
        uint8_t hand[5];
        int64_t index = indexes[0], wild = index * next_byte() - 1000;
        REQUIRE(dramaha_hands_at(&index, 1, hand) == DRAMAHA_OK);
        REQUIRE(joined(0, hand, 5) == joined(0, holes, 5));
        REQUIRE((dramaha_hands_at(&wild, 1, hand) == DRAMAHA_OK) ==
                (wild >= 0 && wild < DRAMAHA_HANDS));
    }
    free(holes), free(indexes);
}

static void fuzz_classes(const uint8_t *deals, size_t rows) {
    int count = next_byte() % 5, sizes[4] = {0};
    for (int i = 0; i < count; i++) sizes[i] = next_byte() % (next_byte() % 8 ? 6 : 60) - (i == 3);
    dramaha_indexer *indexer = dramaha_indexer_new(sizes, count);
    if (!indexer) return;
    uint8_t *groups[4], cards[52];
    size_t first = 0;
    for (int i = 0; i < count; first += (size_t)sizes[i++]) {
        groups[i] = spoiled(deals, rows, first, (size_t)sizes[i]);
    }
    int64_t *indexes = malloc(8 * rows + !rows), again;
    const uint8_t *const *parts = (const uint8_t *const *)groups, *own[4] = {cards};
    if (dramaha_class_indexes(indexer, parts, rows, indexes, NULL) == DRAMAHA_OK && rows) {
        REQUIRE(dramaha_classes_at(indexer, indexes + rows - 1, 1, cards, NULL) == DRAMAHA_OK);
        for (int i = 1; i < count; i++) own[i] = own[i - 1] + sizes[i - 1];
        REQUIRE(dramaha_class_indexes(indexer, own, 1, &again, NULL) == DRAMAHA_OK);
        REQUIRE(again == indexes[rows - 1]);
    }
    again = dramaha_class_count(indexer);
    REQUIRE(dramaha_classes_at(indexer, &again, 1, cards, NULL) == 0);
    for (int i = 0; i < count; i++) free(groups[i]);
    free(indexes);
    dramaha_indexer_free(indexer);
}

static void fuzz_deal(const uint8_t *deals, size_t rows) {
    uint64_t dead = rows ? joined(0, deals, (size_t)next_byte() % 53) : (uint64_t)next_byte() << 46;
    int size = next_byte() % 56 - 1;
    size_t width = size < 0 ? 0 : (size_t)size;
    uint8_t *dealt = malloc(rows * width + !(rows && width));
    if (dramaha_deal(dead, rows, dead, size, rows, dealt) == DRAMAHA_OK) {
        for (size_t row = 0; row < rows; row++)
            REQUIRE(!(joined(dead, dealt + row * width, width) >> 63));
    }
    free(dealt);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const TARGETS[])(const uint8_t *, size_t) = {
        fuzz_ranks, fuzz_ranks, fuzz_shares, fuzz_indexes, fuzz_classes, fuzz_deal};
    input = data, input_left = size;
    size_t rows = (size_t)next_byte() + (next_byte() % 4 == 3 ? 200 : 0);
    uint8_t *deals = malloc(52 * rows + !rows);
    REQUIRE(dramaha_deal((uint64_t)next_byte(), 0, 0, 52, rows, deals) == DRAMAHA_OK);
    TARGETS[next_byte() % 6](deals, rows);
    free(deals);
    return 0;
}

#ifdef SEEDED
int main(int argc, char **argv) {
    REQUIRE(dramaha_use_backend(argc > 1 ? argv[1] : NULL) == DRAMAHA_OK);
    uint64_t state = 1;
    for (int run = 0; run < 3000; run++) {
        uint8_t data[32];
        for (int i = 0; i < 32; i++)
            data[i] = (uint8_t)((state = state * 6364136223846793005 + 1) >> 56);
        LLVMFuzzerTestOneInput(data, sizeof data);
    }
    return 0;
}
#endif
