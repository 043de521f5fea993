"""The threads of one search.

Ctrl-C may land between any two lines that the caller's thread runs. `threading.Event` and
`Thread.start` do not survive that, so that side uses only plain locks and flags.
"""

import _thread
import copy
import threading
from collections.abc import Callable
from time import perf_counter

from .._core import core
from ._scores import ScoreReader
from .analysis import Analysis

# Windows delivers Ctrl-C only between waits.
WAIT_SLICE = 0.1
# The lead searches alone until its depths last a while. If it waits for the GIL as an assistant
# starts, it may wake on that assistant's core, and lose milliseconds before it has a sound move.
NODES_ALONE = 2000


class Run:
    """Holds neither the engine nor the search's handle, so that dropping those can end it."""

    def __init__(
        self,
        searcher: core.Searcher,
        reader: ScoreReader,
        on_depth: Callable[[Analysis], object] | None,
        on_end: Callable[[], object] | None,
    ) -> None:
        self.done = False
        self._searcher = searcher
        self._reader = reader
        self._on_depth, self._on_end = on_depth, on_end
        self._began = perf_counter()
        self._lead_thread: int | None = None
        self._claim = threading.Lock()  # taken by whoever is to finish the run
        self._unfinished = threading.Lock()
        self._unfinished.acquire()
        self._result: Analysis | None = None
        self._errors: list[BaseException] = []

    def launch(self, threads: int) -> None:
        _thread.start_new_thread(self._lead, (threads,))

    def finish_unsearched(self, result: Analysis | None) -> None:
        """Does nothing if the search has begun."""
        if self._claim.acquire(blocking=False):
            self._result = result
            self._finish()

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is None and not self.done and _thread.get_ident() == self._lead_thread:
            raise RuntimeError("on_depth cannot wait for its own engine, which is still searching")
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
            self._errors = [RuntimeError(f"the search ended with {error!r}")]
        return error

    def _finish(self) -> None:
        self.done = True
        self._unfinished.release()
        del self._searcher
        self._on_depth = None
        if self._on_end:
            self._on_end()

    def _lead(self, threads: int) -> None:
        if not self._claim.acquire(blocking=False):
            return
        self._lead_thread = _thread.get_ident()
        try:
            self._search(threads)
            self._result = self._analysis()
        except BaseException as error:
            self._errors.append(error)
        self._finish()

    def _search(self, threads: int) -> None:
        assistants: list[threading.Thread] = []
        may_assist = threading.Event()

        def after_depth() -> None:
            if self._on_depth:
                self._on_depth(self._analysis())
            if self._searcher.report()[2] >= NODES_ALONE:
                may_assist.set()

        try:
            for index in range(1, threads):
                thread = threading.Thread(
                    target=self._assist, args=(index, may_assist), daemon=True
                )
                thread.start()
                assistants.append(thread)
            self._searcher.run(0, after_depth if self._on_depth or assistants else None)
        finally:
            self._searcher.stop()
            may_assist.set()
            for thread in assistants:
                thread.join()

    def _assist(self, index: int, may_assist: threading.Event) -> None:
        may_assist.wait()
        try:
            self._searcher.run(index)
        except MemoryError as error:
            self._errors.append(error)

    def _analysis(self) -> Analysis:
        return self._reader.analysis(self._searcher.report(), perf_counter() - self._began)
