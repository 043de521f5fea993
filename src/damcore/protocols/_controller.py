"""The engine as a protocol sees it: settings, and searches that end in one answer."""

import math
import threading
import warnings
from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple, Protocol

from damcore_support.catalogue import _
from damcore_support.interrupts import uninterrupted

from ..board import Board, Move
from ..engine import Engine
from ..engine.analysis import Analysis
from ..levels import Choice
from ..play._clock import Budget, Limits, searchable
from ..play._player import Player
from ..play._settings import Settings
from ..tables import DamagedTableWarning
from ._lines import start_thread

# A shorter search shows only its result: at 0.02 s, telling each depth costs a tenth of the time.
BRIEF_SECONDS = 0.08
# A shorter one is awaited on the command thread: on a busy machine a thread switch takes too long.
HURRIED_SECONDS = 0.005


class Listener(Protocol):
    """Called from any thread."""

    def progress(self, analysis: Analysis) -> None: ...

    def answer(self, line: list[Move]) -> None:
        """Exactly once for each `go`: the move and what should follow, or nothing."""

    def problem(self, message: str) -> None: ...

    def notice(self, message: str) -> None:
        """Something that the user should know, though nothing was refused."""


class Request(NamedTuple):
    limits: Limits
    analysing: bool = False  # at full strength, and also on a forced move
    pondering: bool = False  # the clock starts at `ponder_hit`, and the answer waits for that
    until_stopped: bool = False  # the answer waits for `stop`
    root_moves: Sequence[Move] | None = None


class Controller:
    """One thread gives the commands. What changes during a search counts from the next one."""

    def __init__(self, listener: Listener, settings: Settings) -> None:
        self._listener = listener
        self._use(settings, None)
        self._player.check()
        self._must_forget = False
        self._running: _RunningGo | None = None

    def configure(self, name: str, text: str) -> None:
        """Raises UnknownSettingError or ValueError, and then changes nothing."""
        settings = self.settings.changed(name, text)
        self._use(settings, self._player.engine_for(settings))

    def tell_notices(self) -> None:
        """They wait for this, since a GUI that is still shaking hands expects none."""
        while self._notices:
            self._listener.notice(self._notices.pop(0))

    def new_game(self) -> None:
        self._must_forget = self._running is not None and not self._running.has_ended
        if not self._must_forget:
            self._player.engine.clear()

    def go(self, board: Board, request: Request) -> None:
        """Ends a running search first. If this one cannot start, it raises and gives no answer."""
        self.stop()
        self.tell_notices()
        if self._must_forget:
            self.new_game()
        with uninterrupted():  # or a search could run on that nobody is able to stop
            self._running = _RunningGo(self._player, board.copy(), request, self._listener)

    def ponder_hit(self, limits: Limits | None = None) -> None:
        if self._running:
            self._running.start_clock(limits)

    def stop(self) -> None:
        """Returns once the running search, if any, has given its answer."""
        if self._running:
            self._running.stop()
            self._running = None

    def _use(self, settings: Settings, engine: Engine | None) -> None:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", DamagedTableWarning)
            self._player, self.settings = Player(settings, engine), settings
        if engine is None:
            self._notices = [str(w.message) for w in caught if w.category is DamagedTableWarning]


class _RunningGo:
    """One search, from `go` to its answer."""

    def __init__(self, player: Player, board: Board, request: Request, listener: Listener) -> None:
        self._player, self._board, self._request = player, board, request
        self._listener = listener
        self._began = perf_counter()
        self._is_pondering, self._is_stopped = request.pondering, False
        self._shown: Analysis | None = None
        self._may_answer = threading.Event()
        if not (request.pondering or request.until_stopped):
            self._may_answer.set()
        self._time = Budget(None, None) if request.pondering else self._budget(request.limits)
        seconds = math.inf if self._time.most is None else self._time.most
        self._on_depth = None if seconds < BRIEF_SECONDS else self._show
        self._starting = threading.Lock()  # guards `_choice`, which a second attempt replaces
        self._answering: threading.Thread | None = None
        if seconds < HURRIED_SECONDS and self._may_answer.is_set():
            self._choice = self._start()
            self._answer()
            return
        with self._starting:
            # Before the search, whose threads may take all that the system allows.
            self._answering = start_thread(self._answer)
            self._choice = self._start()

    def _start(self) -> Choice:
        limits, analysing, _pondering, _until_stopped, root_moves = self._request
        return self._player.start(
            self._board, limits, self._time, analysing, root_moves, self._on_depth
        )

    @property
    def has_ended(self) -> bool:
        return self._choice.wait(0)

    def start_clock(self, limits: Limits | None) -> None:
        if not self._is_pondering:
            return
        self._is_pondering = False
        limits = limits or self._request.limits
        with self._starting:
            if len(self._board.legal_moves) == 1 and limits.is_timed:
                self._choice.stop()
            self._time = self._budget(limits, perf_counter() - self._began)
            self._choice.set_time(*self._time)
        if not self._request.until_stopped:
            self._may_answer.set()

    def stop(self) -> None:
        with self._starting:
            self._is_stopped = True
            self._choice.stop()
        self._may_answer.set()
        if self._answering:
            self._answering.join()

    def _budget(self, limits: Limits, pondered: float = 0.0) -> Budget:
        if self._request.analysing and limits.move_time is not None and limits.clock is None:
            return Budget(searchable(limits.move_time), None)
        return self._player.budget(self._board, limits, pondered)

    def _show(self, analysis: Analysis) -> None:
        self._shown = analysis
        self._listener.progress(analysis)

    def _answer(self) -> None:
        with self._starting:
            if not hasattr(self, "_choice"):  # it could not start, and `Controller.go` has raised
                return
        try:
            analysis = self._result()
            shown = self._shown
            if not shown or (shown.nodes, shown.lines) != (analysis.nodes, analysis.lines):
                self._show(analysis)
            line = analysis.pv
        except (MemoryError, RuntimeError, ValueError) as error:  # no memory, or no thread at all
            cause = str(error) or _("out of memory")
            self._listener.problem(_("the search failed: {cause}", cause=cause))
            line = self._board.legal_moves[:1]
        self._release(line)

    def _result(self) -> Analysis:
        """An engine that cannot have its threads says so once, and then searches with one."""
        try:
            return self._choice.result()
        except ValueError as error:
            self._listener.problem(str(error))
        with self._starting:
            self._choice = self._start()
            if self._is_stopped:
                self._choice.stop()
        return self._choice.result()

    def _release(self, line: list[Move]) -> None:
        self._may_answer.wait()
        self._listener.answer(line)
