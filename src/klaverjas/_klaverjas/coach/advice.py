"""Advice and verdicts for one seat, from its view alone."""

from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

from damcore_support.catalogue import translated

from ..._coaching.memory import advice_to_judge_by, remember
from ..._coaching.reasons import VERDICT_SENTENCES, sentences
from ..._coaching.verdicts import (
    Advice,
    Coach,
    Judgement,
    card_to_judge,
    require_view,
)
from ...limits import Budget
from ..players.estimates import COACH, Estimate, estimate_calls, estimate_cards, scale_of
from ..rules.bidding import BiddingView, parse_call
from ..rules.deal import View
from . import calls, cards, signals

WORDS = Coach(cards.purpose, cards.compare, cards.outlook, scale_of, signals.remark)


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
        verdict = "best" if call == self.choice else scale_of(self._view).fault(found) or "good"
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
    """A suit or "pass" against the advice. Its verdict and loss are as in a `Judgement`."""

    seat: str
    call: str
    verdict: str
    loss: float
    advice: TrumpAdvice

    @property
    def unit(self) -> str:
        return scale_of(self.advice._view).unit

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "seat": self.seat,
            "call": self.call,
            "verdict": self.verdict,
            "best": self.advice.choice,
            "loss": round(self.loss, 4),
            "unit": self.unit,
            "explanation": self.explain(lang),
        }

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

    It samples until the verdict on every card is settled, or for `time` seconds, or exactly
    `samples` deals; `stop`, a threading.Event, ends it early. Without `time` a view always gets
    the same advice, on any number of `threads` (default: every core), unless the `seed` is another.
    Without `weighted`, every deal that fits the play is equally likely.
    """
    budget = Budget(time, samples, threads, seed, stop)
    require_view(view, View)
    budget.for_coach(view)
    advice = WORDS.advice(view, *estimate_cards(view, budget, replace(COACH, weighted=weighted)))
    remember(view, advice.card, advice, budget, is_full=weighted)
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
    budget.for_coach(view)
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

    It has the best card and the loss that `advise` gives under the same limits.
    """
    budget, card = Budget(time, samples, threads, seed, stop), card_to_judge(view, View, card)
    budget.for_coach(view)

    def think() -> Advice[Estimate]:
        return WORDS.advice(view, *estimate_cards(view, budget, COACH, asked=card))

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
    budget.for_coach(view)
    call = _legal_call(view, call)
    advice = advice_to_judge_by(view, call, budget, lambda: _think_about_calls(view, budget, call))
    return advice.judge(call)


def _think_about_calls(view: BiddingView, budget: Budget, asked: str | None = None) -> TrumpAdvice:
    options, samples = estimate_calls(view, budget, COACH, asked)
    return TrumpAdvice(next(iter(options)), samples, options, view)


def _legal_call(view: BiddingView, call: str) -> str:
    view._require_turn()
    return parse_call(call, view.bidding, view.offered, view.passes)
