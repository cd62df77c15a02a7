/* The vector layer, which is all that a kernel knows of an instruction set.
 *
 * A backend includes its own layer first. All other code gets the portable one, and so can use the
 * same helpers on one hand at a time. */
#ifndef DRAMAHA_SIMD_VECTOR_H
#define DRAMAHA_SIMD_VECTOR_H

#ifndef HAS_VECTOR_LAYER
#include "simd/portable.h"
#endif

#endif
