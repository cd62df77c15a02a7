/* strength/ measures hands in both halves, on any street, and the discards that lead to them.
 *
 * percentiles.h ranks the pairs of hole cards on each river, runout_sums.h averages that over the
 * cards to come, and draw_shares.c does the draw half. subset_totals.h adds those strengths up by
 * subset of cards, and mask_values.h turns a hand's 32 subsets into its 32 discards. Every sum is
 * of integers, so isomorphic hands tie exactly and all backends agree. */
#ifndef DRAMAHA_STRENGTH_STRENGTH_H
#define DRAMAHA_STRENGTH_STRENGTH_H

#include "dramaha.h"

/* Every hand's strength in one half on one board. The Omaha half's serves every game. */
typedef struct dramaha_measured_half dramaha_measured_half;

/* The steps of dramaha_prepare_board, in the caller's memory of these sizes. `omaha` must outlive
 * the board that is prepared from it. */
size_t dramaha_measured_bytes(void);
size_t dramaha_prepared_bytes(const dramaha_strength_game *game, int draws_left);
dramaha_status dramaha_measure_omaha(uint64_t cards, dramaha_measured_half *omaha);
dramaha_status dramaha_prepare_last_draw(const dramaha_strength_game *game,
                                         const dramaha_measured_half *omaha,
                                         dramaha_prepared_board *board);
void dramaha_prepare_earlier_draw(const dramaha_prepared_board *later,
                                  dramaha_prepared_board *board);

/* Writes the live hands' entries of the hands whose highest card is `top`: the best masks, as bit m
 * for mask m, and their sum of the two strengths. */
void dramaha_choose_by_strength(const dramaha_prepared_board *board, int top, uint32_t *choices,
                                double *expected);

/* A hand vector of the sums of the two strengths once the coming draw is over. */
void dramaha_values_after_draw(const dramaha_prepared_board *board, double *values);

/* Checks rows of cards, and gives each board's class: the canonical board that stands for it, as a
 * set. In a ranking that tells suits apart, a board stands only for itself. */
dramaha_status dramaha_board_classes(const dramaha_strength_game *game, const uint8_t *holes,
                                     int hole_size, const uint8_t *boards, int board_size,
                                     size_t rows, uint64_t *classes);

/* Some rows of two arrays, and where their results go, in the same rows. One output is not NULL. */
typedef struct {
    const uint8_t *holes, *boards;
    const int64_t *listed; /* or NULL for the first `count` */
    size_t count;
    dramaha_mask_strengths *strengths;
    uint8_t *masks; /* the lowest best mask */
    uint8_t *keeps; /* for this, a hole has six cards: four kept, the discard and the open card */
} dramaha_draw_rows;

/* For rows whose boards are all of one class. `board` is the class's own. */
dramaha_status dramaha_judge_on_board(const dramaha_prepared_board *board,
                                      const dramaha_draw_rows *rows);

/* The same answers at the last draw on any flops, with no prepared board, and more slowly. */
dramaha_status dramaha_judge_on_flops(const dramaha_strength_game *game,
                                      const dramaha_draw_rows *rows);

/* The quick draw: quick_draw.h. NULL if memory runs out. */
typedef struct dramaha_quick_draw dramaha_quick_draw;
dramaha_quick_draw *dramaha_quick_draw_new(const dramaha_strength_game *game);
size_t dramaha_quick_draw_bytes(const dramaha_strength_game *game);
void dramaha_quick_draw_free(dramaha_quick_draw *quick);

/* For fitting its weights: features[DRAMAHA_QUICK_FEATURES][32], at the draw that sees this board.
 */
enum { DRAMAHA_QUICK_FEATURES = 18 };
void dramaha_quick_features(const dramaha_quick_draw *quick, uint64_t hand, uint64_t board,
                            float *features);

#endif
