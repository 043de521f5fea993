"""Errors about input. All are subclasses of ValueError."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._board import Move

__all__ = ["AmbiguousMoveError", "IllegalMoveError", "InvalidFenError", "InvalidMoveError"]


class InvalidFenError(ValueError):
    """The text does not describe a position."""


class InvalidMoveError(ValueError):
    """The text is not move notation."""


class IllegalMoveError(ValueError):
    """The move breaks a rule, which the message names and `rule` identifies."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


class AmbiguousMoveError(ValueError):
    """Several legal moves match the text; they are in `candidates`."""

    def __init__(self, message: str, candidates: Sequence["Move"] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)


def quoted(value: object) -> str:
    """Users' input as it goes into a message: short, and with control characters escaped."""
    text = repr(value[:60] if isinstance(value, str) else value)
    return text if len(text) <= 44 else f"{text[:40]}...{text[0] * isinstance(value, str)}"
