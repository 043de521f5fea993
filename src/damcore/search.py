"""A search that runs in the background."""

import threading
from collections.abc import Callable
from time import perf_counter

from ._board import unpack_line
from ._core import core
from ._system import checks
from ._weights import Scale
from .analysis import Analysis, Chances, Line
from .board import Board

__all__ = ["Search"]

PROVEN, WIN = core.SCORE_LIMITS["proven"], core.SCORE_LIMITS["win"]
WIN_IN_MEN = 100
MAX_UNPROVEN_MEN = 80.0  # GUIs read anything beyond 90 as forced
WON, DRAWN, LOST = Chances(1.0, 0.0, 0.0), Chances(0.0, 1.0, 0.0), Chances(0.0, 0.0, 1.0)
# Windows delivers Ctrl-C only between waits.
WAIT_SLICE = 0.1
# The lead searches alone until its depths last a while. If it waits for the GIL as an assistant
# starts, it may wake on that assistant's core, and lose milliseconds before it has a sound move.
NODES_ALONE = 2000

Listener = Callable[[Analysis], object]


class Search:
    """From `Engine.start`. Any thread may call its methods."""

    def __init__(
        self,
        searcher: core.Searcher,
        board: Board,
        scale: Scale,
        play_on: bool,
        on_depth: Listener | None,
    ) -> None:
        self._searcher = searcher
        self._board = board
        self._scale = scale
        self._outcome = board.outcome()
        self._ignores_outcome = play_on
        self._on_depth = on_depth
        self._began = perf_counter()
        self._assistants_may_run = threading.Event()
        self._finished = threading.Event()
        # Held to signal the searcher, which belongs to the next search once this one has finished.
        self._signalling = threading.Lock()
        self._result: Analysis | None = None
        self._errors: list[BaseException] = []

    @property
    def done(self) -> bool:
        return self._finished.is_set()

    def stop(self) -> None:
        """End the search soon; `result` then gives the best found so far."""
        with self._signalling:
            if not self.done:
                self._searcher.stop()

    def set_time(self, time: float | None, target_time: float | None = None) -> None:
        """Replace the time limits, counting from now: for when a pondered move is played."""
        limits = clock_limits(time, target_time)
        with self._signalling:
            if not self.done:
                self._searcher.set_clock(*limits)

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the search ended within the timeout."""
        if timeout is not None:
            return self._finished.wait(timeout)
        while not self._finished.wait(WAIT_SLICE):
            pass
        return True

    def result(self) -> Analysis:
        """Wait for the end. An exception from `on_depth` is raised here."""
        self.wait()
        if self._errors:
            raise self._errors[0]
        assert self._result is not None
        return self._result

    def _launch(self, threads: int) -> None:
        lead = threading.Thread(target=self._lead, args=(threads,), name="damcore", daemon=True)
        try:
            lead.start()
        except KeyboardInterrupt:  # the thread may be running, and nobody will get this handle
            self.stop()
            raise

    def _finish_lost(self) -> None:
        """The side to move has no move, so there is nothing to search."""
        self._finish(Analysis(-float(WIN_IN_MEN), 0, [], LOST, [], 0, 0, 0.0, self._outcome))

    def _finish(self, result: Analysis | None) -> None:
        with self._signalling:
            self._result = result
            self._finished.set()

    def _lead(self, threads: int) -> None:
        assistants, result = [], None
        try:
            try:
                for index in range(1, threads):
                    assistant = threading.Thread(target=self._assist, args=(index,), daemon=True)
                    assistant.start()
                    assistants.append(assistant)
                self._searcher.run(0, self._after_depth if self._on_depth or assistants else None)
            finally:
                self._searcher.stop()
                self._assistants_may_run.set()
                for assistant in assistants:
                    assistant.join()
            result = self._analysis()
        except BaseException as error:
            self._errors.append(error)
        self._finish(result)

    def _assist(self, index: int) -> None:
        self._assistants_may_run.wait()
        try:
            self._searcher.run(index)
        except MemoryError as error:
            self._errors.append(error)

    def _after_depth(self) -> None:
        if self._on_depth:
            self._on_depth(self._analysis())
        _, nodes, _ = self._searcher.report()
        if nodes >= NODES_ALONE:
            self._assistants_may_run.set()

    def _analysis(self) -> Analysis:
        seconds = perf_counter() - self._began
        depth, nodes, found = self._searcher.report()
        lines = [self._line(score, packed_moves) for score, packed_moves in found]
        return Analysis(
            **vars(lines[0]),
            lines=lines,
            depth=depth,
            nodes=nodes,
            seconds=seconds,
            outcome=self._outcome,
        )

    def _line(self, score: int, packed_moves: list[int]) -> Line:
        white, black, *_ = state = self._board._state()
        pv = unpack_line(self._board._variant._switches, state, packed_moves)
        if self._outcome and not self._ignores_outcome:
            return Line(0.0, None, pv, DRAWN)
        if abs(score) < PROVEN:
            men = max(-MAX_UNPROVEN_MEN, min(MAX_UNPROVEN_MEN, score / self._scale.units_per_man))
            chances = self._scale.chances(score, (white | black).bit_count())
            return Line(round(men, 2) + 0.0, None, pv, chances)  # adding zero turns -0.0 into 0.0
        plies, sign = WIN - abs(score), 1 if score > 0 else -1
        men = sign * round(WIN_IN_MEN - plies / 100, 2)
        return Line(men, sign * plies, pv, WON if score > 0 else LOST)


def clock_limits(time: float | None, target_time: float | None) -> tuple[int, int]:
    """As the core takes them: nanoseconds, and 0 for none."""

    def nanoseconds(name: str, seconds: float | None) -> int:
        return 0 if seconds is None else max(1, int(checks.seconds(name, seconds) * 1e9))

    return nanoseconds("time", time), nanoseconds("target_time", target_time)
