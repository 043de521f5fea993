"""Live analysis: the best lines, sent again as the search deepens."""

import threading
from typing import Annotated

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response

from damcore import WHITE, Analysis, Board, Color, Line
from damcore.coach import winning_chances

from .._messages import Json, read
from .._thinking import Report, Reports, finish, thinker_of
from .boards import Position, steps

MAX_SECONDS = 60
DEFAULT_SECONDS = 10
LINES = 3
PLIES_SHOWN = 12


class Timed(Position, kw_only=True):
    seconds: Annotated[int, Meta(ge=1, le=MAX_SECONDS)] = DEFAULT_SECONDS


async def analyse(request: Request) -> Response:
    asked, thinker = await read(request, Timed), thinker_of(request)
    board, seconds = asked.board(), asked.seconds

    def work(report: Report, stop: threading.Event) -> Json:
        def note(analysis: Analysis) -> None:
            report(_described(board, analysis))

        with thinker.engine() as engine:
            search = engine.start(board, time=seconds, multipv=LINES, play_on=True, on_depth=note)
            return _described(board, finish(search, stop))

    return Reports(thinker, work, latest_only=True)


def for_white(line: Line, side: Color) -> Json:
    """The score of a line that `side` starts, and how sure it is."""
    sign = 1 if side == WHITE else -1
    return {
        "score": sign * line.score,
        "plies_to_win": line.plies_to_win and sign * line.plies_to_win,
        "proof": line.proof,
        "chances": sign * winning_chances(line),
    }


def _described(board: Board, analysis: Analysis) -> Json:
    lines = [
        for_white(line, board.turn) | {"steps": steps(board, line.pv[:PLIES_SHOWN])}
        for line in analysis.lines
    ]
    return {"depth": analysis.depth, "nodes": analysis.nodes, "lines": lines}
