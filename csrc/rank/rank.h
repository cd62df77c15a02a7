/* rank/ judges hands: the rules of each ranking, the tables made from them, and showdowns. */
#ifndef DRAMAHA_RANK_RANK_H
#define DRAMAHA_RANK_RANK_H

#include "dramaha.h"

enum {
    DRAMAHA_NO_PAIR,
    DRAMAHA_PAIR,
    DRAMAHA_TWO_PAIR,
    DRAMAHA_TRIPS,
    DRAMAHA_STRAIGHT,
    DRAMAHA_FLUSH,
    DRAMAHA_FULL_HOUSE,
    DRAMAHA_QUADS,
    DRAMAHA_STRAIGHT_FLUSH
};

typedef struct {
    int key;      /* higher wins, and 0 is bust */
    int category; /* one of the above, or a Badugi's size, or a total of points */
    int playing;  /* bit i: card i plays */
} dramaha_verdict;

/* Judges five cards by the rules themselves, without a table. */
dramaha_verdict dramaha_judge(int order, int rules, const uint8_t *hole);

/* dramaha_draw_rank for a built-in order with no house rules. */
int dramaha_plain_draw_rank(int order, uint64_t hole);

typedef struct omaha_tables omaha_tables;

/* NULL if memory runs out. */
const omaha_tables *dramaha_omaha_tables(void);

/* All that a showdown needs but the cards. */
typedef struct {
    const omaha_tables *tables;
    const dramaha_ranking *ranking;
    int busts_play_omaha; /* where all are bust, the draw half goes with the Omaha half */
    int seat_count;
} dramaha_showdown;

/* An outcome is one seat's result in both halves, as a number below DRAMAHA_OUTCOMES. Only
 * outcome.h knows how it is packed. */
enum { DRAMAHA_OUTCOMES = 100 };

/* Winnings are counted in these parts of a half, which any number of seats can share evenly. */
enum { DRAMAHA_PARTS_OF_A_HALF = 2520 };

#endif
