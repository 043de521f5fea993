"""The computer players of Klaberjass, contests between them, and the open-card solver."""

from collections.abc import Callable
from functools import partial
from threading import Event

from .. import _core
from .._input.notation import parse_seat
from .._pack import whole_suit
from .._play.tricks import Solution, ranked, require_kind
from .._thinking.contest import Contestant, ContestResult, OnDeals, Pair, Player, mirrored
from ..limits import Budget, Limits, parse_level
from ._deal import SEATS, Deal, View, opponent_of
from ._estimates import best_card
from ._match import Match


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
    require_kind(view, View)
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
        spent = 5 * (card[1] == view.trump) + view._is_master(card) * (view._points(card) + 2)
        return trick.points - spent

    return max(legal, key=gain)


def _worth_keeping(view: View, card: str) -> float:
    return view._points(card) + 12 * (card[1] == view.trump) + 5 * view._is_master(card)


def contest(
    first: Player,
    second: Player = "full",
    pairs: int = 100,
    *,
    ten_low: bool = False,
    jobs: int | None = None,
    on_pair: Callable[[Pair], object] | None = None,
    on_deals: OnDeals | None = None,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> ContestResult:
    """Plays `pairs` rounds twice each, with the hands exchanged, as `klaverjas.contest` does."""
    players = Contestant(first, choose), Contestant(second, choose)
    limits = Limits(time=time, samples=samples, threads=threads, seed=seed, stop=stop)
    return mirrored(players, partial(_one_round, ten_low), pairs, limits, jobs, on_pair, on_deals)


def _one_round(ten_low: bool, seed: int, side: int) -> Match:
    return Match(leader=SEATS[0], ten_low=ten_low, seed=seed)


def solve(deal: Deal, seat: str | None = None) -> Solution:
    """The final lead in points of `seat` (default: the leader) under best play with open cards.

    Sequences and the tricks already taken count, so the seat wins the round if it is above zero.
    """
    require_kind(deal, Deal)
    seat = deal.leader if seat is None else parse_seat(seat, SEATS)
    so_far, mover = deal._lead_of(seat), deal.turn
    if mover is None:
        return Solution(so_far, {})
    own, other = (deal._dealt[each] & ~deal._gone for each in (mover, opponent_of(mover)))
    margins = _core.klaberjass_solve(deal._trump_number, deal.ten_low, own, other, deal._led)
    sign = 1 if mover == seat else -1
    return ranked({card: so_far + sign * rest for card, rest in margins.items()}, mover == seat)
