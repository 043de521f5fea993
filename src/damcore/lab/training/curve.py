"""The plot of a run's learning curve."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from matplotlib.figure import Figure

from damcore_support.files import written_whole

from .folder import Result


def plot_curve(results: Sequence[Result], path: Path) -> None:
    positions = list(accumulate(result.positions / 1e6 for result in results))
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    strength, loss = figure.subplots(1, 2)

    best, levels = 0.0, []
    for result in results:
        levels.append(best + result.elo)
        best = levels[-1] if result.accepted else best
    margins = [(high - low) / 2 for low, high in (result.elo_interval for result in results)]
    strength.errorbar(positions, levels, margins, marker="o", capsize=3)
    strength.set(title="Elo over the start, by chained gates")
    for x, level, result in zip(positions, levels, results, strict=True):
        if not result.accepted:
            strength.annotate("rejected", (x, level), (4, -12), textcoords="offset points")

    loss.plot(positions, [result.loss for result in results], marker="o")
    loss.set(title="Loss on games kept aside")
    for axes in (strength, loss):
        axes.set(xlabel="million positions of self-play")
        axes.grid(alpha=0.3)
    with written_whole(path, "wb") as file:
        figure.savefig(file, format="png", dpi=110)
