/* Solves the rest of a hand again for one seat, from the ranges that a real board leaves.
 *
 * Solving for those ranges alone is not safe. The rival need not have the range that it is taken to
 * have, and gains by coming with the hands that the new strategy neglects. So the rival may also
 * bring *intruders*: more hands of any bucket, for as long as that bucket wins more than its bound,
 * which is what it could have won anyway. This is the gadget of Burch, Johanson and Bowling (2014),
 * added to the range instead of replacing it. */
#include "solver/nodes.h"

dramaha_status dramaha_resolve(const dramaha_tree *tree, const dramaha_street *street, int seat,
                               const dramaha_gadget *gadget, const dramaha_learning_step *steps,
                               int iterations) {
    size_t buckets = (size_t)street->entries[1 - seat];
    float *intruding = calloc(3 * buckets + (size_t)street->entries[seat], sizeof *intruding);
    if (!intruding) return DRAMAHA_NO_MEMORY;
    float *rival_range = intruding + buckets, *values = rival_range + buckets;

    const struct walk_kernels *kernels = dramaha_walk_kernels(false);
    dramaha_status status = DRAMAHA_OK;
    for (int iteration = 0; iteration < iterations && status == DRAMAHA_OK; iteration++) {
        dramaha_pass pass = {tree, 1 - seat, DRAMAHA_LEARN, steps[iteration]};
        status = kernels->walk(&pass, street, 0, gadget->own_range, values);
        for (size_t i = 0; i < buckets; i++) {
            float part = intruding[i] + gadget->rate * (values[i] - gadget->bounds[i]);
            intruding[i] = MIN(MAX(part, 0), 1);
            rival_range[i] = gadget->rival_range[i] + intruding[i] * gadget->most_intruders[i];
        }
        pass.hero = seat;
        if (status == DRAMAHA_OK) status = kernels->walk(&pass, street, 0, rival_range, values);
    }
    free(intruding);
    return status;
}
