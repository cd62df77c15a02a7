/* The entry points: they check arguments, allocate boards, and hand the work to a backend. */
#include "base/open_card.h"
#include "simd/backend.h"
#include "strength/suit_maps.h"

static const struct strength_kernels *active_kernels(void) {
    return dramaha_active_backend()->strength;
}

static bool is_street(int board_size) {
    return board_size == 0 || (board_size >= 3 && board_size <= 5);
}

dramaha_status dramaha_strengths(const dramaha_strength_game *game, const uint8_t *holes,
                                 const uint8_t *boards, int board_size, size_t rows,
                                 dramaha_strength *strengths) {
    if (!game || !is_street(board_size)) return DRAMAHA_BAD_ARGUMENT;
    return active_kernels()->strengths(game, holes, boards, board_size, (size_t)board_size, rows,
                                       strengths);
}

dramaha_status dramaha_strengths_on(const dramaha_strength_game *game, const uint8_t *holes,
                                    const uint8_t *board, int board_size, size_t rows,
                                    dramaha_strength *strengths) {
    if (!game || !is_street(board_size)) return DRAMAHA_BAD_ARGUMENT;
    return active_kernels()->strengths(game, holes, board, board_size, 0, rows, strengths);
}

static size_t plan_count(const dramaha_strength_game *game) {
    return game->open_card ? C4(DECK) : 0;
}

size_t dramaha_measured_bytes(void) { return sizeof(dramaha_measured_half); }

/* The tables follow the struct, and before the last draw, so do the board's own two halves. */
size_t dramaha_prepared_bytes(const dramaha_strength_game *game, int draws_left) {
    return sizeof(dramaha_prepared_board) + plan_count(game) * sizeof(open_card_plan) +
           DRAMAHA_SUBSETS * sizeof(half_totals) +
           (draws_left > 1 ? 2 * sizeof(dramaha_measured_half) : 0);
}

static dramaha_measured_half *after_tables(const dramaha_strength_game *game,
                                           dramaha_prepared_board *board) {
    return (dramaha_measured_half *)((char *)board + dramaha_prepared_bytes(game, 1));
}

draw_terms dramaha_draw_terms(const dramaha_strength_game *game, int board_size) {
    draw_terms terms = {.game = game, .stub_size = DECK - 5 - board_size};
    for (int mask = 0; mask < 32; mask++) {
        double ways = CHOOSE[subset_size(mask)][terms.stub_size];
        if (is_face_up(game->open_card, subset_size(mask)))
            ways *= terms.stub_size - 1; /* a second card */
        terms.mean_factor[mask] = 1 / (ways * FULL_STRENGTH);
    }
    return terms;
}

static void lay_out_board(const dramaha_strength_game *game, card_set cards, int draws_left,
                          dramaha_prepared_board *board) {
    size_t plans = plan_count(game);
    open_card_plan *first_plan = (open_card_plan *)(board + 1);
    *board = (dramaha_prepared_board){.terms = dramaha_draw_terms(game, count_bits(cards)),
                                      .cards = cards,
                                      .draws_left = draws_left,
                                      .totals = (half_totals *)(first_plan + plans),
                                      .plans = plans ? first_plan : NULL};
}

dramaha_status dramaha_measure_omaha(uint64_t cards, dramaha_measured_half *omaha) {
    if (cards > FULL_DECK || !is_street(count_bits(cards))) return DRAMAHA_BAD_ARGUMENT;
    return active_kernels()->measure_omaha(cards, omaha) ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}

dramaha_status dramaha_prepare_last_draw(const dramaha_strength_game *game,
                                         const dramaha_measured_half *omaha,
                                         dramaha_prepared_board *board) {
    lay_out_board(game, omaha->board, 1, board);
    return active_kernels()->prepare_last_draw(board, omaha) ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}

void dramaha_prepare_earlier_draw(const dramaha_prepared_board *later,
                                  dramaha_prepared_board *board) {
    const dramaha_strength_game *game = later->terms.game;
    assert(later->draws_left < game->draws);
    lay_out_board(game, later->cards, later->draws_left + 1, board);
    active_kernels()->prepare_earlier_draw(board, after_tables(game, board), later);
}

/* With an Omaha half of its own, in the same block. */
static dramaha_prepared_board *new_last_draw(const dramaha_strength_game *game, card_set cards) {
    dramaha_prepared_board *board =
        malloc(dramaha_prepared_bytes(game, 1) + dramaha_measured_bytes());
    if (!board) return NULL;
    dramaha_measured_half *omaha = after_tables(game, board);
    if (dramaha_measure_omaha(cards, omaha) == DRAMAHA_OK &&
        dramaha_prepare_last_draw(game, omaha, board) == DRAMAHA_OK) {
        return board;
    }
    free(board);
    return NULL;
}

dramaha_prepared_board *dramaha_prepare_board(const dramaha_strength_game *game,
                                              const uint8_t *board, int board_size,
                                              int draws_left) {
    uint8_t copy[5];
    card_set cards = 0;
    if (!game || !is_street(board_size) || draws_left < 1 || draws_left > game->draws) return NULL;
    if (!take_cards(board, board_size, &cards, copy)) return NULL;
    dramaha_prepared_board *prepared = new_last_draw(game, cards);
    while (prepared && prepared->draws_left < draws_left) {
        dramaha_prepared_board *later = prepared;
        prepared = malloc(dramaha_prepared_bytes(game, later->draws_left + 1));
        if (prepared) dramaha_prepare_earlier_draw(later, prepared);
        free(later);
    }
    return prepared;
}

const flop_totals *dramaha_flop_totals(card_set flop) {
    static void *slots[C3(DECK)];
    assert(count_bits(flop) == 3 && rename_set(flop, standard_suits(flop)) == flop);
    void **slot = &slots[index_of(flop, 3)];
    flop_totals *totals = load_shared(slot);
    if (totals) return totals;
    totals = malloc(sizeof *totals);
    if (totals && active_kernels()->total_flop(flop, totals)) return publish(slot, totals);
    free(totals);
    return NULL;
}

dramaha_status dramaha_flop_discard_strengths(const dramaha_strength_game *game,
                                              const uint8_t *holes, const uint8_t *flops,
                                              size_t rows, dramaha_mask_strengths *strengths) {
    if (!game) return DRAMAHA_BAD_ARGUMENT;
    dramaha_draw_rows all = {
        .holes = holes, .boards = flops, .count = rows, .strengths = strengths};
    return dramaha_judge_on_flops(game, &all);
}

void dramaha_prepared_board_free(dramaha_prepared_board *board) { free(board); }

dramaha_status dramaha_discard_strengths(const dramaha_prepared_board *board, const uint8_t *holes,
                                         size_t rows, dramaha_mask_strengths *strengths) {
    if (!board) return DRAMAHA_BAD_ARGUMENT;
    return active_kernels()->discard_strengths(board, holes, rows, strengths);
}

void dramaha_choose_by_strength(const dramaha_prepared_board *board, int top, uint32_t *choices,
                                double *expected) {
    active_kernels()->choose_by_strength(board, top, choices, expected);
}

void dramaha_values_after_draw(const dramaha_prepared_board *board, double *values) {
    uint8_t cards[5] = {0, 1, 2, 3, 4};
    for (size_t i = 0; i < DRAMAHA_HANDS; i++, next_set(cards, 5)) {
        bool is_live = !(set_of(cards, 5) & board->cards);
        values[i] = is_live ? (double)(board->draw[i] + board->omaha[i]) / FULL_STRENGTH : 0;
    }
}

dramaha_status dramaha_board_classes(const dramaha_strength_game *game, const uint8_t *holes,
                                     int hole_size, const uint8_t *boards, int board_size,
                                     size_t rows, uint64_t *classes) {
    assert(hole_size <= 6 && is_street(board_size));
    for (size_t row = 0; row < rows; row++) {
        uint8_t copy[6];
        card_set board = 0;
        bool valid =
            !board_size || take_cards(boards + (size_t)board_size * row, board_size, &board, copy);
        card_set seen = board;
        valid &= take_cards(holes + (size_t)hole_size * row, hole_size, &seen, copy);
        if (!valid) return (dramaha_status)row;
        classes[row] = rename_set(board, class_suits(game, board));
    }
    return DRAMAHA_OK;
}

dramaha_status dramaha_judge_on_board(const dramaha_prepared_board *board,
                                      const dramaha_draw_rows *rows) {
    return active_kernels()->judge_on_board(board, rows);
}

dramaha_status dramaha_judge_on_flops(const dramaha_strength_game *game,
                                      const dramaha_draw_rows *rows) {
    return active_kernels()->judge_on_flops(game, rows);
}
