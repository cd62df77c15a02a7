/* strength/ measures hands in both halves, on any street. */
#ifndef DRAMAHA_STRENGTH_STRENGTH_H
#define DRAMAHA_STRENGTH_STRENGTH_H

#include "dramaha.h"

struct strength_kernels {
    int none_yet;
};

#endif
