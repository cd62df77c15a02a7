/* Every kernel, one lane wide. */
#include "vector/portable.h"

#define BACKEND dramaha_portable_backend
#define BACKEND_NAME "portable"
#include "kernels/all.h"
