/* The lane helpers for one hand at a time, for code outside the backends. */
#include "../vector/portable.h"

#include "draw_notes.h"
