"""Contests between two Klaberjass players."""

import random
from collections.abc import Callable
from typing import Unpack

from .._thinking.contest import ContestResult, Pair, Player, chooser, mirrored
from ..limits import Limits
from ._deal import SEATS
from ._match import shuffled_deal
from ._players import choose


def contest(
    first: Player,
    second: Player = "full",
    pairs: int = 100,
    *,
    ten_low: bool = False,
    on_pair: Callable[[Pair], object] | None = None,
    **limits: Unpack[Limits],
) -> ContestResult:
    """Plays `pairs` rounds twice each, with the hands exchanged, as `klaverjas.contest` does."""
    players = chooser(first, choose), chooser(second, choose)

    def play(deal_seed: int, side: int, next_limits: Callable[[], Limits]) -> int:
        deal = shuffled_deal(random.Random(deal_seed), SEATS[0], ten_low)
        while deal.turn:
            player = players[deal.turn != SEATS[side]]
            deal.play(player(deal.view(deal.turn), **next_limits()))
        return deal._lead_of(SEATS[side])

    return mirrored(play, pairs, limits, on_pair)
