/* What the quick draw keeps of a game: its draw half by set of cards, and the formula's weights. */
#include "strength/quick_draw.h"
#include "strength/quick_weights.h"
#include "vectors/open_card.h"

/* Far too large for the stack. */
typedef struct {
    double values[2][DRAMAHA_HANDS]; /* after a draw and before it, by turns */
    double sums[DRAMAHA_SUBSETS];
    uint32_t choices[DRAMAHA_HANDS];
} draw_half_work;

/* A mean counts the discards among the cards that may come, which changes few decisions. */
static void fill_draw_half(const double *values, double *sums, draw_half_table *table) {
    memset(sums, 0, DRAMAHA_SUBSETS * sizeof *sums);
    dramaha_vectors_kernels()->sum_subsets(values, NULL, FULL_DECK, sums);
    for (size_t i = 0; i < DRAMAHA_HANDS; i++) table->hands[i] = (uint16_t)(values[i] + 0.5);
    for (int size = 0; size < 5; size++) {
        for (uint32_t i = FIRST_SLOT[size]; i < FIRST_SLOT[size] + CHOOSE[size][DECK]; i++) {
            table->means[i] = (uint16_t)(sums[i] / CHOOSE[5 - size][DECK - size] + 0.5);
        }
    }
}

static void fill_open_card_gains(dramaha_quick_draw *quick) {
    const draw_half_table *final = &quick->after[0];
    for (int top = 3; top < DECK; top++) {
        for (hand_family family = before_families(top); next_family(&family, FULL_DECK);) {
            int gain = 0, mean = final->means[family.slot];
            for (int i = 0; i < family.count; i++)
                gain += MAX(mean - final->hands[family.hand[i]], 0);
            quick->open_card_gains[family.slot - FIRST_SLOT[4]] = (uint16_t)(gain / family.count);
        }
    }
}

static void fill_draws(const dramaha_strength_game *game, draw_half_work *work,
                       dramaha_quick_draw *quick) {
    for (size_t i = 0; i < DRAMAHA_HANDS; i++) work->values[0][i] = game->draw[i];
    for (int later = 0; later < game->draws; later++) {
        double *after = work->values[later % 2], *before = work->values[1 - later % 2];
        fill_draw_half(after, work->sums, &quick->after[later]);
        dramaha_hand_values finals = {.value = after, .sums = work->sums, .live = FULL_DECK};
        for (int top = 4; later + 1 < game->draws && top < DECK; top++) {
            dramaha_vectors_kernels()->best_discards(&finals, game->max_draw, top, work->choices,
                                                     before);
        }
    }
}

/* QUICK_WEIGHTS has one row for all the masks of a size. This gives each mask its own copy. */
static void spread_weights(int stage, bool open_card, mask_features by_half[3]) {
    for (int mask = 0; mask < 32; mask++) {
        int row = is_face_up(open_card, subset_size(mask)) ? FACE_UP_ROW : subset_size(mask);
        for (int feature = 0; feature < FEATURES; feature++) {
            float draw = QUICK_WEIGHTS[stage][row][QUICK_DRAW_HALF][feature] / WEIGHT_UNIT;
            float omaha = QUICK_WEIGHTS[stage][row][QUICK_OMAHA_HALF][feature] / WEIGHT_UNIT;
            by_half[QUICK_DRAW_HALF][feature][mask] = draw;
            by_half[QUICK_OMAHA_HALF][feature][mask] = omaha;
            by_half[QUICK_BOTH_HALVES][feature][mask] = draw + omaha;
        }
    }
}

size_t dramaha_quick_draw_bytes(const dramaha_strength_game *game) {
    return sizeof(dramaha_quick_draw) + (size_t)game->draws * sizeof(draw_half_table);
}

dramaha_quick_draw *dramaha_quick_draw_new(const dramaha_strength_game *game) {
    dramaha_quick_draw *quick = calloc(1, dramaha_quick_draw_bytes(game));
    draw_half_work *work = malloc(sizeof *work);
    if (quick && work && dramaha_omaha_tables()) {
        quick->max_draw = game->max_draw;
        quick->draws = game->draws;
        quick->open_card = game->open_card;
        fill_draws(game, work, quick);
        if (game->open_card) fill_open_card_gains(quick);
        for (int draw = 0; draw < game->draws; draw++) {
            int stage = game->draws == 1 ? 0 : 1 + draw;
            spread_weights(stage, false, quick->weights[draw][false]);
            spread_weights(stage, true, quick->weights[draw][true]);
        }
    } else {
        free(quick);
        quick = NULL;
    }
    free(work);
    return quick;
}

void dramaha_quick_draw_free(dramaha_quick_draw *quick) { free(quick); }

void dramaha_quick_features(const dramaha_quick_draw *quick, uint64_t hand, uint64_t board,
                            float *features) {
    find_features(quick, hand, board, (float (*)[32])features);
}
