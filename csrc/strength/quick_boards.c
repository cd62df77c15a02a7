/* How good each pair of cards is by itself on a board, for the quick draw.
 *
 * On a river, a pair's score is the share of the other pairs that it beats, to the 16th power. A
 * hand plays only its best pair, so a pair adds most where it is near the nuts. Of the powers from
 * 2 to 50, those near 16 lead to the best discards. Before the river, the score is a mean. */
#include "strength/quick_draw.h"

/* By pair_kind, out of 255. */
typedef struct {
    uint8_t by_kind[PAIR_KINDS];
} river_pairs;

/* Each kind's Omaha rank, and how many live pairs are of that kind. */
static void rank_kinds(card_set river, int16_t ranks[PAIR_KINDS], int16_t counts[PAIR_KINDS]) {
    const omaha_tables *tables = dramaha_omaha_tables();
    board_lookup lookup = dramaha_look_up_board(tables, river);
    int live[RANKS];
    for (int high = 0; high < RANKS; high++) {
        live[high] = SUITS - count_bits(river >> SUITS * high & 15);
        for (int low = 0; low <= high; low++) {
            int kind = low + pair_offset(high);
            unsigned hole = 1u << low | 1u << high, rank = lookup.row[kind];
            bool flushes = lookup.suit != NO_SUIT && low != high && !(hole & lookup.suited);
            unsigned flush = flushes ? best_flush(tables, lookup.suited, hole) : 0;
            ranks[kind] = (int16_t)rank;
            ranks[RANK_PAIRS + kind] = (int16_t)MAX(rank, flush);
            counts[kind] =
                (int16_t)(low == high ? C2(live[low]) : live[low] * live[high] - flushes);
            counts[RANK_PAIRS + kind] = flushes;
        }
    }
}

static void fill_river(card_set river, river_pairs *pairs) {
    int16_t ranks[PAIR_KINDS], counts[PAIR_KINDS];
    rank_kinds(river, ranks, counts);
    for (int kind = 0; kind < PAIR_KINDS; kind++) {
        int16_t rank = ranks[kind], twice_beaten = 0;
        for (int other = 0; other < PAIR_KINDS; other++) {
            int16_t halves = (int16_t)((ranks[other] <= rank) + (ranks[other] < rank));
            twice_beaten = (int16_t)(twice_beaten + halves * counts[other]);
        }
        double share = twice_beaten / (2.0 * C2(DECK - 5));
        for (int squarings = 0; squarings < 4; squarings++) share *= share;
        pairs->by_kind[kind] = (uint8_t)(255 * share + 0.5);
    }
}

/* Keeps a copy of a table if there is memory for one. Nothing fails if there is not. */
static const void *keep_copy(void **slot, const void *table, size_t size) {
    void *copy = malloc(size);
    if (copy) publish(slot, memcpy(copy, table, size));
    return table;
}

static const river_pairs *pairs_on_river(card_set river, int flush_suit, river_pairs *spare) {
    static void *slots[RIVER_CLASS_SLOTS];
    void **slot = &slots[river_class_slot(river, flush_suit)];
    const river_pairs *kept = load_shared(slot);
    if (kept) return kept;
    fill_river(river, spare);
    return keep_copy(slot, spare, sizeof *spare);
}

/* Totals over a board's run-outs. A pair cannot meet the run-outs that hold its own cards, so those
 * are kept apart too: by the card's rank, and for what a flush adds, by the card itself. */
typedef struct {
    int32_t plain[RANK_PAIRS], flush[SUITS][RANK_PAIRS];
    int32_t plain_with[RANKS][RANK_PAIRS], flush_with[DECK][RANK_PAIRS];
} runout_totals;

static void add_runout(card_set board, card_set runout, runout_totals *totals) {
    river_pairs spare;
    int suit = flush_suit_of(board | runout);
    const uint8_t *plain = pairs_on_river(board | runout, suit, &spare)->by_kind;
    const uint8_t *suited = plain + RANK_PAIRS;
    for (int i = 0; i < RANK_PAIRS; i++) totals->plain[i] += plain[i];
    for (int i = 0; suit != NO_SUIT && i < RANK_PAIRS; i++) {
        totals->flush[suit][i] += suited[i] - plain[i];
    }
    for (; runout; runout &= runout - 1) {
        int card = lowest_bit(runout);
        for (int i = 0; i < RANK_PAIRS; i++) totals->plain_with[rank_of(card)][i] += plain[i];
        for (int i = 0; suit == suit_of(card) && i < RANK_PAIRS; i++) {
            totals->flush_with[card][i] += suited[i] - plain[i];
        }
    }
}

static void average_pairs(card_set board, const int live[RANKS], pair_strengths *table) {
    runout_totals totals = {.plain = {0}};
    uint8_t deck[DECK], places[5] = {0, 1};
    int deck_size = list_cards(FULL_DECK & ~board, deck), to_come = 5 - count_bits(board);
    for (uint32_t i = 0; i < CHOOSE[to_come][deck_size]; i++, next_set(places, to_come)) {
        card_set runout = 0;
        for (int j = 0; j < to_come; j++) runout |= just(deck[places[j]]);
        add_runout(board, runout, &totals);
    }
    double scale = 1.0 / CHOOSE[to_come][deck_size - 2];
    for (int high = 0; high < RANKS; high++) {
        for (int low = 0; low <= high; low++) {
            int i = low + pair_offset(high);
            int plain = totals.plain[i] - totals.plain_with[low][i] / MAX(live[low], 1) -
                        totals.plain_with[high][i] / MAX(live[high], 1);
            for (int suit = 0; suit <= NO_SUIT; suit++) {
                int flush = suit == NO_SUIT
                                ? 0
                                : totals.flush[suit][i] - totals.flush_with[SUITS * low + suit][i] -
                                      totals.flush_with[SUITS * high + suit][i];
                table->pairs[suit][i] = (uint8_t)MIN(MAX((plain + flush) * scale + 0.5, 0), 255);
            }
        }
    }
}

/* A card's total over the live cards that it could be paired with. */
static int card_total(card_set board, const int live[RANKS], const pair_strengths *table,
                      int card) {
    const uint8_t *plain = table->pairs[NO_SUIT], *suited = table->pairs[suit_of(card)];
    int rank = rank_of(card), total = -plain[rank + pair_offset(rank)];
    for (int other = 0; other < RANKS; other++) {
        int i = MIN(rank, other) + pair_offset(MAX(rank, other));
        bool has_suited = other != rank && !(board & just(SUITS * other + suit_of(card)));
        total += live[other] * plain[i] + (has_suited ? suited[i] - plain[i] : 0);
    }
    return MAX(total, 0);
}

static void fill_board(card_set board, pair_strengths *table) {
    int live[RANKS], live_cards = DECK - count_bits(board), of_all = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        live[rank] = SUITS - count_bits(board >> SUITS * rank & 15);
    }
    average_pairs(board, live, table);
    for (int card = 0; card < DECK; card++) {
        table->cards[card] = (uint16_t)card_total(board, live, table, card);
        of_all += board & just(card) ? 0 : table->cards[card];
    }
    table->mean = (uint16_t)(of_all / live_cards);
}

const pair_strengths *dramaha_pair_strengths(card_set board, suit_map *suits,
                                             pair_strengths *spare) {
    static void *before_river[DRAMAHA_SUBSETS], *rivers[RIVER_CLASS_SLOTS];
    int size = count_bits(board);
    void **slot;
    if (size < 5) {
        *suits = standard_suits(board);
        slot = &before_river[FIRST_SLOT[size] + index_of(rename_set(board, *suits), size)];
    } else { /* the suit that can flush becomes the first, and the others are all alike */
        int suit = flush_suit_of(board);
        *suits = suit == NO_SUIT ? SAME_SUITS : standard_suits(board & CLUBS << suit);
        slot = &rivers[river_class_slot(board, suit)];
    }
    const pair_strengths *kept = load_shared(slot);
    if (kept) return kept;
    fill_board(rename_set(board, *suits), spare);
    return keep_copy(slot, spare, sizeof *spare);
}
