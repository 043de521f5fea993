"""The positions that `analyse` and `solve` are given, and how many of them run at once.

The readers of files are imported where they are used, so that a FEN is analysed sooner.
"""

import itertools
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from damcore.draws import DRAW_RULES
from damcore.engine import HASH_MB
from damcore.lab.analyses import Job, Position
from damcore.lab.parallel import Workers
from damcore_support.catalogue import _, joined
from damcore_support.machine import usable_cores

from ..batch import numbered_lines, report_line
from ..output import printable, progress_bar, report_note, report_warning
from ._options import doubt_variant, if_given, read_board
from ._positions import is_reply

if TYPE_CHECKING:
    from ._pdn_input import Inputs

# Of a longer file the size stays unknown, so that memory does not grow with it.
POSITIONS_READ_AHEAD = 1_000

_Result = TypeVar("_Result")


def is_pdn(path: str) -> bool:
    return path.lower().endswith((".pdn", ".gz", ".zip"))


def file_among(arguments: tuple[str, ...]) -> str:
    """The file that stands in the place of a FEN, if one does."""
    name = arguments[0] if len(arguments) == 1 else ""
    is_there = os.path.exists(name) and not os.path.isdir(name)  # also a pipe
    return name if is_there or is_pdn(name) or re.fullmatch(r"[^:\s]+\.[a-zA-Z]+", name) else ""


@dataclass
class Source:
    """The fields are options. In a file, a bad item is reported and counted, and the rest read."""

    moves: str
    variant: str
    draw_rules: str
    encoding: str | None
    jobs: int | None
    scheduler: str | None
    only: str | None = None
    unreadable: int = 0

    def typed(self, fen: tuple[str, ...]) -> Position:
        return self._prepared(Position(read_board(fen, self.variant, self.draw_rules)))

    def listed(self, path: str) -> Iterator[Position]:
        """From a file with a FEN a line."""
        from damcore.lab.positions import is_heading, read_position

        for number, text in numbered_lines(path, self.encoding):
            try:
                if isinstance(text, ValueError):
                    raise text
                if not is_heading(text):
                    read = read_position(text, self.variant, self.draw_rules)
                    doubt_variant(read.board)
                    yield self._prepared(Position(read.board, read.name, keys=read.best_moves))
            except ValueError as error:
                report_line(path, number, error)
                self.unreadable += 1

    def problems(self, path: str) -> Iterator[Position]:
        """From a PDN file: each game's start, with its moves as the author's solution."""
        from damcore.solver import AuthorLine

        inputs = self._inputs(path)
        for entry in inputs.entries():
            game = entry.game
            failure: object = game.error
            inputs.warn(entry)
            # A problem was never played, so the rules for a recorded game are not its default.
            rules = if_given("draw_rules") or (None if "DrawRules" in game.tags else DRAW_RULES[0])
            try:
                if game.start_fen is None:
                    raise ValueError(_("no FEN tag sets a problem"))
                name = printable(_("game {number}", number=game.number))
                problem = Position(game.start(rules), name, game.first_move_number)
                # What can be read of a broken line is not the author's solution.
                author = None if game.error else AuthorLine.from_game(game)
                yield self._prepared(problem._replace(keys=game.moves[:1], author=author))
            except ValueError as error:
                failure = failure or _("game {number}: {error}", number=game.number, error=error)
            if failure:
                inputs.fail(entry, failure)
                self.unreadable += 1

    def in_game(self, path: str, game_number: int | None, move: str | None) -> Position:
        """Before that move, or at the end. Without a number it is the first game."""
        from ._game_choice import chosen_games
        from ._pdn_input import players

        inputs, rules = self._inputs(path), if_given("draw_rules")
        entries = chosen_games(inputs, [game_number] if game_number else [])
        file, game = entry = next(entries)
        if next(entries, None):
            report_note(_("{name} has more games: choose one with --game", name=inputs.name))
        inputs.warn(entry)
        try:
            board = game.end(rules) if move is None else game.before(move, rules)
        except ValueError as error:
            place = _("game {number}: {error}", number=game.number, error=error)
            raise ValueError(joined(", ", [file, game.error or place])) from None
        labels, number, played = game.move_numbers(), game.first_move_number, None
        if move is not None:
            number = int(re.sub(r"\D", "", move))
            label = f"{number}{'...' if is_reply(board) else '.'}"
            played = dict(zip(labels, game.moves, strict=True)).get(label)
        elif labels:
            number = int(labels[-1].rstrip(".")) + labels[-1].endswith("...")
        if game.error:
            if played is None:
                raise ValueError(joined(", ", [file, game.error]))
            report_warning(joined(", ", [file, game.error]))
        name = _("game {number}: {players}", number=game.number, players=players(game))
        return self._prepared(Position(board, printable(name), number, played=played))

    def work_through(
        self,
        path: str,
        positions: Iterator[Position],
        job: Job,
        work: Callable[[Job, Position], _Result],
        show: Callable[[Position, _Result | None], object],
    ) -> None:
        """Shows each position with the result of a worker, in order.

        One at a time there is no worker: `show` then does the work, with progress and Ctrl-C.
        """
        jobs, total = self.jobs, None
        # A program that feeds a pipe may wait for each answer before it writes the next line.
        if os.path.isfile(path) or jobs or self.scheduler is not None:
            first = list(itertools.islice(positions, POSITIONS_READ_AHEAD))
            positions = itertools.chain(first, positions)
            total = len(first) if len(first) < POSITIONS_READ_AHEAD else None
            if self.scheduler is None:
                jobs = max(1, min(jobs or usable_cores() // (job.threads or 1), len(first)))
        with progress_bar(_("Positions"), total) as advance:
            if self.scheduler is None and jobs in (None, 1):
                for position in positions:
                    show(position, None)
                    advance()
                return
            job = replace(job, engines=jobs or 1) if self.scheduler is None else _for_dask(job)
            positions, handed_out = itertools.tee(positions)
            with Workers(jobs, self.scheduler) as workers:
                for result in workers.map(partial(work, job), handed_out, ordered=True):
                    show(next(positions), result)
                    advance()

    def _inputs(self, path: str) -> "Inputs":
        from ._pdn_input import Inputs

        return Inputs([path], if_given("variant"), self.encoding)

    def _prepared(self, position: Position) -> Position:
        board, was_reply = position.board, is_reply(position.board)
        # What was known of the move to play no longer applies after other moves.
        if self.moves and (played := board.push_line(self.moves)):
            number = position.move_number + (was_reply + len(played)) // 2
            position = Position(board, position.name, number)
        if self.only is None:
            return position
        from damcore.lab.positions import read_moves

        return position._replace(only=read_moves(board, self.only, "--only"))


def _for_dask(job: Job) -> Job:
    """Dask runs a job on each core, and its workers may not have our files."""
    weights = job.weights
    if isinstance(weights, str) and os.path.isfile(weights):
        weights = Path(weights).read_bytes()
    return replace(job, threads=job.threads or 1, hash_mb=job.hash_mb or HASH_MB, weights=weights)
