"""Advice and verdicts for one seat, from its view alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from .._coaching.verdicts import Advice, Coach, Judgement, card_to_judge, judgement, require_view
from .._input.notation import parse_seats
from .._thinking.determinize import Budget
from ..limits import Limits
from . import _coach
from ._bidding import BiddingView
from ._deal import Deal, View
from ._estimates import FULL, Estimate, estimate_calls, estimate_cards

COACH = Coach(_coach.purpose, _coach.compare, _coach.outlook, verdict_bounds=(4, 12, 30))


@dataclass(frozen=True)
class TrumpAdvice:
    """`choice` is a suit or "pass"; `options` has every legal call, best first."""

    choice: str
    samples: int
    options: dict[str, Estimate]
    _view: BiddingView = field(repr=False, compare=False)

    @property
    def explanation(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        return _coach.explain_call(self._view, self.options, lang)

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "choice": self.choice,
            "samples": self.samples,
            "options": {call: estimate.to_dict() for call, estimate in self.options.items()},
            "explanation": self.explain(lang),
        }


def advise(view: View, *, weighted: bool = True, **limits: Unpack[Limits]) -> Advice[Estimate]:
    """The best card for the seat to play.

    Limits: `time` in seconds (default 0.5) or `samples`, `threads` (default: every core), `seed`,
    and `stop`, a threading.Event that ends the decision early. With `samples` and `seed` the
    advice is repeatable. Without `weighted`, every deal that fits the play is equally likely.
    """
    budget = Budget(**limits)
    require_view(view, View)
    return COACH.advice(view, *estimate_cards(view, budget, replace(FULL, weighted=weighted)))


def advise_trumps(view: BiddingView, **limits: Unpack[Limits]) -> TrumpAdvice:
    """The best suit to name, or whether to play or pass. The limits are those of `advise`."""
    budget = Budget(**limits)
    require_view(view, BiddingView)
    options, samples = estimate_calls(view, budget)
    return TrumpAdvice(next(iter(options)), samples, options, view)


def judge(view: View, card: str, **limits: Unpack[Limits]) -> Judgement[Estimate]:
    """A verdict on `card`, from the view before it was played. The limits are those of `advise`."""
    budget, card = Budget(**limits), card_to_judge(view, View, card)
    return judgement(COACH.advice(view, *estimate_cards(view, budget, keep=card)), card)


def review(
    deal: Deal, seats: str = "NESW", **limits: Unpack[Limits]
) -> Iterator[Judgement[Estimate]]:
    """Judges each card that `seats` played on what its player could know; limits are per card."""
    wanted = parse_seats(seats)
    replay = deal._rewound()
    for seat, card in list(deal._plays):
        if seat in wanted:
            yield judge(replay.view(seat), card, **limits)
        replay.play(card)
