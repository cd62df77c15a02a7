/* The public entry points: check the arguments, and hand the rows to a backend. What the vector
 * backend leaves over, a short tail or a faulty row, goes to the one-lane backend. */
#include "backend.h"

static const backend *const ONE_LANE = &dramaha_portable_backend;

static dramaha_status status_after(size_t done, size_t rows) {
    return done == rows ? DRAMAHA_OK : (dramaha_status)done;
}

static bool is_board_size(int size) { return size >= 3 && size <= 5; }

dramaha_status dramaha_draw_ranks(const dramaha_ranking *ranking, const uint8_t *holes, size_t rows,
                                  uint16_t *ranks) {
    if (!is_ranking(ranking)) return DRAMAHA_BAD_ARGUMENT;
    size_t done = dramaha_active_backend()->draw_ranks(ranking, holes, rows, ranks);
    done += ONE_LANE->draw_ranks(ranking, holes + 5 * done, rows - done, ranks + done);
    return status_after(done, rows);
}

dramaha_status dramaha_omaha_ranks(const uint8_t *holes, const uint8_t *boards, int board_size,
                                   size_t rows, uint16_t *ranks) {
    if (!is_board_size(board_size)) return DRAMAHA_BAD_ARGUMENT;
    const omaha_tables *tables = dramaha_omaha_tables();
    if (!tables) return DRAMAHA_NO_MEMORY;
    size_t done =
        dramaha_active_backend()->omaha_ranks(tables, holes, boards, board_size, rows, ranks);
    done += ONE_LANE->omaha_ranks(tables, holes + 5 * done, boards + (size_t)board_size * done,
                                  board_size, rows - done, ranks + done);
    return status_after(done, rows);
}

static dramaha_status rank_on_copies(const uint8_t *holes, const uint8_t *board, size_t size,
                                     size_t rows, uint16_t *ranks) {
    enum { COPIES = 256 };
    uint8_t boards[5 * COPIES];
    for (size_t i = 0; i < MIN(rows, COPIES); i++) memcpy(boards + i * size, board, size);
    for (size_t done = 0; done < rows; done += COPIES) {
        dramaha_status status = dramaha_omaha_ranks(holes + 5 * done, boards, (int)size,
                                                    MIN(rows - done, COPIES), ranks + done);
        if (status != DRAMAHA_OK) return status < 0 ? status : status + (dramaha_status)done;
    }
    return DRAMAHA_OK;
}

dramaha_status dramaha_omaha_ranks_on(const uint8_t *holes, const uint8_t *board, int board_size,
                                      size_t rows, uint16_t *ranks) {
    enum { WORTH_TABULATING = 16384 };
    if (!is_board_size(board_size)) return DRAMAHA_BAD_ARGUMENT;
    uint8_t cards[5];
    card_set set = 0;
    if (!take_cards(board, board_size, &set, cards)) return 0;
    if (rows < WORTH_TABULATING) {
        return rank_on_copies(holes, cards, (size_t)board_size, rows, ranks);
    }
    const omaha_tables *tables = dramaha_omaha_tables();
    if (!tables) return DRAMAHA_NO_MEMORY;
    board_tables tabulated;
    dramaha_tabulate_board(tables, set, &tabulated);
    size_t done = dramaha_active_backend()->omaha_ranks_on(&tabulated, holes, rows, ranks);
    done += ONE_LANE->omaha_ranks_on(&tabulated, holes + 5 * done, rows - done, ranks + done);
    return status_after(done, rows);
}

dramaha_status dramaha_omaha_table(const uint8_t *board, int board_size, uint16_t *ranks) {
    if (!is_board_size(board_size)) return DRAMAHA_BAD_ARGUMENT;
    uint8_t cards[5];
    card_set set = 0;
    if (!take_cards(board, board_size, &set, cards)) return 0;
    const omaha_tables *tables = dramaha_omaha_tables();
    bool filled = tables && dramaha_active_backend()->omaha_table(tables, set, ranks);
    return filled ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}

dramaha_status dramaha_shares(const dramaha_ranking *ranking, int busts_play_omaha,
                              const uint8_t *holes, int seats, const uint8_t *boards, size_t rows,
                              double *shares) {
    if (!is_ranking(ranking) || seats < 1 || seats > DRAMAHA_MAX_SEATS) return DRAMAHA_BAD_ARGUMENT;
    dramaha_spot spot = {.tables = dramaha_omaha_tables(),
                         .ranking = ranking,
                         .busts_play_omaha = busts_play_omaha,
                         .seat_count = seats};
    if (!spot.tables) return DRAMAHA_NO_MEMORY;
    return status_after(dramaha_active_backend()->shares(&spot, holes, boards, rows, shares), rows);
}

dramaha_status dramaha_hand_indexes(const uint8_t *holes, size_t rows, int32_t *indexes) {
    size_t done = dramaha_active_backend()->hand_indexes(holes, rows, indexes);
    done += ONE_LANE->hand_indexes(holes + 5 * done, rows - done, indexes + done);
    return status_after(done, rows);
}

dramaha_status dramaha_hands_at(const int64_t *indexes, size_t rows, uint8_t *holes) {
    for (size_t row = 0; row < rows; row++) {
        int64_t index = ((const volatile int64_t *)indexes)[row];
        if (index < 0 || index >= DRAMAHA_HANDS) return (dramaha_status)row;
        hand_at((uint32_t)index, holes + 5 * row);
    }
    return DRAMAHA_OK;
}

dramaha_status dramaha_deal(uint64_t seed, uint64_t stream, uint64_t dead, int size, size_t rows,
                            uint8_t *deals) {
    if (dead & ~FULL_DECK || size < 0 || size > DECK - count_bits(dead))
        return DRAMAHA_BAD_ARGUMENT;
    dramaha_active_backend()->deal(seed, stream, dead, size, rows, deals);
    return DRAMAHA_OK;
}

dramaha_status dramaha_class_indexes(const dramaha_indexer *indexer, const uint8_t *const *groups,
                                     size_t rows, int64_t *indexes, uint8_t *permutations) {
    if (!indexer) return DRAMAHA_BAD_ARGUMENT;
    return status_after(
        dramaha_active_backend()->class_indexes(indexer, groups, rows, indexes, permutations),
        rows);
}
