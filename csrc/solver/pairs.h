/* Real hands against real hands, one pair at a time, at many endings at once.
 *
 * A sweep knows only of five cards. This also removes the hands that clash with either seat's
 * discards, and costs the product of the two samples. */
#ifndef DRAMAHA_SOLVER_PAIRS_H
#define DRAMAHA_SOLVER_PAIRS_H

#include "solver/kernel_table.h"

enum { QUARTERS = 4 };

INLINE int quarters_of_half(int own_rank, int other_rank) {
    return (own_rank > other_rank) + (own_rank >= other_rank);
}

/* Lists the rivals that a hero can meet, by how many quarters of the pot it wins from each. */
INLINE void sort_rivals(const ending_lanes *lanes, size_t hero, uint32_t **ends) {
    const dramaha_real_hands *own = &lanes->endings->hands[lanes->hero];
    const dramaha_real_hands *other = &lanes->endings->hands[1 - lanes->hero];
    for (uint32_t rival = 0; rival < lanes->rivals; rival++) {
        int won = quarters_of_half(own->draw_ranks[hero], other->draw_ranks[rival]) +
                  quarters_of_half(own->omaha_ranks[hero], other->omaha_ranks[rival]);
        *ends[won] = rival;
        ends[won] += !(own->held[hero] & other->held[rival]) & (other->omaha_ranks[rival] > 0);
    }
}

static dramaha_status value_by_pairs(const ending_lanes *lanes) {
    size_t rivals = lanes->rivals, count = (size_t)lanes->count;
    size_t groups = (count + LANE_GROUP - 1) / LANE_GROUP;
    double (*reaches)[LANE_GROUP] = calloc(groups * rivals, sizeof *reaches);
    uint32_t *lists = malloc((QUARTERS + 1) * rivals * sizeof *lists);
    bool has_memory = reaches && lists;
    for (size_t lane = 0; lane < count && has_memory; lane++) {
        for (size_t rival = 0; rival < rivals; rival++) {
            reaches[lane / LANE_GROUP * rivals + rival][lane % LANE_GROUP] =
                lanes->reaches[lane][rival];
        }
    }
    for (size_t hero = 0; hero < lanes->heroes && has_memory; hero++) {
        if (!lanes->endings->hands[lanes->hero].omaha_ranks[hero]) continue;
        uint32_t *ends[QUARTERS + 1];
        for (size_t won = 0; won <= QUARTERS; won++) ends[won] = lists + won * rivals;
        sort_rivals(lanes, hero, ends);
        for (size_t first = 0; first < count; first += LANE_GROUP) {
            for (size_t won = 0; won <= QUARTERS; won++) {
                double met[LANE_GROUP] = {0},
                       part = lanes->are_edges ? (double)won / QUARTERS - 0.5 : 1;
                if (part == 0) continue;
                for (const uint32_t *rival = lists + won * rivals; rival < ends[won]; rival++) {
                    const double *reach = reaches[first / LANE_GROUP * rivals + *rival];
                    KEEP_IN_REGISTER(reach);
                    UNROLLED for (int lane = 0; lane < LANE_GROUP; lane++) met[lane] += reach[lane];
                }
                for (size_t lane = first; lane < MIN(first + LANE_GROUP, count); lane++) {
                    lanes->values[lane][hero] += part * lanes->chips[lane] * met[lane - first];
                }
            }
        }
    }
    free(reaches);
    free(lists);
    return has_memory ? DRAMAHA_OK : DRAMAHA_NO_MEMORY;
}

#endif
