"""What the coaches of both games share: advice on a card, the verdict on one, and their words."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from damcore_support.catalogue import _, capitalised, joined, translated

from .._input.notation import parse_card
from .._play.tricks import SeatView, require_kind
from ..limits import Budget
from ..words import card_name
from .determinize import Finding, Scale

VERDICT_SENTENCES = {
    "best": _("{choice} is the best choice."),
    "good": _("{choice} is fine."),
    "inaccuracy": _("{choice} is inaccurate."),
    "mistake": _("{choice} is a mistake."),
    "blunder": _("{choice} is a blunder."),
}
# The latest hints: their view and method, the seconds that they had, and their result.
_HINTS: deque[tuple[object, float | None, Any]] = deque(maxlen=256)


class _AnyEstimate(Protocol):
    @property
    def _finding(self) -> Finding: ...
    def to_dict(self) -> dict[str, float]: ...


E = TypeVar("E", bound=_AnyEstimate)


@dataclass(frozen=True)
class Coach(Generic[E]):
    """A game's wording: what a card does, how the best compares with another, what to expect, and
    which convention a card breaks. `scale` gives the unit in which a view's cards are valued."""

    purpose: Callable[[Any, str, E], str]
    compare: Callable[[Any, Mapping[str, E], str, str], str]
    outlook: Callable[[Any, E], str]
    scale: Callable[[Any], Scale]
    remark: Callable[[Any, str], str] | None = None


@dataclass(frozen=True)
class Advice(Generic[E]):
    """`cards` has an estimate for every legal card, best first; `samples` counts the worlds."""

    card: str
    samples: int
    cards: dict[str, E]
    _view: SeatView = field(repr=False, compare=False)
    _coach: Coach[E] = field(repr=False, compare=False)

    @property
    def explanation(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        outlook = self._coach.outlook(self._view, self.cards[self.card])
        if len(self.cards) == 1:
            return translated(sentences(_forced_reason(self._view, self.card), outlook), lang)
        reason = self._reason(_("Play {card}: {purpose}."), self.card)
        return translated(sentences(reason, self._comparison(list(self.cards)[1]), outlook), lang)

    def judge(self, card: str) -> "Judgement[E]":
        """The verdict on a legal card, by this very advice."""
        card = card_to_judge(self._view, SeatView, card)
        found, scale = self.cards[card]._finding, self._coach.scale(self._view)
        verdict = "forced" if len(self.cards) == 1 else scale.verdict(found, card == self.card)
        return Judgement(self._view.seat, verdict, found.behind, scale.unit, card, self)

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "card": self.card,
            "samples": self.samples,
            "cards": {card: estimate.to_dict() for card, estimate in self.cards.items()},
            "explanation": self.explain(lang),
        }

    def _reason(self, sentence: str, card: str) -> str:
        purpose = self._coach.purpose(self._view, card, self.cards[card])
        return sentence.format(card=named(card), purpose=purpose)

    def _comparison(self, other: str) -> str:
        return self._coach.compare(self._view, self.cards, self.card, other)


@dataclass(frozen=True)
class Verdict:
    """`verdict` is `forced`, `best`, `good`, `inaccuracy`, `mistake` or `blunder`. The expected
    `loss` is in `unit`: "points", the chance to win the "match", or Klaberjass's "game points"."""

    seat: str
    verdict: str
    loss: float
    unit: str

    def _as_json(self, **more: object) -> dict[str, Any]:
        loss = {"loss": round(self.loss, 4), "unit": self.unit}
        return {"seat": self.seat, "verdict": self.verdict, **loss, **more}


@dataclass(frozen=True)
class Judgement(Verdict, Generic[E]):
    """A card against the advice."""

    card: str
    advice: Advice[E]

    def remark(self, lang: str = "en") -> str:
        """How the card breaks the signals, if it does. That alone is no loss."""
        remark = self.advice._coach.remark
        return translated(sentences(remark(self.advice._view, self.card)), lang) if remark else ""

    def explain(self, lang: str = "en") -> str:
        advice = self.advice
        if self.verdict == "forced":
            parts = [_forced_reason(advice._view, self.card)]
        elif self.verdict == "best":
            parts = [advice._reason(_("{card} is the best card: {purpose}."), self.card)]
        else:
            is_fine = self.verdict == "good"
            better = _("{card} measured best.") if is_fine else _("Better is {card}: {purpose}.")
            parts = [
                VERDICT_SENTENCES[self.verdict].format(choice=named(self.card)),
                advice._reason(better, advice.card),
                advice._comparison(self.card),
                self.remark(lang),
            ]
        return translated(sentences(*parts), lang)

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return self._as_json(
            card=self.card,
            best_card=self.advice.card,
            expected=self.advice.cards[self.card].to_dict()["expected"],
            remark=self.remark(lang) or None,
            explanation=self.explain(lang),
        )


def consult(
    estimate: Callable[[Any, Budget, Any, str | None], tuple[dict[str, E], int]],
    view: object,
    budget: Budget,
    method: object,
    asked: str | None = None,
) -> tuple[str, int, dict[str, E]]:
    """The best choice, the number of worlds and each estimate: for a hint, or to judge `asked`.

    A hint on the clock does not repeat. So a verdict on the clock goes by a hint that recommended
    its choice, or else by the latest that had as long.
    """
    budget.for_coach(view)
    key = repr(view), method
    if asked and budget.has_clock:
        given = [(seconds, hint) for its, seconds, hint in reversed(_HINTS.copy()) if its == key]
        hints: list[tuple[str, int, dict[str, E]]] = [h for _s, h in given if h[0] == asked]
        if hints := hints or [hint for seconds, hint in given if seconds == budget.seconds]:
            return hints[0]
    estimates, samples = estimate(view, budget, method, asked)
    result = next(iter(estimates)), samples, estimates
    if not asked:
        _HINTS.append(
            (key, None if budget.stop and budget.stop.is_set() else budget.seconds, result)
        )
    return result


def card_to_judge(view: SeatView, kind: type, card: str) -> str:
    require_kind(view, kind)
    view._require_turn()
    card = parse_card(card)
    view._check(card, view._dealt)
    return card


def named(card: str) -> str:
    return joined(" ", [card_name(card), f"({card})"])


def sentences(*parts: str) -> str:
    return joined(" ", [capitalised(part) for part in parts if part])


def _forced_reason(view: SeatView, card: str) -> str:
    rules = [view._rule_against(other, view._dealt) for other in view.hand]
    if not (broken := [rule for rule in rules if rule]):
        return _("{card} is your last card.", card=named(card))
    # A lower trump is barred by the narrowest rule, which then explains the most.
    reason = view._reason("overtrump" if "overtrump" in broken else broken[0], card)
    return _("{card} is your only legal card: {reason}.", card=named(card), reason=reason)
