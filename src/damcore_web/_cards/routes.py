"""Klaverjas and Klaberjass: the player's choices, the computer's, and the coach."""

from collections.abc import Callable
from functools import partial

from msgspec import field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

import klaverjas
from damcore_support.catalogue import _
from damcore_support.checks import one_of

from .._messages import Asked, Json, answer, read
from .._thinking import think
from . import games
from .games import PLAYER, Match
from .matches import SavedMatches
from .tables import describe, progress


class New(Asked, kw_only=True):
    game: str
    options: games.Options = field(default_factory=games.Options)


class About(Asked, kw_only=True):
    """`progress` is that of the table that the page shows."""

    id: str
    level: str = "full"
    progress: int | None = None

    def __post_init__(self) -> None:
        self.level = one_of("level", self.level, klaverjas.LEVELS)


class Change(About, kw_only=True):
    progress: int


class Choice(Change, kw_only=True):
    choice: str


class Verdict(About, kw_only=True):
    choice: str


async def new(request: Request) -> Response:
    asked = await read(request, New)
    match = games.start(asked.game, asked.options)
    name = await run_in_threadpool(_matches(request).add, match)
    return answer({"id": name, "table": describe(match)})


async def table(request: Request) -> Response:
    return answer({"table": describe(await _load(request, await read(request, About)))})


async def play(request: Request) -> Response:
    """The player's card or call, or the rule against it."""
    asked = await read(request, Choice)

    def make_choice(match: Match) -> None:
        # Out of turn, a refusal would tell what another seat holds.
        _require_turn(match, of_player=True)
        match.play(asked.choice)

    try:
        return await _changed(request, asked, make_choice)
    except klaverjas.IllegalPlayError as error:
        return answer({"refusal": error.explain(asked.lang)})


async def reply(request: Request) -> Response:
    """One card or call of the computer."""
    asked = await read(request, Change)
    match = await _load(request, asked)
    if _is_behind(asked, match):
        return answer(_caught_up(match))
    _require_turn(match, of_player=False)
    choice = await think(request, partial(games.choose, match, asked.level))
    return await _changed(request, asked, lambda latest: latest.play(choice))


async def next_deal(request: Request) -> Response:
    return await _changed(request, await read(request, Change), lambda match: match.next_deal())


async def undo(request: Request) -> Response:
    asked = await read(request, Change)
    return await _changed(request, asked, partial(request.app.state.taken_back.take_back, asked.id))


async def redo(request: Request) -> Response:
    asked = await read(request, Change)
    return await _changed(request, asked, partial(request.app.state.taken_back.put_back, asked.id))


async def hint(request: Request) -> Response:
    asked = await read(request, About)
    match = await _load(request, asked)
    if _is_behind(asked, match):
        return answer(_caught_up(match))
    _require_turn(match, of_player=True)
    return answer(await think(request, partial(games.advise, match, asked.level, asked.lang)))


async def judge(request: Request) -> Response:
    asked = await read(request, Verdict)
    match = await _load(request, asked)
    # The computer plays on meanwhile, so being behind matters only if the choice has gone.
    if _is_behind(asked, match) and asked.choice not in games.own_choices(match):
        return answer(_caught_up(match))
    work = partial(games.judge, match, asked.choice, asked.level, asked.lang)
    return answer(await think(request, work))


async def _load(request: Request, asked: About) -> Match:
    return await run_in_threadpool(_matches(request).load, asked.id)


async def _changed(request: Request, asked: Change, change: Callable[[Match], None]) -> Response:
    """The table after the change. A page that has fallen behind only gets the table."""

    def apply() -> Json:
        with _matches(request).changing(asked.id) as match:
            if _is_behind(asked, match):
                return _caught_up(match)
            change(match)
        return {"table": describe(match)}

    return answer(await run_in_threadpool(apply))


def _is_behind(asked: About, match: Match) -> bool:
    return asked.progress not in (None, progress(match))


def _caught_up(match: Match) -> Json:
    return {"table": describe(match), "behind": True}


def _require_turn(match: Match, *, of_player: bool) -> None:
    if match.turn is None:
        raise ValueError(_("the deal is over"))
    if (match.turn == PLAYER) != of_player:
        raise ValueError(_("it is not your turn") if of_player else _("it is your turn"))


def _matches(request: Request) -> SavedMatches:
    matches: SavedMatches = request.app.state.collection.matches
    return matches
