/* Compiles equity/. The C files at this level are the whole build. */
#include "equity/dispatch.c"
#include "equity/live_hands.c"
#include "equity/measures.c"
