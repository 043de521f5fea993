"""The sparse layer of the trainer, for x86-64 processors with AVX2."""

include "training/sparse.pxi"
include "training/pattern_rows.pxi"
