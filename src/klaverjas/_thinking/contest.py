"""Contests between two players. Each deal is played twice, with the sides exchanged."""

import math
import pkgutil
import random
import statistics
import traceback
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from damcore_support.catalogue import _
from damcore_support.checks import quoted, whole_number
from damcore_support.machine import usable_cores

from .._errors import IllegalChoiceError, IllegalPlayError, PlayerError
from .._play.match import match_seed, shuffler
from ..limits import MAX_THREADS, Budget, Limits, parse_level

MAX_PAIRS = 10**7

# A level, a function from a view to a choice, or the name of one as "module:function".
Player = str | Callable[[Any], str]
# The first player's lead in both deals of a pair.
Pair = tuple[int, int]
# From a seed and the first player's side, 0 or 1, to a match of which one deal is played.
NewMatch = Callable[[int, int], Any]
OnDeals = Callable[[list[dict[str, Any]]], object]


@dataclass(frozen=True, repr=False)
class ContestResult:
    """`leads` has the first player's lead in points in both deals of each pair.

    Standard errors are taken over the pairs, and are None for a single one.
    """

    leads: tuple[Pair, ...]

    @property
    def pairs(self) -> int:
        return len(self.leads)

    @property
    def lead(self) -> float:
        """In points a deal."""
        return statistics.fmean(self._points())

    @property
    def standard_error(self) -> float | None:
        """Of `lead`."""
        return _standard_error(self._points())

    @property
    def wins(self) -> int:
        """In deals, as are `ties` and `losses`."""
        return sum(lead > 0 for pair in self.leads for lead in pair)

    @property
    def ties(self) -> int:
        return sum(pair.count(0) for pair in self.leads)

    @property
    def losses(self) -> int:
        return 2 * self.pairs - self.wins - self.ties

    @property
    def share(self) -> float:
        """Of the deals, from 0 to 1; a tie counts half."""
        return statistics.fmean(self._shares())

    @property
    def share_error(self) -> float | None:
        return _standard_error(self._shares())

    def _points(self) -> list[float]:
        return [sum(pair) / 2 for pair in self.leads]

    def _shares(self) -> list[float]:
        return [0.5 + sum((lead > 0) - (lead < 0) for lead in pair) / 4 for pair in self.leads]

    def __repr__(self) -> str:
        return f"<ContestResult of {self.pairs} pairs>"


def _standard_error(values: Sequence[float]) -> float | None:
    return statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None


class Contestant:
    """`choose` is the game's own, for a player that is a level."""

    def __init__(self, player: Player, choose: Callable[..., str]) -> None:
        self._player, self._choose = player, choose
        # Only by its name can another process find a function.
        self.is_named = isinstance(player, str) and ":" in player
        if self.is_named:
            _function_named(str(player))
        elif not callable(player):
            self._player = player = parse_level(player)
        self.name = (
            player if isinstance(player, str) else getattr(player, "__name__", quoted(player))
        )

    def take_turn(self, match: Any, limits: Limits) -> None:
        view, player = match.view(match.turn), self._player
        if isinstance(player, str) and not self.is_named:
            match.play(self._choose(view, player, **limits))
            return
        function = _function_named(player) if isinstance(player, str) else player
        who = {"player": self.name, "seat": view.seat}
        try:
            choice = function(view)
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
            problem = _("{player} as {seat} raised {error}", error=cause, **who)
            raise PlayerError(problem, _described(match)) from error
        try:
            match.play(choice)
        except ValueError as error:
            problem = _("{player} as {seat} made an illegal choice: {error}", error=error, **who)
            if isinstance(error, IllegalPlayError):
                raise IllegalChoiceError(problem, _described(match)).because(error) from error
            raise PlayerError(problem, _described(match)) from error


def _function_named(name: str) -> Callable[[Any], str]:
    try:
        function: Callable[[Any], str] = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        problem = _("cannot load {name}: {kind}: {error}")
        kind = type(error).__name__
        raise ValueError(problem.format(name=quoted(name), kind=kind, error=error)) from error
    if not callable(function):
        raise ValueError(_("{name} is no function; write module:function", name=quoted(name)))
    return function


def _described(match: Any) -> dict[str, Any]:
    """The JSON object of its deal, or of its bidding so far."""
    return dict(match.deal.to_dict() if match.deal else match._history()[-1], leader=match.leader)


def mirrored(
    players: Sequence[Contestant],
    new_match: NewMatch,
    pairs: int,
    limits: Limits,
    jobs: int | None = 1,
    on_pair: Callable[[Pair], object] | None = None,
    on_deals: OnDeals | None = None,
) -> ContestResult:
    """`jobs` pairs are played at a time; None takes every core."""
    from damcore_support.processes import Processes, Threads

    pairs = whole_number(_("the number of pairs"), pairs, 1, MAX_PAIRS)
    threads = Budget(**limits).threads  # Refuses bad limits, also where no player would read them.
    if jobs is None:
        jobs = usable_cores() // (1 if limits.get("threads") is None else threads)
    jobs = min(whole_number("jobs", jobs, 1, MAX_THREADS), pairs)
    in_processes = any(player.is_named for player in players)
    seed, stop, abandon = match_seed(limits.get("seed")), limits.get("stop"), Event()
    if jobs > 1:
        shared_stop = None if in_processes else stop or abandon
        limits = limits | Limits(threads=limits.get("threads") or 1, stop=shared_stop)
    task, leads = partial(_play_pair, players, new_match, seed, limits), list[Pair]()
    with closing(Processes(jobs) if in_processes else Threads(jobs)) as pool:
        try:
            results = pool.map(task, range(pairs), True) if jobs > 1 else map(task, range(pairs))
            for pair, deals in results:
                # After a stop the players no longer think, so only a first pair still counts.
                if leads and stop is not None and stop.is_set():
                    break
                leads.append(pair)
                if on_deals:
                    on_deals(deals)
                if on_pair:
                    on_pair(pair)
        finally:
            abandon.set()
    return ContestResult(tuple(leads))


def _play_pair(
    players: Sequence[Contestant], new_match: NewMatch, seed: int, limits: Limits, number: int
) -> tuple[Pair, list[dict[str, Any]]]:
    """The first player's leads, and the JSON objects of both deals."""
    deal_seed, leads, deals = shuffler(seed, number).getrandbits(53), [], []
    for side in (0, 1):
        match, seeds = new_match(deal_seed, side), random.Random(deal_seed + 1)
        seated = {seat: players[(index + side) % 2] for index, seat in enumerate(match._SEATS)}
        try:
            while match.turn:
                seated[match.turn].take_turn(match, limits | Limits(seed=seeds.getrandbits(64)))
        except PlayerError as error:
            error.problem = _("pair {number}: {problem}", number=number + 1, problem=error.problem)
            raise
        score, names = match.deal.score(), {seat: player.name for seat, player in seated.items()}
        totals = list(score.values())
        leads.append(totals[side] - totals[1 - side])
        deals.append(_described(match) | {"players": names, "score": score, "pair": number + 1})
    return (leads[0], leads[1]), deals
