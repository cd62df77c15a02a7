/* Hands Python the kernels of the backend in use. */
#include "equity/equity.h"
#include "simd/backend.h"

const struct equity_kernels *dramaha_equity_kernels(void) {
    return dramaha_active_backend()->equity;
}
