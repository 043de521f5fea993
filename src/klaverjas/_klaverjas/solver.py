"""The value of a klaverjas deal with open cards, and a benchmark of fixed deals."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from damcore_support.catalogue import _
from damcore_support.checks import one_of, whole_number

from .._play.tricks import Solution, ranked, require_kind
from .coach.advice import advise
from .players.cafe import cafe_call
from .rules.deal import Deal, side_of
from .rules.match import Match

OBJECTIVES = ("points", "difference", "score")
MAX_DEALS = 10**6
WORLDS_A_DEAL = 64


def solve(deal: Deal, objective: str = "score") -> Solution:
    """Exact values for the makers, over the whole deal, under best play with open cards.

    `points` is their card points with the last trick; `difference` is their points, roem and pit
    minus the defenders'; `score` is the difference on the score sheet, after nat.
    """
    objective = one_of(_("the objective"), objective, OBJECTIVES)
    require_kind(deal, Deal)
    if deal.turn is None:
        return Solution(_final_value(deal, objective), {})
    values = search(deal, objective)[0]
    return ranked(values, highest_first=deal.declarer in side_of(deal.turn))


def search(deal: Deal, objective: str) -> tuple[dict[int, int], int]:
    """The value of each legal card by its number, and how many tricks were searched."""
    hands = [hand & ~deal._gone for hand in deal._dealt.values()]
    return deal._referee.solve(hands, OBJECTIVES.index(objective))


def _final_value(deal: Deal, objective: str) -> int:
    makers = int(side_of(deal.declarer) == "EW")
    ours, theirs = deal._referee.totals(makers), deal._referee.totals(1 - makers)
    if objective == "score":
        return deal._referee.makers_score()
    return ours[0] if objective == "points" else sum(ours) - sum(theirs)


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
    match.play(cafe_call(match.bidding_view(match.leader, 0)))
    return match.deals[0]
