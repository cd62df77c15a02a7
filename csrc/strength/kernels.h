/* The kernels of strength/, which each backend compiles for itself. */
#ifndef DRAMAHA_STRENGTH_KERNELS_H
#define DRAMAHA_STRENGTH_KERNELS_H

#include "strength/strength.h"

static const struct strength_kernels STRENGTH_KERNELS = {0};

#endif
