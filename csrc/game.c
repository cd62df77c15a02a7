/* Compiles game/. The C files at this level are the whole build. */
#include "game/features.c"
#include "game/hand.c"
#include "game/random_deals.c"
#include "game/redeal.c"
#include "game/restore.c"
#include "game/setup.c"
#include "game/stats.c"
#include "game/tables.c"
