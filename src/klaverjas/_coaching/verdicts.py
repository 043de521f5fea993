"""Advice on a card and the verdict on one that was played, for both games."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from damcore_support.catalogue import _, translated

from .._input.notation import parse_card
from .._play.tricks import SeatView
from .._thinking.determinize import Finding, Scale
from .reasons import VERDICT_SENTENCES, forced_reason, named, sentences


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

    def advice(self, view: SeatView, cards: dict[str, E], samples: int) -> "Advice[E]":
        return Advice(next(iter(cards)), samples, cards, view, self)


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
            return translated(sentences(forced_reason(self._view, self.card), outlook), lang)
        reason = self._reason(_("Play {card}: {purpose}."), self.card)
        return translated(sentences(reason, self._comparison(list(self.cards)[1]), outlook), lang)

    def judge(self, card: str) -> "Judgement[E]":
        """The verdict on a legal card, by this very advice."""
        card = card_to_judge(self._view, SeatView, card)
        found = self.cards[card]._finding
        verdict = "best" if card == self.card else self._coach.scale(self._view).fault(found)
        verdict = "forced" if len(self.cards) == 1 else verdict or "good"
        return Judgement(self._view.seat, card, verdict, found.behind, self)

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
class Judgement(Generic[E]):
    """A card against the advice. `loss` is what it costs in expectation, in `unit`; `verdict` is
    `forced`, `best`, `good`, `inaccuracy`, `mistake` or `blunder`."""

    seat: str
    card: str
    verdict: str
    loss: float
    advice: Advice[E]

    @property
    def unit(self) -> str:
        """Of the loss: "points", the chance to win the "match", or in Klaberjass "game points"."""
        return self.advice._coach.scale(self.advice._view).unit

    def remark(self, lang: str = "en") -> str:
        """How the card breaks the signals, if it does. That alone is no loss."""
        return translated(self._remark(), lang)

    def _remark(self) -> str:
        remark = self.advice._coach.remark
        return sentences(remark(self.advice._view, self.card)) if remark else ""

    def explain(self, lang: str = "en") -> str:
        return translated(sentences(*self._sentences()), lang)

    def _sentences(self) -> list[str]:
        advice = self.advice
        if self.verdict == "forced":
            return [forced_reason(advice._view, self.card)]
        if self.verdict == "best":
            return [advice._reason(_("{card} is the best card: {purpose}."), self.card)]
        better = (
            _("{card} measured best.")
            if self.verdict == "good"
            else _("Better is {card}: {purpose}.")
        )
        return [
            VERDICT_SENTENCES[self.verdict].format(choice=named(self.card)),
            advice._reason(better, advice.card),
            advice._comparison(self.card),
            self._remark(),
        ]

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "seat": self.seat,
            "card": self.card,
            "verdict": self.verdict,
            "best_card": self.advice.card,
            "expected": self.advice.cards[self.card].to_dict()["expected"],
            "loss": round(self.loss, 4),
            "unit": self.unit,
            "remark": self.remark(lang) or None,
            "explanation": self.explain(lang),
        }


def require_view(view: object, kind: type) -> None:
    if not isinstance(view, kind):
        raise TypeError(f"this needs a {kind.__name__} of this game, not a {type(view).__name__}")


def card_to_judge(view: SeatView, kind: type, card: str) -> str:
    require_view(view, kind)
    view._require_turn()
    card = parse_card(card)
    view._check(card, view._dealt)
    return card
