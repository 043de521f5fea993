"""The compiled core of both card games: one unit, so that the small functions inline."""

cimport cython
from libc.math cimport M_PI, erfc, exp, sqrt
from libc.stdint cimport int16_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from native_platform cimport highest_bit, lowest_bit, monotonic_ns, popcount

include "_native/rules/cards.pxi"
include "_native/rules/position.pxi"
include "_native/rules/signals.pxi"
include "_native/rules/rules.pxi"
include "_native/solving/table.pxi"
include "_native/solving/solver_state.pxi"
include "_native/solving/shapes.pxi"
include "_native/solving/ordering.pxi"
include "_native/solving/solver.pxi"
include "_native/solving/values.pxi"
include "_native/solving/klaberjass_solver.pxi"
include "_native/solving/klaberjass_endings.pxi"
include "_native/rules/referee.pxi"
include "_native/playouts/features.pxi"
include "_native/playouts/policy.pxi"
include "_native/playouts/styles.pxi"
include "_native/playouts/bidding.pxi"
include "_native/playouts/training.pxi"
include "_native/sampling/worlds.pxi"
include "_native/sampling/standing.pxi"
include "_native/sampling/sampler.pxi"
include "_native/sampling/hand_notes.pxi"
include "_native/sampling/card_worlds.pxi"
include "_native/sampling/trump_worlds.pxi"
include "_native/sampling/klaberjass_worlds.pxi"
