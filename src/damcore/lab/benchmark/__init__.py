"""How long engines take to reach each depth, and to find a known best move (docs/bench.md)."""

from ._benchmark import BUILD, Benchmark
from ._files import plot_format, write_csv, write_plot
from ._positions import DEFAULT_DEPTH, shots, standard_positions
from ._runs import Depth, Run, Summary

__all__ = [
    "BUILD",
    "DEFAULT_DEPTH",
    "Benchmark",
    "Depth",
    "Run",
    "Summary",
    "plot_format",
    "shots",
    "standard_positions",
    "write_csv",
    "write_plot",
]
