/* The rules of Sviten's open card, for every kernel that deals, samples or counts a draw.
 *
 * A draw of exactly one card comes face up. The player keeps it, or refuses it and must keep the
 * next, which comes face down. */
#ifndef DRAMAHA_BASE_OPEN_CARD_H
#define DRAMAHA_BASE_OPEN_CARD_H

#include "base/platform.h"

INLINE bool is_face_up(bool has_open_card, int drawn) { return has_open_card && drawn == 1; }

INLINE int most_cards_taken(bool has_open_card, int drawn) {
    return drawn + is_face_up(has_open_card, drawn);
}

/* A player who draws by values keeps a card whose hand is worth at least the mean of all the hands
 * that the draw could make. Macros, since some kernels weigh in doubles and some in integers. */
#define OPEN_CARD_LEAD(value, mean) ((value) - (mean))
#define KEEPS_OPEN_CARD(lead) ((lead) >= 0)

/* Of all the pairs of an open card and a next card, how many bring one given card face down: one
 * for each other card that would be refused. A card that is kept also comes face up. */
INLINE int ways_face_down(bool is_kept, int refused_count) { return refused_count - !is_kept; }

#endif
