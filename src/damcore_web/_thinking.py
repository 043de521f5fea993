"""Thinking on other threads, for no longer than the page is waiting for it."""

import asyncio
import functools
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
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

T = TypeVar("T")
# It returns soon after its event is set.
Work = Callable[[threading.Event], T]
Report = Callable[[Json], None]


class Thinker:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MAX_SEARCHES, "thinker")
        self._running: set[threading.Event] = set()
        self._idle_engines: list[Engine] = []
        self._large_engine: list[Engine] = []  # at most one, since it takes all cores
        self._large_engine_lock = threading.Lock()

    def start(self, work: Work[T], stop: threading.Event) -> asyncio.Future[T]:
        """Runs `work` until it is done, `stop` is set, or the server ends."""
        if len(self._running) >= MAX_SEARCHES:
            message = _("the computer is already thinking about {count} moves", count=MAX_SEARCHES)
            raise HTTPException(429, message)
        self._running.add(stop)
        result = asyncio.get_running_loop().run_in_executor(self._threads, work, stop)
        result.add_done_callback(lambda _result: self._running.discard(stop))
        return result

    @asynccontextmanager
    async def started(self, work: Work[T], receive: Receive) -> AsyncIterator[asyncio.Future[T]]:
        """Runs `work`, and stops it when the block ends or the connection closes."""
        stop = threading.Event()
        result = self.start(work, stop)
        departure = asyncio.create_task(_disconnection(receive))
        departure.add_done_callback(lambda _task: stop.set())
        try:
            yield result
        finally:
            stop.set()
            departure.cancel()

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
        for stop in self._running:
            stop.set()


class Reports(Response):
    """One JSON object a line: what `work` reports, then what it returns, with `done` set.

    Work that is cut short never gets that last line, so the page asks again. With `latest_only`,
    a report replaces one that has not been sent yet.
    """

    def __init__(
        self,
        thinker: Thinker,
        work: Callable[[Report, threading.Event], Json],
        *,
        latest_only: bool = False,
    ) -> None:
        self._thinker, self._work = thinker, work
        self._unsent: deque[Json] = deque(maxlen=1 if latest_only else None)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._thinker.started(self._think, receive) as result:
            headers = [(b"content-type", b"application/x-ndjson")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            is_over = False
            while not is_over:
                await asyncio.wait([result], timeout=SECONDS_BETWEEN_REPORTS)
                if is_over := result.done():
                    result.result()
                body = b"".join(as_line(self._unsent.popleft()) for _ in range(len(self._unsent)))
                await send({"type": "http.response.body", "body": body, "more_body": not is_over})

    def _think(self, stop: threading.Event) -> None:
        def report(record: Json, done: bool) -> None:
            if not stop.is_set():
                self._unsent.append(record | {"done": done})

        report(self._work(functools.partial(report, done=False), stop), done=True)


def thinker_of(request: Request) -> Thinker:
    thinker: Thinker = request.app.state.thinker
    return thinker


async def think(request: Request, work: Work[T]) -> T:
    """The result of `work`. One that was cut short is never passed off as an answer."""

    def whole(stop: threading.Event) -> T:
        result = work(stop)
        if stop.is_set():
            raise HTTPException(503, _("the search was stopped"))
        return result

    async with thinker_of(request).started(whole, request.receive) as result:
        return await result


def finish(search: Search | Choice, stop: threading.Event) -> Analysis:
    while not search.wait(_STOP_CHECK_SECONDS):
        if stop.is_set():
            search.stop()
    return search.result()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
