"""The computer players of klaverjas, by level."""

from threading import Event

from ...limits import Budget, parse_level
from ..rules.bidding import BiddingView
from ..rules.deal import View
from .cafe import cafe_call, cafe_card
from .estimates import FLAT, FULL, estimate_calls, estimate_cards


def choose(
    view: View | BiddingView,
    level: str = "full",
    *,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> str:
    """The card, or the call (a suit or "pass"), of a player of this level.

    The limits are those of `advise`. The flat player always takes 1,000 worlds if time allows.
    """
    level, budget = parse_level(level), Budget(time, samples, threads, seed, stop)
    budget.for_player(level)
    if not isinstance(view, View | BiddingView):
        raise TypeError(f"a player needs a klaverjas view, not {type(view).__name__}")
    view._require_turn()
    choices = view.legal_cards() if isinstance(view, View) else view.legal_calls()
    if level == "random" or len(choices) == 1:
        return budget.random.choice(choices)
    if level == "rules":
        return cafe_card(view) if isinstance(view, View) else cafe_call(view)
    method = FULL if level == "full" else FLAT
    if isinstance(view, View):
        return next(iter(estimate_cards(view, budget, method)[0]))
    return next(iter(estimate_calls(view, budget, method)[0]))
