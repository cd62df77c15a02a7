/* Compiles equity/. The C files at this level are the whole build. */
#include "equity/dispatch.c"
