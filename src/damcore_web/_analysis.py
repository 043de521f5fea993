"""Live analysis: the best lines, sent again as the search deepens."""

import asyncio
import threading

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from damcore import WHITE, Analysis, Board, Line
from damcore.coach import winning_chances

from ._boards import read_board, steps
from ._messages import Json, as_line, read_fields
from ._thinking import Thinker, finish, thinker_of

MAX_SECONDS = 60
DEFAULT_SECONDS = 10
LINES = 3
PLIES_SHOWN = 12
SECONDS_BETWEEN_REPORTS = 0.15


async def analyse(request: Request) -> Response:
    fields = await read_fields(request)
    seconds = fields.number("seconds", 1, MAX_SECONDS, DEFAULT_SECONDS)
    return _Reports(thinker_of(request), read_board(fields), seconds)


class _Reports(Response):
    """One JSON object a line; the last has `done` set."""

    def __init__(self, thinker: Thinker, board: Board, seconds: int) -> None:
        self._thinker, self._board, self._seconds = thinker, board, seconds
        self._latest: Analysis | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def report(analysis: Analysis, done: bool) -> None:
            body = as_line(self._described(analysis) | {"done": done})
            await send({"type": "http.response.body", "body": body, "more_body": not done})

        async with self._thinker.started(self._search, receive) as result:
            headers = [(b"content-type", b"application/x-ndjson")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            reported = None
            while not result.done():
                if (latest := self._latest) and latest is not reported:
                    await report(reported := latest, done=False)
                await asyncio.wait([result], timeout=SECONDS_BETWEEN_REPORTS)
            await report(result.result(), done=True)

    def _search(self, stop: threading.Event) -> Analysis:
        with self._thinker.engine() as engine:
            search = engine.start(
                self._board, time=self._seconds, multipv=LINES, play_on=True, on_depth=self._note
            )
            return finish(search, stop)

    def _note(self, analysis: Analysis) -> None:
        self._latest = analysis

    def _described(self, analysis: Analysis) -> Json:
        lines = [self._for_white(line) for line in analysis.lines]
        return {"depth": analysis.depth, "nodes": analysis.nodes, "lines": lines}

    def _for_white(self, line: Line) -> Json:
        sign = 1 if self._board.turn == WHITE else -1
        return {
            "score": sign * line.score,
            "plies_to_win": line.plies_to_win and sign * line.plies_to_win,
            "proof": line.proof,
            "chances": sign * winning_chances(line),
            "steps": steps(self._board, line.pv[:PLIES_SHOWN]),
        }
