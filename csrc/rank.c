/* Compiles rank/. The C files at this level are the whole build. */
#include "rank/batches.c"
#include "rank/draw_tables.c"
#include "rank/omaha_tables.c"
#include "rank/one_hand.c"
#include "rank/rules.c"
