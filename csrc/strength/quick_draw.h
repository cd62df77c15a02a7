/* The quick draw: estimates of a hand's strengths after each discard, on a board that nobody has
 * prepared. It reads about 50 numbers from small tables, in about a tenth of a microsecond.
 *
 * The draw half needs no board, so a game keeps its mean over the hands that hold each set of
 * cards. For Omaha, a board keeps only how good each pair of cards is by itself. A linear formula,
 * fitted to the exact strengths by bench/fit_quick_draw.py, turns those into the two estimates. */
#ifndef DRAMAHA_STRENGTH_QUICK_DRAW_H
#define DRAMAHA_STRENGTH_QUICK_DRAW_H

#include "base/open_card.h"
#include "strength/suit_maps.h"

/* What the formula knows of one discard. "Kept" pairs and cards are valued for Omaha. */
enum {
    CONSTANT,
    DRAW_NOW,       /* the mean draw strength of the hands that it makes */
    DRAW_LATER,     /* the same, once the later draws have been made for that half */
    OPEN_CARD_GAIN, /* what refusing poor cards adds to DRAW_NOW */
    BEST_PAIR,
    BEST_PAIR_SQUARED,
    ALL_PAIRS,
    BEST_CARD,
    ALL_CARDS,
    /* Strength has a ceiling, so a good pair or card makes the others count for less. */
    BEST_CARD_SQUARED,
    CARD_BY_PAIR,
    CARDS_BY_PAIR,
    PAIRS_BY_PAIR,
    DRAW_BY_PAIR,
    DRAW_LATER_BY_PAIR,
    BOARD_MEAN,
    /* A later draw can throw some of the kept cards, so these are the most that any part of them
       has. */
    BEST_PART_FOR_DRAW,
    BEST_PART_FOR_BOTH,
    FEATURES
};
_Static_assert((int)FEATURES == DRAMAHA_QUICK_FEATURES, "Python's copy of the count");

typedef enum { QUICK_DRAW_HALF, QUICK_OMAHA_HALF, QUICK_BOTH_HALVES } quick_half;

/* By feature and then by mask, so that loops over the masks are whole vectors. */
typedef float mask_features[FEATURES][32];

/* Draw strengths, out of FULL_STRENGTH, with some number of draws still to be made. */
typedef struct {
    uint16_t hands[DRAMAHA_HANDS], means[DRAMAHA_SUBSETS];
} draw_half_table;

struct dramaha_quick_draw {
    int max_draw, draws;
    bool open_card;
    mask_features weights[DRAMAHA_MOST_DRAWS][2][3]; /* by draw, open card or none, and half */
    uint16_t open_card_gains[C4(DECK)];              /* by the four kept cards */
    draw_half_table after[];                         /* by the draws that follow this one */
};

/* How good each pair of cards is on one board, out of 255: quick_boards.c. */
typedef struct {
    uint8_t pairs[NO_SUIT + 1][RANK_PAIRS]; /* by the suit of both cards, or NO_SUIT */
    uint16_t cards[DECK], mean;             /* each card's total over its pairs, and their mean */
} pair_strengths;

#define CARD_UNIT (1.0f / (255 * (DECK - 5)))

/* Boards share tables, so cards must be renamed by `suits`. A new table is made in `spare`. */
const pair_strengths *dramaha_pair_strengths(card_set board, suit_map *suits,
                                             pair_strengths *spare);

INLINE int pair_strength(const pair_strengths *table, int low_card, int high_card) {
    int suit = suit_of(low_card) == suit_of(high_card) ? suit_of(low_card) : NO_SUIT;
    return table->pairs[suit][rank_of(low_card) + pair_offset(rank_of(high_card))];
}

#define KEEPS_0(mask) (float)(~(mask) & 1)
#define KEEPS_1(mask) KEEPS_0((mask) >> 1)
#define KEEPS_2(mask) KEEPS_0((mask) >> 2)
#define KEEPS_3(mask) KEEPS_0((mask) >> 3)
#define KEEPS_4(mask) KEEPS_0((mask) >> 4)
#define BY_MASK(f) {SIXTEEN(f, 0), SIXTEEN(f, 16)}

/* 1 where a mask keeps the card at a place, and otherwise 0. */
static const float IS_KEPT[5][32] = {BY_MASK(KEEPS_0), BY_MASK(KEEPS_1), BY_MASK(KEEPS_2),
                                     BY_MASK(KEEPS_3), BY_MASK(KEEPS_4)};

INLINE void read_draw_half(const draw_half_table *table, const uint8_t cards[5], float means[32]) {
    uint16_t found[32];
    found[0] = table->hands[subset_slot(cards, 31, 0)];
    UNROLLED for (int mask = 1; mask < 32; mask++) {
        found[mask] = table->means[subset_slot(cards, 31 - mask, 0)];
    }
    for (int mask = 0; mask < 32; mask++) means[mask] = found[mask] * (1.0f / FULL_STRENGTH);
}

INLINE void read_omaha_half(card_set board, const uint8_t dealt[5], mask_features features) {
    pair_strengths spare;
    suit_map suits;
    const pair_strengths *table = dramaha_pair_strengths(board, &suits, &spare);
    int cards[5];
    float best_pair[32] = {0}, all_pairs[32] = {0}, best_card[32] = {0}, all_cards[32] = {0};
    UNROLLED for (int high = 0; high < 5; high++) {
        cards[high] = rename_card(dealt[high], suits);
        float card = table->cards[cards[high]] * CARD_UNIT;
        for (int mask = 0; mask < 32; mask++) {
            best_card[mask] = MAX(best_card[mask], card * IS_KEPT[high][mask]);
            all_cards[mask] += card * IS_KEPT[high][mask];
        }
        UNROLLED for (int low = 0; low < high; low++) {
            float pair = (float)pair_strength(table, cards[low], cards[high]) * (1.0f / 255);
            for (int mask = 0; mask < 32; mask++) {
                float if_kept = pair * (IS_KEPT[low][mask] * IS_KEPT[high][mask]);
                best_pair[mask] = MAX(best_pair[mask], if_kept);
                all_pairs[mask] += if_kept;
            }
        }
    }
    for (int mask = 0; mask < 32; mask++) {
        features[BEST_PAIR][mask] = best_pair[mask];
        features[ALL_PAIRS][mask] = all_pairs[mask];
        features[BEST_CARD][mask] = best_card[mask];
        features[ALL_CARDS][mask] = all_cards[mask];
        features[BOARD_MEAN][mask] = table->mean * CARD_UNIT;
    }
}

/* Gives each mask the most of any mask that throws the same cards, or more. */
INLINE void take_best_parts(float by_mask[32]) {
    UNROLLED for (int card = 1; card < 32; card *= 2) {
        UNROLLED for (int mask = 0; mask < 32; mask++) {
            if (mask & card) by_mask[mask - card] = MAX(by_mask[mask - card], by_mask[mask]);
        }
    }
}

/* The draw that is decided on this board, counting from 0. */
INLINE int draw_on(card_set board) { return count_bits(board) - 3; }

static inline void find_features(const dramaha_quick_draw *quick, card_set hand, card_set board,
                                 mask_features features) {
    assert(draw_on(board) >= 0 && draw_on(board) < quick->draws && !(hand & board));
    uint8_t cards[5];
    list_hand(hand, cards);
    int later = quick->draws - 1 - draw_on(board);
    read_draw_half(&quick->after[0], cards, features[DRAW_NOW]);
    if (later) read_draw_half(&quick->after[later], cards, features[DRAW_LATER]);
    else memcpy(features[DRAW_LATER], features[DRAW_NOW], sizeof features[0]);
    read_omaha_half(board, cards, features);
    for (int mask = 0; mask < 32; mask++) {
        float pair = features[BEST_PAIR][mask], card = features[BEST_CARD][mask];
        float now = features[DRAW_NOW][mask];
        features[CONSTANT][mask] = 1;
        features[OPEN_CARD_GAIN][mask] = 0;
        features[BEST_PAIR_SQUARED][mask] = pair * pair;
        features[BEST_CARD_SQUARED][mask] = card * card;
        features[CARD_BY_PAIR][mask] = card * pair;
        features[PAIRS_BY_PAIR][mask] = features[ALL_PAIRS][mask] * pair;
        features[CARDS_BY_PAIR][mask] = features[ALL_CARDS][mask] * pair;
        features[DRAW_BY_PAIR][mask] = now * pair;
        features[DRAW_LATER_BY_PAIR][mask] = features[DRAW_LATER][mask] * pair;
        features[BEST_PART_FOR_DRAW][mask] = features[DRAW_LATER][mask];
        features[BEST_PART_FOR_BOTH][mask] = now + MAX(pair, card);
    }
    if (later) {
        take_best_parts(features[BEST_PART_FOR_DRAW]);
        take_best_parts(features[BEST_PART_FOR_BOTH]);
    }
    for (int place = 0; quick->open_card && place < 5; place++) {
        uint32_t kept = index_of(hand ^ just(cards[place]), 4);
        features[OPEN_CARD_GAIN][1 << place] =
            quick->open_card_gains[kept] * (1.0f / FULL_STRENGTH);
    }
}

/* Each mask adds its terms in the same order, so all backends agree. */
INLINE void apply_weights(const mask_features weights, mask_features features, float sums[32]) {
    float total[32] = {0};
    UNROLLED for (int feature = 0; feature < FEATURES; feature++) {
        for (int mask = 0; mask < 32; mask++) {
            total[mask] += weights[feature][mask] * features[feature][mask];
        }
    }
    memcpy(sums, total, sizeof total);
}

/* The estimated sum of the two strengths after each discard, whatever the game's cap. */
INLINE void quick_values(const dramaha_quick_draw *quick, card_set hand, card_set board,
                         double values[32]) {
    mask_features features;
    float sums[32];
    find_features(quick, hand, board, features);
    apply_weights(quick->weights[draw_on(board)][quick->open_card][QUICK_BOTH_HALVES], features,
                  sums);
    for (int mask = 0; mask < 32; mask++) values[mask] = sums[mask];
}

/* Keeping an open card is standing pat with it, and refusing it is throwing it for one face down.
 */
static inline double quick_open_card_margin(const dramaha_quick_draw *quick, card_set kept,
                                            card_set open, card_set board) {
    mask_features features;
    float sums[32];
    find_features(quick, kept | open, board, features);
    apply_weights(quick->weights[draw_on(board)][false][QUICK_BOTH_HALVES], features, sums);
    return OPEN_CARD_LEAD(sums[0], sums[1 << count_bits(kept & (open - 1))]);
}

/* Starts the reads that are likely to miss the cache. */
INLINE void prefetch_quick_values(const dramaha_quick_draw *quick, card_set hand) {
    prefetch(&quick->after[0].hands[index_of(hand, 5)]);
}

#endif
