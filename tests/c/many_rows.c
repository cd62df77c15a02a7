/* More than 2^32 rows in one call, from one small file mapped over and over. Linux only. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "dramaha.h"

static const size_t BLOCK = 1 << 20, BLOCKS = (1 << 12) + 1;

/* All blocks show the same memory, but a write to the last stays there. */
static void *repeated(size_t row_bytes) {
    size_t bytes = BLOCK * row_bytes;
    int file = memfd_create("rows", 0);
    char *all = mmap(NULL, bytes * BLOCKS, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (all == MAP_FAILED || ftruncate(file, (off_t)bytes)) abort();
    for (size_t i = 0; i < BLOCKS; i++) {
        int flags = MAP_FIXED | (i + 1 < BLOCKS ? MAP_SHARED : MAP_PRIVATE);
        if (mmap(all + i * bytes, bytes, PROT_READ | PROT_WRITE, flags, file, 0) == MAP_FAILED)
            abort();
    }
    return all;
}

int main(void) {
    size_t rows = BLOCK * BLOCKS, faulty = rows - 77;
    uint8_t *holes = repeated(5);
    uint16_t *ranks = repeated(2);
    dramaha_deal(1, 0, 0, 5, BLOCK, holes);
    holes[5 * faulty] = 52;
    const dramaha_ranking *high = dramaha_builtin_ranking(DRAMAHA_HIGH, 0);
    return dramaha_draw_ranks(high, holes, rows, ranks) != (dramaha_status)faulty ||
           ranks[faulty - 1] != ranks[BLOCK - 78];
}
