/* For TSan: many threads race to build and read the same tables. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdlib.h>

#include "dramaha.h"

enum { THREADS = 8, ROWS = 100 };

static pthread_barrier_t start;
static int totals[THREADS];

static void *rank_hands(void *total) {
    uint8_t holes[5 * ROWS];
    uint16_t ranks[ROWS];
    pthread_barrier_wait(&start);
    dramaha_deal(1, 0, 7, 5, ROWS, holes);
    for (int order = 0; order <= DRAMAHA_ORDERS; order++) {
        dramaha_status status =
            order ? dramaha_draw_ranks(dramaha_builtin_ranking(order - 1, 0), holes, ROWS, ranks)
                  : dramaha_omaha_ranks_on(holes, (const uint8_t[]){0, 1, 2}, 3, ROWS, ranks);
        if (status != DRAMAHA_OK) abort();
        for (int i = 0; i < ROWS; i++) *(int *)total += ranks[i];
    }
    return NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, rank_hands, &totals[i]);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        if (totals[i] != totals[0]) abort();
    }
    return 0;
}
