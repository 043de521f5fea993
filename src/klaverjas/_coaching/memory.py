"""The advice that was given lately, so that a verdict comes from the same result as the hint."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from ..limits import Budget

A = TypeVar("A")


@dataclass(frozen=True)
class _Given:
    view: str
    choice: str
    advice: Any
    effort: object


_LATEST: deque[_Given] = deque(maxlen=256)


def remember(view: object, choice: str, advice: object, budget: Budget | None) -> None:
    """Without `budget`, the advice serves only to judge its own choice."""
    effort = None if budget is None or (budget.stop and budget.stop.is_set()) else _effort(budget)
    _LATEST.append(_Given(repr(view), choice, advice, effort))


def advice_to_judge_by(view: object, choice: str, budget: Budget, think: Callable[[], A]) -> A:
    """Advice that recommended `choice`, or the latest under these limits, or else new advice.

    With `samples` and `seed` it is always new, as that has to repeat, and so equals the hint.
    """
    if budget.samples is None or budget.seed is None:
        key = repr(view)
        given = [each for each in reversed(_LATEST.copy()) if each.view == key]
        hints = [each for each in given if each.choice == choice]
        for each in hints or [each for each in given if each.effort == _effort(budget)]:
            advice: A = each.advice
            return advice
    return think()


def _effort(budget: Budget) -> object:
    return budget.seconds, budget.samples
