/* strength/ measures hands in both halves, on any street, and the discards that lead to them.
 *
 * percentiles.h ranks the pairs of hole cards on each river, runout_sums.h averages that over the
 * cards to come, and draw_shares.c does the draw half. prepare.h adds those strengths up by subset
 * of cards, and mask_values.h turns a hand's 32 subsets into its 32 discards. Every sum is of
 * integers, so isomorphic hands tie exactly and all backends agree. */
#ifndef DRAMAHA_STRENGTH_STRENGTH_H
#define DRAMAHA_STRENGTH_STRENGTH_H

#include "dramaha.h"

/* The steps of dramaha_prepare_board, in the caller's memory: `board` is this many zero bytes. */
size_t dramaha_prepared_bytes(const dramaha_strength_game *game);
dramaha_status dramaha_prepare_last_draw(const dramaha_strength_game *game, uint64_t cards,
                                         dramaha_prepared_board *board);
void dramaha_prepare_earlier_draw(const dramaha_prepared_board *later,
                                  dramaha_prepared_board *board);

/* What a game keeps of the flop that stands for a class, at the last draw. It gives
 * dramaha_judge_discards and dramaha_judge_open_cards the same answers as the whole board, more
 * slowly, and serves nothing else. NULL if none is kept yet, or if there is no memory to keep it.
 */
const dramaha_prepared_board *dramaha_find_compact_flop(const dramaha_strength_game *game,
                                                        uint64_t flop);
const dramaha_prepared_board *dramaha_keep_compact_flop(const dramaha_prepared_board *whole);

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

/* Some rows of two arrays, whose boards are all of one class. Results go to the same rows. */
typedef struct {
    const uint8_t *holes, *boards;
    const int64_t *listed;
    size_t count;
} dramaha_class_rows;

/* `board` is the class's own. `masks` gets the lowest best mask. Either output may be NULL. */
dramaha_status dramaha_judge_discards(const dramaha_prepared_board *board,
                                      const dramaha_class_rows *rows,
                                      dramaha_mask_strengths *strengths, uint8_t *masks);

/* Here a row of `holes` has six cards: the four kept, the discard and the open card. */
dramaha_status dramaha_judge_open_cards(const dramaha_prepared_board *board,
                                        const dramaha_class_rows *rows, uint8_t *keeps);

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
