"""What differs between klaverjas and Klaberjass in starting a match and in thinking about it."""

import threading
from typing import Annotated, Any

from msgspec import Meta, Struct

import klaverjas
from damcore_support.catalogue import _
from damcore_support.checks import one_of, whole_number
from klaverjas import klaberjass

from .._messages import Json

PLAYER = "S"
GAMES = ("klaverjas", "klaberjass")
REPLY_SECONDS = 0.4
MAX_TARGET = 99
MAX_TOTAL = 5000

Match = klaverjas.Match | klaberjass.Match


class Options(Struct):
    """Of both games. The library checks the names."""

    rules: str = "rotterdam"
    bidding: str = "forced"
    first_speaker: str = "leader"
    signals: str = "standard"
    length: Annotated[int, Meta(ge=1, le=16)] = 16
    target: Annotated[int, Meta(ge=1, le=MAX_TOTAL)] | None = None
    honour_fours: bool = False
    ten_low: bool = False


def start(game: str, options: Options) -> Match:
    if one_of("game", game, GAMES) == "klaberjass":
        target = whole_number("target", options.target or 6, 1, MAX_TARGET)
        return klaberjass.Match(target=target, ten_low=options.ten_low, leader=PLAYER)
    return klaverjas.Match(
        rules=options.rules,
        bidding=options.bidding,
        first_speaker=options.first_speaker if options.bidding == "free" else "leader",
        signals=options.signals,
        length=None if options.target else options.length,
        target=options.target,
        honour_fours=options.honour_fours,
        leader=PLAYER,
    )


def choose(match: Match, level: str, stop: threading.Event) -> str:
    """For the seat whose turn it is, from its view alone."""
    assert match.turn
    library = _library(match)
    choice: str = library.choose(match.view(match.turn), level, time=REPLY_SECONDS, stop=stop)
    return choice


def advise(match: Match, level: str, lang: str, stop: threading.Event) -> Json:
    view, table = _at_table(match.view(PLAYER), level)
    if isinstance(view, klaverjas.BiddingView):
        call = klaverjas.advise_trumps(view, stop=stop)
        return {"choice": call.choice, "text": call.explain(lang)}
    advice = _library(match).advise(view, stop=stop, **table)
    return {"choice": advice.card, "text": advice.explain(lang)}


def own_choices(match: Match) -> list[str]:
    """The player's calls and cards in this deal."""
    calls = match.calls if isinstance(match, klaverjas.Match) else ()
    deal = match.deal
    cards = [card for card in deal.played if card in deal.hands[PLAYER]] if deal else []
    return [call for seat, call in calls if seat == PLAYER] + cards


def judge(match: Match, choice: str, level: str, lang: str, stop: threading.Event) -> Json:
    """The verdict on a card or call of the player in this deal, on what was known before it."""
    if choice not in own_choices(match):
        raise ValueError(_("the coach judges only your own cards and calls in this deal"))
    if isinstance(match, klaverjas.Match) and (PLAYER, choice) in match.calls:
        # Only the first speaker can speak twice: a pass, and then a suit.
        before = match.bidding_view(PLAYER, match.calls.index((PLAYER, choice)))
        call = klaverjas.judge_call(_at_table(before, level)[0], choice, stop=stop)
        return {"verdict": call.verdict, "text": call.explain(lang)}
    deal: Any = match.deal
    earlier = deal.played[: deal.played.index(choice)]
    view, table = _at_table(
        deal.from_dict(deal.to_dict() | {"played": earlier}).view(PLAYER), level
    )
    found = _library(match).judge(view, choice, stop=stop, **table)
    return {"verdict": found.verdict, "text": found.explain(lang)}


def _at_table(view: Any, level: str) -> tuple[Any, Json]:
    """The view and the arguments that tell the coach the level of the other players."""
    if isinstance(view, klaberjass.View):
        return view, {"opponent": level}
    return klaverjas.among(view, dict.fromkeys("NEW", level)), {}


def _library(match: Match) -> Any:
    """The two have the same functions, each for its own kind of view."""
    return klaverjas if isinstance(match, klaverjas.Match) else klaberjass
