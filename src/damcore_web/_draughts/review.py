"""The coach on a whole study: a verdict on each move of its main line."""

import threading

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from damcore import Color
from damcore.coach import Coach, Judgement

from .._messages import MAX_STUDY_BYTES, Json, read
from .._thinking import Report, Reports, thinker_of
from .play import described_judgement
from .study import About, read_game


async def review(request: Request) -> Response:
    """A line for each move, the last move first; then the accuracy of both sides."""
    asked, thinker = await read(request, About, MAX_STUDY_BYTES), thinker_of(request)
    game, lang = await run_in_threadpool(read_game, asked.game), asked.lang

    def work(report: Report, stop: threading.Event) -> Json:
        boards = [board for board, _node in game.positions()]

        def note(judgement: Judgement) -> None:
            ply = len(boards)
            report({"ply": ply, "coach": described_judgement(boards.pop(), judgement, lang)})

        found = Coach(lang=lang).review(game, stop=stop, on_move=note)
        return {"accuracy": {str(side).lower(): found.accuracy(side) for side in Color}}

    return Reports(thinker, work)
