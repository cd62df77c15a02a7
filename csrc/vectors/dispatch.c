/* Hands Python the kernels of the backend in use. */
#include "vectors/vectors.h"
#include "simd/backend.h"

const struct vectors_kernels *dramaha_vectors_kernels(void) {
    return dramaha_active_backend()->vectors;
}
