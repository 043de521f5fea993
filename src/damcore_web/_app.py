"""The application: its addresses, and what becomes of errors."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast, get_type_hints

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from damcore.games import Library, LibraryError
from damcore_support.catalogue import ENGLISH, _, languages, page_catalogue, translated

from ._cards import review as card_review
from ._cards import routes as cards
from ._cards.matches import SavedMatches
from ._draughts import analysis, exchange, exercises, play, tables
from ._games import adding, finding
from ._games import routes as games
from ._guard import Guard
from ._messages import (
    Json,
    MissingError,
    Upload,
    answer,
    asked_in,
    parsed,
    read_bytes,
    trouble_text,
)
from ._thinking import Job, Thinker

STATIC = Path(__file__).with_name("static")
_ENDPOINTS: dict[str, Callable[..., Json | Response]] = {
    "draughts/position": play.position,
    "draughts/move": play.move,
    "draughts/reply": play.reply,
    "draughts/judge": play.judge,
    "draughts/hint": play.hint,
    "draughts/analyse": analysis.analyse,
    "draughts/import": exchange.import_games,
    "draughts/review": play.review,
    "draughts/exercises": exercises.mine,
    "draughts/study": exchange.new_study,
    "draughts/export": exchange.export_game,
    "draughts/diagram": exchange.diagram,
    "tables/offers": tables.offers,
    "tables/build": tables.build,
    "tables/progress": tables.progress,
    "tables/stop": tables.stop,
    "games/list": finding.listing,
    "games/tree": finding.tree,
    "games/add": adding.add,
    "games/open": games.open_entry,
    "games/save": games.save,
    "games/label": games.label,
    "games/study": games.study_game,
    "games/export": finding.export,
    "games/adopt": games.adopt,
    "cards/new": cards.new,
    "cards/table": cards.table,
    "cards/play": cards.play,
    "cards/reply": cards.reply,
    "cards/next": cards.next_deal,
    "cards/undo": cards.undo,
    "cards/redo": cards.redo,
    "cards/review": card_review.review,
    "cards/hint": cards.hint,
    "cards/judge": cards.judge,
}
# The Windows registry may say otherwise, and browsers then refuse these files.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(thinker: Thinker, library: Library) -> Starlette:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    services = [thinker, library, SavedMatches(library), tables.Builder(thinker)]
    by_type = {type(service): service for service in services}
    api = [_route(path, work, by_type) for path, work in _ENDPOINTS.items()]
    return Starlette(
        routes=[
            Mount("/api", routes=api),
            Route("/catalogues.json", _catalogues),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys(
            (HTTPException, ValueError, ClientDisconnect, Exception), _explain
        ),
    )


def _route(path: str, work: Callable[..., Any], services: dict[Any, Any]) -> Route:
    """`work` gets its arguments by their types: first the request, then services or a `Job`.

    The request's fields are in its address if it is a download, or if its body is a file:
    a small one as `bytes`, or an `Upload` of any size.
    """
    kind, *needs, result = get_type_hints(work).values()
    is_download = result is Response
    has_query = is_download or bytes in needs or Upload in needs

    async def endpoint(request: Request) -> Response:
        body = await (Upload.of(request) if Upload in needs else read_bytes(request))
        record = dict(request.query_params) if has_query else parsed(cast(bytes, body))
        asked = asked_in(request, record, kind, strict=not has_query)

        def run(job: Job | None = None) -> Any:
            given = services | {type(body): body, Job: job}
            return work(asked, *(given[need] for need in needs))

        if Job in needs:
            return Job(services[Thinker], run)
        found = await run_in_threadpool(run)
        return cast(Response, found) if is_download else answer(found)

    return Route(f"/{path}", endpoint, methods=["GET" if is_download else "POST"])


def _catalogues(request: Request) -> Response:
    """All languages at once, so that the page can change language while the server is away."""
    return answer({lang: page_catalogue(lang) for lang in languages()})


async def _explain(request: Request, error: Exception) -> Response:
    lang = getattr(request.state, "lang", ENGLISH)
    if isinstance(error, HTTPException):
        return answer({"error": translated(error.detail, lang)}, error.status_code, error.headers)
    if isinstance(error, LibraryError | MissingError):
        may_pass = isinstance(error, LibraryError) and error.reason in ("busy", "unwritable")
        trouble = {"error": trouble_text(error, lang), "trouble": True}
        return answer(trouble, 409 if may_pass else 404)
    if isinstance(error, ValueError):
        return answer({"error": translated(error, lang)}, 400)
    if isinstance(error, ClientDisconnect):
        return answer({"error": translated(_("the request was cut short"), lang)}, 400)
    fault = _("damcore has a fault; its terminal shows the details")
    return answer({"error": translated(fault, lang)}, 500)
