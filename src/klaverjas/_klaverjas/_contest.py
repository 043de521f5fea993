"""Contests between two klaverjas players."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

from .._thinking.contest import Chooser, ContestResult, Pair, PlayDeal, Player, chooser, mirrored
from ..limits import Limits
from ._deal import SIDES, View, side_of
from ._match import Match
from ._players import choose


def contest(
    first: Player,
    second: Player = "full",
    pairs: int = 100,
    *,
    rules: str = "rotterdam",
    bidding: str = "turned",
    own_trumps: bool = False,
    honour_fours: bool = False,
    on_pair: Callable[[Pair], object] | None = None,
    **limits: Unpack[Limits],
) -> ContestResult:
    """Plays `pairs` deals twice each, with the sides exchanged. The result is that of `first`.

    A player is a level, or a function from a `View` to a card. The café player calls for everyone,
    so that both deals have one contract; with `own_trumps` the players do, from a `BiddingView`.
    `on_pair` gets the two leads of each finished pair. The limits are for each decision of a
    level; `seed` fixes the deals too, and `stop` ends the contest with the pairs so far.
    """
    players = chooser(first, choose), chooser(second, choose)
    play = deal_between(
        players, own_trumps, rules=rules, bidding=bidding, honour_fours=honour_fours
    )
    return mirrored(play, pairs, limits, on_pair)


def deal_between(players: Sequence[Chooser], own_trumps: bool, **settings: Any) -> PlayDeal:
    """`settings` are arguments of `Match`."""
    cafe = chooser("rules", choose)

    def play(deal_seed: int, side: int, next_limits: Callable[[], Limits]) -> int:
        match = Match(length=1, seed=deal_seed, **settings)
        while match.turn:
            view = match.view(match.turn)
            player = players[side_of(match.turn) != SIDES[side]]
            if not isinstance(view, View) and not own_trumps:
                player = cafe
            match.play(player(view, **next_limits()))
        return match.totals[SIDES[side]] - match.totals[SIDES[1 - side]]

    return play
