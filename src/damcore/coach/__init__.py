"""Verdicts on moves, hints and reviews of games, explained in English or Dutch (docs/coach.md)."""

from ._annotate import annotate
from ._chances import Verdict, winning_chances
from ._coach import REVIEW_SECONDS, Coach, require_reviewable
from ._exercise_sheet import ExerciseSheet, SheetEntry, describe_theme
from ._exercises import EXERCISE_NODES, Exercise, find_exercises
from ._journal import ReviewJournal
from ._report import HtmlReport
from ._results import Fact, Hint, Judgement, Review
from ._rules_wording import describe_outcome, describe_refusal, describe_verdict
from ._scoresheet import MARKS, Scoresheet
from ._season import Season

__all__ = [
    "EXERCISE_NODES",
    "MARKS",
    "REVIEW_SECONDS",
    "Coach",
    "Exercise",
    "ExerciseSheet",
    "Fact",
    "Hint",
    "HtmlReport",
    "Judgement",
    "Review",
    "ReviewJournal",
    "Scoresheet",
    "Season",
    "SheetEntry",
    "Verdict",
    "annotate",
    "describe_outcome",
    "describe_refusal",
    "describe_theme",
    "describe_verdict",
    "find_exercises",
    "require_reviewable",
    "winning_chances",
]
