"""A benchmark's runs as a spreadsheet and as a picture."""

import csv
import importlib.util
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from statistics import geometric_mean
from typing import TYPE_CHECKING

from damcore_support.catalogue import _
from damcore_support.files import PathLike, written_whole

from ._runs import SHORTEST_TIME, Depth, Run

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLOT_FORMATS = ("png", "svg", "pdf")
_COLUMNS = (
    "engine threads name fen depth nodes seconds score move branching "
    "least_seconds most_seconds solved_nodes solved_seconds"
)


def write_csv(runs: Sequence[Run], path: PathLike) -> None:
    """A row for each depth of each run. A run without depths gets one for its result."""
    with written_whole(path, keep_old=True) as file:
        writer = csv.writer(file)
        writer.writerow(_COLUMNS.split())
        for run in runs:
            who = [_as_text(run.engine), run.threads, _as_text(run.name), run.fen]
            result = Depth(0, run.nodes, run.seconds, None, run.move, spread=run.spread)
            for at in run.depths or [result]:
                found = [at.depth or None, at.nodes, at.seconds, at.score, at.move, at.branching]
                spread = at.spread or (None, None)
                writer.writerow([*who, *found, *spread, run.solved_nodes, run.solved_seconds])


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def plot_format(path: PathLike) -> str:
    """By the file's suffix. Raises ValueError if no such plot can be made."""
    if not importlib.util.find_spec("matplotlib"):
        raise ValueError(_("a plot needs matplotlib: pip install 'damcore[plot]'"))
    if (suffix := Path(path).suffix.lower().removeprefix(".")) not in PLOT_FORMATS:
        message = _("the name of a plot must end in {suffixes}")
        raise ValueError(message.format(suffixes=", ".join(f".{kind}" for kind in PLOT_FORMATS)))
    return suffix


def write_plot(runs: Sequence[Run], path: PathLike) -> None:
    """The time to each depth, and beside it the time to the solutions, if there are any."""
    kind = plot_format(path)
    from matplotlib.figure import Figure

    has_solutions = any(run.solved for run in runs)
    figure = Figure(figsize=(11 if has_solutions else 7, 4.5), layout="constrained")
    panels = figure.subplots(1, 1 + has_solutions, squeeze=False)[0]
    labels: list[str] = []
    for (engine, threads), group in groupby(runs, lambda run: (run.engine, run.threads)):
        own, color = list(group), f"C{len(labels)}"
        labels.append(f"{engine}, {threads} thread{'s' * (threads > 1)}")
        _plot_depths(panels[0], own, color)
        if has_solutions:
            times = sorted(run.solved_seconds or SHORTEST_TIME for run in own if run.solved)
            panels[1].step(times, range(1, len(times) + 1), ".-", where="post", color=color)
    means = [line for line in panels[0].lines if line.get_marker() == "."]
    for text in panels[0].legend(means, labels).get_texts():
        text.set_parse_math(False)  # a dollar in an engine's name is a dollar
    panels[0].set(title="Time to depth", xlabel="depth", ylabel="seconds", yscale="log")
    panels[0].locator_params(axis="x", integer=True)
    if has_solutions:
        panels[1].set(title="Time to solution", xlabel="seconds", ylabel="solved", xscale="log")
    for panel in panels:
        panel.grid(alpha=0.3)
    with written_whole(path, "wb", keep_old=True) as file:
        figure.savefig(file, format=kind, dpi=110)


def _plot_depths(panel: "Axes", runs: list[Run], color: str) -> None:
    """Each position faintly, and their geometric mean at the depths that all reached."""
    times = [{at.depth: max(at.seconds, SHORTEST_TIME) for at in run.depths} for run in runs]
    for each in times:
        panel.plot(list(each), list(each.values()), color=color, alpha=0.2, linewidth=0.8)
    shared = sorted(set.intersection(*map(set, times)))
    panel.plot(shared, [geometric_mean(t[n] for t in times) for n in shared], ".-", color=color)
