"""Contests between two klaverjas players."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Any

from ..._pack import SEATS, SIDES
from ..._thinking.contest import ContestResult, OnDeals, Pair, Played, mirrored
from ..._thinking.contestants import Contestant, Player
from ...limits import Limits
from ..rules.deal import side_of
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
    settings = {
        "rules": rules,
        "bidding": bidding,
        "first_speaker": first_speaker,
        "honour_fours": honour_fours,
    }
    is_pair = isinstance(signals, tuple | list) and len(signals) == len(players)
    play = DealBetween(players, signals if is_pair else [signals] * 2, own_trumps, settings)
    limits = Limits(time=time, samples=samples, threads=threads, seed=seed, stop=stop)
    return mirrored(
        play, pairs, limits, on_pair, jobs, any(each.is_named for each in players), on_deals
    )


@dataclass(frozen=True)
class DealBetween:
    """Plays a deal for `mirrored`. `settings` are arguments of `Match`."""

    players: Sequence[Contestant]
    signals: Sequence[Any]
    own_trumps: bool
    settings: dict[str, Any]

    def __call__(self, deal_seed: int, side: int, next_limits: Callable[[], Limits]) -> Played:
        sides = SIDES[side], SIDES[1 - side]
        signals = dict(zip(sides, self.signals, strict=True))
        match = Match(length=1, seed=deal_seed, signals=signals, **self.settings)
        while match.turn:
            player = self.players[sides.index(side_of(match.turn))]
            if not match.deal and not self.own_trumps:
                player = Contestant("rules", choose)
            view = match.view(match.turn)
            player.take_turn(view, next_limits(), match.play, lambda: _described(match))
        names = {seat: self.players[sides.index(side_of(seat))].name for seat in SEATS}
        score = match.totals
        return score[sides[0]] - score[sides[1]], _described(match) | {
            "players": names,
            "score": score,
        }


def _described(match: Match) -> dict[str, Any]:
    if match.deal:
        return match.deal.to_dict()
    hands = {seat: match.view(seat).hand for seat in SEATS}
    return {"hands": hands, "leader": match.leader, "offered": match.offered, "calls": match.calls}
