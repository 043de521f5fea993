"""Errors about input. All are subclasses of ValueError."""

from collections.abc import Sequence

from ._board import Move

__all__ = ["AmbiguousMoveError", "IllegalMoveError", "InvalidFenError", "InvalidMoveError"]


class InvalidFenError(ValueError):
    """The text does not describe a position. `reason` is the cause, without the text."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason or message


class InvalidMoveError(ValueError):
    """The text is not move notation."""


class IllegalMoveError(ValueError):
    """The move breaks a rule, which the message names and `rule` identifies."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


class AmbiguousMoveError(ValueError):
    """Several legal moves match the text; they are in `candidates`."""

    def __init__(self, message: str, candidates: Sequence[Move] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)
