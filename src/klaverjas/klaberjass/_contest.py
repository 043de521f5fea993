"""Contests between two Klaberjass players."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event

from .._thinking.contest import ContestResult, OnDeals, Pair, Played, mirrored
from .._thinking.contestants import Contestant, Player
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
    play = partial(_play_round, players, ten_low)
    limits = Limits(time=time, samples=samples, threads=threads, seed=seed, stop=stop)
    return mirrored(
        play, pairs, limits, on_pair, jobs, any(each.is_named for each in players), on_deals
    )


def _play_round(
    players: Sequence[Contestant],
    ten_low: bool,
    deal_seed: int,
    side: int,
    next_limits: Callable[[], Limits],
) -> Played:
    deal = shuffled_deal(random.Random(deal_seed), SEATS[0], ten_low)
    while deal.turn:
        player = players[deal.turn != SEATS[side]]
        player.take_turn(deal.view(deal.turn), next_limits(), deal.play, deal.to_dict)
    names = {seat: players[seat != SEATS[side]].name for seat in SEATS}
    return deal._lead_of(SEATS[side]), deal.to_dict() | {"players": names, "score": deal.score()}
