"""Runs a match between two computer players, with a progress bar."""

from collections.abc import Callable, Iterator

from ..output import progress_bar
from ..program import INTERRUPTED

Pairs = list[tuple[int, int]]


def run_contest(
    pairs: Iterator[tuple[int, int]], total: int, report: Callable[[Pairs], None]
) -> int:
    """Returns the exit status. After Ctrl-C the finished pairs are still reported."""
    finished: Pairs = []
    status = 0
    try:
        with progress_bar("Pairs", total) as advance:
            for pair in pairs:
                finished.append(pair)
                advance()
    except KeyboardInterrupt:
        status = INTERRUPTED
    if finished:
        report(finished)
    return status


def with_error(value: str, error: float | None) -> str:
    return value if error is None else f"{value} ± {error:.1f} (standard error)"
