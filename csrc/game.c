/* Compiles game/. The C files at this level are the whole build. */
#include "game/random_deals.c"
