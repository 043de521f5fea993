"""How long engines take to reach each depth, and to find a known best move (docs/bench.md)."""

from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files

from damcore_support.catalogue import _
from damcore_support.checks import whole_number

from ..._core import core
from ..._weights import WeightsSource
from ...board import Board
from ...engine import Engine
from ...engine.analysis import Analysis
from ...play._clock import Limits
from ...play._settings import TT_SIZE
from ...protocols import HubEngine
from ...protocols._hub_engine import PATIENCE
from ...protocols._hub_session import Progress
from ...variants import INTERNATIONAL, variant_named
from .._entrants import NO_BOOK_OR_TABLES, Description, read_description
from ..positions import NamedPosition, read_position
from ._files import plot_format as plot_format
from ._files import write_csv, write_plot
from ._runs import Depth, Run, Summary, median_run, run_of, summary_of

__all__ = [
    "Benchmark",
    "Depth",
    "Run",
    "Summary",
    "shots",
    "standard_positions",
    "write_csv",
    "write_plot",
]

BUILD = core.BUILD
OUR_NAME = "damcore"
# A depth may take another engine any time at all, so a comparison goes by the clock.
SECONDS_AGAINST_OTHERS = 1.0
MAX_REPEATS = 1000
DEFAULT_DEPTH = 18

# Changing these changes the signature.
_STANDARD = {
    "opening": "W:W28,31,33-36,38-50:B1-5,6-9,11-13,15-17,19,20",
    "closed middlegame": "W:W27,28,30,32-38,42,43,45,48:B3,6,8,9,12-16,18,19,21,23,24",
    "open middlegame": "B:W26,31,33,35,37-39,42,44,47-49:B2-4,8,9,11,12,15,17-19,24",
    "woldouby": "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26",
    "race to the kings": "W:W22,27,33,34,40,43:B8,13,15,16,19,24",
    "king endgame": "W:WK4,31,35,36,44:B15,16,20,K47",
}


def standard_positions(variant: str = INTERNATIONAL.name) -> list[NamedPosition]:
    """One for each phase of a game. The other games of the board borrow those of dammen."""
    game = variant_named(variant)
    if game.size != INTERNATIONAL.size:
        message = _("no positions are shipped for {variant}: give --positions", variant=variant)
        raise ValueError(message)
    return [
        NamedPosition(Board(fen, variant), name)
        for name, fen in {"start": game.start_fen, **_STANDARD}.items()
        if not (game.first_king_wins and "K" in fen)
    ]


def shots() -> list[NamedPosition]:
    """Level positions in which one move starts a winning combination."""
    lines = (files("damcore") / "data" / "international.shots").read_text("utf-8").splitlines()
    return [read_position(line) for line in lines if not line.startswith("#")]


@dataclass
class _Contestant:
    name: str
    threads: int
    engine: Engine | HubEngine
    searches: dict[int, list[Run]] = field(default_factory=dict)  # by the position's index

    @property
    def runs(self) -> list[Run]:
        return list(map(median_run, self.searches.values()))


class Benchmark:
    """Every search starts with an empty hash table, and without book or endgame tables.

    `against` has Hub engines, each a command or a description as for a match. One that fails is
    named in `faults` and searches no more; all that was measured until then is kept.
    """

    def __init__(
        self,
        positions: Sequence[NamedPosition],
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        threads: Sequence[int] = (1,),
        repeat: int = 1,
        against: Sequence[Description] = (),
        hash_mb: int = 64,
        weights: WeightsSource | None = None,
        timeout: float = PATIENCE,
    ) -> None:
        if depth is None and time is None and nodes is None:
            depth, time = (None, SECONDS_AGAINST_OTHERS) if against else (DEFAULT_DEPTH, None)
        if not threads:
            raise ValueError(_("give at least one number of threads"))
        for position in positions:
            self.check(position)
        self._positions, self._limits = positions, Limits.checked(time, depth, nodes)
        self._threads, self._against = list(dict.fromkeys(threads)), against
        self._repeat = whole_number("repeat", repeat, 1, MAX_REPEATS)
        self._hash_mb, self._weights, self._timeout = hash_mb, weights, timeout
        self._contestants: list[_Contestant] = []
        self.faults: dict[str, str] = {}  # by engine
        self.is_timed = time is not None

    @staticmethod
    def check(position: NamedPosition) -> None:
        """Raises ValueError if there is nothing to search."""
        if outcome := position.board.outcome():
            raise ValueError(_("the game is over in this position: {outcome}", outcome=outcome))

    @property
    def runs(self) -> list[Run]:
        return [run for contestant in self._contestants for run in contestant.runs]

    @property
    def summaries(self) -> list[Summary]:
        """Our own engine comes first."""
        first: dict[str, list[Run]] = {}
        found = []
        for contestant in self._contestants:
            if runs := contestant.runs:
                found.append(summary_of(runs, first.get(contestant.name)))
                first.setdefault(contestant.name, runs)
        return found

    def run(
        self, on_fault: Callable[[str], object] = lambda _: None
    ) -> Generator[list[Run], None, None]:
        """Yields the runs of each position in turn."""

        def fail(name: str, error: Exception) -> None:
            self.faults[name] = str(error)
            on_fault(str(error))

        with ExitStack() as stack:
            self._start_engines(stack, fail)
            for index in range(len(self._positions)):
                # In turns, so that a machine that slows down does so for all.
                for contestant in self._contestants * self._repeat:
                    if contestant.name not in self.faults:
                        try:
                            self._search(contestant, index)
                        except (OSError, ValueError) as error:
                            if contestant.name == OUR_NAME:
                                raise
                            fail(contestant.name, error)
                yield self.runs_of(index)

    def runs_of(self, index: int) -> list[Run]:
        """Of the position with this index. After Ctrl-C, the last has the depths that were done."""
        return [median_run(c.searches[index]) for c in self._contestants if index in c.searches]

    def _search(self, contestant: _Contestant, index: int) -> None:
        position, reports = self._positions[index], list[Progress]()
        engine, limits = contestant.engine, self._limits

        def note(found: Analysis) -> None:
            figures = found.depth, found.nodes, found.score
            reports.append(Progress(found.seconds, found.best_move, *figures))

        def keep(asked_depth: int | None) -> None:
            told = [report for report in reports if report.rank == 1]
            while told and not told[-1].move:  # after Ctrl-C
                told.pop()
            if told:
                run = run_of(contestant.name, contestant.threads, position, told, asked_depth)
                contestant.searches.setdefault(index, []).append(run)

        engine.clear()
        try:
            if isinstance(engine, HubEngine):
                with engine._ready_for(position.board) as session:
                    move, seconds = session.search(position.board, limits, on_info=reports.append)
                reports.append(Progress(seconds, move))
            else:
                time, depth, nodes = limits.move_time, limits.depth, limits.nodes
                note(engine.analyse(position.board, time, depth, nodes, on_depth=note))
        except KeyboardInterrupt:
            if index not in contestant.searches:  # half a repeat would spoil the median
                keep(None)
            raise
        keep(None if limits.is_timed or limits.nodes else limits.depth)

    def _start_engines(self, stack: ExitStack, fail: Callable[[str, Exception], None]) -> None:
        ours = partial(Engine, hash_mb=self._hash_mb, weights=self._weights, table_pieces=0)
        self._contestants = [_Contestant(OUR_NAME, n, ours(n)) for n in self._threads]
        self.faults, names = {}, {OUR_NAME}
        tt_size = TT_SIZE.lowest + int(self._hash_mb).bit_length() - 1
        for description in self._against:
            is_command = isinstance(description, str) and not description.startswith("hub:")
            options = read_description(f"hub:{description}" if is_command else description)
            command, folder = options.pop("engine").removeprefix("hub:"), options.pop("dir", None)
            name = options.pop("name", "") or command.strip()
            while name in names:
                name += "'"
            names.add(name)
            try:
                for threads in self._threads:
                    engine = HubEngine(command, folder=folder, name=name, timeout=self._timeout)
                    alike = NO_BOOK_OR_TABLES | {"threads": str(threads), "tt-size": str(tt_size)}
                    chosen = stack.enter_context(engine)._declared_of(alike) | options
                    engine.configure(chosen)
                    threads = int(chosen.get("threads", 1))
                    self._contestants.append(_Contestant(name, threads, engine))
                    if "threads" in options or "threads" not in chosen:  # they are not ours to vary
                        break
            except (ChildProcessError, TimeoutError) as error:
                fail(name, error)
