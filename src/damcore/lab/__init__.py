"""Measuring and improving the engine: matches, the benchmark, self-play and training."""
