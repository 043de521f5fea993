"""Runs the determinization loop on a klaverjas view."""

from dataclasses import dataclass, field

from .. import _core
from .._pack import SEATS, SUITS, set_of
from .._thinking.determinize import Budget, Finding, Scale, survey
from .._thinking.estimates import survey_cards
from ._bidding import PASS, BiddingView
from ._deal import View
from ._policy import read_policy

POLICY = read_policy()
SCALE = Scale(surprise=200, trifle=0.05)
_UNKNOWN_BIDDING, _FORCED_BIDDING = -2, -1


@dataclass(frozen=True)
class Method:
    """How worlds are drawn and judged. They are solved once `exact_tricks` tricks are left."""

    policy: _core.Policy | None = POLICY
    weighted: bool = True
    exact_tricks: int = 5


FULL = Method()
FLAT = Method(policy=None, weighted=False, exact_tricks=0)


@dataclass(frozen=True)
class Estimate:
    """`expected` is the score difference for the advised side, and `error` its standard error.

    For a card, `nat_chance` is the chance that the makers, whoever they are, go nat. For a call
    it is the chance that the advised side does.
    """

    expected: float
    error: float
    nat_chance: float
    _finding: Finding = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, float]:
        return {
            "expected": round(self.expected, 2),
            "error": round(self.error, 2),
            "nat_chance": round(self.nat_chance, 4),
        }


def card_worlds(view: View, method: Method) -> _core.CardWorlds:
    bidding = view.bidding or {}
    offered = _FORCED_BIDDING if bidding else _UNKNOWN_BIDDING
    if "offered" in bidding:
        offered = SUITS.index(bidding["offered"])
    return _core.CardWorlds(
        view._referee,
        SEATS.index(view.seat),
        view._held,
        method.policy,
        method.weighted,
        method.exact_tricks,
        offered,
        bidding.get("passes", 0),
    )


def estimate_cards(
    view: View, budget: Budget, method: Method = FULL, keep: str | None = None
) -> tuple[dict[str, Estimate], int]:
    """Each legal card, best first, and the number of worlds."""
    view._require_turn()
    cards, samples = survey_cards(view, card_worlds(view, method), budget, SCALE, keep)
    return {card: _estimate(found) for card, found in cards.items()}, samples


def estimate_calls(
    view: BiddingView, budget: Budget, method: Method = FULL
) -> tuple[dict[str, Estimate], int]:
    view._require_turn()
    calls = view.legal_calls()
    worlds = _core.TrumpWorlds(
        set_of(view.hand),
        [-1 if call == PASS else SUITS.index(call) for call in calls],
        SUITS.index(view.offered or SUITS[0]),
        view.passes,
        view.rules == "amsterdam",
        view.honour_fours,
        method.policy,
    )
    findings, samples = survey(worlds, budget, SCALE)
    return {calls[found.option]: _estimate(found) for found in findings}, samples


def _estimate(found: Finding) -> Estimate:
    return Estimate(found.value, found.error, found.facts[1], found)
