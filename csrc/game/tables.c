/* Many hands in step, one decision each at a time. */
#include "game/hand.h"
#include "game/row_setups.h"

INLINE dramaha_prompt prompt_of(const dramaha_setup *setup, const dramaha_table *table) {
    const dramaha_play *play = &table->state.play;
    return (dramaha_prompt){.legal = legal_actions(setup, play),
                            .random = table->random,
                            .age = table->age,
                            .player = play->player};
}

dramaha_status dramaha_open_tables(const dramaha_setup *setup, dramaha_table *tables, size_t count,
                                   uint64_t seed, uint64_t first, int rotation,
                                   const uint8_t *given) {
    uint64_t deal_seed = start_stream(seed, 0);
    uint64_t luck_seed = start_stream(seed, 1 + (uint64_t)rotation);
    row_setups setups;
    open_rows(&setups, setup);
    for (size_t i = 0; i < count; i++) {
        dramaha_table *table = &tables[i];
        table->deals = start_stream(deal_seed, first + i);
        table->luck = start_stream(luck_seed, first + i);
        table->random = random_fraction(&table->luck);
        table->age = 0;
        dramaha_status status =
            dramaha_start_hand(setup_of_row(&setups, i), &table->state, next_random(&table->deals),
                               given ? given + i * DECK : NULL);
        if (status != DRAMAHA_OK) return (dramaha_status)i;
    }
    return DRAMAHA_OK;
}

void dramaha_prompt_tables(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                           dramaha_prompt *prompts) {
    row_setups setups;
    open_rows(&setups, setup);
    for (size_t i = 0; i < count; i++) prompts[i] = prompt_of(setup_of_row(&setups, i), &tables[i]);
}

void dramaha_observe_tables(const dramaha_table *tables, const int64_t *rows, size_t count,
                            dramaha_observation *observations) {
    for (size_t i = 0; i < count; i++) {
        observe(&tables[rows ? (size_t)rows[i] : i].state, &observations[i]);
    }
}

/* Checks every action before any is played. Each is read once, into its entry of the history, since
 * another thread may be changing the caller's array. */
static dramaha_status accept_actions(row_setups *setups, const dramaha_table *tables, size_t count,
                                     const dramaha_prompt *prompts, const volatile int64_t *actions,
                                     const volatile int64_t *totals,
                                     dramaha_history_entry *entries) {
    for (size_t i = 0; i < count; i++) {
        if (!prompts[i].legal) {
            entries[i] = (dramaha_history_entry){.action = -1, .seat = -1, .street = -1};
            continue;
        }
        int64_t action = actions[i], total = 0;
        if (!has_action(prompts[i].legal, action)) return (dramaha_status)i;
        if (totals && action == DRAMAHA_RAISE) {
            total = totals[i];
            const dramaha_setup *setup = setup_of_row(setups, i);
            if (!is_legal_total(setup, &tables[i].state.play, total)) return (dramaha_status)i;
        }
        entries[i] = (dramaha_history_entry){.action = (int8_t)action, .amount = total};
    }
    return DRAMAHA_OK;
}

/* Plays the action in `entry`, and returns whether the hand is over. */
INLINE bool step_table(const dramaha_setup *setup, dramaha_table *table, bool auto_reset,
                       dramaha_history_entry *entry, int64_t *rewards) {
    dramaha_state *state = &table->state;
    table->age++;
    if (state->play.phase == DRAMAHA_OVER) return true;
    *entry = act(setup, state, entry->action, entry->amount);
    table->random = random_fraction(&table->luck);
    if (state->play.phase != DRAMAHA_OVER) return false;

    find_payoffs(setup, state, rewards);
    if (auto_reset) {
        deal_random_hand(setup, state, next_random(&table->deals));
        table->age = 0;
    }
    return true;
}

dramaha_status dramaha_step_tables(const dramaha_setup *setup, dramaha_table *tables, size_t count,
                                   const dramaha_prompt *prompts, const int64_t *actions,
                                   const int64_t *totals, int auto_reset, dramaha_step *step) {
    const dramaha_step out = *step;
    row_setups setups;
    open_rows(&setups, setup);
    dramaha_status status =
        accept_actions(&setups, tables, count, prompts, actions, totals, out.entries);
    if (status != DRAMAHA_OK) return status;
    int64_t oldest = 0;
    for (size_t i = 0; i < count; i++) {
        const dramaha_setup *own = setup_of_row(&setups, i);
        int64_t *rewards = out.rewards + i * (size_t)setup->betting.seats;
        if (out.before) observe(&tables[i].state, &out.before[i]);
        out.done[i] = step_table(own, &tables[i], auto_reset, &out.entries[i], rewards);
        out.prompts[i] = prompt_of(own, &tables[i]);
        oldest = MAX(oldest, tables[i].age);
    }
    step->oldest = oldest;
    return DRAMAHA_OK;
}

size_t dramaha_gather_histories(const dramaha_history_entry *const *steps, size_t step_count,
                                const int64_t *ages, const int64_t *tables, size_t rows,
                                const dramaha_histories *histories) {
    const dramaha_histories out = *histories;
    size_t longest = 0;
    for (size_t row = 0; row < rows; row++) {
        size_t table = tables ? (size_t)tables[row] : row, age = (size_t)ages[row], length = 0;
        assert(age <= step_count);
        for (; length < age; length++) {
            dramaha_history_entry entry = steps[step_count - age + length][table];
            if (entry.action < 0) break; /* the table was finished */
            if (length >= out.width) continue;
            size_t at = row * out.width + length;
            out.actions[at] = entry.action;
            out.seats[at] = entry.seat;
            out.streets[at] = entry.street;
            out.amounts[at] = entry.amount;
        }
        longest = MAX(longest, length);
    }
    return longest;
}

void dramaha_redeal_tables(const dramaha_setup *setup, dramaha_table *tables, size_t count,
                           uint64_t seed) {
    for (size_t i = 0; i < count; i++) {
        random_stream stream = start_stream(seed, i);
        dramaha_redeal(setup, &tables[i].state, next_random(&stream));
        tables[i].deals = next_random(&stream);
        tables[i].luck = next_random(&stream);
    }
}

void dramaha_table_payoffs(const dramaha_setup *setup, const dramaha_table *tables, size_t count,
                           int64_t *payoffs) {
    row_setups setups;
    open_rows(&setups, setup);
    for (size_t i = 0; i < count; i++, payoffs += setup->betting.seats) {
        dramaha_payoffs(setup_of_row(&setups, i), &tables[i].state, payoffs);
    }
}

void dramaha_dead_antes(const dramaha_setup *setup, size_t count, int64_t *antes) {
    row_setups setups;
    open_rows(&setups, setup);
    for (size_t i = 0; i < count; i++) {
        const dramaha_setup *own = setup_of_row(&setups, i);
        for (int seat = 0; seat < own->betting.seats; seat++) *antes++ = own->dead_antes[seat];
    }
}

/* Few sets of actions occur, so each is listed once, and found again by its betting bits. */
void dramaha_random_actions(const dramaha_prompt *prompts, size_t count, int64_t *actions) {
    enum { MENUS = 64 };
    struct {
        action_set legal;
        int size;
        uint8_t actions[64];
    } menus[MENUS];
    for (int i = 0; i < MENUS; i++) menus[i].legal = 0;
    for (size_t i = 0; i < count; i++) {
        action_set legal = prompts[i].legal ? prompts[i].legal : only_action(DRAMAHA_CALL);
        size_t key = (legal >> DRAMAHA_REFUSE) % MENUS;
        if (menus[key].legal != legal) {
            menus[key].legal = legal;
            menus[key].size = 0;
            for (; legal; legal &= legal - 1) {
                menus[key].actions[menus[key].size++] = (uint8_t)lowest_bit(legal);
            }
        }
        actions[i] = menus[key].actions[(int)(prompts[i].random * menus[key].size)];
    }
}

void dramaha_observed_choices(const dramaha_setup *setup, const dramaha_observation *observations,
                              size_t count, dramaha_choices *choices) {
    row_setups setups;
    open_rows(&setups, setup);
    for (size_t i = 0; i < count; i++) {
        dramaha_list_choices(setup_of_row(&setups, i), &observations[i].play, &choices[i]);
    }
}

void dramaha_list_hands(const uint64_t *sets, size_t count, uint8_t *cards) {
    memset(cards, DRAMAHA_NO_CARD, 5 * count);
    for (size_t i = 0; i < count; i++) {
        assert(count_bits(sets[i]) <= 5);
        list_cards(sets[i], cards + 5 * i);
    }
}
