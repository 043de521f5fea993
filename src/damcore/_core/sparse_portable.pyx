"""The sparse layer of the trainer, for any processor."""

include "training/sparse.pxi"
include "training/pattern_rows.pxi"
