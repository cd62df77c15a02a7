/* Strength in the draw half: each hand's share against the hands that a board-blind player makes.
 *
 * That player values a final hand by its share against one dealt hand, and takes the best discards
 * for that. The kernels of vectors/ solve this backwards from the last draw, and then play it
 * forwards from a weight of 1 on every hand. */
#include "simd/backend.h"
#include "strength/suit_maps.h"
#include "vectors/vectors.h"

enum { DRAW_RANK_LIMIT = 1 << 16 };

/* Far too large for the stack. Pages that a game has no use for are never touched. */
typedef struct {
    uint16_t ranks[DRAMAHA_HANDS];
    double value[DRAMAHA_MOST_DRAWS + 1][DRAMAHA_HANDS]; /* before each draw, and after the last */
    double sums[DRAMAHA_MOST_DRAWS][DRAMAHA_SUBSETS];
    uint32_t choices[DRAMAHA_MOST_DRAWS][DRAMAHA_HANDS];
    dramaha_hand_values after_draw[DRAMAHA_MOST_DRAWS];
    double weights[2][DRAMAHA_HANDS]; /* before and after a draw, by turns */
    double scratch[2 * DRAMAHA_SUBSETS];
    double by_rank[DRAW_RANK_LIMIT];
} blind_player;

/* Ranks all hands, and gives each its share against a dealt hand. False if memory runs out, or if a
 * ranking uses all 65,536 numbers. */
static bool share_against_dealt(const dramaha_ranking *ranking, blind_player *player,
                                double *shares) {
    uint8_t *hands = malloc((size_t)5 * DRAMAHA_HANDS), cards[5] = {0, 1, 2, 3, 4};
    dramaha_ranked_hand *sorted = malloc(DRAMAHA_HANDS * sizeof *sorted);
    bool done = hands && sorted;
    if (done) {
        for (size_t i = 0; i < DRAMAHA_HANDS; i++, next_set(cards, 5))
            memcpy(hands + 5 * i, cards, 5);
        dramaha_draw_ranks(ranking, hands, DRAMAHA_HANDS, player->ranks);
        uint16_t least = UINT16_MAX, most = 0;
        for (size_t i = 0; i < DRAMAHA_HANDS; i++) {
            least = MIN(least, player->ranks[i]);
            most = MAX(most, player->ranks[i]);
        }
        if (!least) dramaha_lift_busts(false, NULL, DRAMAHA_HANDS, player->ranks);
        done = least || most < UINT16_MAX;
    }
    done = done && dramaha_sort_by_rank(hands, player->ranks, DRAMAHA_HANDS, sorted) == DRAMAHA_OK;
    if (done) {
        const double *ones = player->weights[0];
        dramaha_sweep(sorted, DRAMAHA_HANDS, sorted, DRAMAHA_HANDS, ones, ones, 0, player->scratch,
                      shares, NULL);
        for (size_t i = 0; i < DRAMAHA_HANDS; i++) shares[i] /= C5(DECK - 5);
    }
    free(hands);
    free(sorted);
    return done;
}

static void solve_blind_draw(const dramaha_strength_game *game, blind_player *player, int draw) {
    const struct vectors_kernels *kernels = dramaha_vectors_kernels();
    dramaha_hand_values *after = &player->after_draw[draw];
    *after = (dramaha_hand_values){.value = player->value[draw + 1],
                                   .sums = player->sums[draw],
                                   .live = FULL_DECK,
                                   .tolerance = 1e-10};
    kernels->sum_subsets(after->value, NULL, FULL_DECK, player->sums[draw]);
    for (int top = 4; top < DECK; top++) {
        kernels->best_discards(after, game->max_draw, top, player->choices[draw],
                               player->value[draw]);
    }
    for (int top = 3; game->open_card && top < DECK; top++) {
        kernels->offer_open_card(after, top, player->choices[draw], player->value[draw]);
    }
}

static void play_blind_draw(const dramaha_strength_game *game, blind_player *player, int draw) {
    const struct vectors_kernels *kernels = dramaha_vectors_kernels();
    const uint32_t *choices = player->choices[draw];
    double *before = player->weights[draw % 2], *after = player->weights[(draw + 1) % 2];
    uint32_t face_down = UINT32_MAX;
    for (int place = 0; game->open_card && place < 5; place++) face_down -= 1u << (1 << place);
    memset(after, 0, sizeof player->weights[0]);
    memset(player->scratch, 0, sizeof player->scratch);
    for (int top = 4; top < DECK; top++) {
        kernels->throw_discards(before, choices, FULL_DECK, face_down, top, player->scratch, after);
    }
    for (int top = 4; top < DECK; top++) {
        kernels->deal_replacements(player->scratch, FULL_DECK, top, after);
    }
    for (int top = 3; game->open_card && top < DECK; top++) {
        kernels->deal_open_card(before, choices, NULL, FULL_DECK, &player->after_draw[draw], top,
                                after);
    }
}

static void share_against_final(dramaha_strength_game *game, blind_player *player) {
    const double *final = player->weights[game->draws % 2];
    double *by_rank = player->by_rank, weaker = 0;
    for (size_t i = 0; i < DRAMAHA_HANDS; i++) by_rank[player->ranks[i]] += final[i];
    for (int rank = 0; rank < DRAW_RANK_LIMIT; rank++) {
        double tied = by_rank[rank];
        by_rank[rank] = (weaker + tied / 2) / DRAMAHA_HANDS;
        weaker += tied;
    }
    for (size_t i = 0; i < DRAMAHA_HANDS; i++) {
        game->draw[i] = (uint16_t)(by_rank[player->ranks[i]] * FULL_STRENGTH + 0.5);
    }
}

static bool tells_suits_apart(const uint16_t *ranks) {
    uint8_t cards[5] = {0, 1, 2, 3, 4};
    for (size_t i = 0; i < DRAMAHA_HANDS; i++, next_set(cards, 5)) {
        card_set hand = set_of(cards, 5);
        if (ranks[i] != ranks[index_of(rename_set(hand, standard_suits(hand)), 5)]) return true;
    }
    return false;
}

static bool fill_game(const dramaha_ranking *ranking, dramaha_strength_game *game,
                      blind_player *player) {
    for (size_t i = 0; i < DRAMAHA_HANDS; i++) player->weights[0][i] = 1;
    if (!share_against_dealt(ranking, player, player->value[game->draws])) return false;
    for (int draw = game->draws - 1; draw >= 0; draw--) solve_blind_draw(game, player, draw);
    for (int draw = 0; draw < game->draws; draw++) play_blind_draw(game, player, draw);
    share_against_final(game, player);
    dramaha_active_backend()->strength->total_subsets(game->draw, &game->draw_totals);
    game->tells_suits_apart =
        ranking->layout == DRAMAHA_BY_HAND && tells_suits_apart(player->ranks);
    return true;
}

dramaha_strength_game *dramaha_strength_game_new(const dramaha_ranking *ranking, int max_draw,
                                                 int draws, int open_card) {
    if (!is_ranking(ranking) || max_draw < 0 || max_draw > 5) return NULL;
    if (draws != 1 && draws != DRAMAHA_MOST_DRAWS) return NULL;
    dramaha_strength_game *game = malloc(sizeof *game);
    if (!game) return NULL;
    game->max_draw = max_draw;
    game->draws = draws;
    game->open_card = open_card && max_draw > 0;
    blind_player *player = calloc(1, sizeof *player);
    if (!player || !fill_game(ranking, game, player)) {
        dramaha_strength_game_free(game);
        game = NULL;
    }
    free(player);
    return game;
}

void dramaha_strength_game_free(dramaha_strength_game *game) { free(game); }
