/* How well a board suits the hands that are still there after the draw. */
#include "solver/solver.h"
#include "strength/suit_maps.h"

void dramaha_rename_to_class(const dramaha_strength_game *game, const uint8_t *cards, int size,
                             size_t rows, uint8_t *renamed) {
    for (size_t row = 0; row < rows; row++, cards += size) {
        suit_map map = class_suits(game, set_of(cards, 3));
        for (int i = 0; i < size; i++) *renamed++ = (uint8_t)rename_card(cards[i], map);
    }
}

static dramaha_status find_par(const dramaha_strength_game *game, const uint8_t *field,
                               const uint8_t *board, int size, float *par) {
    uint8_t live[DRAMAHA_FIELD * 5];
    dramaha_strength strengths[DRAMAHA_FIELD];
    card_set cards = set_of(board, size);
    size_t count = 0;
    for (int hand = 0; hand < DRAMAHA_FIELD; hand++, field += 5) {
        if (!(set_of(field, 5) & cards)) memcpy(live + 5 * count++, field, 5);
    }
    dramaha_status status = dramaha_strengths_on(game, live, board, size, count, strengths);
    if (status != DRAMAHA_OK) return status;

    /* One imaginary hand of middling strength keeps the mean off 0 and 1. */
    double total = 0.5;
    for (size_t hand = 0; hand < count; hand++) total += strengths[hand].omaha;
    *par = (float)(total / (double)(count + 1));
    return DRAMAHA_OK;
}

dramaha_status dramaha_find_pars(const dramaha_strength_game *game, const uint8_t *fields,
                                 const int64_t *field_numbers, const uint8_t *boards, int size,
                                 size_t rows, float *pars) {
    assert(size >= 3 && size <= 5);
    dramaha_status status = DRAMAHA_OK;
    for (size_t row = 0; row < rows && status == DRAMAHA_OK; row++, boards += size) {
        const uint8_t *field = fields + field_numbers[row] * DRAMAHA_FIELD * 5;
        status = find_par(game, field, boards, size, &pars[row]);
    }
    return status;
}
