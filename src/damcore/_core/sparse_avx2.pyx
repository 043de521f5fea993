"""The sparse layer of the trainer, for x86-64 processors with AVX2."""

include "sparse.pxi"
