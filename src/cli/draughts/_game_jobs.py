"""Working through the games of a file in parallel, in the order of the file."""

import itertools
from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Protocol, TypeVar

import click

from damcore.coach import require_reviewable
from damcore.coach.journal import Journal
from damcore.draws import DRAW_RULES
from damcore.lab.parallel import Workers
from damcore.pdn import Game, Node, Variation
from damcore_support.catalogue import _
from damcore_support.machine import usable_cores

from ..output import progress_bar, report_note
from ._pdn_input import Entry

# For a longer file the progress bar has no total, so that memory does not grow with the file.
GAMES_READ_AHEAD = 1_000

_Result = TypeVar("_Result", covariant=True)
_Item = TypeVar("_Item")
OnMove = Callable[[object], object] | None

game_rules_option = click.option(
    "--draw-rules",
    type=click.Choice(DRAW_RULES, case_sensitive=False),
    help="Which draw rules apply.  [default: those under which each game was played]",
)


class Work(Protocol[_Result]):
    """What is done with each game. It must pickle, and its result is neither None nor text."""

    @property
    def description(self) -> str: ...

    def __call__(self, game: Game, on_move: OnMove) -> _Result: ...


def results_of(
    work: Work[_Result],
    entries: Iterator[Entry],
    jobs: int | None,
    scheduler: str | None,
    journal: Journal[_Result] | None,
) -> Generator[tuple[Entry, _Result | str], None, None]:
    """Each game with its result, or with the reason why it has none."""
    known = journal.get if journal else lambda game: None
    answered = ((entry, _refusal(entry.game) or known(entry.game)) for entry in entries)
    first = list(itertools.islice(answered, GAMES_READ_AHEAD))
    to_do = [_plies(entry) for entry, answer in first if answer is None]
    if kept := sum(not isinstance(answer, str | None) for _, answer in first):
        report_note(
            _("Going on from an earlier run, which has done {count} of the games.", count=kept)
        )
    if scheduler is None and len(first) < GAMES_READ_AHEAD:
        jobs = min(jobs or usable_cores(), max(len(to_do), 1))
    is_local = scheduler is None and jobs == 1
    waiting: deque[tuple[Entry, _Result | str | None]] = deque()

    def tasks() -> Iterator[Game | None]:
        for entry, answer in itertools.chain(first, answered):
            waiting.append((entry, answer))
            yield _bare(entry.game) if answer is None else None

    progress = _Progress(work.description, sum(to_do) if len(first) < GAMES_READ_AHEAD else None)
    with Workers(jobs, scheduler) as workers:
        task = partial(_task, work, progress.count_move if is_local else None)
        for result in progress.while_waiting(workers.map(task, tasks(), ordered=True)):
            entry, answer = waiting.popleft()
            if result is not None:
                progress.done += _plies(entry)
                if journal:
                    journal.add(entry.game, result)
                yield entry, result
            elif answer is not None:
                yield entry, answer


class _Progress:
    """A bar of moves, which is off the screen while a result is being printed."""

    def __init__(self, description: str, total: int | None) -> None:
        self._description, self._total, self.done = description, total, 0

    def while_waiting(self, results: Iterator[_Item]) -> Iterator[_Item]:
        while True:
            with progress_bar(self._description, self._total) as self._advance:
                self._advance(self.done)
                result = list(itertools.islice(results, 1))
            if not result:
                return
            yield from result

    def count_move(self, _judgement: object) -> None:
        self._advance()


def _task(work: Work[_Result], on_move: OnMove, game: Game | None) -> _Result | None:
    return None if game is None else work(game, on_move)


def _plies(entry: Entry) -> int:
    return len(entry.game.main_line.nodes)


def _refusal(game: Game) -> str:
    try:
        require_reviewable(game)
    except ValueError as error:
        return str(error)
    return ""


def _bare(game: Game) -> Game:
    """Only what a worker needs; deep variations would not even pickle."""
    nodes = [Node(node.move, setup=node.setup) for node in game.main_line.nodes]
    tags = {"FEN": game.tags.get("FEN", ""), "DrawRules": game.draw_rules}
    return Game(tags, Variation(nodes, setup=game.main_line.setup), game.variant)
