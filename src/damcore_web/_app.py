"""The application: its addresses, and what becomes of errors."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from damcore_support.catalogue import _, languages, page_catalogue, translated

from ._cards import review as card_review
from ._cards import routes as cards
from ._cards.taken_back import TakenBack
from ._draughts import analysis, exchange, exercises, play, review, tables
from ._games import routes as games
from ._games.collection import Collection
from ._guard import Guard
from ._messages import TroubleError, answer, language_of, problem
from ._thinking import Thinker

STATIC = Path(__file__).with_name("static")
_ENDPOINTS = {
    "draughts/position": play.position,
    "draughts/move": play.move,
    "draughts/reply": play.reply,
    "draughts/judge": play.judge,
    "draughts/hint": play.hint,
    "draughts/analyse": analysis.analyse,
    "draughts/import": exchange.import_games,
    "draughts/review": review.review,
    "draughts/exercises": exercises.mine,
    "draughts/study": exchange.new_study,
    "draughts/export": exchange.export_game,
    "tables/offers": tables.offers,
    "tables/build": tables.build,
    "tables/progress": tables.progress,
    "tables/stop": tables.stop,
    "games/list": games.listing,
    "games/open": games.open_entry,
    "games/save": games.save,
    "games/label": games.label,
    "games/study": games.study_game,
    "games/export": games.export_all,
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


def create_app(thinker: Thinker, collection: Collection) -> Starlette:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    api = [Route(f"/{path}", endpoint, methods=["POST"]) for path, endpoint in _ENDPOINTS.items()]
    app = Starlette(
        routes=[
            Mount("/api", routes=api),
            Route("/catalogues.json", _catalogues),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys(
            (HTTPException, TroubleError, ValueError, ClientDisconnect, Exception), _explain
        ),
    )
    app.state.thinker, app.state.collection = thinker, collection
    app.state.taken_back = TakenBack()
    return app


def _catalogues(request: Request) -> Response:
    """All languages at once, so that the page can change language while the server is away."""
    return answer({lang: page_catalogue(lang) for lang in languages()})


async def _explain(request: Request, error: Exception) -> Response:
    lang = language_of(request)
    if isinstance(error, HTTPException):
        return problem(error.status_code, translated(error.detail, lang), error.headers)
    if isinstance(error, TroubleError):
        trouble = {"error": translated(error, lang), "trouble": error.described()}
        return answer(trouble, error.status)
    if isinstance(error, ValueError):
        return problem(400, translated(error, lang))
    if isinstance(error, ClientDisconnect):
        return problem(400, translated(_("the request was cut short"), lang))
    return problem(500, translated(_("damcore has a fault; its terminal shows the details"), lang))
