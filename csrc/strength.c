/* Compiles strength/. The C files at this level are the whole build. */
#include "strength/dispatch.c"
#include "strength/draw_shares.c"
#include "strength/preflop_tables.c"
#include "strength/quick_boards.c"
#include "strength/quick_games.c"
#include "strength/river_tables.c"
#include "strength/runout_tables.c"
