"""What the page may know of a card match: the player's view and the score sheet, and no more."""

from dataclasses import asdict

import klaverjas
from klaverjas import klaberjass

from .._messages import Json
from .games import PLAYER, Match, own_choices

# More than the calls and cards of one deal.
_STEPS_A_DEAL = 100
# More than the steps of any match.
_STEPS_AN_UNDO = 10**6


def progress(match: Match) -> int:
    """Grows with every call, card, deal and undo. A request names it, so that none counts twice."""
    calls = len(match.calls) if isinstance(match, klaverjas.Match) else 0
    steps = match.number * _STEPS_A_DEAL + calls + (len(match.deal.played) if match.deal else 0)
    return match.taken_back * _STEPS_AN_UNDO + steps


def describe(match: Match) -> Json:
    shared = {
        "progress": progress(match),
        "phase": match.phase,
        "number": match.number,
        "dealer": match.dealer,
        "turn": match.turn,
        "totals": match.totals,
        "winner": match.winner,
        "can_undo": match.can_undo(PLAYER),
        "redos": match.redos,
        "last_choice": next(reversed(own_choices(match)), None),
    }
    return shared | (
        _klaverjas(match) if isinstance(match, klaverjas.Match) else _klaberjass(match)
    )


def _klaverjas(match: klaverjas.Match) -> Json:
    view = match.view(PLAYER)
    table: Json = {
        "rules": match.rules,
        "length": match.length,
        "target": match.target,
        "signals": match.signals,
        "offered": match.offered,
        "calls": match.calls,
        "sheet": [asdict(line) for line in match.sheet],
    }
    if isinstance(view, klaverjas.BiddingView):
        hand = klaverjas.sorted_cards(view.hand)
        return table | {"hand": hand, "legal": view.legal_calls(), "tricks": [], "trick": None}
    return table | _tricks(view) | {"declarer": view.declarer, "roem": view.roem()}


def _klaberjass(match: klaberjass.Match) -> Json:
    view = match.view(PLAYER)
    return _tricks(view, match.ten_low) | {
        "target": match.target,
        "ten_low": match.ten_low,
        "turned": view.turned,
        "announcements": {seat: asdict(said) for seat, said in view.announcements.items()},
        "sequences": view.sequences,
        "sequence_points": view.sequence_points(),
        "sheet": [
            {
                "trump": deal.trump,
                "points": deal.points(),
                "sequence_points": deal.sequence_points(),
                "score": deal.score(),
                "winner": deal.winner,
            }
            for deal in match.deals
            if deal.is_over
        ],
    }


def _tricks(view: klaverjas.View | klaberjass.View, ten_low: bool = False) -> Json:
    return {
        "trump": view.trump,
        "hand": klaverjas.sorted_cards(view.hand, view.trump, ten_low=ten_low),
        "legal": view.legal_cards(),
        "tricks": [asdict(trick) for trick in view.tricks],
        "trick": view.current_trick and asdict(view.current_trick),
        "points": view.points(),
    }
