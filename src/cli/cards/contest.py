"""Runs a match between two computer players, with a progress bar."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from damcore_support.catalogue import _
from klaverjas import ContestResult

from ..output import progress_bar
from ..program import INTERRUPTED
from .text import show


def run_contest(
    contest: Callable[..., ContestResult], pairs: int, report: Callable[[ContestResult], None]
) -> int:
    """Returns the exit status. After Ctrl-C the finished pairs are still reported."""
    finished: list[tuple[int, int]] = []
    status = 0

    def note(pair: tuple[int, int]) -> None:
        finished.append(pair)
        advance()

    try:
        # What a user's function prints is no result.
        with progress_bar(_("Pairs"), pairs) as advance, redirect_stdout(sys.stderr):
            contest(pairs=pairs, on_pair=note)
    except KeyboardInterrupt:
        status = INTERRUPTED
    if finished:
        report(ContestResult(tuple(finished)))
    return status


def with_error(value: str, error: float | None) -> str:
    return (
        value
        if error is None
        else _("{value} ± {error:.1f} (standard error)", value=value, error=error)
    )


def show_heading(first: str, second: str, pairs: int) -> None:
    show(
        _(
            "{first} against {second}, mirrored pairs: {pairs}",
            first=first,
            second=second,
            pairs=pairs,
        )
    )
