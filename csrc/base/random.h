/* SplitMix64 (Steele, Lea and Flood). Its state is a counter, so streams cost nothing to make. */
#ifndef DRAMAHA_BASE_RANDOM_H
#define DRAMAHA_BASE_RANDOM_H

#include "base/cards.h"

typedef uint64_t random_stream;

INLINE uint64_t next_random(random_stream *stream) {
    uint64_t bits = *stream += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

INLINE random_stream start_stream(uint64_t seed, uint64_t number) {
    random_stream stream = next_random(&seed) ^ number;
    return next_random(&stream);
}

/* Uniform in [0, bound), to one part in 2^64 / bound. */
INLINE uint32_t random_below(random_stream *stream, uint32_t bound) {
    assert(bound > 0);
    uint64_t bits = next_random(stream);
    return (uint32_t)(((bits >> 32) * bound + ((bits & 0xffffffff) * bound >> 32)) >> 32);
}

INLINE double random_fraction(random_stream *stream) {
    return (double)(int64_t)(next_random(stream) >> 11) * 0x1p-53;
}

/* Picks cards from a pool that has enough, by naming cards until enough are hits. So one stream
 * gives mostly the same cards from two pools that are mostly the same. */
INLINE card_set random_cards(random_stream *stream, card_set pool, int count) {
    assert(count >= 0 && count <= count_bits(pool));
    card_set named = 0, picked = 0;
    while (count_bits(picked) < count) {
        uint64_t bits = next_random(stream);
        UNROLLED for (int i = 0; i < 10; i++, bits >>= 6) {
            named |= just(bits & 63);
            picked = count_bits(named & pool) <= count ? named & pool : picked;
            KEEP_IN_REGISTER(picked);
        }
    }
    return picked;
}

#endif
