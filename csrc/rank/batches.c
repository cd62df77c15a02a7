/* The public functions that rank many hands: check the arguments, and hand the rows to a backend.
 * What one leaves over, a short tail or a faulty row, goes to the next narrower. */
#include "rank/kernel_table.h"
#include "simd/backend.h"

static bool is_board_size(int size) { return size >= 3 && size <= 5; }

dramaha_status dramaha_draw_ranks(const dramaha_ranking *ranking, const uint8_t *holes, size_t rows,
                                  uint16_t *ranks) {
    if (!is_ranking(ranking)) return DRAMAHA_BAD_ARGUMENT;
    size_t done = 0;
    for (const backend *each = dramaha_active_backend(); each; each = each->narrower) {
        done += each->rank->draw_ranks(ranking, holes + 5 * done, rows - done, ranks + done);
    }
    return status_after(done, rows);
}

dramaha_status dramaha_omaha_ranks(const uint8_t *holes, const uint8_t *boards, int board_size,
                                   size_t rows, uint16_t *ranks) {
    if (!is_board_size(board_size)) return DRAMAHA_BAD_ARGUMENT;
    const omaha_tables *tables = dramaha_omaha_tables();
    if (!tables) return DRAMAHA_NO_MEMORY;
    size_t done = 0;
    for (const backend *each = dramaha_active_backend(); each; each = each->narrower) {
        done +=
            each->rank->omaha_ranks(tables, holes + 5 * done, boards + (size_t)board_size * done,
                                    board_size, rows - done, ranks + done);
    }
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
    size_t done = 0;
    for (const backend *each = dramaha_active_backend(); each; each = each->narrower) {
        done += each->rank->omaha_ranks_on(&tabulated, holes + 5 * done, rows - done, ranks + done);
    }
    return status_after(done, rows);
}

dramaha_status dramaha_omaha_table(const uint8_t *board, int board_size, uint16_t *ranks) {
    if (!is_board_size(board_size)) return DRAMAHA_BAD_ARGUMENT;
    uint8_t cards[5];
    card_set set = 0;
    if (!take_cards(board, board_size, &set, cards)) return 0;
    const omaha_tables *tables = dramaha_omaha_tables();
    bool filled = tables && dramaha_active_backend()->rank->omaha_table(tables, set, ranks);
    return filled ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}

dramaha_status dramaha_shares(const dramaha_ranking *ranking, int busts_play_omaha,
                              const uint8_t *holes, int seats, const uint8_t *boards, size_t rows,
                              double *shares) {
    if (!is_ranking(ranking) || seats < 1 || seats > DRAMAHA_MAX_SEATS) return DRAMAHA_BAD_ARGUMENT;
    dramaha_showdown showdown = {.tables = dramaha_omaha_tables(),
                                 .ranking = ranking,
                                 .busts_play_omaha = busts_play_omaha,
                                 .seat_count = seats};
    if (!showdown.tables) return DRAMAHA_NO_MEMORY;
    size_t done = 0;
    for (const backend *each = dramaha_active_backend(); each; each = each->narrower) {
        size_t hands = done * (size_t)seats;
        done += each->rank->shares(&showdown, holes + 5 * hands, boards + 5 * done, rows - done,
                                   shares + 2 * hands);
    }
    return status_after(done, rows);
}
