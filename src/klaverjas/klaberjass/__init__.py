"""Klaberjass for two, between the seats "N" and "S". Cards, tricks, levels, advice and errors
are those of `klaverjas`."""

from ._coach import advise, judge
from ._deal import SEATS, Deal, View
from ._estimates import Estimate
from ._match import Match
from ._players import choose, contest, solve
from ._sequences import Announcement

__all__ = [
    "SEATS",
    "Announcement",
    "Deal",
    "Estimate",
    "Match",
    "View",
    "advise",
    "choose",
    "contest",
    "judge",
    "solve",
]
