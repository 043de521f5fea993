"""The engine for x86-64 processors with popcount, BMI and AVX2."""

BUILD = "avx2"

include "engine.pxi"
