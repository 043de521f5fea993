# The engine as one unit. Each part may use those above it.

include "../_movegen.pyx"
include "perft.pxi"
include "scores.pxi"
include "evaluation.pxi"
include "transpositions.pxi"
include "worker.pxi"
include "counts.pxi"
include "ordering.pxi"
include "search.pxi"
include "deepening.pxi"
include "searcher.pxi"
