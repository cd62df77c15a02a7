/* Compiles simd/. The C files at this level are the whole build. */
#include "simd/dispatch.c"
