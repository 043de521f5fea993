"""The engine for any processor. On arm64 that includes NEON, which every such processor has."""

BUILD = "portable"

include "engine.pxi"
