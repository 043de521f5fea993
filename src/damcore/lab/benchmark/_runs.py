"""The figures of a benchmark: of one search, of its repeats, and of all positions."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import geometric_mean, median, median_high, median_low

from ...protocols._hub_session import Progress
from ..positions import NamedPosition

SHORTEST_TIME = 1e-6  # so that a ratio of times is always defined


@dataclass(frozen=True)
class Depth:
    """Nodes and seconds count from the start of the search. None if the engine did not say."""

    depth: int
    nodes: int | None
    seconds: float
    score: float | None
    move: str | None
    branching: float | None = None  # by how much a ply multiplied the nodes
    spread: tuple[float, float] | None = None  # the least and the most seconds of the repeats


@dataclass(frozen=True)
class Run:
    """One engine on one position. Of repeated searches it gives the medians."""

    engine: str
    threads: int
    name: str
    fen: str
    depths: list[Depth]
    move: str
    nodes: int | None
    seconds: float  # until its move
    solved: bool | None  # None if the position names no move to find or to avoid
    solved_nodes: int | None  # from when on the move was right
    solved_seconds: float | None
    repeats: int = 1
    spread: tuple[float, float] | None = None
    nodes_per_second: float | None = None  # up to its last report of nodes
    unreported: tuple[str, ...] = ()  # of "depth", "nodes" and "score"


@dataclass(frozen=True)
class Summary:
    """One engine with one number of threads, over the positions that it has searched."""

    engine: str
    threads: int
    positions: int
    nodes: int | None  # None unless it reported them for every position
    seconds: float
    puzzles: int  # the positions that have a solution
    solved: int
    median_solved_nodes: int | None  # None unless more than half are solved
    median_solved_seconds: float | None
    speed_up: float | None  # in time to depth, over this engine's first number of threads
    nodes_per_second: float | None = None  # over the positions for which it reported nodes


def run_of(
    engine: str,
    threads: int,
    position: NamedPosition,
    reports: list[Progress],
    asked_depth: int | None = None,
) -> Run:
    """`reports` has what the engine told on the way, and then its result.

    `asked_depth` is the search's only limit. An engine that names no depth is timed to that one.
    """
    *told, result = reports
    # A depth without a move may only announce the start of that iteration.
    rows = [report for report in told if report.depth and report.move] or told
    # The result counts as a depth only if it was not told: it may hold half of the next one.
    by_depth = {report.depth: report for report in [result, *rows] if report.depth}
    if asked_depth and not by_depth:
        by_depth[asked_depth] = result
    depths = [
        Depth(depth, at.nodes, at.seconds, at.score, str(at.move) if at.move else None)
        for depth, at in sorted(by_depth.items())
    ]
    solution = None
    for report in reversed(reports):
        if report.move and not position.is_solved_by(report.move):
            break
        solution = report if report.move else solution
    counted = max(reversed(reports), key=lambda report: report.nodes or 0)
    figures = ("depth", "nodes", "score")
    return Run(
        engine,
        threads,
        position.name,
        position.board.fen(),
        _with_branching(depths),
        str(result.move),
        counted.nodes,
        result.seconds,
        solution is not None if position.has_solution else None,
        solution.nodes if solution else None,
        solution.seconds if solution else None,
        nodes_per_second=counted.nodes and counted.nodes / max(counted.seconds, SHORTEST_TIME),
        unreported=tuple(f for f in figures if all(getattr(r, f) is None for r in reports)),
    )


def median_run(repeats: Sequence[Run]) -> Run:
    """It has the depths that every repeat reached, and is solved if most of them were."""
    if len(repeats) == 1:
        return repeats[0]
    by_depth = [{each.depth: each for each in run.depths} for run in repeats]
    shared = sorted(set.intersection(*map(set, by_depth)))
    nodes, seconds = _median_solution(repeats)
    times = [run.seconds for run in repeats]
    typical = repeats[times.index(median_low(times))]
    return replace(
        typical,
        depths=_with_branching([_median_depth([run[n] for run in by_depth]) for n in shared]),
        nodes=_median_nodes(run.nodes for run in repeats),
        seconds=median(times),
        solved=None if typical.solved is None else seconds is not None,
        solved_nodes=nodes,
        solved_seconds=seconds,
        repeats=len(repeats),
        spread=(min(times), max(times)),
    )


def summary_of(runs: Sequence[Run], baseline: Sequence[Run] | None) -> Summary:
    """`baseline` has the same engine on the same positions, with other threads."""
    puzzles = [run for run in runs if run.solved is not None]
    ratios = [r for pair in zip(baseline or (), runs, strict=False) if (r := _speed_up(*pair))]
    counted = [
        (r.nodes, r.nodes / r.nodes_per_second) for r in runs if r.nodes and r.nodes_per_second
    ]
    return Summary(
        runs[0].engine,
        runs[0].threads,
        len(runs),
        sum(nodes for nodes, _ in counted) if len(counted) == len(runs) else None,
        sum(run.seconds for run in runs),
        len(puzzles),
        sum(bool(run.solved) for run in puzzles),
        *_median_solution(puzzles),
        geometric_mean(ratios) if ratios else None,
        sum(nodes for nodes, _ in counted) / sum(s for _, s in counted) if counted else None,
    )


def _with_branching(depths: list[Depth]) -> list[Depth]:
    return depths[:1] + [
        replace(now, branching=(now.nodes / last.nodes) ** (1 / (now.depth - last.depth)))
        if last.nodes and now.nodes
        else now
        for last, now in pairwise(depths)
    ]


def _median_depth(repeats: list[Depth]) -> Depth:
    times = [each.seconds for each in repeats]
    return replace(
        repeats[times.index(median_low(times))],
        nodes=_median_nodes(each.nodes for each in repeats),
        seconds=median(times),
        spread=(min(times), max(times)),
    )


def _median_nodes(counts: Iterable[int | None]) -> int | None:
    reported = list(filter(None, counts))
    return median_low(reported) if reported else None


def _median_solution(runs: Sequence[Run]) -> tuple[int | None, float | None]:
    """What is not solved counts as taking for ever."""
    if 2 * sum(bool(run.solved) for run in runs) <= len(runs):
        return None, None
    nodes = median_high(run.solved_nodes or math.inf for run in runs)
    seconds = median_high(run.solved_seconds or 0.0 if run.solved else math.inf for run in runs)
    return int(nodes) if nodes < math.inf else None, seconds


def _speed_up(before: Run, after: Run) -> float | None:
    """To the greatest depth that both reached."""
    times = {each.depth: each.seconds for each in before.depths}
    for each in reversed(after.depths):
        if each.depth in times:
            return max(times[each.depth], SHORTEST_TIME) / max(each.seconds, SHORTEST_TIME)
    return None
