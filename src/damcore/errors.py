"""Errors about input. All are subclasses of ValueError."""

from collections.abc import Sequence

from damcore_support.catalogue import _

from ._board import Move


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


class PdnError(ValueError):
    """A problem in a file: the number of the game, the line, and the move if it is about one."""

    def __init__(self, reason: str, game: int, line: int, move: str | None = None) -> None:
        super().__init__(reason, game, line, move)
        self.reason, self.game, self.line, self.move = reason, game, line, move

    def __str__(self) -> str:
        message = (
            _("game {game}, line {line}, move {move}: {reason}")
            if self.move
            else _("game {game}, line {line}: {reason}")
        )
        return message.format(game=self.game, line=self.line, move=self.move, reason=self.reason)
