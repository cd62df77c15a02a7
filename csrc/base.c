/* Compiles base/. The C files at this level are the whole build. */
#include "base/alias.c"
#include "base/narrow.c"
