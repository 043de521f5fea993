"""Verdicts on moves, hints, reviews of games and exercises, with explanations (docs/coach.md)."""

from ._coach import Coach
from ._coach import reviewable as reviewable
from ._results import Hint, Judgement, Review
from .exercises.mining import Exercise, find_exercises
from .exercises.sheet import ExerciseSheet, describe_source, describe_theme
from .journal import ReviewJournal
from .judging.verdicts import Verdict, describe_verdict, winning_chances
from .reasons.facts import Fact
from .reasons.rules import describe_outcome, describe_refusal
from .reports.annotation import annotate
from .reports.html_report import HtmlReport
from .reports.season import Season

__all__ = [
    "Coach",
    "Exercise",
    "ExerciseSheet",
    "Fact",
    "Hint",
    "HtmlReport",
    "Judgement",
    "Review",
    "ReviewJournal",
    "Season",
    "Verdict",
    "annotate",
    "describe_outcome",
    "describe_refusal",
    "describe_source",
    "describe_theme",
    "describe_verdict",
    "find_exercises",
    "winning_chances",
]
