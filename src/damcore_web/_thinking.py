"""Thinking on other threads, for no longer than the page is waiting for it."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from damcore import Analysis, Engine, Search
from damcore.engine.resources import Setup
from damcore.levels import Choice
from damcore_support.catalogue import _

from ._messages import Json, as_line

MAX_SEARCHES = 12
HASH_MB = 32
SECONDS_BETWEEN_REPORTS = 0.15
_STOP_CHECK_SECONDS = 0.01
# For the search of the position before, which is being stopped.
_HANDOVER_SECONDS = 1


class Thinker:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MAX_SEARCHES, "thinker")
        self._running: set[threading.Event] = set()
        self._idle_engines: list[Engine] = []
        self._large_engine: list[Engine] = []  # at most one, since it takes all cores
        self._large_engine_lock = threading.Lock()

    def start(self, work: Callable[[], None], stop: threading.Event) -> Future[None]:
        """`work` must return soon after `stop` is set, as it is when the server ends."""
        if len(self._running) >= MAX_SEARCHES:
            message = _("the computer is already thinking about {count} moves", count=MAX_SEARCHES)
            raise HTTPException(429, message)
        self._running.add(stop)
        result = self._threads.submit(work)
        result.add_done_callback(lambda _result: self._running.discard(stop))
        return result

    @contextmanager
    def engine(self) -> Iterator[Engine]:
        """The idle engine that was used last, since it probably knows the game already."""
        idle = self._idle_engines
        try:
            engine = idle.pop()
        except IndexError:
            engine = Engine(hash_mb=HASH_MB)
        yield engine
        idle.append(engine)

    @contextmanager
    def large_engine(self, seconds: float) -> Iterator[Engine]:
        """With all cores and a hash for such a search; a small one while another page has it."""
        if not self._large_engine_lock.acquire(timeout=_HANDOVER_SECONDS):
            with self.engine() as engine:
                yield engine
            return
        try:
            kept = self._large_engine
            if not kept:
                kept.append(Setup(time=seconds).new_engine())
            yield kept[0]
        finally:
            self._large_engine_lock.release()

    def forget_engines(self) -> None:
        """An engine keeps the tables that it first opened. One that is in use is not taken back."""
        self._idle_engines, self._large_engine = [], []

    def stop_all(self) -> None:
        for stop in list(self._running):
            stop.set()


class Job(Response):
    """Long work, answered as JSON lines: what it reports, then what it returns, with `done` set.

    Work that is cut short never gets that last line, so the page asks again.
    """

    def __init__(self, thinker: Thinker, work: Callable[["Job"], Json]) -> None:
        self.stop = threading.Event()
        self._thinker, self._work = thinker, work
        self._unsent: deque[Json] = deque()

    def report(self, record: Json, *, done: bool = False) -> None:
        if not self.stop.is_set():
            self._unsent.append(record | {"done": done})

    def finish(
        self, search: Search | Choice, is_enough: Callable[[], bool] = lambda: False
    ) -> Analysis:
        while not search.wait(_STOP_CHECK_SECONDS):
            if self.stop.is_set() or is_enough():
                search.stop()
        return search.result()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        thinking = self._thinker.start(lambda: self.report(self._work(self), done=True), self.stop)
        watch = asyncio.create_task(self._stop_on_disconnection(receive))
        try:
            await self._send(asyncio.wrap_future(thinking), send)
        finally:
            self.stop.set()
            watch.cancel()

    async def _send(self, thinking: asyncio.Future[None], send: Send) -> None:
        has_begun = is_over = False
        while not is_over:
            await asyncio.wait([thinking], timeout=SECONDS_BETWEEN_REPORTS)
            if is_over := thinking.done():
                thinking.result()
            body = b"".join(as_line(self._unsent.popleft()) for _ in range(len(self._unsent)))
            # Until the first line has gone, an error can still be answered as one.
            if not has_begun and (has_begun := bool(body or is_over)):
                headers = [(b"content-type", b"application/x-ndjson")]
                await send({"type": "http.response.start", "status": 200, "headers": headers})
            if has_begun:
                await send({"type": "http.response.body", "body": body, "more_body": not is_over})

    async def _stop_on_disconnection(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.stop.set()
