"""Verdicts on moves, hints and reviews of games, explained in English or Dutch (docs/coach.md)."""

from ._annotate import annotate
from ._chances import Verdict, winning_chances
from ._coach import REVIEW_SECONDS, Coach, require_reviewable
from ._journal import ReviewJournal
from ._report import HtmlReport
from ._results import Fact, Hint, Judgement, Review
from ._rules_wording import describe_outcome, describe_refusal, describe_verdict
from ._scoresheet import MARKS, Scoresheet

__all__ = [
    "MARKS",
    "REVIEW_SECONDS",
    "Coach",
    "Fact",
    "Hint",
    "HtmlReport",
    "Judgement",
    "Review",
    "ReviewJournal",
    "Scoresheet",
    "Verdict",
    "annotate",
    "describe_outcome",
    "describe_refusal",
    "describe_verdict",
    "require_reviewable",
    "winning_chances",
]
