"""Contests between two klaverjas players."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Any

from ..._pack import SIDES
from ..._thinking.contest import Contestant, ContestResult, OnDeals, Pair, Player, mirrored
from ...limits import Limits
from ..rules.match import Match
from .choice import choose


def contest(
    first: Player,
    second: Player = "full",
    pairs: int = 100,
    *,
    rules: str = "rotterdam",
    bidding: str = "turned",
    first_speaker: str = "leader",
    signals: str | tuple[str, str] = "none",
    own_trumps: bool = False,
    honour_fours: bool = False,
    jobs: int | None = None,
    on_pair: Callable[[Pair], object] | None = None,
    on_deals: OnDeals | None = None,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> ContestResult:
    """Plays `pairs` deals twice each, with the sides exchanged. The result is that of `first`.

    A player is a level, a function from a `View` to a card, or its name as "module:function". The
    café player calls for everyone, so that both deals have one contract; with `own_trumps` the
    players do, from a `BiddingView`. `signals` are those of both, or of each. A player that
    raises, or makes an illegal choice, gives a `PlayerError` with the deal.

    `jobs` pairs are played at a time (default: one for each core): in processes if a player is
    given by name, and otherwise on threads. A function that keeps state needs `jobs=1`.

    `on_pair` gets the two leads of each finished pair, and `on_deals` the JSON objects of its
    deals, with their "players" and "score". The limits are for each decision of a level; `seed`
    fixes the deals too, and `stop` ends the contest with the pairs so far.
    """
    players = Contestant(first, choose), Contestant(second, choose)
    is_pair = isinstance(signals, tuple | list) and len(signals) == len(players)
    table = {"bidding": bidding, "first_speaker": first_speaker, "honour_fours": honour_fours}
    both = signals if is_pair else [signals] * 2
    new_match = partial(one_deal, table | {"rules": rules}, both, own_trumps)
    limits = Limits(time=time, samples=samples, threads=threads, seed=seed, stop=stop)
    return mirrored(players, new_match, pairs, limits, jobs, on_pair, on_deals)


def one_deal(
    settings: dict[str, Any], signals: Sequence[Any], own_trumps: bool, seed: int, side: int
) -> Match:
    """The first of the `signals` are those of `side`. `settings` are arguments of `Match`."""
    by_side = {SIDES[side]: signals[0], SIDES[1 - side]: signals[1]}
    match = Match(length=1, seed=seed, signals=by_side, **settings)
    while not match.deal and not own_trumps:
        match.play(choose(match.view(str(match.turn)), "rules"))
    return match
