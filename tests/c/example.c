#include <stdio.h>

#include "dramaha.h"

int main(void) {
    const uint8_t holes[2][5] = {{20, 13, 10, 7, 0},    /* 7c 5d 4h 3s 2c */
                                 {50, 34, 35, 46, 25}}; /* Ah Th Ts Kh 8d */
    const uint8_t board[5] = {51, 45, 40, 38, 31};      /* As Kd Qc Jh 9s */
    const dramaha_ranking *lowball = dramaha_builtin_ranking(DRAMAHA_DEUCE_SEVEN, 0);
    uint16_t draw[2], omaha[2];
    if (dramaha_draw_ranks(lowball, (const uint8_t *)holes, 2, draw) != DRAMAHA_OK) return 1;
    if (dramaha_omaha_ranks_on((const uint8_t *)holes, board, 5, 2, omaha) != DRAMAHA_OK) return 1;
    printf("draw half: seat %d, Omaha half: seat %d\n", draw[1] > draw[0], omaha[1] > omaha[0]);
    return 0;
}
