/* The hands that fit a pattern: five slots, each a set of cards, to be filled by different cards.
 *
 * Cards are chosen from the top down. The state has a bit for each set of slots that the cards so
 * far could fill, and a branch ends when none is left, so the cost follows the number of matches.
 */
#include "base/cards.h"
#include "vectors/vectors.h"

typedef struct {
    const uint64_t *slots;
    uint32_t viable[DECK]; /* the sets of slots that leave none needing this card or a higher one */
    int32_t *next;
} search;

static const uint32_t WITHOUT_SLOT[5] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0xffff};

static void extend(search *found, int missing, int below, uint32_t index, uint32_t filled) {
    card_set fits[5], any = 0;
    for (int slot = 0; slot < 5; slot++) {
        any |= fits[slot] = filled & WITHOUT_SLOT[slot] ? found->slots[slot] : 0;
    }
    for (any &= just(below) - 1; any; any &= any - 1) {
        int card = lowest_bit(any);
        if (missing == 1) {
            *found->next++ = (int32_t)index + card;
            continue;
        }
        uint32_t now = 0;
        for (int slot = 0; slot < 5; slot++) {
            if (fits[slot] & just(card)) now |= (filled & WITHOUT_SLOT[slot]) << (1 << slot);
        }
        now &= found->viable[card];
        if (now) extend(found, missing - 1, card, index + CHOOSE[missing][card], now);
    }
}

size_t dramaha_match_hands(const uint64_t *slots, int32_t *indexes) {
    search found = {.slots = slots, .next = indexes};
    for (int card = 0; card < DECK; card++) {
        found.viable[card] = UINT32_MAX;
        for (int slot = 0; slot < 5; slot++) {
            if (!(slots[slot] & (just(card) - 1))) found.viable[card] &= ~WITHOUT_SLOT[slot];
        }
    }
    extend(&found, 5, DECK, 0, 1);
    return (size_t)(found.next - indexes);
}
