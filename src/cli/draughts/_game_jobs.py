"""Working through the games of a file in parallel, in the order of the file."""

import itertools
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import TypeVar

from damcore.coach import reviewable
from damcore.coach.journal import Journal
from damcore.lab.parallel import Workers
from damcore.pdn import Game, Node, Variation
from damcore_support.catalogue import _
from damcore_support.machine import usable_cores

from ..output import progress_bar, report_note
from ._pdn_input import Entry

# For a longer file the progress bar has no total, so that memory does not grow with the file.
GAMES_READ_AHEAD = 1_000

_Result = TypeVar("_Result")
OnMove = Callable[[object], object] | None
Work = Callable[[Game, OnMove], _Result]  # it must pickle, and its result is neither None nor text


def results_of(
    work: Work[_Result],
    entries: Iterator[Entry],
    draw_rules: str | None,
    jobs: int | None,
    scheduler: str | None,
    journal: Journal[_Result] | None,
) -> Generator[tuple[Entry, _Result | str], None, None]:
    """Each game with its result, or with the reason why it has none."""

    def known(game: Game) -> _Result | str | None:
        try:
            reviewable(game)
        except ValueError as error:
            return str(error)
        return journal.get(game) if journal else None

    def count_move(_judgement: object) -> None:
        advance()

    answered = ((entry, known(entry.game)) for entry in entries)
    first = list(itertools.islice(answered, GAMES_READ_AHEAD))
    to_do = [len(entry.game.moves) for entry, answer in first if answer is None]
    if kept := sum(not isinstance(answer, str | None) for _entry, answer in first):
        note = _("Going on from an earlier run, which has done {count} of the games.")
        report_note(note.format(count=kept))
    done, total = 0, sum(to_do) if len(first) < GAMES_READ_AHEAD else None
    if scheduler is None and total is not None:
        jobs = min(jobs or usable_cores(), max(len(to_do), 1))
    task = partial(_task, work, count_move if scheduler is None and jobs == 1 else None)
    waiting, ahead = itertools.tee(itertools.chain(first, answered))
    games = (_bare(entry.game, draw_rules) if answer is None else None for entry, answer in ahead)
    with Workers(jobs, scheduler) as workers:
        results = workers.map(task, games, ordered=True)
        for entry, answer in waiting:
            # A bar for each game, so that it is off the screen while a result is printed.
            with progress_bar(_("Searching moves"), total) as advance:
                advance(done)
                result = next(results)
            if result is not None:
                done += len(entry.game.moves)
                if journal:
                    journal.add(entry.game, result)
                yield entry, result
            elif answer is not None:
                yield entry, answer


def _task(work: Work[_Result], on_move: OnMove, game: Game | None) -> _Result | None:
    return None if game is None else work(game, on_move)


def _bare(game: Game, draw_rules: str | None) -> Game:
    """Only what a worker needs; deep variations would not even pickle."""
    nodes = [Node(node.move, setup=node.setup) for node in game.main_line.nodes]
    tags = {"FEN": game.tags.get("FEN", ""), "DrawRules": draw_rules or game.draw_rules}
    return Game(tags, Variation(nodes, setup=game.main_line.setup), game.variant)
