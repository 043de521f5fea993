"""Klaverjas: the rules, an exact solver, computer players and a coach.

Cards, suits and seats are plain text: "JH", "H", "S". The two-player game is in
`klaverjas.klaberjass`. The modules `limits`, `records`, `saves` and `words` are for our own
front ends, and may change.
"""

from ._errors import (
    AmbiguousCardError,
    IllegalPlayError,
    InvalidCardError,
    InvalidDealError,
    PlayerError,
)
from ._input.notation import parse_cards, parse_seats, parse_suit, sorted_cards
from ._klaverjas.coach.advice import (
    CallJudgement,
    TrumpAdvice,
    advise,
    advise_trumps,
    judge,
    judge_call,
)
from ._klaverjas.coach.review import Cost, costs, review, review_calls
from ._klaverjas.players.choice import among, choose
from ._klaverjas.players.contest import contest
from ._klaverjas.players.estimates import Estimate, sample_deals
from ._klaverjas.rules.bidding import BIDDING_METHODS, FIRST_SPEAKERS, PASS, RULES, BiddingView
from ._klaverjas.rules.deal import Deal, View
from ._klaverjas.rules.match import Match
from ._klaverjas.rules.results import Result
from ._klaverjas.rules.signals import SIGNALS, Signal
from ._klaverjas.rules.standing import Standing
from ._klaverjas.solver import OBJECTIVES, Benchmark, benchmark, solve
from ._pack import PACK, SEATS, SUITS
from ._play.tricks import Solution, Trick
from ._thinking.coach import Advice, Judgement
from ._thinking.contest import ContestResult
from ._thinking.determinize import FAULTS
from .limits import LEVELS

__all__ = [
    "BIDDING_METHODS",
    "FAULTS",
    "FIRST_SPEAKERS",
    "LEVELS",
    "OBJECTIVES",
    "PACK",
    "PASS",
    "RULES",
    "SEATS",
    "SIGNALS",
    "SUITS",
    "Advice",
    "AmbiguousCardError",
    "Benchmark",
    "BiddingView",
    "CallJudgement",
    "ContestResult",
    "Cost",
    "Deal",
    "Estimate",
    "IllegalPlayError",
    "InvalidCardError",
    "InvalidDealError",
    "Judgement",
    "Match",
    "PlayerError",
    "Result",
    "Signal",
    "Solution",
    "Standing",
    "Trick",
    "TrumpAdvice",
    "View",
    "advise",
    "advise_trumps",
    "among",
    "benchmark",
    "choose",
    "contest",
    "costs",
    "judge",
    "judge_call",
    "parse_cards",
    "parse_seats",
    "parse_suit",
    "review",
    "review_calls",
    "sample_deals",
    "solve",
    "sorted_cards",
]
