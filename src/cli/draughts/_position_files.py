"""The positions that `analyse` and `solve` are given, and how many of them run at once."""

import itertools
import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from damcore.engine.resources import HASH_MB
from damcore.lab.analyses import Position, Setup
from damcore.lab.parallel import Workers
from damcore.lab.positions import read_position
from damcore_support.catalogue import _
from damcore_support.machine import usable_cores

from ..batch import numbered_lines, report_line
from ..output import progress_bar
from ._options import doubt_variant
from ._words import is_reply

# Of a longer file the size stays unknown, so that memory does not grow with it.
POSITIONS_READ_AHEAD = 1_000
_PDN_NAME = re.compile(r"\.(pdn|gz|zip)$", re.IGNORECASE)

_Result = TypeVar("_Result")


def is_pdn(path: str) -> bool:
    return bool(_PDN_NAME.search(path))


def file_among(arguments: tuple[str, ...]) -> str | None:
    """The file that stands in the place of a FEN, if one does."""
    if len(arguments) == 1 and (is_pdn(arguments[0]) or os.path.isfile(arguments[0])):
        return arguments[0]
    return None


def after_moves(position: Position, moves: str) -> Position:
    """What was known of the move to play no longer applies."""
    was_reply = is_reply(position.board)
    if not (played := position.board.push_line(moves)):
        return position
    number = position.move_number + (was_reply + len(played)) // 2
    return Position(position.board, position.name, number)


class PositionList:
    """A file with a FEN a line. A bad line is reported and counted, and the rest are still read."""

    def __init__(self, path: str, encoding: str | None, variant: str, draw_rules: str) -> None:
        self._path, self._encoding, self._rules = path, encoding, (variant, draw_rules)
        self.unreadable = 0

    def positions(self, prepare: Callable[[Position], Position]) -> Iterator[Position]:
        for number, text in numbered_lines(self._path, self._encoding):
            try:
                if isinstance(text, ValueError):
                    raise text
                read = read_position(text, *self._rules)
                doubt_variant(read.board)
                position = prepare(Position(read.board, read.name, keys=read.best_moves))
            except ValueError as error:
                report_line(self._path, number, error)
                self.unreadable += 1
            else:
                yield position


def work_through(
    path: str,
    positions: Iterator[Position],
    setup: Setup,
    workers: tuple[int | None, str | None],
    job: Callable[[Setup, Position], _Result],
    show: Callable[[Position, _Result], object],
    do_here: Callable[[Setup, Position], object],
) -> None:
    """Each `job` runs on one of the `workers` (--jobs and --scheduler), and is shown in order.

    One at a time, `do_here` does both, so that it can show progress and answer Ctrl-C.
    """
    jobs, scheduler = workers
    total = None
    # A program that feeds a pipe may wait for each answer before it writes the next line.
    if os.path.isfile(path) or jobs or scheduler is not None:
        first = list(itertools.islice(positions, POSITIONS_READ_AHEAD))
        positions = itertools.chain(first, positions)
        total = len(first) if len(first) < POSITIONS_READ_AHEAD else None
        if scheduler is None:
            jobs = max(1, min(jobs or usable_cores() // (setup.threads or 1), len(first)))
    with progress_bar(_("Positions"), total) as advance:
        if scheduler is None and jobs in (None, 1):
            for position in positions:
                do_here(setup, position)
                advance()
            return
        under_way: deque[Position] = deque()

        def handed_out() -> Iterator[Position]:
            for position in positions:
                under_way.append(position)
                yield position

        setup = replace(setup, jobs=jobs or 1) if scheduler is None else _for_a_cluster(setup)
        with Workers(jobs, scheduler) as pool:
            for result in pool.map(partial(job, setup), handed_out(), ordered=True):
                show(under_way.popleft(), result)
                advance()


def _for_a_cluster(setup: Setup) -> Setup:
    """Dask runs a job on each core, and its workers may not have our files."""
    weights = setup.weights
    if isinstance(weights, str) and os.path.isfile(weights):
        weights = Path(weights).read_bytes()
    return replace(
        setup, threads=setup.threads or 1, hash_mb=setup.hash_mb or HASH_MB, weights=weights
    )
