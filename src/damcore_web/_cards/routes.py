"""Klaverjas and Klaberjass: the player's choices, the computer's, and the coach."""

from collections.abc import Callable
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

import klaverjas

from .._messages import Fields, Json, answer, read_fields
from .._thinking import think
from . import games
from .games import PLAYER, Match
from .matches import SavedMatches
from .tables import describe, progress

_MAX_PROGRESS = 10**15


async def new(request: Request) -> Response:
    match = games.start(await read_fields(request))
    name = await run_in_threadpool(_matches(request).add, match)
    return answer({"id": name, "table": describe(match)})


async def table(request: Request) -> Response:
    _, match = await _asked_about(request)
    return answer({"table": describe(match)})


async def play(request: Request) -> Response:
    """The player's card or call, or the rule against it."""
    fields = await read_fields(request)
    choice, lang = fields.text("choice"), fields.lang

    def make_choice(match: Match) -> None:
        # Out of turn, a refusal would tell what another seat holds.
        _require_turn(match, of_player=True)
        match.play(choice)

    try:
        return await _changed(request, fields, make_choice)
    except klaverjas.IllegalPlayError as error:
        return answer({"refusal": error.explain(lang)})


async def reply(request: Request) -> Response:
    """One card or call of the computer."""
    fields, match = await _asked_about(request)
    level = fields.one_of("level", klaverjas.LEVELS)
    if not _is_current(fields, match):
        return answer({"table": describe(match)})
    _require_turn(match, of_player=False)
    choice = await think(request, lambda stop: games.choose(match, level, stop))
    return await _changed(request, fields, lambda latest: latest.play(choice))


async def next_deal(request: Request) -> Response:
    return await _changed(request, await read_fields(request), lambda match: match.next_deal())


async def undo(request: Request) -> Response:
    fields = await read_fields(request)
    take_back = partial(request.app.state.taken_back.take_back, fields.text("id"))
    return await _changed(request, fields, take_back)


async def redo(request: Request) -> Response:
    fields = await read_fields(request)
    put_back = partial(request.app.state.taken_back.put_back, fields.text("id"))
    return await _changed(request, fields, put_back)


async def hint(request: Request) -> Response:
    fields, match = await _asked_about(request)
    _require_turn(match, of_player=True)
    level, lang = fields.one_of("level", klaverjas.LEVELS, "full"), fields.lang
    return answer(await think(request, partial(games.advise, match, level, lang)))


async def judge(request: Request) -> Response:
    fields, match = await _asked_about(request)
    choice, lang = fields.text("choice"), fields.lang
    level = fields.one_of("level", klaverjas.LEVELS, "full")
    return answer(await think(request, partial(games.judge, match, choice, level, lang)))


async def _asked_about(request: Request) -> tuple[Fields, Match]:
    fields = await read_fields(request)
    return fields, await run_in_threadpool(_matches(request).load, fields.text("id"))


async def _changed(request: Request, fields: Fields, change: Callable[[Match], None]) -> Response:
    """The table after the change. A page that has fallen behind only gets the table."""

    def apply() -> Json:
        with _matches(request).changing(fields.text("id")) as match:
            if _is_current(fields, match):
                change(match)
        return {"table": describe(match)}

    return answer(await run_in_threadpool(apply))


def _is_current(fields: Fields, match: Match) -> bool:
    return fields.number("progress", 0, _MAX_PROGRESS) == progress(match)


def _require_turn(match: Match, *, of_player: bool) -> None:
    if match.turn is None:
        raise ValueError("the deal is over")
    if (match.turn == PLAYER) != of_player:
        raise ValueError("it is not your turn" if of_player else "it is your turn")


def _matches(request: Request) -> SavedMatches:
    matches: SavedMatches = request.app.state.collection.matches
    return matches
