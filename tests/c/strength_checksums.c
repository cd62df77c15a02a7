/* Runs strength's kernels on the backend named in argv[1], and prints tests/strength_checksums.txt.
 * On the way it checks that each kind of bad argument is refused. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "strength/strength.h"

enum { ROWS = 1003, FLOP_ROWS = 50 };

#define EXPECT(claim) ((claim) ? (void)0 : (fprintf(stderr, "failed: %s\n", #claim), abort()))
#define CHECK(call) EXPECT((call) == DRAMAHA_OK)

/* Paired and two-tone on the flop, with a flush on the turn. */
static const uint8_t BOARD[5] = {47, 45, 23, 3, 30};

static uint8_t holes[ROWS][5];
static dramaha_strength strengths[ROWS];
static dramaha_mask_strengths by_mask[ROWS];

/* FNV-1a. */
static void report(const char *name, int board_size, const void *data, size_t bytes) {
    uint32_t hash = 0x811c9dc5;
    for (size_t i = 0; i < bytes; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * 0x01000193;
    printf("%s-%d %08x\n", name, board_size, (unsigned)hash);
}

static void deal_holes(void) {
    uint64_t dead = 0;
    for (int i = 0; i < 5; i++) dead |= (uint64_t)1 << BOARD[i];
    CHECK(dramaha_deal(1, 0, dead, 5, ROWS, *holes));
}

static void check_strengths(const dramaha_strength_game *game, int size) {
    CHECK(dramaha_strengths_on(game, *holes, size ? BOARD : NULL, size, ROWS, strengths));
    report("strengths-on", size, strengths, sizeof strengths);

    enum { EACH = 20 };
    uint8_t deals[EACH][10], own_holes[EACH][5], boards[EACH * 5];
    CHECK(dramaha_deal(2, 0, 0, 10, EACH, *deals));
    for (int row = 0; row < EACH; row++) {
        memcpy(own_holes[row], deals[row], 5);
        memcpy(boards + row * size, deals[row] + 5, (size_t)size);
    }
    CHECK(dramaha_strengths(game, *own_holes, boards, size, EACH, strengths));
    report("strengths", size, strengths, EACH * sizeof *strengths);
    own_holes[EACH - 1][4] = size ? boards[size * (EACH - 1)] : 255;
    EXPECT(dramaha_strengths(game, *own_holes, boards, size, EACH, strengths) == EACH - 1);
}

static void check_discards(const char *name, const dramaha_strength_game *game, int size,
                           int draws_left) {
    dramaha_prepared_board *board = dramaha_prepare_board(game, BOARD, size, draws_left);
    CHECK(dramaha_discard_strengths(board, *holes, ROWS, by_mask));
    report(name, size, by_mask, sizeof by_mask);

    enum { TOP = 25, HANDS_TO_TOP = 65780 };
    static uint32_t choices[HANDS_TO_TOP];
    static double expected[HANDS_TO_TOP];
    dramaha_choose_by_strength(board, TOP, choices, expected);
    report("choices", size, choices, sizeof choices);
    report("expected", size, expected, sizeof expected);

    dramaha_mask_strengths unused;
    EXPECT(dramaha_discard_strengths(board, (const uint8_t[]){1, 2, 4, 5, 52}, 1, &unused) == 0);
    dramaha_prepared_board_free(board);
}

/* Follows check_discards on the same flop, whose answers it must repeat. */
static void check_a_flop_each(const dramaha_strength_game *game) {
    uint8_t flops[FLOP_ROWS][3];
    static dramaha_mask_strengths again[FLOP_ROWS];
    for (int row = 0; row < FLOP_ROWS; row++) memcpy(flops[row], BOARD, 3);
    CHECK(dramaha_flop_discard_strengths(game, *holes, *flops, FLOP_ROWS, again));
    EXPECT(!memcmp(again, by_mask, sizeof again));
    flops[7][0] = holes[7][0];
    EXPECT(dramaha_flop_discard_strengths(game, *holes, *flops, FLOP_ROWS, again) == 7);
}

static void check_refusals(const dramaha_ranking *ranking, const dramaha_strength_game *game) {
    EXPECT(!dramaha_strength_game_new(NULL, 5, 1, 0));
    EXPECT(!dramaha_strength_game_new(ranking, 6, 1, 0));
    EXPECT(!dramaha_strength_game_new(ranking, 5, 2, 0));
    EXPECT(!dramaha_prepare_board(game, BOARD, 2, 1));
    EXPECT(!dramaha_prepare_board(game, BOARD, 3, 2));
    EXPECT(!dramaha_prepare_board(game, (const uint8_t[]){1, 1, 2}, 3, 1));
    EXPECT(dramaha_strengths_on(game, *holes, BOARD, 6, 1, strengths) == DRAMAHA_BAD_ARGUMENT);
    EXPECT(dramaha_strengths(NULL, *holes, BOARD, 3, 1, strengths) == DRAMAHA_BAD_ARGUMENT);
    EXPECT(dramaha_discard_strengths(NULL, *holes, 1, by_mask) == DRAMAHA_BAD_ARGUMENT);
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    CHECK(dramaha_use_backend(argv[1]));
    deal_holes();

    const dramaha_ranking *high = dramaha_builtin_ranking(DRAMAHA_HIGH, 0);
    dramaha_strength_game *game = dramaha_strength_game_new(high, 4, 1, 1);
    check_strengths(game, 0);
    for (int size = 3; size <= 5; size++) check_strengths(game, size);
    check_discards("open-card", game, 3, 1);
    check_a_flop_each(game);
    check_discards("open-card", game, 5, 1);
    check_refusals(high, game);
    dramaha_strength_game_free(game);

    game = dramaha_strength_game_new(dramaha_builtin_ranking(DRAMAHA_TWENTY_ONE, DRAMAHA_BUST), 3,
                                     3, 0);
    check_discards("three-draws", game, 0, 1);
    check_discards("three-draws", game, 4, 2);
    dramaha_strength_game_free(game);
    return 0;
}
