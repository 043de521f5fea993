"""Going over a deal: a verdict on each call and card, and what each kind of error cost."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from threading import Event
from typing import TypeVar

from ..._input.notation import parse_seats
from ..._thinking.coach import Judgement, Verdict
from ..._thinking.determinize import FAULTS
from ...limits import Limits
from ..players.estimates import ROEM_GIVEN, Estimate
from ..rules.deal import Deal
from .advice import CallJudgement, judge, judge_call

KINDS = ("calls", "leads", "following", "trumping", "discards", "roem")
# How much more roem a card gives the opponents in this trick, on average, to be to blame.
_ROEM_GIVEN_AWAY = 5

V = TypeVar("V", bound=Verdict)


@dataclass(frozen=True)
class Cost:
    """Of some `faults`: the `points` that they lost, and those in deals that were played for the
    match, the chance to win the `match`."""

    faults: int
    points: float
    match: float


def review(
    deal: Deal,
    seats: str = "NESW",
    *,
    hinted: Collection[str] = (),
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Iterator[Judgement[Estimate]]:
    """Judges each card that `seats` played on what its player could know; limits are per card.

    The cards in `hinted` were played on the coach's advice, and are never called a fault.
    """
    limits = Limits(time=time, samples=samples, threads=threads, seed=seed, stop=stop)
    wanted, replay = parse_seats(seats), Deal.from_dict(deal.to_dict() | {"played": []})
    for seat, card in list(deal._plays):
        if seat in wanted:
            yield _excused(judge(replay.view(seat), card, **limits), card in hinted)
        replay.play(card)


def review_calls(
    deal: Deal,
    seats: str = "NESW",
    *,
    hinted: Collection[str] = (),
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Iterator[CallJudgement]:
    """As `review`, for each pass and the choice of trumps; none if the bidding is not known."""
    limits = Limits(time=time, samples=samples, threads=threads, seed=seed, stop=stop)
    wanted = parse_seats(seats)
    for view, call in deal._calls():
        if view.seat in wanted:
            yield _excused(judge_call(view, call, **limits), call in hinted)


def costs(judgements: Iterable[Verdict]) -> dict[str, Cost]:
    """For each of the `KINDS` of error. That of "roem" is giving it away."""
    faults = [(_kind_of(each), each) for each in judgements if each.verdict in FAULTS]

    def cost(kind: str) -> Cost:
        own = [each for its_kind, each in faults if its_kind == kind]
        points, match = (sum(f.loss for f in own if f.unit == unit) for unit in ("points", "match"))
        return Cost(len(own), points, match)

    return {kind: cost(kind) for kind in KINDS}


def _excused(found: V, was_hinted: bool) -> V:
    return replace(found, verdict="good") if was_hinted and found.verdict in FAULTS else found


def _kind_of(fault: Verdict) -> str:
    if not isinstance(fault, Judgement):
        return "calls"
    view, cards = fault.advice._view, (fault.card, fault.advice.card)
    played, best = (fault.advice.cards[card]._finding.facts[ROEM_GIVEN] for card in cards)
    if played - best >= _ROEM_GIVEN_AWAY:
        return "roem"
    if view.current_trick is None:
        return "leads"
    if fault.card[1] == view.current_trick.cards[0][1]:
        return "following"
    return "trumping" if any(card[1] == view.trump for card in cards) else "discards"
