/* The loops that make a model: levels, card removal between buckets, and packed matrices. */
#include "base/subsets.h"
#include "solver/solver.h"

/* Each level takes its part of the weight that is left. A step that is heavy enough has a level to
 * itself, so that a common rank, such as 21 points, wastes no others. */
static void cut_group(const double *weights, size_t steps, int levels, uint8_t *level_of) {
    double left = 0, taken = 0;
    for (size_t step = 0; step < steps; step++) left += weights[step];
    int level = 0;
    for (size_t step = 0; step < steps; step++) {
        double weight = weights[step], wanted = left / (levels - level);
        bool is_full = weight >= wanted || taken + weight / 2 > wanted;
        if (weight > 0 && taken > 0 && is_full && level + 1 < levels) {
            level++;
            left -= taken;
            taken = 0;
        }
        taken += weight;
        level_of[step] = (uint8_t)level;
    }
}

void dramaha_cut_levels(const double *weights, size_t groups, size_t steps, int levels,
                        uint8_t *level_of) {
    assert(levels >= 1 && levels <= 256);
    for (size_t group = 0; group < groups; group++) {
        cut_group(weights + group * steps, steps, levels, level_of + group * steps);
    }
}

/* Each card is taken to be held independently of the others. That is exact where the buckets are
 * single hands, and otherwise makes all the chances too high by about the same few percent. */
void dramaha_fit_buckets(const float *first, size_t rows, const float *second, size_t columns,
                         float *fits) {
    for (size_t row = 0; row < rows; row++, fits += columns) {
        for (size_t column = 0; column < columns; column++) fits[column] = 1;
        for (size_t card = 0; card < DECK; card++) {
            float own = first[card * rows + row];
            const float *restrict others = second + card * columns;
            for (size_t column = 0; column < columns && own > 0; column++) {
                fits[column] *= 1 - own * others[column];
            }
        }
    }
}

void dramaha_pack_matrix(const float *dense, int inputs, size_t input_step, int outputs,
                         size_t output_step, int32_t *spans, float *weights) {
    for (int done = 0; done < outputs; done += DRAMAHA_BLOCK, spans += 2) {
        spans[0] = spans[1] = 0;
        for (int input = 0; input < inputs; input++) {
            const float *from = dense + (size_t)input * input_step + (size_t)done * output_step;
            float *to = weights + (spans[1] ? input - spans[0] : 0) * DRAMAHA_BLOCK;
            bool is_used = false;
            for (int i = 0; i < DRAMAHA_BLOCK; i++) {
                to[i] = done + i < outputs ? from[(size_t)i * output_step] : 0;
                is_used |= to[i] != 0;
            }
            if (is_used && !spans[1]) spans[0] = input;
            if (is_used) spans[1] = input + 1;
        }
        weights += (spans[1] - spans[0]) * DRAMAHA_BLOCK;
    }
}

static void mark_subsets(const uint8_t *hands, size_t count, int32_t mark, int32_t *places) {
    /* So many hands hold nearly every subset, and to look would cost more than it saves. */
    bool holds_all = count > DRAMAHA_SUBSETS;
    for (size_t slot = 0; slot < DRAMAHA_SUBSETS && holds_all; slot++) places[slot] |= mark;
    for (size_t i = 0; i < count && !holds_all; i++, hands += 5) {
        UNROLLED for (int subset = 0; subset < 31; subset++) {
            places[subset_slot(hands, subset, 0)] |= mark;
        }
    }
}

int32_t dramaha_place_subsets(const uint8_t *first, size_t first_count, const uint8_t *second,
                              size_t second_count, int32_t *places) {
    memset(places, 0, DRAMAHA_SUBSETS * sizeof *places);
    mark_subsets(first, first_count, 1, places);
    mark_subsets(second, second_count, 2, places);
    int32_t count = 0;
    for (size_t slot = 0; slot < DRAMAHA_SUBSETS; slot++) {
        places[slot] = places[slot] == (1 | 2) ? count++ : -1;
    }
    return count;
}
