/* Compiles strategy/. The C files at this level are the whole build. */
#include "strategy/blockers.c"
#include "strategy/dispatch.c"
#include "strategy/duels.c"
#include "strategy/follow.c"
#include "strategy/pars.c"
#include "strategy/readings.c"
#include "strategy/rivers.c"
#include "strategy/tree.c"
