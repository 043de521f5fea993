# The builder of the endgame tables without distances, as one unit.

cdef extern from "always_inline.h":
    pass

include "tables/placements.pxi"
include "tables/run_coding.pxi"
include "tables/planes.pxi"
include "tables/jumps.pxi"
include "tables/slices.pxi"
include "tables/workshop.pxi"
