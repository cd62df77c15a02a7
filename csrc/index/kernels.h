/* The kernels of index/, which each backend compiles for itself. */
#ifndef DRAMAHA_INDEX_KERNELS_H
#define DRAMAHA_INDEX_KERNELS_H

#include "index/class_index.h"
#include "index/hand_index.h"
#include "index/index.h"

const struct index_kernels KERNELS(index) = {
    .hand_indexes = hand_indexes,
    .class_indexes = class_indexes,
};

#endif
