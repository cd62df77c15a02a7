/* Compiles strength/. The C files at this level are the whole build. */
#include "strength/strength.h"
