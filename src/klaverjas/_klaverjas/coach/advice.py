"""Advice and verdicts for one seat, from its view alone."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

from damcore_support.catalogue import translated

from ..._coaching.memory import advice_to_judge_by, remember
from ..._coaching.reasons import VERDICT_SENTENCES, sentences
from ..._coaching.verdicts import (
    FAULTS,
    Advice,
    Coach,
    Judgement,
    card_to_judge,
    require_view,
    verdict_on,
)
from ..._input.notation import parse_seats
from ...limits import Budget
from ..players.estimates import FULL, Estimate, estimate_calls, estimate_cards
from ..rules.bidding import BiddingView, parse_call
from ..rules.deal import Deal, View
from . import calls, cards

COACH = Coach(cards.purpose, cards.compare, cards.outlook, verdict_bounds=(4, 12, 30))


@dataclass(frozen=True)
class TrumpAdvice:
    """`choice` is a suit or "pass"; `options` has every legal call, best first."""

    choice: str
    samples: int
    options: dict[str, Estimate]
    _view: BiddingView = field(repr=False, compare=False)

    @property
    def explanation(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        return translated(calls.explain_call(self._view, self.options), lang)

    def judge(self, call: str) -> "CallJudgement":
        """The verdict on a legal call, by this very advice."""
        call = _legal_call(self._view, call)
        found = self.options[call]._finding
        verdict = verdict_on(found, COACH.verdict_bounds)
        return CallJudgement(self._view.seat, call, verdict, found.behind, self)

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "choice": self.choice,
            "samples": self.samples,
            "options": {call: estimate.to_dict() for call, estimate in self.options.items()},
            "explanation": self.explain(lang),
        }


@dataclass(frozen=True)
class CallJudgement:
    """A suit or "pass" against the advice, with the `verdict` and `loss` of a `Judgement`."""

    seat: str
    call: str
    verdict: str
    loss: float
    advice: TrumpAdvice

    def explain(self, lang: str = "en") -> str:
        verdict = VERDICT_SENTENCES[self.verdict].format(choice=calls.call_name(self.call))
        comparison = calls.compare_calls(self.advice._view, self.advice.options, self.call)
        return translated(sentences(verdict, comparison), lang)


def advise(
    view: View,
    *,
    weighted: bool = True,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Advice[Estimate]:
    """The best card for the seat to play.

    Limits: `time` in seconds (default 0.5) or `samples`, `threads` (default: every core), `seed`,
    and `stop`, a threading.Event that ends the decision early. With `samples` and `seed` the
    advice is repeatable. Without `weighted`, every deal that fits the play is equally likely.
    """
    budget = Budget(time, samples, threads, seed, stop)
    require_view(view, View)
    advice = COACH.advice(view, *estimate_cards(view, budget, replace(FULL, weighted=weighted)))
    remember(view, advice.card, advice, budget if weighted else None)
    return advice


def advise_trumps(
    view: BiddingView,
    *,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> TrumpAdvice:
    """The best suit to name, or whether to play or pass. The limits are those of `advise`."""
    budget = Budget(time, samples, threads, seed, stop)
    require_view(view, BiddingView)
    advice = _think_about_calls(view, budget)
    remember(view, advice.choice, advice, budget)
    return advice


def judge(
    view: View,
    card: str,
    *,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Judgement[Estimate]:
    """A verdict on `card`, from the view before it was played. The limits are those of `advise`.

    If `advise` has just been asked about this view, the verdict comes from that same result.
    """
    budget, card = Budget(time, samples, threads, seed, stop), card_to_judge(view, View, card)

    def think() -> Advice[Estimate]:
        return COACH.advice(view, *estimate_cards(view, budget, keep=card))

    return advice_to_judge_by(view, card, budget, think).judge(card)


def judge_call(
    view: BiddingView,
    call: str,
    *,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> CallJudgement:
    """As `judge`, for a suit or "pass"."""
    budget = Budget(time, samples, threads, seed, stop)
    require_view(view, BiddingView)
    call = _legal_call(view, call)
    advice = advice_to_judge_by(view, call, budget, lambda: _think_about_calls(view, budget))
    return advice.judge(call)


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
    wanted = parse_seats(seats)
    replay = deal._rewound()
    for seat, card in list(deal._plays):
        if seat in wanted:
            found = judge(
                replay.view(seat),
                card,
                time=time,
                samples=samples,
                threads=threads,
                seed=seed,
                stop=stop,
            )
            is_excused = card in hinted and found.verdict in FAULTS
            yield replace(found, verdict="good") if is_excused else found
        replay.play(card)


def _think_about_calls(view: BiddingView, budget: Budget) -> TrumpAdvice:
    options, samples = estimate_calls(view, budget)
    return TrumpAdvice(next(iter(options)), samples, options, view)


def _legal_call(view: BiddingView, call: str) -> str:
    view._require_turn()
    return parse_call(call, view.bidding, view.offered, view.passes)
