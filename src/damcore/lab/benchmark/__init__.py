"""How long engines take to reach each depth, and to find a known best move (docs/bench.md)."""

from ._benchmark import BUILD as BUILD
from ._benchmark import DEFAULT_DEPTH as DEFAULT_DEPTH
from ._benchmark import Benchmark, shots, standard_positions
from ._files import plot_format as plot_format
from ._files import write_csv, write_plot
from ._runs import Depth, Run, Summary

__all__ = [
    "Benchmark",
    "Depth",
    "Run",
    "Summary",
    "shots",
    "standard_positions",
    "write_csv",
    "write_plot",
]
