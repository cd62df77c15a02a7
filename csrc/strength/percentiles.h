/* The exact percentile of every pair of hole cards on one river.
 *
 * A hand is as good as its best pair, so it is no better than some rank when all ten of its pairs
 * are no better. Join two cards once their pair has been passed, from the weakest pair up: the
 * hands so far are then the sets of five cards that are all joined to each other. Each new pair
 * adds the sets that hold it, which are counted with bit masks and never listed.
 *
 * Cards of one rank are alike, but for the one in the flush suit. That leaves at most 23 groups of
 * like cards, which are joined a group at a time. A river takes some tens of microseconds. */
#ifndef DRAMAHA_STRENGTH_PERCENTILES_H
#define DRAMAHA_STRENGTH_PERCENTILES_H

#include "strength/suit_maps.h"

/* Both arrays have a group at its lowest card, and 0 elsewhere. A group is joined to itself once
 * two of its cards may share a hand. */
typedef struct {
    card_set group[DECK], joined[DECK];
} card_graph;

/* How many cards of this card's group one hand may hold so far. */
INLINE int most_of_group(const card_graph *graph, int card) {
    return graph->joined[card] & graph->group[card] ? count_bits(graph->group[card]) : 1;
}

/* Adds to sets[k] the number of sets of k cards, among these whole groups, that are all joined. */
INLINE void count_joined_sets(const card_graph *graph, card_set among, uint32_t sets[4]) {
    sets[0] += 1;
    sets[1] += (uint32_t)count_bits(among);
    while (among) {
        int first = lowest_bit(among), most = most_of_group(graph, first);
        uint32_t firsts = (uint32_t)count_bits(graph->group[first]), later_pairs = 0;
        among &= ~graph->group[first];
        card_set later = among & graph->joined[first];
        uint32_t later_cards = (uint32_t)count_bits(later);
        while (later) {
            int second = lowest_bit(later);
            later &= ~graph->group[second];
            later_pairs += CHOOSE[2][most_of_group(graph, second)] +
                           (uint32_t)(count_bits(graph->group[second]) *
                                      count_bits(later & graph->joined[second]));
        }
        sets[2] += firsts * later_cards + CHOOSE[2][most];
        sets[3] += firsts * later_pairs + CHOOSE[2][most] * later_cards + CHOOSE[3][most];
    }
}

/* Joins the groups of two cards, which may be one group, and returns how many hands that adds. */
INLINE uint32_t join_groups(card_graph *graph, int one, int other) {
    card_set ones = graph->group[one], others = graph->group[other];
    uint32_t rest[4] = {0}, hands = 0;
    count_joined_sets(graph, graph->joined[one] & graph->joined[other] & ~(ones | others), rest);
    if (ones == others) {
        for (int i = 2; i <= 4; i++) hands += CHOOSE[i][count_bits(ones)] * rest[5 - i];
    } else {
        for (int i = 1; i <= most_of_group(graph, one); i++) {
            for (int j = 1; j <= MIN(most_of_group(graph, other), 5 - i); j++) {
                hands +=
                    CHOOSE[i][count_bits(ones)] * CHOOSE[j][count_bits(others)] * rest[5 - i - j];
            }
        }
    }
    graph->joined[one] |= others;
    graph->joined[other] |= ones;
    return hands;
}

/* Joins every two groups that make this kind of pair. */
INLINE uint32_t join_pair_kind(card_graph *graph, int low_rank, int high_rank, int kind, int suit) {
    uint32_t hands = 0;
    for (int low = SUITS * low_rank; rank_of(low) == low_rank; low++) {
        if (!graph->group[low]) continue;
        for (int high = MAX(low, SUITS * high_rank); rank_of(high) == high_rank; high++) {
            if (!graph->group[high] || pair_kind(low, high, suit) != kind) continue;
            hands += join_groups(graph, low, high);
        }
    }
    return hands;
}

typedef struct {
    uint16_t omaha_rank;
    uint8_t low_rank, high_rank, kind;
} ranked_pair;

INLINE void insert_ranked_pair(ranked_pair *sorted, int count, ranked_pair pair) {
    for (; count && sorted[count - 1].omaha_rank > pair.omaha_rank; count--) {
        sorted[count] = sorted[count - 1];
    }
    sorted[count] = pair;
}

/* Lists all PAIR_KINDS, from the weakest up. */
INLINE void rank_pair_kinds(const omaha_tables *tables, board_lookup river, ranked_pair *sorted) {
    int count = 0;
    for (int first_kind = 0; first_kind < PAIR_KINDS; first_kind += RANK_PAIRS) {
        for (uint8_t high = 0; high < RANKS; high++) {
            for (uint8_t low = 0; low <= high; low++) {
                unsigned rank = river.row[low + pair_offset(high)], hole = 1u << low | 1u << high;
                if (first_kind && river.suit != NO_SUIT && low != high && !(hole & river.suited)) {
                    unsigned flush = best_flush(tables, river.suited, hole);
                    rank = MAX(rank, flush);
                }
                uint8_t kind = (uint8_t)(first_kind + low + pair_offset(high));
                insert_ranked_pair(sorted, count++, (ranked_pair){(uint16_t)rank, low, high, kind});
            }
        }
    }
}

static void count_percentiles(const omaha_tables *tables, card_set river, flush_rule flushes,
                              uint8_t *by_pair) {
    enum { LIVE_HANDS = C5(DECK - 5) };
    board_lookup lookup = dramaha_look_up_board(tables, river);
    if (flushes == WITHOUT_FLUSHES) lookup.suit = NO_SUIT;
    card_set flush_cards = lookup.suit == NO_SUIT ? 0 : as_clubs(FULL_DECK, 0) << lookup.suit;
    card_graph graph = {{0}, {0}};
    for (int rank = 0; rank < RANKS; rank++) {
        card_set live = (card_set)15 << SUITS * rank & ~river;
        card_set suited = live & flush_cards, plain = live & ~flush_cards;
        if (suited) graph.group[lowest_bit(suited)] = suited;
        if (plain) graph.group[lowest_bit(plain)] = plain;
    }

    ranked_pair pairs[PAIR_KINDS];
    rank_pair_kinds(tables, lookup, pairs);
    uint32_t weaker = 0;
    for (int first = 0, end = 0; first < PAIR_KINDS; first = end) {
        uint32_t tied = 0;
        for (; end < PAIR_KINDS && pairs[end].omaha_rank == pairs[first].omaha_rank; end++) {
            ranked_pair pair = pairs[end];
            tied += join_pair_kind(&graph, pair.low_rank, pair.high_rank, pair.kind, lookup.suit);
        }
        uint32_t percentile =
            ((2 * weaker + tied) * TOP_PERCENTILE + LIVE_HANDS) / (2 * LIVE_HANDS);
        for (int i = first; i < end; i++) by_pair[pairs[i].kind] = (uint8_t)percentile;
        weaker += tied;
    }
    assert(weaker == LIVE_HANDS);
}

#endif
