"""Klaberjass for two, between the seats "N" and "S". Cards, tricks, levels, advice and errors
are those of `klaverjas`."""

from ._advice import advise, judge
from ._contest import contest
from ._deal import SEATS, Deal, View
from ._estimates import Estimate
from ._match import Match
from ._players import choose
from ._sequences import Announcement
from ._solver import solve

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
