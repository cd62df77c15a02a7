/* Deals real cards, and reads from a hand's discards what its buckets are chosen by. */
#include "base/random.h"
#include "game/play.h"
#include "solver/solver.h"

void dramaha_deal_around(uint64_t seed, const uint64_t *known, size_t rows, int count,
                         uint8_t *dealt) {
    random_stream stream = start_stream(seed, 0);
    for (size_t row = 0; row < rows; row++) {
        card_set gone = known[row];
        assert(count_bits(gone) + count <= DECK);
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
    return (uint16_t)(strength * (DRAMAHA_FEATURE_STEPS - 1) + 0.5f);
}

/* Each count's best mask, and the lowest of equals. */
static void choose_masks(const float *draw, const float *omaha, int max_draw, uint8_t *masks) {
    for (int count = 0; count <= max_draw; count++) {
        action_set of_count = MASKS_OF_SIZE[count];
        float best = -1;
        int best_mask = 0;
        for (; of_count; of_count &= of_count - 1) {
            int mask = lowest_bit(of_count);
            float value = draw[mask] + omaha[mask];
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
                           int max_draw, uint8_t *masks, uint16_t *expected, uint16_t *best) {
    assert(max_draw >= 0 && max_draw < DRAMAHA_COUNTS);
    size_t counts = (size_t)max_draw + 1;
    for (size_t row = 0; row < rows; row++, draw += stride, omaha += stride, masks += counts) {
        choose_masks(draw, omaha, max_draw, masks);
        float values[DRAMAHA_COUNTS];
        for (size_t count = 0; count < counts; count++) {
            expected[row * counts + count] = in_steps(draw[masks[count]]);
            expected[(rows + row) * counts + count] = in_steps(omaha[masks[count]]);
            values[count] = draw[masks[count]] + omaha[masks[count]];
        }
        int count = best_count(values, max_draw, -1);
        best[row] = in_steps(draw[masks[count]]);
        best[rows + row] = in_steps(omaha[masks[count]]);
        best[2 * rows + row] =
            (uint16_t)(count * DRAMAHA_LEANINGS + leaning_of(values, max_draw, count));
    }
}

/* The lower of two neighbouring levels, and how far past it a place is. The end ones extrapolate.
 */
static int level_below(float place, int levels, float *past) {
    int level = MIN(MAX((int)place, 0), levels - 2);
    *past = place - (float)level;
    return level;
}

static float part_way(float from, float to, float part) { return from + part * (to - from); }

void dramaha_value_by_strengths(const dramaha_discard_tables *tables, const uint16_t *steps,
                                const int32_t *first_tables, size_t rows, float *values) {
    int levels = tables->levels;
    assert(levels >= 2);
    for (size_t row = 0; row < rows; row++, steps += 2 * DRAMAHA_MASKS, values += DRAMAHA_MASKS) {
        for (action_set masks = MASKS_UP_TO[tables->max_draw]; masks; masks &= masks - 1) {
            int mask = lowest_bit(masks);
            float down, across;
            int draw = level_below(tables->places[steps[mask]], levels, &down);
            int omaha = level_below(tables->places[steps[DRAMAHA_MASKS + mask]], levels, &across);
            size_t table = (size_t)(first_tables[row] + MASK_SIZES[mask]);
            const float *corner =
                tables->values + (table * (size_t)levels + (size_t)draw) * (size_t)levels + omaha;
            values[mask] = part_way(part_way(corner[0], corner[1], across),
                                    part_way(corner[levels], corner[levels + 1], across), down);
        }
    }
}
