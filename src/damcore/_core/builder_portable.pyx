"""The builder of endgame tables, for any processor."""

include "builder.pxi"
