"""Klaverjas and Klaberjass: the player's choices, the computer's, and the coach."""

from collections.abc import Callable

from msgspec import field

import klaverjas
from damcore_support.catalogue import _
from damcore_support.checks import one_of

from .._messages import Asked, Json
from .._thinking import Job
from . import games
from .games import PLAYER, Match
from .matches import SavedMatches
from .tables import describe, progress


class AtLevel(Asked, kw_only=True):
    level: str = "full"

    def __post_init__(self) -> None:
        self.level = one_of("level", self.level, klaverjas.LEVELS)


class New(AtLevel, kw_only=True):
    game: str
    options: games.Options = field(default_factory=games.Options)


class About(AtLevel, kw_only=True):
    """`progress` is that of the table that the page shows."""

    id: str
    progress: int | None = None


class Change(About, kw_only=True):
    progress: int


class Choice(Change, kw_only=True):
    choice: str


class Verdict(About, kw_only=True):
    choice: str


def new(asked: New, matches: SavedMatches) -> Json:
    match = games.start(asked.game, asked.options)
    return {"id": matches.add(match, asked.level), "table": describe(match)}


def table(asked: About, matches: SavedMatches) -> Json:
    return {"table": describe(matches.load(asked.id))}


def play(asked: Choice, matches: SavedMatches) -> Json:
    """The player's card or call, or the rule against it."""

    def make_choice(match: Match) -> None:
        # Out of turn, a refusal would tell what another seat holds.
        _require_turn(match, of_player=True)
        match.play(asked.choice)

    try:
        return _changed(asked, matches, make_choice)
    except klaverjas.IllegalPlayError as error:
        return {"refusal": error.explain(asked.lang)}


def reply(asked: Change, matches: SavedMatches, job: Job) -> Json:
    """One card or call of the computer."""
    match = matches.load(asked.id)
    if _is_behind(asked, match):
        return _caught_up(match)
    _require_turn(match, of_player=False)
    choice = games.choose(match, asked.level, job.stop)
    # A choice that was cut short is never played.
    return {} if job.stop.is_set() else _changed(asked, matches, lambda now: now.play(choice))


def next_deal(asked: Change, matches: SavedMatches) -> Json:
    return _changed(asked, matches, lambda match: match.next_deal())


def undo(asked: Change, matches: SavedMatches) -> Json:
    return _changed(asked, matches, lambda match: match.undo(PLAYER))


def redo(asked: Change, matches: SavedMatches) -> Json:
    return _changed(asked, matches, lambda match: match.redo())


def hint(asked: About, matches: SavedMatches, job: Job) -> Json:
    match = matches.load(asked.id)
    if _is_behind(asked, match):
        return _caught_up(match)
    _require_turn(match, of_player=True)
    return games.advise(match, asked.level, asked.lang, job.stop)


def judge(asked: Verdict, matches: SavedMatches, job: Job) -> Json:
    match = matches.load(asked.id)
    # The computer plays on meanwhile, so being behind matters only if the choice has gone.
    if _is_behind(asked, match) and asked.choice not in games.own_choices(match):
        return _caught_up(match)
    return games.judge(match, asked.choice, asked.level, asked.lang, job.stop)


def _changed(asked: Change, matches: SavedMatches, change: Callable[[Match], None]) -> Json:
    """The table after the change. A page that has fallen behind only gets the table."""
    with matches.changing(asked.id) as match:
        if _is_behind(asked, match):
            return _caught_up(match)
        change(match)
    return {"table": describe(match)}


def _is_behind(asked: About, match: Match) -> bool:
    return asked.progress not in (None, progress(match))


def _caught_up(match: Match) -> Json:
    return {"table": describe(match), "behind": True}


def _require_turn(match: Match, *, of_player: bool) -> None:
    if match.turn is None:
        raise ValueError(_("the deal is over"))
    if (match.turn == PLAYER) != of_player:
        raise ValueError(_("it is not your turn") if of_player else _("it is your turn"))
