/* What kernels do with a comparison, for the layers where it is a v8 of 0xff or 0 in each lane.
 *
 * AVX-512 keeps comparisons in registers of their own, and gives these operations itself. So the
 * folders that it compiles may use a vmask only through them, v8_select and v8_bits. */
#ifndef DRAMAHA_SIMD_MASKS_H
#define DRAMAHA_SIMD_MASKS_H

#include "simd/vector.h"

#ifndef HAS_MASK_REGISTERS
typedef v8 vmask;

INLINE vmask vmask_none(void) { return v8_all(0); }
INLINE vmask vmask_and(vmask a, vmask b) { return v8_and(a, b); }
INLINE vmask vmask_or(vmask a, vmask b) { return v8_or(a, b); }

/* `a` where the comparison holds, and 0 elsewhere. */
INLINE v8 v8_keep(vmask where, v8 a) { return v8_and(where, a); }
/* Adds 1 where the comparison holds. */
INLINE v8 v8_count(v8 count, vmask where) { return v8_sub(count, where); }

INLINE vmask v8_is_among(v8 a, const v8 *others, int count) {
    vmask found = vmask_none();
    UNROLLED for (int i = 0; i < count; i++) found = vmask_or(found, v8_equal(a, others[i]));
    return found;
}
#endif

#endif
