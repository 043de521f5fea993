"""What differs between klaverjas and Klaberjass in starting a match and in thinking about it."""

import threading
from typing import Any

import klaverjas
from klaverjas import klaberjass

from ._messages import Fields, Json

PLAYER = "S"
GAMES = ("klaverjas", "klaberjass")
REPLY_SECONDS = 0.4
COACH_SECONDS = 0.5
MAX_TARGET = 99

Match = klaverjas.Match | klaberjass.Match


def start(fields: Fields) -> Match:
    options = fields.part("options")
    if fields.one_of("game", GAMES) == "klaberjass":
        target = options.number("target", 1, MAX_TARGET, 6)
        return klaberjass.Match(target=target, ten_low=options.flag("ten_low"), leader=PLAYER)
    return klaverjas.Match(
        rules=options.text("rules", "rotterdam"),
        bidding=options.text("bidding", "forced"),
        length=options.number("length", 1, 16, 16),
        honour_fours=options.flag("honour_fours"),
        leader=PLAYER,
    )


def choose(match: Match, level: str, stop: threading.Event) -> str:
    """For the seat whose turn it is, from its view alone."""
    assert match.turn
    library = _library(match)
    choice: str = library.choose(match.view(match.turn), level, time=REPLY_SECONDS, stop=stop)
    return choice


def advise(match: Match, lang: str, stop: threading.Event) -> Json:
    view = match.view(PLAYER)
    if isinstance(view, klaverjas.BiddingView):
        call = klaverjas.advise_trumps(view, time=COACH_SECONDS, stop=stop)
        return {"choice": call.choice, "text": call.explain(lang)}
    advice = _library(match).advise(view, time=COACH_SECONDS, stop=stop)
    return {"choice": advice.card, "text": advice.explain(lang)}


def judge(match: Match, choice: str, lang: str, stop: threading.Event) -> Json:
    """The verdict on a card or call of the player in this deal, on what was known before it."""
    deal: Any = match.deal
    if deal and choice in deal.played and choice in deal.hands[PLAYER]:
        earlier = deal.played[: deal.played.index(choice)]
        view = deal.from_dict(deal.to_dict() | {"played": earlier}).view(PLAYER)
        found = _library(match).judge(view, choice, time=COACH_SECONDS, stop=stop)
        return {"verdict": found.verdict, "text": found.explain(lang)}
    if isinstance(match, klaverjas.Match) and (PLAYER, choice) in match.calls:
        advice = klaverjas.advise_trumps(_before_call(match, choice), time=COACH_SECONDS, stop=stop)
        verdict = "best" if advice.choice == choice else "other"
        return {"verdict": verdict, "text": advice.explain(lang)}
    raise ValueError("the coach judges only your own cards and calls in this deal")


def _before_call(match: klaverjas.Match, call: str) -> klaverjas.BiddingView:
    return klaverjas.BiddingView(
        PLAYER,
        match.deal.hands[PLAYER] if match.deal else match.view(PLAYER).hand,
        leader=match.leader,
        offered=match.offered,
        passes=match.calls.index((PLAYER, call)),
        rules=match.rules,
        honour_fours=match.honour_fours,
    )


def _library(match: Match) -> Any:
    """The two have the same functions, each for its own kind of view."""
    return klaverjas if isinstance(match, klaverjas.Match) else klaberjass
