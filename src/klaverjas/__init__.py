"""Klaverjas: the rules, an exact solver, computer players and a coach.

Cards, suits and seats are plain text: "JH", "H", "S". The two-player game is in
`klaverjas.klaberjass`.
"""

from ._advice import TrumpAdvice, advise, advise_trumps, judge, review
from ._bidding import BiddingView
from ._cards import PACK, SEATS, SUITS, sorted_cards
from ._deal import Deal, Result, View
from ._errors import IllegalPlayError, InvalidCardError, InvalidDealError
from ._estimates import Estimate
from ._levels import LEVELS
from ._match import Match
from ._players import choose
from ._solver import Solution, solve
from ._tricks import Trick
from ._verdicts import Advice, Judgement

__all__ = [
    "LEVELS",
    "PACK",
    "SEATS",
    "SUITS",
    "Advice",
    "BiddingView",
    "Deal",
    "Estimate",
    "IllegalPlayError",
    "InvalidCardError",
    "InvalidDealError",
    "Judgement",
    "Match",
    "Result",
    "Solution",
    "Trick",
    "TrumpAdvice",
    "View",
    "advise",
    "advise_trumps",
    "choose",
    "judge",
    "review",
    "solve",
    "sorted_cards",
]
