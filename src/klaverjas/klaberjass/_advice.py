"""Advice and verdicts for one seat of Klaberjass, from its view alone."""

from typing import Unpack

from .._coaching.memory import advice_to_judge_by, remember
from .._coaching.verdicts import Advice, Coach, Judgement, card_to_judge, require_view
from .._thinking.determinize import Budget
from .._thinking.levels import parse_level
from ..limits import Limits
from . import _coach
from ._deal import View
from ._estimates import Estimate, estimate_cards

# A loss of 0.04 game points is 2% less chance to win the round.
COACH = Coach(_coach.purpose, _coach.compare, _coach.outlook, verdict_bounds=(0.04, 0.12, 0.3))


def advise(view: View, *, opponent: str = "full", **limits: Unpack[Limits]) -> Advice[Estimate]:
    """The card with the best chance to win the round against a player of the level `opponent`,
    who cannot see your cards. The limits are those of klaverjas.advise."""
    budget, opponent = Budget(**limits), parse_level(opponent)
    require_view(view, View)
    advice = COACH.advice(view, *estimate_cards(view, budget, opponent))
    remember((view, opponent), advice.card, advice, limits)
    return advice


def judge(
    view: View, card: str, *, opponent: str = "full", **limits: Unpack[Limits]
) -> Judgement[Estimate]:
    """As klaverjas.judge; the loss is in game points."""
    budget, card = Budget(**limits), card_to_judge(view, View, card)
    opponent = parse_level(opponent)

    def think() -> Advice[Estimate]:
        return COACH.advice(view, *estimate_cards(view, budget, opponent, keep=card))

    return advice_to_judge_by((view, opponent), card, limits, think).judge(card)
