/* The kernels of rank/, as each backend provides them. Those that take rows return how many they
 * finished. */
#ifndef DRAMAHA_RANK_KERNEL_TABLE_H
#define DRAMAHA_RANK_KERNEL_TABLE_H

#include "rank/tables.h"

struct rank_kernels {
    size_t (*draw_ranks)(const dramaha_ranking *ranking, const uint8_t *holes, size_t rows,
                         uint16_t *ranks);
    size_t (*omaha_ranks)(const omaha_tables *tables, const uint8_t *holes, const uint8_t *boards,
                          int board_size, size_t rows, uint16_t *ranks);
    size_t (*omaha_ranks_on)(const board_tables *board, const uint8_t *holes, size_t rows,
                             uint16_t *ranks);
    bool (*omaha_table)(const omaha_tables *tables, card_set board, uint16_t *ranks);
    size_t (*shares)(const dramaha_showdown *showdown, const uint8_t *holes, const uint8_t *boards,
                     size_t rows, double *halves);
};

#endif
