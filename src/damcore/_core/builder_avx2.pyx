"""The builder of endgame tables, for x86-64 processors with popcount and BMI."""

include "builder.pxi"
