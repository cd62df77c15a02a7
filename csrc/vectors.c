/* Compiles vectors/. The C files at this level are the whole build. */
#include "vectors/dispatch.c"
#include "vectors/patterns.c"
#include "vectors/sweep.c"
