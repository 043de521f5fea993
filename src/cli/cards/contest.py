"""Runs a match between two computer players, with a progress bar."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from damcore_support.catalogue import _, joined
from damcore_support.files import append_whole, require_appendable
from damcore_support.interrupts import uninterrupted
from klaverjas import ContestResult
from klaverjas.records import game_of, is_deal, read_values

from ..batch import check_outputs, open_text
from ..output import print_json, progress_bar, report_note
from ..program import INTERRUPTED
from .text import show


def run_contest(
    game: str,
    contest: Callable[..., ContestResult],
    summary: Callable[[ContestResult], tuple[dict[str, Any], list[str]]],
    output: str | None,
    as_json: bool,
    **conditions: Any,
) -> int:
    """`summary` gives a result as JSON and as lines. After Ctrl-C the finished pairs are still
    kept and reported."""
    finished: list[tuple[int, int]] = []
    status, stdout = 0, sys.stdout
    if output and output != "-":
        _require_file_of_deals(output, game)

    def keep(deals: list[dict[str, Any]]) -> None:
        lines = "".join(f"{json.dumps(deal)}\n" for deal in deals)
        if output == "-":
            print(lines, end="", file=stdout, flush=True)
        elif output:
            with uninterrupted():
                append_whole(output, lines)

    def count(pair: tuple[int, int]) -> None:
        finished.append(pair)
        advance()

    try:
        # What a user's function prints is no result.
        with progress_bar(_("Pairs"), conditions["pairs"]) as advance, redirect_stdout(sys.stderr):
            contest(on_pair=count, on_deals=keep, **conditions)
    except KeyboardInterrupt:
        status = INTERRUPTED
    if not finished:
        report_note(_("stopped before the first pair of deals was finished"))
        return status
    if output not in (None, "-"):
        report_note(_("{count} deals were added to {path}", count=2 * len(finished), path=output))
    figures, lines = summary(ContestResult(tuple(finished)))
    with redirect_stdout(sys.stderr if output == "-" else stdout):
        if as_json:
            print_json(figures | {"pairs": len(finished)})
        else:
            heading = _("{first} against {second}, mirrored pairs: {pairs}")
            show(joined("\n", [heading.format(**conditions | {"pairs": len(finished)}), *lines]))
    return status


def _require_file_of_deals(path: str, game: str) -> None:
    """Deals at the end of a saved match, a program or typed deals would make that unreadable."""
    check_outputs([], [path])
    require_appendable(path)
    if os.path.isfile(path):
        with open_text(path) as file:
            first = next(read_values(file), None)
        if first and not is_deal(first[1]):
            problem = _("{path} holds something other than deals; name another file")
            raise ValueError(problem.format(path=path))
        if first and game_of(first[1]) != game:
            raise ValueError(_("{path} holds deals of another game; name another file", path=path))


def with_error(value: str, error: float | None) -> str:
    text = _("{value} ± {error:.1f} (standard error)")
    return value if error is None else text.format(value=value, error=error)
