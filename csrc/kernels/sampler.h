/* Sampled equity: deal a tile, show it down, and count each seat's outcomes.
 *
 * Where every unknown card is simply random, deal.h deals it in vectors. Ranges and draws go
 * through dealer.h. To compare seat 0's discards, each deal is replayed once for each of them. */
#include "deal.h"
#include "dealer.h"
#include "showdown.h"

#define PART(sharers) ((sharers) ? DRAMAHA_WHOLE / MAX(sharers, 1) : 0)
#define WINNINGS_OF(outcome) PART((outcome) / 10) + PART((outcome) % 10)
static const int16_t WINNINGS[DRAMAHA_OUTCOMES] = {
    SIXTEEN(WINNINGS_OF, 0),  SIXTEEN(WINNINGS_OF, 16), SIXTEEN(WINNINGS_OF, 32),
    SIXTEEN(WINNINGS_OF, 48), SIXTEEN(WINNINGS_OF, 64), SIXTEEN(WINNINGS_OF, 80),
    FOUR(WINNINGS_OF, 96)};

/* Fills the planes of known cards, and lists the others as still to be dealt. */
static int lay_out(card_set known, card_planes planes, uint8_t **to_deal, int count) {
    for (int i = 0; i < 5; i++, known &= known - 1) {
        if (known) memset(planes[i], lowest_bit(known), TILE);
        else to_deal[count++] = planes[i];
    }
    return count;
}

/* For a known hand and many boards, one read a board in place of ten. NULL if not worth it. */
static uint16_t *tabulate_hole(const dramaha_spot *spot, card_set hole, int deals) {
    if (count_bits(hole) < 5 || deals < 4 * MULTISETS) return NULL;
    uint16_t *by_board = malloc(MULTISETS * sizeof *by_board);
    hole_pairs pairs = pairs_in(hole);
    for (int i = 0; by_board && i < MULTISETS; i++) {
        by_board[i] = (uint16_t)best_pair(spot->tables->rows[5][i], pairs.low, pairs.high, 1);
    }
    return by_board;
}

static void sample_random_cards(const dramaha_spot *spot, random_stream stream, int deals,
                                double *outcomes) {
    enum { COUNTERS = 2 }; /* so that equal outcomes in a row do not wait for each other */
    int seats = spot->seat_count;
    showdowns tile = {0};
    uint32_t counts[DRAMAHA_MAX_SEATS][COUNTERS][DRAMAHA_OUTCOMES] = {{{0}}};
    uint16_t *by_board[DRAMAHA_MAX_SEATS];
    uint8_t *to_deal[DECK];
    int unknown = lay_out(spot->board, tile.board, to_deal, 0);
    for (int seat = 0; seat < seats; seat++) {
        unknown = lay_out(spot->seats[seat].held, tile.holes[seat], to_deal, unknown);
        by_board[seat] = tabulate_hole(spot, spot->seats[seat].held, deals);
    }
    lane_random lanes = start_lanes(stream);
    for (int done = 0; done < deals; done += TILE) {
        int count = MIN(deals - done, TILE);
        deal_lanes(&lanes, spot->stub, unknown, to_deal);
        study_boards(spot, &tile, count);
        for (int seat = 0; seat < seats; seat++) {
            if (!done || !is_settled(spot, seat)) rank_draw_half(spot, &tile, seat, count);
            rank_omaha_half(spot, &tile, seat, count, by_board[seat]);
        }
        compare_seats(spot, &tile, seats, count);
        for (int seat = 0; seat < seats; seat++) {
            UNROLLED for (int i = 0; i < count; i++)
                counts[seat][i % COUNTERS][tile.outcome[seat][i]]++;
        }
    }
    for (int seat = 0; seat < seats; seat++) {
        for (int i = 0; i < COUNTERS * DRAMAHA_OUTCOMES; i++) {
            outcomes[seat * DRAMAHA_OUTCOMES + i / COUNTERS] +=
                counts[seat][i % COUNTERS][i / COUNTERS];
        }
        free(by_board[seat]);
    }
}

static bool is_all_random_cards(const dramaha_spot *spot) {
    for (int seat = 0; seat < spot->seat_count; seat++) {
        const dramaha_seat *player = &spot->seats[seat];
        if (player->first_draw < spot->draws || player->listed || player->weights) return false;
    }
    return true;
}

typedef struct {
    const dramaha_tally *tally;
    int rows, count;
    double weight; /* of each deal in the group */
    int16_t winnings[DRAMAHA_MASKS + 1][GROUP];
    showdowns tile;
} group_results;

static void rank_seats(const dramaha_spot *spot, const deal_state *deals, int first, int end,
                       group_results *results) {
    showdowns *tile = &results->tile;
    for (int seat = first; seat < end; seat++) {
        if (!is_settled(spot, seat)) {
            for (int i = 0; i < results->count; i++)
                set_lane(tile->holes[seat], i, deals[i].seats[seat].hand);
            rank_draw_half(spot, tile, seat, results->count);
        }
        rank_omaha_half(spot, tile, seat, results->count, NULL);
    }
}

static void record(group_results *results, int row, int seat) {
    const uint8_t *outcomes = results->tile.outcome[seat];
    double *totals = results->tally->outcomes + row * DRAMAHA_OUTCOMES, weight = results->weight;
    for (int i = 0; i < results->count; i++) {
        totals[outcomes[i]] += weight;
        results->winnings[row][i] = WINNINGS[outcomes[i]];
    }
}

/* The independent sample is the whole group where it has a weight, and otherwise each deal. */
static void add_moments(group_results *results, bool weighted) {
    int size = results->rows + 1;
    double sums[DRAMAHA_MASKS + 1];
    for (int i = 0; i < GROUP; i++) results->winnings[results->rows][i] = 1;
    for (int row = 0; row < size; row++) {
        int16_t *winnings = results->winnings[row];
        int sum = 0;
        for (int i = results->count; i < GROUP; i++) winnings[i] = 0;
        for (int i = 0; i < GROUP; i++) sum += winnings[i];
        sums[row] = results->weight * sum;
        for (int other = 0; other <= row; other++) {
            int products = 0;
            for (int i = 0; !weighted && i < GROUP; i++) {
                products += winnings[i] * results->winnings[other][i];
            }
            results->tally->moments[row * size + other] +=
                weighted ? sums[row] * sums[other] : products;
        }
    }
}

static void replay(const dramaha_spot *variant, const deal_group_state *group, int seats,
                   int count) {
    deal_group_state again = {.count = count, .deals = group->spare};
    for (int i = 0; i < count; i++) {
        if (seats > 1) again.deals[i] = group->deals[i];
        else memcpy(&again.deals[i], &group->deals[i], offsetof(deal_state, seats[1]));
        again.deals[i].seats[0].discards = variant->seats[0].moves[variant->next_draw].discards;
    }
    play_draws(variant, &again, variant->next_draw, variant->draws, 0, seats);
}

static void record_open_cards(group_results *results, int row, const deal_state *deals) {
    for (int i = 0; results->tally->by_open_card && i < results->count; i++) {
        if (!deals[i].opened) continue;
        double *card =
            results->tally->by_open_card + 2 * (row * DECK + lowest_bit(deals[i].opened));
        card[0] += results->weight * results->winnings[row][i];
        card[1] += results->weight;
    }
}

/* With cards to spare, seat 0 may as well be served last, so the others play only once. At the last
 * draw, discards of one size then get the same cards too, and differ only in what they keep. */
static void replay_options(const dramaha_spot *spot, const dramaha_move *options,
                           deal_group_state *group, group_results *results) {
    int replayed = spot->roomy ? 1 : spot->seat_count, next = spot->next_draw,
        count = results->count;
    showdowns *tile = &results->tile;
    play_draws(spot, group, next, spot->draws, replayed, spot->seat_count);
    rank_seats(spot, group->deals, replayed, spot->seat_count, results);
    dramaha_spot variant = *spot;
    for (int row = 0, size_before = -1; row < results->rows; row++) {
        card_set kept = spot->seats[0].held & ~options[row].discards;
        int size = count_bits(options[row].discards);
        bool shared = spot->roomy && next + 1 == spot->draws && !(spot->open_card && size == 1);
        variant.seats[0].moves[next] = options[row];
        if (!shared || size != size_before) replay(&variant, group, replayed, count);
        if (shared) {
            for (int i = 0; size != size_before && i < count; i++) {
                card_set drawn = group->spare[i].seats[0].hand & ~kept;
                for (int j = 0; j < size; j++, drawn &= drawn - 1)
                    tile->holes[0][j][i] = (uint8_t)lowest_bit(drawn);
            }
            for (int j = size; j < 5; j++, kept &= kept - 1)
                memset(tile->holes[0][j], lowest_bit(kept), GROUP);
            rank_draw_half(spot, tile, 0, count);
            rank_omaha_half(spot, tile, 0, count, NULL);
        } else {
            rank_seats(spot, group->spare, 0, replayed, results);
        }
        size_before = size;
        compare_seats(spot, tile, 1, count);
        record(results, row, 0);
        record_open_cards(results, row, group->spare);
    }
}

/* Returns `deals`, or fewer if it takes more than about `patience` tries to get each. */
static int sample(const dramaha_spot *spot, const dramaha_move *options, int option_count,
                  uint64_t seed, uint64_t stream, int deals, int patience,
                  const dramaha_tally *tally) {
    enum { HEAD_START = 1024 };
    if (!option_count && is_all_random_cards(spot)) {
        sample_random_cards(spot, start_stream(seed, stream), deals, tally->outcomes);
        return deals;
    }
    bool weighted = needs_weights(spot);
    deal_state states[2][GROUP] = {{{0}}};
    deal_group_state group = {
        .deals = states[0], .spare = states[1], .random = start_stream(seed, stream)};
    group_results results = {.tally = tally,
                             .rows = option_count ? option_count : spot->seat_count};
    for (int seat = 0; seat < spot->seat_count; seat++) {
        if (!is_settled(spot, seat)) continue;
        lay_out(spot->seats[seat].held, results.tile.holes[seat], NULL, 0);
        rank_draw_half(spot, &results.tile, seat, GROUP);
    }
    int done = 0;
    while (done < deals && group.tries < (uint64_t)(done + HEAD_START) * (uint64_t)patience) {
        deal_to_next_draw(spot, &group);
        /* Any step may refill the group, so these come before its boards are laid out. */
        if (!option_count)
            play_draws(spot, &group, spot->next_draw, spot->draws, 0, spot->seat_count);
        if (!group.count) continue;
        results.count = MIN(group.count, deals - done);
        results.weight = weighted ? group.weight / group.count : 1;
        for (int i = 0; i < results.count; i++)
            set_lane(results.tile.board, i, group.deals[i].board);
        study_boards(spot, &results.tile, results.count);
        if (option_count) {
            replay_options(spot, options, &group, &results);
        } else {
            rank_seats(spot, group.deals, 0, spot->seat_count, &results);
            compare_seats(spot, &results.tile, spot->seat_count, results.count);
            for (int seat = 0; seat < spot->seat_count; seat++) record(&results, seat, seat);
        }
        if (weighted || option_count) add_moments(&results, weighted);
        done += results.count;
    }
    return done;
}
