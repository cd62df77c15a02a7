/* Compiles index/. The C files at this level are the whole build. */
#include "index/batches.c"
#include "index/class_cards.c"
#include "index/indexer.c"
