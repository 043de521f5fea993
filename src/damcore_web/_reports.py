"""Answers that come line by line while the computer thinks."""

import asyncio
import functools
import threading
from collections import deque
from collections.abc import Callable

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ._messages import Json, as_line
from ._thinking import Thinker

SECONDS_BETWEEN_REPORTS = 0.15

Report = Callable[[Json], None]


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
