"""Contests between two players. Each deal is played twice, with the sides exchanged."""

import math
import random
import statistics
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from damcore_support.catalogue import _
from damcore_support.checks import whole_number
from damcore_support.machine import usable_cores

from .._errors import PlayerError
from .._play.match import match_seed, shuffler
from ..limits import MAX_THREADS, Budget, Limits

MAX_PAIRS = 10**7

# The first player's lead in both deals of a pair.
Pair = tuple[int, int]
# The first player's lead in a deal, and the JSON object of that deal.
Played = tuple[int, dict[str, Any]]
# Plays the deal of this seed, the first player on side 0 or 1. The function gives the limits of
# each next decision.
PlayDeal = Callable[[int, int, Callable[[], Limits]], Played]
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


def mirrored(
    play: PlayDeal,
    pairs: int,
    limits: Limits,
    on_pair: Callable[[Pair], object] | None = None,
    jobs: int | None = 1,
    in_processes: bool = False,
    on_deals: OnDeals | None = None,
) -> ContestResult:
    """`jobs` pairs are played at a time; None takes every core."""
    pairs = whole_number(_("the number of pairs"), pairs, 1, MAX_PAIRS)
    threads = Budget(**limits).threads  # Refuses bad limits, also where no player would read them.
    if jobs is None:
        jobs = usable_cores() // (1 if limits.get("threads") is None else threads)
    jobs = min(whole_number("jobs", jobs, 1, MAX_THREADS), pairs)
    seed, stop, abandon = match_seed(limits.get("seed")), limits.get("stop"), Event()
    if jobs > 1:
        shared_stop = None if in_processes else stop or abandon
        limits = limits | Limits(threads=limits.get("threads") or 1, stop=shared_stop)
    leads: list[Pair] = []
    task = partial(_play_pair, play, seed, limits)
    with closing(_in_order(task, pairs, jobs, in_processes, abandon)) as results:
        for first, second in results:
            # After a stop the players no longer think, so this pair counts only if it is the first.
            if leads and stop is not None and stop.is_set():
                break
            leads.append((first[0], second[0]))
            if on_deals:
                on_deals([{**deal, "pair": len(leads)} for deal in (first[1], second[1])])
            if on_pair:
                on_pair(leads[-1])
    return ContestResult(tuple(leads))


def _in_order(
    task: Callable[[int], tuple[Played, Played]],
    pairs: int,
    jobs: int,
    in_processes: bool,
    abandon: Event,
) -> Generator[tuple[Played, Played], None, None]:
    if jobs == 1:
        yield from map(task, range(pairs))
        return
    from damcore_support.processes import Processes, Threads

    with closing(Processes(jobs) if in_processes else Threads(jobs)) as pool:
        try:
            yield from pool.map(task, range(pairs), ordered=True)
        finally:
            abandon.set()


def _play_pair(play: PlayDeal, seed: int, limits: Limits, number: int) -> tuple[Played, Played]:
    deal_seed = shuffler(seed, number).getrandbits(53)

    def played(side: int) -> Played:
        seeds = random.Random(deal_seed + 1)
        return play(deal_seed, side, lambda: limits | Limits(seed=seeds.getrandbits(64)))

    try:
        return played(0), played(1)
    except PlayerError as error:
        error.problem = _("pair {number}: {problem}", number=number + 1, problem=error.problem)
        raise
