"""The computer players of klaverjas, by level."""

from collections.abc import Mapping
from dataclasses import replace
from threading import Event
from typing import Any, TypeVar

from ..._pack import SIDES
from ...limits import Budget, parse_level
from ..rules.bidding import BiddingView
from ..rules.deal import Deal, View
from .cafe import cafe_call, cafe_card, signal_bonus, truthful_cards
from .estimates import FLAT, FULL, estimate_calls, estimate_cards

Seen = TypeVar("Seen", Deal, View, BiddingView)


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
    if isinstance(view, BiddingView):
        return next(iter(estimate_calls(view, budget, method)[0]))
    cards = estimate_cards(view, budget, method)[0]
    if level == "full":
        return next(iter(cards))
    # Random playouts do not read signals, so this player follows the café's rules for them.
    truthful = [card for card in cards if card in truthful_cards(view)]
    return max(truthful, key=lambda card: signal_bonus(view, card) - cards[card]._finding.behind)


def among(seen: Seen, levels: Mapping[str, str]) -> Seen:
    """A deal or a view for the coach, at a table where some seats have these `levels`.

    The random player gives and reads no signals, so its side is taken to play without them.
    """
    silent = [seat for seat, level in levels.items() if level == "random"]
    if not silent:
        return seen
    agreed = dict.fromkeys(SIDES, seen.signals) if isinstance(seen.signals, str) else seen.signals
    signals = {side: "none" if set(side) & set(silent) else agreed[side] for side in SIDES}
    if isinstance(seen, Deal):
        return Deal.from_dict(seen.to_dict() | {"signals": signals})
    if isinstance(seen, View):
        arguments: dict[str, Any] = seen._arguments() | {"signals": signals}
        return View(**arguments)
    return replace(seen, signals=signals)
