/* Deals real cards, and reads from a hand's discards what its cells are chosen by. */
#include "base/random.h"
#include "game/play.h"
#include "solver/solver.h"

void dramaha_deal_around(uint64_t seed, const uint8_t *known, int known_count, size_t rows,
                         int count, uint8_t *dealt) {
    assert(known_count + count <= DECK);
    random_stream stream = start_stream(seed, 0);
    for (size_t row = 0; row < rows; row++, known += known_count) {
        card_set gone = set_of(known, known_count);
        for (int left = count; left;) {
            int card = (int)random_below(&stream, DECK);
            if (gone & just(card)) continue;
            gone |= just(card);
            *dealt++ = (uint8_t)card;
            left--;
        }
    }
}

static uint16_t in_steps(float strength) {
    return (uint16_t)(strength * (DRAMAHA_READING_STEPS - 1) + 0.5f);
}

/* Each count's best mask, and the lowest of equals. */
static void choose_masks(const float *draw, const float *omaha, int max_draw, int style,
                         uint8_t *masks) {
    static const float DRAW_WEIGHTS[DRAMAHA_STYLES] = {1, 1.5f, 1 / 1.5f};
    for (int count = 0; count <= max_draw; count++) {
        action_set of_count = MASKS_OF_SIZE[count];
        float best = -1;
        int best_mask = 0;
        for (; of_count; of_count &= of_count - 1) {
            int mask = lowest_bit(of_count);
            float value = DRAW_WEIGHTS[style] * draw[mask] + omaha[mask];
            best_mask = value > best ? mask : best_mask;
            best = MAX(best, value);
        }
        masks[count] = (uint8_t)best_mask;
    }
}

/* The first best count but `except`, or `except` if there is no other. */
static int best_count(const float *values, int max_draw, int except) {
    int best = except;
    for (int count = 0; count <= max_draw; count++) {
        if (count != except && (best == except || values[count] > values[best])) best = count;
    }
    return best;
}

static int leaning_of(const float *values, int max_draw, int best) {
    const float ALMOST = 0.02f, MAYBE = 0.05f; /* in the sum of the two strengths */
    int next = best_count(values, max_draw, best);
    float lead = values[best] - values[next];
    if (next == best || lead >= MAYBE) return DRAMAHA_CLEAR_COUNT;
    if (next < best) return lead < ALMOST ? DRAMAHA_ALMOST_FEWER : DRAMAHA_MAYBE_FEWER;
    return lead < ALMOST ? DRAMAHA_ALMOST_MORE : DRAMAHA_MAYBE_MORE;
}

void dramaha_read_discards(const float *draw, const float *omaha, size_t stride, size_t rows,
                           int max_draw, int styles, uint8_t *masks, uint16_t *expected,
                           uint16_t *best) {
    assert(max_draw >= 0 && max_draw < DRAMAHA_COUNTS && styles >= 1 && styles <= DRAMAHA_STYLES);
    size_t ways = (size_t)(styles * (max_draw + 1));
    for (size_t row = 0; row < rows; row++, draw += stride, omaha += stride, masks += ways) {
        for (int style = 0; style < styles; style++) {
            choose_masks(draw, omaha, max_draw, style, masks + style * (max_draw + 1));
        }
        for (size_t way = 0; way < ways; way++) {
            expected[row * ways + way] = in_steps(draw[masks[way]]);
            expected[(rows + row) * ways + way] = in_steps(omaha[masks[way]]);
        }
        float values[DRAMAHA_COUNTS];
        for (int count = 0; count <= max_draw; count++) {
            values[count] = draw[masks[count]] + omaha[masks[count]];
        }
        int count = best_count(values, max_draw, -1);
        best[row] = in_steps(draw[masks[count]]);
        best[rows + row] = in_steps(omaha[masks[count]]);
        best[2 * rows + row] =
            (uint16_t)(count * DRAMAHA_LEANINGS + leaning_of(values, max_draw, count));
    }
}
