/* The quick draw of strength/quick_draw.h, for the players to act at many tables. */
#ifndef DRAMAHA_GAME_QUICK_DRAWS_H
#define DRAMAHA_GAME_QUICK_DRAWS_H

#include "game/game.h"
#include "strength/quick_draw.h"
#include "vectors/discards.h"

/* A draw goes by the board as it was at the declarations, even where the turn comes first. */
INLINE card_set board_at_draw(const dramaha_observation *seen) {
    return set_of(seen->board, 3 + seen->play.draws_done);
}

static int quick_action(const dramaha_quick_draw *quick, const dramaha_observation *seen) {
    if (seen->play.phase == DRAMAHA_DECLARATIONS) {
        double values[32];
        quick_values(quick, seen->own.hole, board_at_draw(seen), values);
        return lowest_bit(best_masks(values, quick->max_draw, 0));
    }
    if (seen->play.phase != DRAMAHA_REPLACEMENTS) return -1;
    card_set open = just(seen->dealing.open_cards[seen->play.player][seen->play.draws_done]);
    double margin = quick_open_card_margin(quick, seen->own.hole ^ open, open, board_at_draw(seen));
    return KEEPS_OPEN_CARD(margin) ? DRAMAHA_KEEP : DRAMAHA_REFUSE;
}

static void quick_actions(const dramaha_quick_draw *quick, const dramaha_observation *observations,
                          size_t count, int64_t *actions) {
    for (size_t i = 0; i < count; i++) actions[i] = quick_action(quick, &observations[i]);
}

/* Writes only the rows that are choosing a discard, and their legal masks. */
static void quick_strengths(const dramaha_quick_draw *quick,
                            const dramaha_observation *observations, size_t count,
                            dramaha_mask_strengths *strengths) {
    for (size_t i = 0; i < count; i++) {
        const dramaha_observation *seen = &observations[i];
        if (seen->play.phase != DRAMAHA_DECLARATIONS) continue;
        mask_features features;
        find_features(quick, seen->own.hole, board_at_draw(seen), features);
        for (int half = QUICK_DRAW_HALF; half <= QUICK_OMAHA_HALF; half++) {
            float sums[32], *out = half == QUICK_DRAW_HALF ? strengths[i].draw : strengths[i].omaha;
            apply_weights(quick->weights[seen->play.draws_done][quick->open_card][half], features,
                          sums);
            for (uint64_t rest = MASKS_UP_TO[quick->max_draw]; rest; rest &= rest - 1) {
                out[lowest_bit(rest)] = MIN(MAX(sums[lowest_bit(rest)], 0), 1);
            }
        }
    }
}

#endif
