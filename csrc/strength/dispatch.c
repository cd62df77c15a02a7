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

size_t dramaha_prepared_bytes(const dramaha_strength_game *game) {
    return sizeof(dramaha_prepared_board) + plan_count(game) * sizeof(open_card_plan) +
           DRAMAHA_SUBSETS * sizeof(half_totals) + DRAMAHA_HANDS * sizeof(hand_halves);
}

/* The tables follow the struct, those with the strictest alignment first. */
static void lay_out_board(const dramaha_strength_game *game, card_set cards, int draws_left,
                          dramaha_prepared_board *board) {
    size_t plans = plan_count(game);
    open_card_plan *first_plan = (open_card_plan *)(board + 1);
    half_totals *totals = (half_totals *)(first_plan + plans);
    int stub_size = DECK - 5 - count_bits(cards);
    *board = (dramaha_prepared_board){.game = game,
                                      .cards = cards,
                                      .draws_left = draws_left,
                                      .stub_size = stub_size,
                                      .totals = totals,
                                      .hands = (hand_halves *)(totals + DRAMAHA_SUBSETS),
                                      .plans = plans ? first_plan : NULL};
    for (int mask = 0; mask < 32; mask++) {
        double ways = CHOOSE[subset_size(mask)][stub_size];
        if (is_face_up(game->open_card, subset_size(mask)))
            ways *= stub_size - 1; /* a second card */
        board->mean_factor[mask] = 1 / (ways * FULL_STRENGTH);
    }
}

dramaha_status dramaha_prepare_last_draw(const dramaha_strength_game *game, uint64_t cards,
                                         dramaha_prepared_board *board) {
    if (cards > FULL_DECK || !is_street(count_bits(cards))) return DRAMAHA_BAD_ARGUMENT;
    lay_out_board(game, cards, 1, board);
    return active_kernels()->prepare_last_draw(board) ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}

void dramaha_prepare_earlier_draw(const dramaha_prepared_board *later,
                                  dramaha_prepared_board *board) {
    assert(later->hands && later->draws_left < later->game->draws);
    lay_out_board(later->game, later->cards, later->draws_left + 1, board);
    active_kernels()->prepare_earlier_draw(board, later);
}

dramaha_prepared_board *dramaha_prepare_board(const dramaha_strength_game *game,
                                              const uint8_t *board, int board_size,
                                              int draws_left) {
    uint8_t copy[5];
    card_set cards = 0;
    if (!game || !is_street(board_size) || draws_left < 1 || draws_left > game->draws) return NULL;
    if (!take_cards(board, board_size, &cards, copy)) return NULL;
    dramaha_prepared_board *prepared = calloc(1, dramaha_prepared_bytes(game));
    if (prepared && dramaha_prepare_last_draw(game, cards, prepared) != DRAMAHA_OK) {
        free(prepared);
        return NULL;
    }
    while (prepared && prepared->draws_left < draws_left) {
        dramaha_prepared_board *later = prepared;
        prepared = calloc(1, dramaha_prepared_bytes(game));
        if (prepared) dramaha_prepare_earlier_draw(later, prepared);
        free(later);
    }
    return prepared;
}

const dramaha_prepared_board *dramaha_find_compact_flop(const dramaha_strength_game *game,
                                                        uint64_t flop) {
    assert(count_bits(flop) == 3 && rename_set(flop, class_suits(game, flop)) == flop);
    return load_shared(&game->compact_flops[index_of(flop, 3)]);
}

const dramaha_prepared_board *dramaha_keep_compact_flop(const dramaha_prepared_board *whole) {
    assert(whole->draws_left == 1 && count_bits(whole->cards) == 3);
    size_t total_bytes = FIRST_SLOT[4] * sizeof(half_totals);
    dramaha_prepared_board *compact = malloc(sizeof *compact + total_bytes);
    if (!compact) return NULL;
    *compact = *whole;
    compact->totals = memcpy(compact + 1, whole->totals, total_bytes);
    compact->hands = NULL;
    compact->plans = NULL;
    return publish(&whole->game->compact_flops[index_of(whole->cards, 3)], compact);
}

static const dramaha_prepared_board *compact_flop(const dramaha_strength_game *game,
                                                  card_set flop) {
    const dramaha_prepared_board *compact = dramaha_find_compact_flop(game, flop);
    if (compact) return compact;
    uint8_t cards[3];
    dramaha_prepared_board *whole = dramaha_prepare_board(game, cards, list_cards(flop, cards), 1);
    if (whole) compact = dramaha_keep_compact_flop(whole);
    free(whole);
    return compact;
}

dramaha_status dramaha_flop_discard_strengths(const dramaha_strength_game *game,
                                              const uint8_t *holes, const uint8_t *flops,
                                              size_t rows, dramaha_mask_strengths *strengths) {
    if (!game) return DRAMAHA_BAD_ARGUMENT;
    for (int64_t row = 0; (size_t)row < rows; row++) {
        card_set flop;
        if (dramaha_board_classes(game, holes + 5 * row, 5, flops + 3 * row, 3, 1, &flop) !=
            DRAMAHA_OK) {
            return row;
        }
        const dramaha_prepared_board *compact = compact_flop(game, flop);
        if (!compact) return DRAMAHA_NO_MEMORY;
        dramaha_class_rows one = {.holes = holes, .boards = flops, .listed = &row, .count = 1};
        dramaha_status status = dramaha_judge_discards(compact, &one, strengths, NULL);
        if (status != DRAMAHA_OK) return status < 0 ? status : row;
    }
    return DRAMAHA_OK;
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
    assert(board->hands);
    uint8_t cards[5] = {0, 1, 2, 3, 4};
    for (size_t i = 0; i < DRAMAHA_HANDS; i++, next_set(cards, 5)) {
        bool is_live = !(set_of(cards, 5) & board->cards);
        values[i] =
            is_live ? (double)(board->hands[i].draw + board->hands[i].omaha) / FULL_STRENGTH : 0;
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

dramaha_status dramaha_judge_discards(const dramaha_prepared_board *board,
                                      const dramaha_class_rows *rows,
                                      dramaha_mask_strengths *strengths, uint8_t *masks) {
    return active_kernels()->judge_discards(board, rows, strengths, masks);
}

dramaha_status dramaha_judge_open_cards(const dramaha_prepared_board *board,
                                        const dramaha_class_rows *rows, uint8_t *keeps) {
    return active_kernels()->judge_open_cards(board, rows, keeps);
}
