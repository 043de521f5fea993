"""Building the endgame tables of five and six pieces. A build outlasts the page that asked."""

import threading
from dataclasses import dataclass, field
from typing import Literal

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from damcore import VARIANTS, tables
from damcore_support.catalogue import _, translated

from .._messages import Asked, Json, answer, read
from .._thinking import Thinker, thinker_of


class OfGame(Asked, kw_only=True):
    variant: str


class Wanted(OfGame, kw_only=True):
    pieces: Literal[5, 6]


@dataclass
class Job:
    variant: str
    pieces: int
    stop: threading.Event = field(default_factory=threading.Event)
    share: float = 0
    has_ended: bool = False
    is_built: bool = False
    error: Exception | None = None

    def run(self, thinker: Thinker) -> None:
        def advance(positions: int, _name: str) -> None:
            self.share += positions / build.positions

        try:
            build = tables.Build(self.pieces, variant=self.variant)
            self.is_built = build.run(on_progress=advance, stop=self.stop)
        except (OSError, MemoryError, ValueError) as error:
            self.error = error
        finally:
            thinker.forget_engines()
            self.has_ended = True


async def progress(request: Request) -> Response:
    """Of the latest build, if there has been one."""
    return answer(_progress(request, (await read(request, Asked)).lang))


async def offers(request: Request) -> Response:
    """What each number of pieces still takes; nothing once its tables are there."""
    return answer(await run_in_threadpool(_offers, await read(request, OfGame)))


async def build(request: Request) -> Response:
    """Starts one, unless one is running. It goes on with the tables that are missing."""
    asked, thinker, job = await read(request, Wanted), thinker_of(request), _job(request)
    _require_tables(asked.variant)
    if job is None or job.has_ended:
        new = Job(asked.variant, asked.pieces)
        thinker.start(lambda _stop: new.run(thinker), new.stop)
        request.app.state.table_build = new
    return answer(_progress(request, asked.lang))


async def stop(request: Request) -> Response:
    if job := _job(request):
        job.stop.set()
    return await progress(request)


def _job(request: Request) -> Job | None:
    return getattr(request.app.state, "table_build", None)


def _progress(request: Request, lang: str) -> Json:
    job = _job(request)
    if job is None:
        return {"status": "none"}
    ending = "built" if job.is_built else "failed" if job.error else "stopped"
    return {
        "status": ending if job.has_ended else "running",
        "variant": job.variant,
        "pieces": job.pieces,
        "share": min(job.share, 1),
        "error": job.error and translated(job.error, lang),
    }


def _offers(asked: OfGame) -> Json:
    _require_tables(asked.variant)
    complete, found = tables.complete_pieces(asked.variant), []
    for pieces in range(tables.SHIPPED_PIECES + 1, tables.MAX_PIECES + 1):
        needs = pieces > complete and tables.Build(pieces, variant=asked.variant).needs()
        found.append({"pieces": pieces, "needs": needs and translated(needs, asked.lang)})
    return {"offers": found, "folder": str(tables.folder())}


def _require_tables(variant: str) -> None:
    if not (variant in VARIANTS and VARIANTS[variant].has_tables):
        raise ValueError(_("there are endgame tables for dammen and checkers only"))
