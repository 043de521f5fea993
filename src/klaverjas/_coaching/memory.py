"""Advice on the clock does not repeat, so it is kept for a verdict that is on the clock too."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from ..limits import Budget

A = TypeVar("A")

# The view, the advised choice, the seconds that it was given, and the advice.
_LATEST: deque[tuple[str, str, float | None, Any]] = deque(maxlen=256)


def remember(
    view: object, choice: str, advice: object, budget: Budget, is_full: bool = True
) -> None:
    """Advice that was cut short, or is not `is_full`, serves only to judge its own choice."""
    is_full = is_full and not (budget.stop and budget.stop.is_set())
    _LATEST.append((repr(view), choice, budget.seconds if is_full else None, advice))


def advice_to_judge_by(view: object, choice: str, budget: Budget, think: Callable[[], A]) -> A:
    """On the clock: advice that recommended `choice`, or else the latest that had as long."""
    key = repr(view)
    given = [each for each in reversed(_LATEST.copy()) if budget.has_clock and each[0] == key]
    hints: list[A] = [advice for _, advised, _, advice in given if advised == choice]
    hints += [advice for _, _, seconds, advice in given if seconds == budget.seconds]
    return hints[0] if hints else think()
