/* The walk of CFR for three seats or more, which samples the public actions of all but the hero.
 *
 * A rival takes one action, as often as its whole range would, and its range becomes the hands that
 * take it. The hero tries every action, with all its buckets at once. So one walk teaches every
 * hand, and no card is ever dealt. Values are what the hero nets over the whole hand. */
#ifndef DRAMAHA_SOLVER_SAMPLING_H
#define DRAMAHA_SOLVER_SAMPLING_H

#include "solver/showdowns.h"
#include "solver/strays.h"

/* So that each of the hero's buckets has an average strategy everywhere. */
#define HERO_TREMBLE 0.001f

static void value_hand(const sampled_walk *walk, sampled_hand *hand, real *values);

/* Writes the hero's values after one of its actions. After a declaration they are by the buckets
 * that follow it, and otherwise by those that it had before. */
static void value_action(const sampled_walk *walk, sampled_hand hand, int action, real *values) {
    const dramaha_transition *replacements = replacements_for(walk, &hand, action);
    take_action(walk, &hand, action);
    real *later = replacements ? take_scratch(&hand, hand.hero_entries) : values;
    value_hand(walk, &hand, later);
    if (replacements) multiply(&replacements->back, later, values);
}

/* The chances of keeping and of refusing are in the moves. */
static void value_open_card(const sampled_walk *walk, sampled_hand *hand, real *values) {
    real *refusing = take_scratch(hand, hand->hero_entries);
    value_action(walk, *hand, DRAMAHA_KEEP, values);
    value_action(walk, *hand, DRAMAHA_REFUSE, refusing);
    add_entries(values, refusing, hand->hero_entries);
}

/* The chance that a count or a raise is walked, if it is not the hero's likeliest. A count's grows
 * with its use. Of the raises, two are walked on average, however many sizes there are. */
INLINE real chance_of_walking(const split_range *split, int first, int likeliest, int child) {
    if (split->actions[child] >= DRAMAHA_RAISE) return 1 / (real)(split->count - first - 1);
    return 0.25f + 10 * split->totals[child] / (split->totals[likeliest] + NEGLIGIBLE);
}

/* Writes values[actions][width].
 *
 * By the buckets that follow a declaration, one count is worth much the same as another, and so are
 * two sizes of raise. So the hero's likeliest stands in for the others, which are walked only with
 * some chance q. The difference then counts 1 / q times, which leaves the mean just right. */
static void value_actions(const sampled_walk *walk, sampled_hand *hand, const split_range *split,
                          size_t width, real *values) {
    int first = hand->play.phase == DRAMAHA_BETTING ? first_raise(split) : 0, likeliest = first;
    for (int child = first; child < split->count; child++) {
        if (split->totals[child] > split->totals[likeliest]) likeliest = child;
    }
    const real *usual = values + (size_t)likeliest * width;
    for (int turn = 0; turn < split->count; turn++) {
        int child = (likeliest + turn) % split->count;
        real *own = values + (size_t)child * width;
        real q = child < first || child == likeliest
                     ? 1
                     : chance_of_walking(split, first, likeliest, child);
        random_stream luck = start_stream(luck_of(walk, &hand->play), (uint64_t)child);
        if (random_fraction(&luck) >= q) {
            copy_entries(own, usual, width);
            continue;
        }
        hand->reaches[walk->hero] = split->reaches + (size_t)child * split->entries;
        value_action(walk, *hand, split->actions[child], own);
        for (size_t i = 0; q < 1 && i < width; i++) own[i] = usual[i] + (own[i] - usual[i]) / q;
    }
}

/* Starts a sample with the hero's reach, and returns the room for `count` values, or NULL.
 *
 * Nodes are merged, so it matters how much each line weighs in one. The hero's rare lines weigh
 * less than its common ones, and strays less again. The average strategy is of real play alone,
 * wherever there is any. */
static real *add_sample(const sampled_walk *walk, const sampled_hand *hand,
                        const split_range *split, size_t count) {
    dramaha_samples *samples = walk->samples;
    int32_t first = samples->number_count, end = first + (int32_t)(split->entries + count);
    if (samples->sample_count == samples->most_samples || end > samples->most_numbers) return NULL;
    /* A walk meets a few early decisions and many late ones. This is for the census alone. */
    static const real BY_STREET[DRAMAHA_STREETS] = {8, 2, 1, 1};
    const real *reach = hand->reaches[walk->hero];
    real line = sum_entries(reach, split->entries);
    real weight = BY_STREET[hand->street] * hand->chance * (line + 0.1f) / (line + 0.3f) *
                  (walk->is_stray ? 0.1f : 1);
    samples->samples[samples->sample_count++] =
        (dramaha_sample){split->decision.key,
                         split->decision.node,
                         first,
                         weight,
                         (float)hand->play.pot,
                         (float)hand->play.stakes[walk->hero]};
    samples->number_count = end;
    real *numbers = samples->numbers + first, scale = hand->chance * (walk->is_stray ? 0.001f : 1);
    for (size_t i = 0; i < split->entries; i++) numbers[i] = unless_negligible(scale * reach[i]);
    return numbers + split->entries;
}

static void value_decision(const sampled_walk *walk, sampled_hand *hand, real *values) {
    split_range split;
    split_by_action(walk, hand, HERO_TREMBLE, &split);
    const dramaha_transition *draws =
        hand->play.phase == DRAMAHA_BETTING ? NULL : draws_of(hand)->draw;
    size_t entries = split.entries, declared = draws ? (size_t)draws->forward.outputs : 0;
    size_t count = (size_t)split.count;
    real *by_action = add_sample(walk, hand, &split, count * (entries + declared));
    if (!by_action && !draws) { /* so the samples' room bounds the time that any betting takes */
        value_action(walk, *hand, DRAMAHA_CALL, values);
        return;
    }
    if (!by_action) by_action = take_scratch(hand, count * (entries + declared));

    real *by_count = by_action + count * entries;
    value_actions(walk, hand, &split, draws ? declared : entries, draws ? by_count : by_action);
    fill_entries(values, 0, entries);
    for (size_t child = 0, row = 0; child < count; child++, row += entries) {
        if (draws) multiply(&draws[child].back, by_count + child * declared, by_action + row);
        for (size_t i = 0; i < entries; i++)
            values[i] += split.chances[row + i] * by_action[row + i];
    }
}

/* Against one rival, some answers are cheap enough to weigh exactly, and so add no noise: a fold,
 * which ends the hand, and on the river a call. One of the others is sampled for them all. */
static void value_answers(const sampled_walk *walk, sampled_hand *hand, real *values) {
    split_range split;
    split_by_action(walk, hand, 0, &split);
    int weighed =
        hand->street == DRAMAHA_RIVER ? first_raise(&split) : split.actions[0] == DRAMAHA_FOLD;
    int sampled = sample_child(&split, weighed, luck_of(walk, &hand->play));
    real *later = take_scratch(hand, hand->hero_entries), all = 0;
    for (int child = weighed; child < split.count; child++) all += split.totals[child];
    fill_entries(values, 0, hand->hero_entries);
    for (int child = 0; child < split.count; child++) {
        if (child < weighed ? split.totals[child] <= RAREST_MOVE : child != sampled) continue;
        real chance = child < weighed ? split.totals[child] : all;
        sampled_hand next = *hand;
        next.chance *= chance;
        take_child(walk, &next, &split, child);
        value_hand(walk, &next, later);
        add_scaled(values, later, chance, hand->hero_entries);
    }
}

static void sample_move(const sampled_walk *walk, sampled_hand *hand) {
    split_range split;
    split_by_action(walk, hand, 0, &split);
    take_child(walk, hand, &split, sample_child(&split, 0, luck_of(walk, &hand->play)));
}

/* Writes a value for each of the hero's buckets, and uses the hand up. */
static void value_hand(const sampled_walk *walk, sampled_hand *hand, real *values) {
    const dramaha_play *play = &hand->play;
    while (has_seat(play->live, walk->hero) && !is_one_seat(play->live)) {
        int kind = kind_of_node(play, hand->street);
        if (kind == DRAMAHA_SHOWDOWN_NODE) {
            size_t levels = (size_t)hand->streets[0]->endings.omaha_levels;
            value_showdown(walk->setup, play, walk->hero, levels, hand->reaches, values);
        } else if (kind == DRAMAHA_DEAL_NODE) {
            const dramaha_transition *deal = deal_street(walk, hand);
            if (!deal) continue;
            real *later = take_scratch(hand, hand->hero_entries);
            value_hand(walk, hand, later);
            multiply(&deal->back, later, values);
        } else if (play->player == walk->hero) {
            (kind == DRAMAHA_OPEN_CARD_NODE ? value_open_card : value_decision)(walk, hand, values);
        } else if (kind == DRAMAHA_BET_NODE && count_bits(play->live) == 2) {
            value_answers(walk, hand, values);
        } else {
            (kind == DRAMAHA_OPEN_CARD_NODE ? sample_open_card : sample_move)(walk, hand);
            continue;
        }
        return;
    }
    int64_t won = has_seat(play->live, walk->hero) ? play->pot - rake_of(walk->setup, play) : 0;
    fill_entries(values, (real)(won - play->stakes[walk->hero]), hand->hero_entries);
}

/* Walks the hand once as it is played, and once as a stray or with short stacks. */
static dramaha_status walk_hand(const dramaha_sampler *sampler, uint64_t seed, uint64_t number,
                                int texture, dramaha_samples *samples) {
    /* Each bet, full or short, may be answered by every seat. A step takes two vectors for each
     * action and a few more, which also covers the draw and the deals. */
    enum { MOST_BETS = DRAMAHA_STREETS * DRAMAHA_MOST_BETS + DRAMAHA_MAX_SEATS };
    const dramaha_tree *tree = sampler->passes[0].tree;
    int seats = tree->setup->betting.seats, hero = (int)(number % (uint64_t)seats);
    size_t steps = (size_t)((MOST_BETS + DRAMAHA_STREETS) * seats);
    size_t widest = (size_t)sampler->widest;
    real *scratch = malloc(steps * (size_t)(2 * tree->widest + 4) * widest * sizeof *scratch);
    if (!scratch) return DRAMAHA_NO_MEMORY;
    samples->sample_count = samples->number_count = 0;
    random_stream stream = start_stream(seed, number);
    dramaha_setup table = *tree->setup;
    for (int is_stray = 0; is_stray < 2; is_stray++) {
        bool is_short = is_stray && !is_limit(&table) && random_below(&stream, 3) == 0;
        if (is_short) shorten_stacks(&table, &stream);
        sampled_walk walk = {sampler, &table, samples, hero, texture, next_random(&stream),
                             is_stray};
        sampled_hand hand = {.play = walk.setup->start,
                             .streets = {sampler->streets[0], sampler->streets[1]},
                             .hero_entries = (size_t)sampler->streets[0]->entries[0],
                             .chance = 1,
                             .scratch = scratch + widest};
        for (int seat = 0; seat < seats; seat++) hand.reaches[seat] = sampler->start;
        if (is_stray && !is_short) stray(&walk, &hand);
        if (hand.play.phase != DRAMAHA_OVER) value_hand(&walk, &hand, scratch);
    }
    free(scratch);
    return DRAMAHA_OK;
}

#endif
