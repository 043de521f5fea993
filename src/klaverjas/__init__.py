"""Klaverjas: the rules, an exact solver, computer players and a coach.

Cards, suits and seats are plain text: "JH", "H", "S". The two-player game is in
`klaverjas.klaberjass`. The modules `limits`, `records`, `saves` and `words` serve both games.
"""

from ._coaching.verdicts import FAULTS, Advice, Judgement
from ._errors import (
    AmbiguousCardError,
    IllegalPlayError,
    InvalidCardError,
    InvalidDealError,
    PlayerError,
)
from ._input.notation import parse_cards, parse_seats, sorted_cards
from ._klaverjas._advice import (
    CallJudgement,
    TrumpAdvice,
    advise,
    advise_trumps,
    judge,
    judge_call,
    review,
)
from ._klaverjas._benchmark import Benchmark, benchmark
from ._klaverjas._bidding import BIDDING_METHODS, FIRST_SPEAKERS, PASS, RULES, BiddingView
from ._klaverjas._contest import contest
from ._klaverjas._deal import Deal, Result, View
from ._klaverjas._estimates import Estimate
from ._klaverjas._match import Match
from ._klaverjas._players import choose
from ._klaverjas._signals import SIGNALS, Signal
from ._klaverjas._solver import OBJECTIVES, solve
from ._klaverjas._standing import Standing
from ._pack import PACK, SEATS, SUITS
from ._play.tricks import Trick
from ._thinking.contest import ContestResult
from ._thinking.levels import LEVELS, parse_level
from ._thinking.solution import Solution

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
    "benchmark",
    "choose",
    "contest",
    "judge",
    "judge_call",
    "parse_cards",
    "parse_level",
    "parse_seats",
    "review",
    "solve",
    "sorted_cards",
]
