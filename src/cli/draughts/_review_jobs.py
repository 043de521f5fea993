"""Reviewing the games of a file in parallel, in the order of the file."""

import itertools
from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import partial

from damcore.coach import Coach, Review, ReviewJournal, require_reviewable
from damcore.lab.parallel import Workers, usable_cores
from damcore.pdn import Game, Node, Variation

from ..output import progress_bar, report_note
from ._pdn_input import Entry

# Of a longer file the size stays unknown, so that memory does not grow with it.
GAMES_READ_AHEAD = 1_000


@dataclass(frozen=True)
class Settings:
    lang: str
    time: float | None
    depth: int | None
    nodes: int | None
    draw_rules: str


def reviews(
    entries: Iterator[Entry],
    settings: Settings,
    jobs: int | None,
    scheduler: str | None,
    journal: ReviewJournal | None,
) -> Generator[tuple[Entry, Review | str], None, None]:
    """Each game with its review, or with the reason why it has none."""

    def with_answer(entry: Entry) -> tuple[Entry, Review | str]:
        """Empty if there is work to do."""
        return entry, _obstacle(entry.game) or (journal and journal.get(entry.game)) or ""

    answered = map(with_answer, entries)
    first = list(itertools.islice(answered, GAMES_READ_AHEAD))
    to_do = [len(entry.game.main_line.nodes) for entry, answer in first if not answer]
    if kept := sum(isinstance(answer, Review) for _, answer in first):
        report_note(f"Going on from an earlier run, which has reviewed {kept} of the games.")
    if scheduler is None and len(first) < GAMES_READ_AHEAD:
        jobs = min(jobs or usable_cores(), max(len(to_do), 1))
    is_local = scheduler is None and jobs == 1
    waiting: deque[tuple[Entry, Review | str]] = deque()

    def tasks() -> Iterator[Game | None]:
        for entry, answer in itertools.chain(first, answered):
            waiting.append((entry, answer))
            yield None if answer else _bare(entry.game)

    progress = _Progress(sum(to_do) if len(first) < GAMES_READ_AHEAD else None)
    with Workers(jobs, scheduler) as workers:
        work = partial(_review, settings, progress.count_move if is_local else None)
        for review in progress.while_waiting(workers.map(work, tasks(), ordered=True)):
            entry, answer = waiting.popleft()
            if review and not is_local:
                progress.done += len(review.moves)
            yield entry, review or answer


class _Progress:
    """A bar that is off the screen while a review is being printed."""

    def __init__(self, total: int | None) -> None:
        self._total, self.done = total, 0

    def while_waiting(self, results: Iterator[Review | None]) -> Iterator[Review | None]:
        while True:
            with progress_bar("Reviewing moves", self._total) as self._advance:
                self._advance(self.done)
                result = list(itertools.islice(results, 1))
            if not result:
                return
            yield from result

    def count_move(self, _judgement: object) -> None:
        self.done += 1
        self._advance()


def _review(
    settings: Settings, on_move: Callable[[object], object] | None, game: Game | None
) -> Review | None:
    if game is None:
        return None
    return Coach(lang=settings.lang).review(
        game,
        time=settings.time,
        depth=settings.depth,
        nodes=settings.nodes,
        draw_rules=settings.draw_rules,
        on_move=on_move,
    )


def _obstacle(game: Game) -> str:
    try:
        require_reviewable(game)
    except ValueError as error:
        return str(error)
    return ""


def _bare(game: Game) -> Game:
    """Only what a worker needs; deep variations would not even pickle."""
    nodes = [Node(node.move, setup=node.setup) for node in game.main_line.nodes]
    tags = {"FEN": game.tags.get("FEN", "")}
    return Game(tags, Variation(nodes, setup=game.main_line.setup), game.variant)
