/* Runs every kernel on the backend named in argv[1], and prints tests/checksums.txt. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "equity/equity.h"

enum { HANDS = DRAMAHA_HANDS, DEALS = 100003 };

#define NEW(type, count) ((type *)keep(calloc(count, sizeof(type))))
#define CHECK(call) ((call) == DRAMAHA_OK ? (void)0 : abort())

static void *blocks[64];
static int block_count;

static void *keep(void *block) { return blocks[block_count++] = block; }

/* zlib's CRC-32. */
static void report(const char *name, const void *data, size_t bytes) {
    uint32_t table[256], crc = UINT32_MAX;
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1) * 0xedb88320;
    }
    for (size_t i = 0; i < bytes; i++)
        crc = table[(crc ^ ((const uint8_t *)data)[i]) & 255] ^ crc >> 8;
    printf("%s %08x\n", name, (unsigned)~crc);
}

static void check_hand_vectors(uint8_t *hands, uint16_t *ranks) {
    int64_t *indexes = NEW(int64_t, HANDS);
    for (int i = 0; i < HANDS; i++) indexes[i] = i;
    CHECK(dramaha_hands_at(indexes, HANDS, hands));
    report("hands", hands, 5 * HANDS);
    for (int order = 0; order < DRAMAHA_ORDERS; order++) {
        for (int rules = 0; rules < 8; rules++) {
            const dramaha_ranking *ranking = dramaha_builtin_ranking(order, rules);
            if (!ranking) continue;
            char name[32];
            snprintf(name, sizeof name, "draw-%d-%d", order, rules);
            CHECK(dramaha_draw_ranks(ranking, hands, HANDS, ranks));
            report(name, ranks, 2 * HANDS);
        }
    }
    CHECK(dramaha_omaha_table((const uint8_t[]){47, 31, 25, 11, 0}, 5, ranks));
    report("omaha-table", ranks, 2 * HANDS);
}

/* Cards `first` onwards of ten-card deals. */
static uint8_t *columns(const uint8_t *deals, int first, size_t size) {
    uint8_t *cards = NEW(uint8_t, size *DEALS);
    dramaha_narrow((const char *)deals + first, 1, 10, 1, DEALS, (int)size, cards);
    return cards;
}

static void check_rows(const uint16_t *table) {
    uint8_t *deals = NEW(uint8_t, 10 * DEALS);
    CHECK(dramaha_deal(1, 0, 0, 10, 65536, deals));
    CHECK(dramaha_deal(1, 65536, 0, 10, DEALS - 65536, deals + 10 * 65536));
    report("deal", deals, 10 * DEALS);

    uint8_t *holes = columns(deals, 0, 5);
    uint16_t *ranks = NEW(uint16_t, 3 * DEALS);
    for (int size = 3; size <= 5; size++) {
        const uint8_t *boards = columns(deals, 5, (size_t)size);
        CHECK(dramaha_omaha_ranks(holes, boards, size, DEALS, ranks + (size - 3) * DEALS));
    }
    report("omaha-ranks", ranks, 6 * DEALS);

    const uint8_t *groups[] = {holes, columns(deals, 5, 2), columns(deals, 7, 3)};
    int64_t *classes = NEW(int64_t, DEALS);
    for (int count = 1; count <= 3; count += 2) {
        dramaha_indexer *indexer = dramaha_indexer_new((const int[]){5, 2, 3}, count);
        CHECK(dramaha_class_indexes(indexer, groups, DEALS, classes, NULL));
        report(count == 1 ? "classes-5" : "classes-5-2-3", classes, 8 * DEALS);
        dramaha_indexer_free(indexer);
    }

    CHECK(dramaha_draw_ranks(&(dramaha_ranking){DRAMAHA_BY_HAND, table}, holes, DEALS, ranks));
    report("house-ranks", ranks, 2 * DEALS);
    CHECK(dramaha_hand_indexes(holes, DEALS, (int32_t *)classes));
    report("hand-indexes", classes, 4 * DEALS);
    CHECK(dramaha_deal(1, 0, 0x111, 5, 65536, holes));
    CHECK(dramaha_omaha_ranks_on(holes, (const uint8_t[]){0, 4, 8}, 3, 65536, ranks));
    report("omaha-one-board", ranks, 2 * 65536);
}

/* The kernels below have no public entry point, so they are pinned only as they run together. */

static void check_draws(dramaha_hand_values *finals, uint32_t *choices) {
    const struct vectors_kernels *run = dramaha_vectors_kernels();
    double *expected = NEW(double, HANDS), *after = NEW(double, HANDS);
    double *kept = NEW(double, 2 * DRAMAHA_SUBSETS);
    for (int top = 4; top < 52; top++) run->best_discards(finals, 5, top, choices, expected);
    for (int top = 3; top < 52; top++) run->offer_open_card(finals, top, choices, expected);
    report("best-discards", expected, 8 * HANDS);
    for (int top = 4; top < 52; top++) {
        run->throw_discards(expected, choices, finals->live, ~0x10116u, top, kept, after);
    }
    for (int top = 4; top < 52; top++) run->deal_replacements(kept, finals->live, top, after);
    for (int top = 3; top < 52; top++) {
        run->deal_open_card(expected, choices, NULL, finals->live, finals, top, after);
    }
    report("after-draw", after, 8 * HANDS);
}

static void check_scenarios(const dramaha_spot *spot) {
    const struct vectors_kernels *run = dramaha_vectors_kernels();
    dramaha_alias_entry entry;
    dramaha_scenario scenarios[700];
    uint8_t deck[52];
    int size = 0;
    for (int held = 0; held < 2; held++) {
        for (uint8_t card = 0; card < 52; card++) {
            if ((held ? spot->seats[0].held : spot->stub) >> card & 1) deck[size++] = card;
        }
    }
    dramaha_build_alias_table((const uint64_t[]){0x1f00000}, (double[]){1}, 1, &entry);
    run->sample_scenarios(&entry, 1, spot->board, spot->stub, 1, 0, 700, scenarios);
    uint64_t *pairs = NEW(uint64_t, 1326 * DRAMAHA_PAIR_WORDS);
    dramaha_scenario_counts *counts = NEW(dramaha_scenario_counts, 249900);
    run->mark_scenarios(spot->showdown.tables, scenarios, 700, deck, size, pairs);
    run->count_scenarios(pairs, size - 1, counts);
    double outcomes[DRAMAHA_MASKS * DRAMAHA_OUTCOMES] = {0};
    const dramaha_rivals rivals = {.draw_rank = 500, .draw_holders = 1, .omaha_holders = 1};
    dramaha_equity_kernels()->tally_discards(spot, deck, size - 1, counts, DRAMAHA_BATCH, &rivals,
                                             outcomes);
    report("scenarios", outcomes, sizeof outcomes);
}

static void check_equity(dramaha_spot *spot, dramaha_move policy) {
    const struct equity_kernels *run = dramaha_equity_kernels();
    struct {
        double outcomes[3 * DRAMAHA_OUTCOMES], moments[16];
    } sums = {{0}, {0}};
    dramaha_tally tally = {.outcomes = sums.outcomes, .moments = sums.moments};
    dramaha_chunk chunk = {.seed = 1, .deals = 30001, .spare_tries = 1e6, .tries_a_deal = 1000};
    run->sample_tiles(spot, &chunk, &tally);
    report("sample-random-cards", &sums, sizeof sums);
    run->enumerate(spot, 7, 200, sums.outcomes);
    report("enumerate", &sums, sizeof sums);

    spot->open_card = 1;
    spot->seats[0].first_draw = spot->seats[1].first_draw = 0;
    spot->seats[0].moves[0] = spot->seats[1].moves[0] = policy;
    spot->seats[1].moves[0].count = 2;
    const dramaha_move options[] = {
        {.count = DRAMAHA_ANY_COUNT, .finals = policy.finals},
        {.discards = 8, .count = DRAMAHA_ANY_COUNT, .finals = policy.finals}};
    chunk.deals = 3001;
    run->sample(spot, NULL, 0, &chunk, &tally);
    run->sample(spot, options, 2, &chunk, &tally);
    report("sample-draws", &sums, sizeof sums);
}

/* A range and a random hand draw by the flop: in tiles, and then with an open card seen kept. */
static void check_default_opponent(dramaha_spot spot) {
    const struct equity_kernels *run = dramaha_equity_kernels();
    const uint8_t flop[] = {47, 31, 11};
    dramaha_strength_game *game = dramaha_strength_game_new(spot.showdown.ranking, 5, 1, 1);
    dramaha_prepared_board *board = dramaha_prepare_board(game, flop, 3, 1);
    const uint64_t hands[] = {0x1f00000, 0x3e0000000000, 0x1111100, 0x7000000003000};
    const dramaha_move by_default = {
        .picked_by = DRAMAHA_BY_DEFAULT, .board = board, .count = DRAMAHA_ANY_COUNT};
    spot.stub |= spot.seats[0].held;
    spot.seats[0] = (dramaha_seat){.unknown = 5,
                                   .listed = 4,
                                   .hands = hands,
                                   .weights = (const double[]){1, 2, 3, 4},
                                   .largest_weight = 4,
                                   .moves = {by_default}};
    spot.seats[1].moves[0] = by_default;

    double outcomes[2 * DRAMAHA_OUTCOMES] = {0}, moments[9] = {0}, measures[2 * DRAMAHA_MEASURES];
    dramaha_tally tally = {.outcomes = outcomes, .moments = moments};
    const dramaha_chunk chunk = {
        .seed = 1, .deals = 3001, .spare_tries = 1e6, .tries_a_deal = 1000};
    run->sample_tiles(&spot, &chunk, &tally);
    report("default-tiles", outcomes, sizeof outcomes);

    spot.seats[0] = (dramaha_seat){
        .unknown = 5, .moves = {{.picked_by = DRAMAHA_BY_DEFAULT, .board = board, .count = 3}}};
    spot.seats[1].moves[0].count = 1;
    spot.seats[1].moves[0].shown = 1;
    spot.seats[1].moves[0].open_card_fate = DRAMAHA_SEEN_KEPT;
    spot.stub &= ~(uint64_t)1;
    run->sample(&spot, NULL, 0, &(dramaha_chunk){.deals = 301, .spare_tries = 1e6}, &tally);
    dramaha_measure(outcomes, 2, measures);
    report("default-seen", measures, sizeof measures);

    spot.seats[1].moves[0] = by_default;
    run->sample_tiles(&spot, &chunk, &tally);
    report("default-seen-tiles", outcomes, sizeof outcomes);

    /* With no flop, the first seat's count is weighed on each deal's own. */
    dramaha_quick_draw *quick = dramaha_quick_draw_new(game);
    spot.stub |= spot.board;
    spot.board = 0;
    for (int seat = 0; seat < 2; seat++) {
        spot.seats[seat].moves[0].board = NULL;
        spot.seats[seat].moves[0].quick = quick;
    }
    const dramaha_chunk few = {.deals = 32, .spare_tries = 1e6};
    run->sample(&spot, NULL, 0, &few, &tally);
    spot.seats[0].moves[0].count = DRAMAHA_ANY_COUNT;
    run->sample_tiles(&spot, &few, &tally);
    report("default-quick", outcomes, sizeof outcomes);
    dramaha_quick_draw_free(quick);
    dramaha_prepared_board_free(board);
    dramaha_strength_game_free(game);
}

int main(int argc, char **argv) {
    CHECK(dramaha_use_backend(argc > 1 ? argv[1] : NULL));
    uint8_t *hands = NEW(uint8_t, 5 * HANDS);
    uint16_t *ranks = NEW(uint16_t, HANDS);
    check_hand_vectors(hands, ranks);
    check_rows(ranks);

    const uint64_t board = 1ull << 47 | 1ull << 31 | 1ull << 11, hero = 0x8000408000108;
    const uint64_t live = ((1ull << 52) - 1) & ~board;
    double *value = NEW(double, HANDS), *sums = NEW(double, DRAMAHA_SUBSETS);
    for (int i = 0; i < HANDS; i++) value[i] = ranks[i] / 7.0;
    dramaha_vectors_kernels()->sum_subsets(value, NULL, live, sums);
    dramaha_hand_values finals = {.value = value, .sums = sums, .live = live, .tolerance = 1e-7};
    uint32_t *choices = NEW(uint32_t, HANDS);
    check_draws(&finals, choices);

    dramaha_spot spot = {
        .showdown = {.tables = dramaha_omaha_tables(),
                     .ranking = dramaha_builtin_ranking(DRAMAHA_BADUGI, 0),
                     .seat_count = 2},
        .max_draw = 5,
        .draws = 1,
        .stub_lasts = 1,
        .board = board,
        .stub = live & ~hero,
        .seats = {{.held = hero, .first_draw = 1}, {.unknown = 5, .first_draw = 1}},
        .deal_order = {0, 1},
        .dealt_together = 1};
    check_scenarios(&spot);
    check_equity(&spot, (dramaha_move){.picked_by = DRAMAHA_BY_POLICY,
                                       .choices = choices,
                                       .count = DRAMAHA_ANY_COUNT,
                                       .finals = &finals});
    check_default_opponent(spot);
    while (block_count) free(blocks[--block_count]);
    return 0;
}
