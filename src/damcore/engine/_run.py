"""The threads of one search.

Ctrl-C may land between any two lines that the caller's thread runs. `threading.Event` and
`Thread.start` do not survive that, so that side uses only plain locks and flags.
"""

import _thread
import copy
import threading
from collections.abc import Callable
from time import perf_counter, sleep

from damcore_support.catalogue import _

from .._core import core
from ._scores import ScoreReader
from .analysis import Analysis

# Windows delivers Ctrl-C only between waits.
WAIT_SLICE = 0.1
# Helper threads start once the main thread has searched this many nodes. If it waits for the GIL
# as a helper starts, it may wake on that helper's core, and lose milliseconds before it has a move.
NODES_ALONE = 2000
_ENDING_SECONDS = 0.5


class Threads:
    """Where the system refuses some, a search raises if they are required, or else uses one.

    It raises only once, so that the engine stays usable.
    """

    def __init__(self, count: int) -> None:
        self.count, self.are_required = count, True


class Run:
    """Holds neither the engine nor the search's handle, so that dropping those can end it."""

    def __init__(
        self,
        searcher: core.Searcher,
        threads: Threads,
        reader: ScoreReader,
        on_depth: Callable[[Analysis], object] | None,
        on_end: Callable[[], object] | None,
    ) -> None:
        self.done = False
        self._searcher = searcher
        self._threads = threads
        self._helpers: list[_thread.LockType] = []  # each holds its lock while it searches
        self._reader = reader
        self._on_depth, self._on_end = on_depth, on_end
        self._began = perf_counter()
        self._lead_thread: int | None = None
        self._claim = threading.Lock()  # taken by whoever is to finish the run
        self._unfinished = threading.Lock()
        self._unfinished.acquire()
        self._result: Analysis | None = None
        self._errors: list[BaseException] = []

    def launch(self) -> None:
        # The threads of the last search may still be ending, and hold the memory for this one.
        deadline = perf_counter() + _ENDING_SECONDS
        while True:
            try:
                _thread.start_new_thread(self._lead, ())
                return
            except RuntimeError:
                if perf_counter() > deadline:
                    raise _shortage(0, self._threads.count) from None
            sleep(_ENDING_SECONDS / 100)

    def finish_unsearched(self, result: Analysis | None) -> None:
        """Does nothing if the search has begun."""
        if self._claim.acquire(blocking=False):
            self._result = result
            self._finish()

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is None and not self.done and _thread.get_ident() == self._lead_thread:
            raise RuntimeError(
                _("on_depth cannot wait for its own engine, which is still searching")
            )
        deadline = perf_counter() + (float("inf") if timeout is None else timeout)
        while not self.done and (left := deadline - perf_counter()) > 0:
            if self._unfinished.acquire(timeout=min(left, WAIT_SLICE)):
                self._unfinished.release()
        return self.done

    def result(self) -> Analysis:
        if self._errors:
            raise self._take_error()
        assert self._result is not None
        return self._result

    def _take_error(self) -> BaseException:
        """A raised error holds its callers, so keeping it would keep the engine's memory too."""
        error = self._errors[0]
        try:
            self._errors = [copy.copy(error)]
        except TypeError:  # its arguments are not those of its constructor
            self._errors = [RuntimeError(_("the search ended with {error}", error=repr(error)))]
        return error

    def _finish(self) -> None:
        self.done = True
        self._unfinished.release()
        del self._searcher
        self._on_depth = None
        if self._on_end:
            self._on_end()

    def _lead(self) -> None:
        if not self._claim.acquire(blocking=False):
            return
        self._lead_thread = _thread.get_ident()
        try:
            self._search()
            self._result = self._analysis()
        except BaseException as error:
            self._errors.append(error)
        self._finish()

    def _search(self) -> None:
        may_help = threading.Event()

        def after_depth() -> None:
            if self._on_depth:
                self._on_depth(self._analysis())
            if self._searcher.report()[2] >= NODES_ALONE:
                may_help.set()

        try:
            self._start_helpers(may_help)
            self._searcher.run(0, after_depth if self._on_depth or self._helpers else None)
        finally:
            self._searcher.stop()
            self._end_helpers(may_help)

    def _start_helpers(self, may_help: threading.Event) -> None:
        try:
            for index in range(1, self._threads.count):
                self._helpers.append(busy := threading.Lock())
                _thread.start_new_thread(self._help, (index, busy, may_help))
        except (RuntimeError, MemoryError):
            started = len(self._helpers)
            # Their stacks have used up the memory, so none of them stays.
            self._end_helpers(may_help)
            self._helpers.clear()
            if self._threads.are_required:
                self._threads.are_required = False
                raise _shortage(started, self._threads.count) from None

    def _end_helpers(self, may_help: threading.Event) -> None:
        """Waits for those that are searching. The others find their lock taken, and never start."""
        for busy in self._helpers:
            busy.acquire()
        may_help.set()

    def _help(self, index: int, busy: _thread.LockType, may_help: threading.Event) -> None:
        may_help.wait()
        if busy.acquire(blocking=False):
            try:
                self._searcher.run(index)
            except MemoryError as error:
                self._errors.append(error)
            finally:
                busy.release()

    def _analysis(self) -> Analysis:
        seconds = perf_counter() - self._began
        return self._reader.analysis(self._searcher.report(), seconds, 1 + len(self._helpers))


def _shortage(started: int, wanted: int) -> ValueError:
    return ValueError(
        _(
            "only {started} of {wanted} search threads could be started: "
            "the system has no more threads or memory to give",
            started=started,
            wanted=wanted,
        )
    )
