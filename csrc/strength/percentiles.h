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

/* A group goes by its lowest card, which is its leader, and the arrays have 0 for other cards. A
 * group is joined to itself once two of its cards may share a hand. */
typedef struct {
    card_set leaders, group[DECK], joined[DECK];
    card_set joined_later[DECK];          /* just the groups with a higher leader */
    uint32_t size[DECK], own_pairs[DECK]; /* the pairs within the group that are joined */
} card_graph;

/* How many cards of this card's group one hand may hold so far. */
INLINE int most_of_group(const card_graph *graph, int card) {
    return graph->own_pairs[card] ? (int)graph->size[card] : 1;
}

/* Adds to sets[k] the number of sets of k cards, among these whole groups, that are all joined. */
INLINE void count_joined_sets(const card_graph *graph, card_set among, uint32_t sets[4]) {
    sets[0] += 1;
    sets[1] += (uint32_t)count_bits(among);
    for (card_set firsts = among & graph->leaders; firsts; firsts &= firsts - 1) {
        int first = lowest_bit(firsts);
        card_set later = among & graph->joined_later[first];
        uint32_t later_cards = (uint32_t)count_bits(later), later_pairs = 0;
        for (card_set seconds = later & graph->leaders; seconds; seconds &= seconds - 1) {
            int second = lowest_bit(seconds);
            uint32_t thirds = (uint32_t)count_bits(later & graph->joined_later[second]);
            later_pairs += graph->own_pairs[second] + graph->size[second] * thirds;
        }
        sets[2] += graph->size[first] * later_cards + graph->own_pairs[first];
        sets[3] += graph->size[first] * later_pairs + graph->own_pairs[first] * later_cards +
                   CHOOSE[3][most_of_group(graph, first)];
    }
}

INLINE void add_group(card_graph *graph, card_set cards) {
    if (!cards) return;
    graph->leaders |= just(lowest_bit(cards));
    graph->group[lowest_bit(cards)] = cards;
    graph->size[lowest_bit(cards)] = (uint32_t)count_bits(cards);
}

/* Joins two groups, which may be one, and returns how many hands that adds. */
INLINE uint32_t join_groups(card_graph *graph, int one, int other) {
    assert(one <= other);
    card_set ones = graph->group[one], others = graph->group[other];
    uint32_t rest[4] = {0}, hands = 0;
    count_joined_sets(graph, graph->joined[one] & graph->joined[other] & ~(ones | others), rest);
    if (ones == others) {
        for (int i = 2; i <= 4; i++) hands += CHOOSE[i][count_bits(ones)] * rest[5 - i];
        graph->own_pairs[one] = CHOOSE[2][graph->size[one]];
    } else {
        graph->joined_later[one] |= others;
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

/* Each pair's place is the count of those before it, which takes no branch. */
INLINE void sort_pairs(const ranked_pair *pairs, ranked_pair *sorted) {
    int32_t keys[PAIR_KINDS];
    for (int i = 0; i < PAIR_KINDS; i++) keys[i] = pairs[i].omaha_rank << 8 | i;
    for (int i = 0; i < PAIR_KINDS; i++) {
        int32_t place = 0;
        for (int other = 0; other < PAIR_KINDS; other++) place += keys[other] < keys[i];
        sorted[place] = pairs[i];
    }
}

/* Lists all PAIR_KINDS, from the weakest up. */
INLINE void rank_pair_kinds(const omaha_tables *tables, board_lookup river, ranked_pair *sorted) {
    ranked_pair pairs[PAIR_KINDS];
    for (int first_kind = 0; first_kind < PAIR_KINDS; first_kind += RANK_PAIRS) {
        for (uint8_t high = 0; high < RANKS; high++) {
            for (uint8_t low = 0; low <= high; low++) {
                unsigned rank = river.row[low + pair_offset(high)], hole = 1u << low | 1u << high;
                if (first_kind && river.suit != NO_SUIT && low != high && !(hole & river.suited)) {
                    unsigned flush = best_flush(tables, river.suited, hole);
                    rank = MAX(rank, flush);
                }
                uint8_t kind = (uint8_t)(first_kind + low + pair_offset(high));
                pairs[kind] = (ranked_pair){(uint16_t)rank, low, high, kind};
            }
        }
    }
    sort_pairs(pairs, sorted);
}

static void count_percentiles(const omaha_tables *tables, card_set river, flush_rule flushes,
                              uint8_t *by_pair) {
    enum { LIVE_HANDS = C5(DECK - 5) };
    board_lookup lookup = dramaha_look_up_board(tables, river);
    if (flushes == WITHOUT_FLUSHES) lookup.suit = NO_SUIT;
    card_set flush_cards = lookup.suit == NO_SUIT ? 0 : as_clubs(FULL_DECK, 0) << lookup.suit;
    card_graph graph = {0};
    for (int rank = 0; rank < RANKS; rank++) {
        card_set live = (card_set)15 << SUITS * rank & ~river;
        card_set suited = live & flush_cards, plain = live & ~flush_cards;
        add_group(&graph, suited);
        add_group(&graph, plain);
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
