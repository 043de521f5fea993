"""A search that runs in the background, and the options that it takes."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from damcore_support import checks

from .._board import Move
from .._core import core
from ..board import Board
from ._run import Run
from .analysis import Analysis

DEFAULT_SECONDS = 3.0
MAX_DEPTH = core.SCORE_LIMITS["depth"]
_POLL_SECONDS = 0.02

Listener = Callable[[Analysis], object]
Moves = Iterable[Move | str]


class Request(NamedTuple):
    """The arguments of one search, which `Engine.analyse` explains."""

    time: float | None
    depth: int | None
    nodes: int | None
    multipv: int
    target_time: float | None
    root_moves: Moves | None
    on_depth: Listener | None
    play_on: bool
    seek_win: bool

    def limited(self) -> "Request":
        """For a search that is waited for. Its moves are read again after each wait for a turn."""
        has_limit = (self.time, self.target_time, self.depth, self.nodes) != (None,) * 4
        time = self.time if has_limit else DEFAULT_SECONDS
        return self._replace(time=time, root_moves=self._listed_moves())

    def _listed_moves(self) -> list[Move | str] | None:
        moves = self.root_moves
        return None if moves is None else list(moves.split() if isinstance(moves, str) else moves)

    def core_limits(self, board: Board) -> tuple[int | None, int | None, int, set[int] | None]:
        moves = self._listed_moves()
        return (
            None if self.depth is None else checks.whole_number("depth", self.depth, 1, MAX_DEPTH),
            None if self.nodes is None else checks.whole_number("nodes", self.nodes, 1),
            min(checks.whole_number("multipv", self.multipv, 1), len(board.legal_moves)),
            None if moves is None else {board._resolve(move)._packed for move in moves},
        )


class Search:
    """From `Engine.start`. Any thread may call its methods.

    A search ends by itself once both this handle and its engine are dropped.
    """

    def __init__(self, run: Run, remote: core.Remote) -> None:
        self._run = run
        self._remote = remote

    @property
    def done(self) -> bool:
        return self._run.done

    def stop(self) -> None:
        """End the search soon; `result` then gives the best found so far."""
        self._remote.stop()

    def set_time(self, time: float | None, target_time: float | None = None) -> None:
        """Replace the time limits, counting from now: for when a pondered move is played."""
        self._remote.set_clock(*clock_limits(time, target_time))

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the search ended within the timeout."""
        return self._run.wait(timeout)

    def result(self) -> Analysis:
        """Wait for the end. An exception from `on_depth` is raised here."""
        self._run.wait()
        return self._run.result()

    def _polled_result(self, should_stop: Callable[[], object]) -> Analysis:
        """Asks `should_stop` while it waits. Ctrl-C leaves the engine idle."""
        try:
            while not self.wait(_POLL_SECONDS) and not should_stop():
                pass
        finally:
            self.stop()
            self.wait()
        return self.result()


def clock_limits(time: float | None, target_time: float | None) -> tuple[int, int]:
    """As the core takes them: nanoseconds, and 0 for none."""

    def nanoseconds(name: str, seconds: float | None) -> int:
        return 0 if seconds is None else max(1, int(checks.seconds(name, seconds) * 1e9))

    return nanoseconds("time", time), nanoseconds("target_time", target_time)
