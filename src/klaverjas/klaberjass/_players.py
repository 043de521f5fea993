"""The computer players of Klaberjass, by level."""

from threading import Event

from .._coaching.verdicts import require_view
from .._pack import whole_suit
from ..limits import Budget, parse_level
from ._deal import View
from ._estimates import best_card


def choose(
    view: View,
    level: str = "full",
    *,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> str:
    """The card of a player of this level. The flat player takes 1,000 worlds if time allows."""
    level, budget = parse_level(level), Budget(time, samples, threads, seed, stop)
    budget.for_player(level)
    require_view(view, View)
    view._require_turn()
    legal = view.legal_cards()
    if level == "random" or len(legal) == 1:
        return budget.random.choice(legal)
    if level == "rules":
        return _answer(view, legal) if view.current_trick else _lead(view, legal)
    return best_card(view, budget, exact=level == "full")


def _lead(view: View, legal: list[str]) -> str:
    """Draw trumps with winners, cash winners that will not be trumped, or else lead low."""
    possible, trumps = view._possible, whole_suit(view.trump)

    def is_likely_winner(card: str) -> bool:
        suit = possible & whole_suit(card[1])
        if suit & view._beating(card):
            return False
        if card[1] == view.trump:
            return bool(suit)
        return not possible & trumps or suit.bit_count() >= 3 or bool(suit & view._known)

    if winners := [card for card in legal if is_likely_winner(card)]:
        return max(winners, key=lambda card: (card[1] == view.trump, view._points(card)))
    return min(legal, key=lambda card: _worth_keeping(view, card))


def _answer(view: View, legal: list[str]) -> str:
    """Take the trick with the card that is least needed later, or give the least away."""

    def gain(card: str) -> float:
        trick = view._trick_with(card)
        if trick.winner != view.seat:
            return -trick.points - _worth_keeping(view, card)
        return (
            trick.points
            - (card[1] == view.trump) * 5
            - view._is_master(card) * (view._points(card) + 2)
        )

    return max(legal, key=gain)


def _worth_keeping(view: View, card: str) -> float:
    return view._points(card) + 12 * (card[1] == view.trump) + 5 * view._is_master(card)
