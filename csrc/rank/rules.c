/* The rules of each draw ranking, as slow and obvious functions. The tables are derived from
 * these, so a rule is written nowhere else in the C. */
#include "rank/tables.h"

enum { ALL_FIVE = 31, KICKERS = RANKS * RANKS * RANKS * RANKS * RANKS };

static int ace_low_rank(int card) { return (rank_of(card) + 1) % RANKS; }

/* Category first, then card ranks: the largest group first, and the highest first among equals. */
static dramaha_verdict poker_hand(const uint8_t hole[5], int order) {
    int copies[RANKS] = {0}, groups[5] = {0};
    unsigned ranks = 0, suits = 0;
    for (int i = 0; i < 5; i++) {
        int rank = order == DRAMAHA_ACE_FIVE ? ace_low_rank(hole[i]) : rank_of(hole[i]);
        copies[rank]++;
        ranks |= 1u << rank;
        suits |= 1u << suit_of(hole[i]);
    }
    int kickers = 0;
    for (int size = 4; size > 0; size--) {
        for (int rank = RANKS - 1; rank >= 0; rank--) {
            if (copies[rank] != size) continue;
            groups[size]++;
            kickers = kickers * RANKS + rank;
        }
    }
    bool wheel = order == DRAMAHA_HIGH && ranks == (1u << ACE | 15);
    bool straight = order != DRAMAHA_ACE_FIVE && (wheel || ranks >> lowest_bit(ranks) == 31);
    bool flush = order != DRAMAHA_ACE_FIVE && count_bits(suits) == 1;
    if (wheel) kickers = 0;

    int category = straight && flush        ? DRAMAHA_STRAIGHT_FLUSH
                   : groups[4]              ? DRAMAHA_QUADS
                   : groups[3] && groups[2] ? DRAMAHA_FULL_HOUSE
                   : flush                  ? DRAMAHA_FLUSH
                   : straight               ? DRAMAHA_STRAIGHT
                   : groups[3]              ? DRAMAHA_TRIPS
                   : groups[2] == 2         ? DRAMAHA_TWO_PAIR
                   : groups[2]              ? DRAMAHA_PAIR
                                            : DRAMAHA_NO_PAIR;
    int key = 1 + category * KICKERS + kickers;
    return (dramaha_verdict){order == DRAMAHA_HIGH ? key : KEY_LIMIT - key, category, ALL_FIVE};
}

/* More cards win. Read as a number, the smaller set of ranks is lower from the top card down. */
static dramaha_verdict badugi(const uint8_t hole[5], int next, int playing, int ranks, int suits) {
    int size = count_bits((unsigned)playing);
    dramaha_verdict best = {((size + 1) << RANKS) - ranks, size, playing};
    for (int i = next; i < 5; i++) {
        int rank = 1 << ace_low_rank(hole[i]), suit = 1 << suit_of(hole[i]);
        if (ranks & rank || suits & suit) continue;
        dramaha_verdict longer = badugi(hole, i + 1, playing | 1 << i, ranks | rank, suits | suit);
        if (longer.key > best.key) best = longer;
    }
    return best;
}

static int card_points(int card, int rules) {
    int pips = ace_low_rank(card) + 1;
    return pips <= 10 ? pips : rules & DRAMAHA_FACE_POINTS ? 1 : 0;
}

static dramaha_verdict points(const uint8_t hole[5], int order, int rules) {
    int total = 0;
    for (int i = 0; i < 5; i++) total += card_points(hole[i], rules);
    return (dramaha_verdict){order == DRAMAHA_ZERO ? 100 - total : 1 + total, total, ALL_FIVE};
}

static dramaha_verdict twenty_one(const uint8_t hole[5], int rules) {
    dramaha_verdict best = points(hole, DRAMAHA_FORTY_NINE, rules);
    best.key = 0;
    for (int subset = rules & DRAMAHA_BUST ? ALL_FIVE : 0; subset <= ALL_FIVE; subset++) {
        int total = 0, playing = 0;
        for (int i = 0; i < 5; i++) {
            if (!(subset >> i & 1)) continue;
            int value = card_points(hole[i], rules);
            total += value;
            if (value || !(rules & DRAMAHA_SKIP_ZERO_CARDS)) playing |= 1 << i;
        }
        int key = 1 + 6 * total + count_bits((unsigned)playing);
        if (total <= 21 && key > best.key) best = (dramaha_verdict){key, total, playing};
    }
    return best;
}

dramaha_verdict dramaha_judge(int order, int rules, const uint8_t *hole) {
    assert(dramaha_rules_apply(order, rules) && count_bits(set_of(hole, 5)) == 5);
    switch (order) {
    case DRAMAHA_BADUGI: return badugi(hole, 0, 0, 0, 0);
    case DRAMAHA_FORTY_NINE:
    case DRAMAHA_ZERO: return points(hole, order, rules);
    case DRAMAHA_TWENTY_ONE: return twenty_one(hole, rules);
    default: return poker_hand(hole, order);
    }
}

bool dramaha_rules_apply(int order, int rules) {
    int allowed = 0;
    if (order == DRAMAHA_FORTY_NINE || order == DRAMAHA_ZERO) allowed = DRAMAHA_FACE_POINTS;
    if (order == DRAMAHA_TWENTY_ONE) allowed = RULE_SETS - 1;
    return order >= 0 && order < DRAMAHA_ORDERS && !(rules & ~allowed);
}
