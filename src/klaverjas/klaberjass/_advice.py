"""Advice and verdicts for one seat of Klaberjass, from its view alone."""

from threading import Event

from .._coaching.memory import advice_to_judge_by, remember
from .._coaching.verdicts import Advice, Coach, Judgement, card_to_judge, require_view
from ..limits import Budget, parse_level
from . import _coach
from ._deal import View
from ._estimates import Estimate, estimate_cards, scale_of

COACH = Coach(_coach.purpose, _coach.compare, _coach.outlook, scale_of)


def advise(
    view: View,
    *,
    opponent: str = "full",
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Advice[Estimate]:
    """The card with the best chance to win the round against a player of the level `opponent`,
    who cannot see your cards. The limits are those of klaverjas.advise."""
    budget, opponent = Budget(time, samples, threads, seed, stop), parse_level(opponent)
    require_view(view, View)
    budget.for_coach(view)
    advice = COACH.advice(view, *estimate_cards(view, budget, opponent))
    remember((view, opponent), advice.card, advice, budget)
    return advice


def judge(
    view: View,
    card: str,
    *,
    opponent: str = "full",
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Judgement[Estimate]:
    """As klaverjas.judge; the loss is in game points."""
    budget, card = Budget(time, samples, threads, seed, stop), card_to_judge(view, View, card)
    opponent = parse_level(opponent)
    budget.for_coach(view)

    def think() -> Advice[Estimate]:
        return COACH.advice(view, *estimate_cards(view, budget, opponent))

    return advice_to_judge_by((view, opponent), card, budget, think).judge(card)
