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

from . import _analysis, _cards, _draughts, _exchange
from ._guard import Guard
from ._messages import problem
from ._saved import SavedMatches
from ._thinking import Thinker

STATIC = Path(__file__).with_name("static")
_ENDPOINTS = {
    "draughts/position": _draughts.position,
    "draughts/move": _draughts.move,
    "draughts/reply": _draughts.reply,
    "draughts/judge": _draughts.judge,
    "draughts/hint": _draughts.hint,
    "draughts/analyse": _analysis.analyse,
    "draughts/import": _exchange.import_games,
    "draughts/export": _exchange.export_game,
    "cards/new": _cards.new,
    "cards/table": _cards.table,
    "cards/play": _cards.play,
    "cards/reply": _cards.reply,
    "cards/next": _cards.next_deal,
    "cards/hint": _cards.hint,
    "cards/judge": _cards.judge,
}
# The Windows registry may say otherwise, and browsers then refuse these files.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(thinker: Thinker, matches: SavedMatches) -> Starlette:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    api = [Route(f"/{path}", endpoint, methods=["POST"]) for path, endpoint in _ENDPOINTS.items()]
    app = Starlette(
        routes=[Mount("/api", routes=api), Mount("/", StaticFiles(directory=STATIC, html=True))],
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys(
            (HTTPException, ValueError, ClientDisconnect, Exception), _explain
        ),
    )
    app.state.thinker, app.state.matches = thinker, matches
    return app


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    if isinstance(error, ValueError):
        return problem(400, str(error))
    if isinstance(error, ClientDisconnect):
        return problem(400, "the request was cut short")
    return problem(500, "damcore has a fault; its terminal shows the details")
