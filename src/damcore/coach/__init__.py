"""Verdicts on moves, hints and reviews of games, explained in English or Dutch (docs/coach.md)."""

from ._chances import Verdict, winning_chances
from ._coach import Coach
from ._results import Fact, Hint, Judgement, Review
from ._rules_wording import describe_outcome, describe_refusal, describe_verdict

__all__ = [
    "Coach",
    "Fact",
    "Hint",
    "Judgement",
    "Review",
    "Verdict",
    "describe_outcome",
    "describe_refusal",
    "describe_verdict",
    "winning_chances",
]
