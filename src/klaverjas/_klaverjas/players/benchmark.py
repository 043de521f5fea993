"""Fixed deals on which to time the solver and the player."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from damcore_support.catalogue import _
from damcore_support.checks import whole_number

from ..coach.advice import advise
from ..rules.bidding import BiddingView
from ..rules.deal import Deal
from ..rules.match import Match
from .cafe import cafe_call
from .solver import search

MAX_DEALS = 10**6
WORLDS_A_DEAL = 64


@dataclass(frozen=True)
class Benchmark:
    """`nodes` (tricks searched) and `seconds` are the solver's; the nodes are the same on every
    run and machine. `worlds_per_second` is the speed of the full player."""

    deals: int
    nodes: int
    seconds: float
    worlds_per_second: float


def benchmark(deals: int = 50, on_deal: Callable[[], object] | None = None) -> Benchmark:
    """Times the opening leads of the fixed deals, on one thread. Calls `on_deal` after each."""
    deals = whole_number(_("the number of deals"), deals, 1, MAX_DEALS)
    nodes, solving, sampling = 0, 0.0, 0.0
    for deal in map(bench_deal, range(deals)):
        started = perf_counter()
        nodes += search(deal, "difference")[1]
        solved = perf_counter()
        advise(deal.view(deal.leader), samples=WORLDS_A_DEAL, threads=1, seed=1)
        solving += solved - started
        sampling += perf_counter() - solved
        if on_deal:
            on_deal()
    return Benchmark(deals, nodes, solving, deals * WORLDS_A_DEAL / sampling)


def bench_deal(number: int) -> Deal:
    """The same on every machine. The leader names trumps as the café player would."""
    match = Match(length=1, seed=number)
    match.play(cafe_call(BiddingView(match.leader, match.view(match.leader).hand)))
    return match.deals[0]
