"""Advice and verdicts for one seat of Klaberjass, from its view alone."""

from typing import Unpack

from .._coaching.verdicts import Advice, Coach, Judgement, card_to_judge, judgement, require_view
from .._thinking.determinize import Budget
from ..limits import Limits
from . import _coach
from ._deal import View
from ._estimates import Estimate, estimate_cards

# A loss of 0.04 game points is 2% less chance to win the round.
COACH = Coach(_coach.purpose, _coach.compare, _coach.outlook, verdict_bounds=(0.04, 0.12, 0.3))


def advise(view: View, **limits: Unpack[Limits]) -> Advice[Estimate]:
    """The card with the best chance to win the round. The limits are those of klaverjas.advise."""
    budget = Budget(**limits)
    require_view(view, View)
    return COACH.advice(view, *estimate_cards(view, budget))


def judge(view: View, card: str, **limits: Unpack[Limits]) -> Judgement[Estimate]:
    """A verdict on `card`, from the view before it was played; the loss is in game points."""
    budget, card = Budget(**limits), card_to_judge(view, View, card)
    return judgement(COACH.advice(view, *estimate_cards(view, budget, keep=card)), card)
