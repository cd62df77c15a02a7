/* Follows real hands in a merged tree. That reads any stacks, but knows only its own sizes.
 *
 * So each reading is a play of its own, in which this round's raises had those sizes. If its round
 * ends before the real one, it is out of step, and the player calls. Each new round starts from the
 * real chips again, and a reading keeps only its idea of who has raised. */
#include "solver/multiway.h"
#include "solver/readings.h"

typedef struct {
    dramaha_setup sized; /* the real table, with the tree's sizes */
    dramaha_play actual, plays[DRAMAHA_MOST_READINGS];
    float chances[DRAMAHA_MOST_READINGS];
    int seat, count;
} merged_hand;

static bool keeps_step(const dramaha_play *play, const dramaha_play *actual) {
    return play->phases_done == actual->phases_done && play->player == actual->player;
}

static void take_real_chips(dramaha_play *play, dramaha_play actual) {
    memcpy(actual.raises, play->raises, sizeof actual.raises);
    memcpy(actual.last_raisers, play->last_raisers, sizeof actual.last_raisers);
    *play = actual;
}

static float size_of(const dramaha_play *play, const dramaha_choices *choices, int action) {
    return action < DRAMAHA_RAISE ? 0 : raise_size(play, choices->raise_to[action - DRAMAHA_RAISE]);
}

static void split_reading(merged_hand *hand, int reading, int64_t total) {
    const dramaha_setup *setup = &hand->sized;
    dramaha_play *play = &hand->plays[reading];
    if (!keeps_step(play, &hand->actual) || !may_raise(setup, play))
        take_real_chips(play, hand->actual);
    dramaha_choices choices;
    dramaha_list_choices(setup, play, &choices);
    float sizes[1 + DRAMAHA_MAX_RAISES];
    int actions[1 + DRAMAHA_MAX_RAISES], count = 0;
    for (action_set rest = choices.legal & ~only_action(DRAMAHA_FOLD); rest; rest &= rest - 1) {
        actions[count] = lowest_bit(rest);
        sizes[count++] = size_of(play, &choices, lowest_bit(rest));
    }
    bracket found = bracket_raise(sizes, count, raise_size(&hand->actual, total),
                                  is_limit(setup) || play->player == hand->seat,
                                  hand->count == DRAMAHA_MOST_READINGS, reading == 0);
    if (found.up > 0) {
        hand->plays[hand->count] = *play;
        dramaha_follow_action(setup, &hand->plays[hand->count], actions[found.above], 0);
        hand->chances[hand->count++] = found.up * hand->chances[reading];
        hand->chances[reading] *= 1 - found.up;
    }
    dramaha_follow_action(setup, play, actions[found.below], 0);
}

static bool follow_move(merged_hand *hand, int action, int64_t total) {
    action = MIN(action, DRAMAHA_RAISE); /* the amount tells which raise it was */
    dramaha_play next = hand->actual;
    if (dramaha_follow_action(&hand->sized, &next, action, total) != DRAMAHA_OK) return false;
    for (int i = hand->count - 1; i >= 0; i--) {
        if (action == DRAMAHA_RAISE) split_reading(hand, i, total);
        else if (keeps_step(&hand->plays[i], &hand->actual))
            dramaha_follow_action(&hand->sized, &hand->plays[i], action, 0);
    }
    for (int i = 0; i < hand->count && next.phases_done > hand->actual.phases_done; i++) {
        take_real_chips(&hand->plays[i], next);
    }
    hand->actual = next;
    return true;
}

dramaha_reading *dramaha_follow_merged(const dramaha_tree *tree, const dramaha_setup *setup,
                                       const dramaha_real_histories *histories, size_t row,
                                       dramaha_reading *out) {
    merged_hand hand;
    hand.sized = *setup;
    hand.sized.raise_actions = tree->setup->raise_actions;
    hand.sized.betting.size_count = tree->setup->betting.size_count;
    memcpy(hand.sized.betting.sizes, tree->setup->betting.sizes, sizeof setup->betting.sizes);
    hand.actual = hand.plays[0] = setup->start;
    hand.chances[0] = 1;
    hand.seat = histories->seats[row];
    hand.count = 1;
    size_t place = row * histories->width, end = place + histories->width;
    while (place < end &&
           follow_move(&hand, histories->actions[place], histories->amounts[place])) {
        place++;
    }
    if (kind_of_node(&hand.actual, hand.actual.street) > DRAMAHA_DECLARE_NODE) return out;

    dramaha_choices choices, own_choices;
    dramaha_list_choices(setup, &hand.actual, &choices);
    for (int i = 0; i < hand.count; i++) {
        const dramaha_play *play = &hand.plays[i];
        if (!keeps_step(play, &hand.actual)) continue;
        dramaha_merged_decision decision =
            dramaha_find_decision(tree, &hand.sized, play, histories->textures[row]);
        dramaha_list_choices(&hand.sized, play, &own_choices);
        *out = (dramaha_reading){(int32_t)row, decision.node, hand.chances[i], {0}, true};
        uint8_t *move = out++->moves;
        for (action_set rest = decision.actions; rest; rest &= rest - 1) {
            int action = lowest_bit(rest);
            *move++ =
                nearest_move(action, size_of(play, &own_choices, action), &hand.actual, &choices);
        }
    }
    return out;
}
