"""The compiled core of both card games: one unit, so that the small functions inline."""

cimport cython
from libc.math cimport exp, expf, logf, sqrt
from libc.stdint cimport int16_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from native_platform cimport highest_bit, lowest_bit, monotonic_ns, popcount

include "_native/cards.pxi"
include "_native/table.pxi"
include "_native/rules.pxi"
include "_native/solver.pxi"
include "_native/values.pxi"
include "_native/referee.pxi"
include "_native/policy.pxi"
include "_native/styles.pxi"
include "_native/bidding.pxi"
include "_native/training.pxi"
include "_native/worlds.pxi"
include "_native/sampler.pxi"
include "_native/card_worlds.pxi"
include "_native/trump_worlds.pxi"
include "_native/klaberjass.pxi"
include "_native/klaberjass_worlds.pxi"
