"""Advice and verdicts for one seat, from its view alone."""

from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

from damcore_support.catalogue import translated

from ..._play.tricks import require_kind
from ..._thinking.coach import Advice, Coach, Judgement, Verdict, card_to_judge, consult
from ...limits import Budget
from ..players.estimates import COACH, Estimate, estimate_calls, estimate_cards, scale_of
from ..rules.bidding import BiddingView
from ..rules.deal import View
from . import calls, cards

WORDS = Coach(cards.purpose, cards.compare, cards.outlook, scale_of, cards.remark)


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
        call, scale = self._view._legal_call(call), scale_of(self._view)
        found = self.options[call]._finding
        verdict = scale.verdict(found, call == self.choice)
        return CallJudgement(self._view.seat, verdict, found.behind, scale.unit, call, self)

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "choice": self.choice,
            "samples": self.samples,
            "options": {call: estimate.to_dict() for call, estimate in self.options.items()},
            "explanation": self.explain(lang),
        }


@dataclass(frozen=True)
class CallJudgement(Verdict):
    """A suit or "pass" against the advice."""

    call: str
    advice: TrumpAdvice

    def explain(self, lang: str = "en") -> str:
        view, options = self.advice._view, self.advice.options
        return translated(calls.explain_verdict(view, options, self.call, self.verdict), lang)

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return self._as_json(
            call=self.call, best=self.advice.choice, explanation=self.explain(lang)
        )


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
    require_kind(view, View)
    budget, method = Budget(time, samples, threads, seed, stop), replace(COACH, weighted=weighted)
    return Advice(*consult(estimate_cards, view, budget, method), view, WORDS)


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
    require_kind(view, BiddingView)
    budget = Budget(time, samples, threads, seed, stop)
    return TrumpAdvice(*consult(estimate_calls, view, budget, COACH), view)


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
    return Advice(*consult(estimate_cards, view, budget, COACH, card), view, WORDS).judge(card)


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
    require_kind(view, BiddingView)
    budget, call = Budget(time, samples, threads, seed, stop), view._legal_call(call)
    return TrumpAdvice(*consult(estimate_calls, view, budget, COACH, call), view).judge(call)
