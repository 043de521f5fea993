"""Matches between two levels. Each deal is played twice, with the sides exchanged."""

import math
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import Unpack

from ._deal import SIDES, View, side_of
from ._determinize import Limits
from ._match import Match
from ._players import choose
from ._saved import match_seed, shuffler

# A level, or a function of the view and the limits that chooses a card.
Player = str | Callable[..., str]


def mean_and_error(values: Sequence[float]) -> tuple[float, float | None]:
    """One value has no standard error."""
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None
    return statistics.fmean(values), error


def mirrored(
    play: Callable[[int, int, random.Random], int], pairs: int, seed: int | None
) -> Iterator[tuple[int, int]]:
    """`play(deal seed, side of the first player, seeds for decisions)` gives that player's lead."""
    seed = match_seed(seed)
    for number in range(pairs):
        deal_seed = shuffler(seed, number).getrandbits(53)
        first, second = (play(deal_seed, side, random.Random(deal_seed + 1)) for side in (0, 1))
        yield first, second


def contest(
    players: tuple[Player, Player],
    pairs: int,
    *,
    rules: str = "rotterdam",
    bidding: str = "turned",
    own_trumps: bool = False,
    honour_fours: bool = False,
    **limits: Unpack[Limits],
) -> Iterator[tuple[int, int]]:
    """The first player's lead in both deals of each pair.

    Unless `own_trumps`, the café player calls for everyone, so both deals have one contract.
    """

    def play(deal_seed: int, side: int, seeds: random.Random) -> int:
        match = Match(
            rules=rules, bidding=bidding, length=1, honour_fours=honour_fours, seed=deal_seed
        )
        while match.turn:
            view = match.view(match.turn)
            player = players[side_of(match.turn) != SIDES[side]]
            if not isinstance(view, View) and not own_trumps:
                player = "rules"
            limits["seed"] = seeds.getrandbits(64)
            if isinstance(player, str):
                match.play(choose(view, player, **limits))
            else:
                match.play(player(view, **limits))
        return match.totals[SIDES[side]] - match.totals[SIDES[1 - side]]

    return mirrored(play, pairs, limits.get("seed"))
