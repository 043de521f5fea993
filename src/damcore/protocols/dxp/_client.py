"""Driving another engine by DXP, as an arbiter does: we tell it the moves and ask for its own."""

from contextlib import suppress
from time import monotonic

from damcore_support.catalogue import _

from ...board import Board, Move
from ...errors import IllegalMoveError, InvalidMoveError
from ...play._clock import Limits
from .._hub_syntax import square_letters
from . import _messages as dxp
from ._link import Link
from ._messages import Answer, Claim

CONFIRMATION_SECONDS = 2


class Resignation(Exception):
    """The engine gives up instead of moving."""


class DxpEngine:
    """One game, in which we initiate and the other program follows.

    The DXP game begins at the engine's first turn, so that it cannot think off the clock.
    """

    def __init__(self, name: str, link: Link) -> None:
        self._name, self._link = name, link
        self._is_playing = False
        self._is_connected = True

    def move(self, board: Board, limits: Limits, longest_wait: float) -> Move:
        try:
            return board.parse_hub_move(self._ask(board, limits, monotonic() + longest_wait))
        except ValueError as error:
            message = _("{name} made an illegal move: {error}", name=self._name, error=error)
            raise IllegalMoveError(message) from None
        except ConnectionError:
            self._is_connected = False
            raise ConnectionError(_("{name} closed the connection", name=self._name)) from None
        except TimeoutError:
            # A late answer to our request would be taken for one to the next.
            self._is_connected = self._is_playing
            raise

    def end(self, claim: Claim, is_last: bool) -> bool:
        """Whether the connection is fit for another game."""
        with suppress(OSError, ValueError):
            if self._is_playing and self._is_connected:
                self._link.send(dxp.GameEnd(claim, is_last))
                deadline = monotonic() + CONFIRMATION_SECONDS
                replies = iter(lambda: self._link.receive(deadline), None)
                return any(isinstance(reply, dxp.GameEnd) for reply in replies)
            return self._is_connected
        return False

    def _ask(self, board: Board, limits: Limits, deadline: float) -> str:
        if self._is_playing:
            self._link.send(dxp.MoveMessage.of(board.move_stack[-1], 0))
            if move := self._move_or_end(deadline):
                return move
        # An engine that stops at its move limit, or counts a draw sooner, gets a new game here.
        minutes = (limits.clock or 0) / 60
        moves = min(limits.moves_to_go or 0, dxp.MAX_MOVES)
        letters = square_letters(board)
        self._link.send(dxp.GameRequest("damcore match", board.turn, minutes, moves, letters))
        if move := self._move_or_end(deadline):
            return move
        raise IllegalMoveError(_("it ends a game that is not over"))

    def _move_or_end(self, deadline: float) -> str | None:
        while (message := self._link.receive(deadline)) is not None:
            match message:
                case dxp.MoveMessage(_seconds, move):
                    return move
                case dxp.GameAnswer(_name, answer):
                    if answer != Answer.ACCEPTED:
                        raise ChildProcessError(message.refusal(self._name))
                    self._is_playing = True
                case dxp.GameEnd(claim, _is_last):
                    self._is_playing = False
                    self._link.send(dxp.GameEnd(Claim.NONE, False))
                    if claim == Claim.LOSS:
                        raise Resignation(_("{name} resigned", name=self._name))
                    return None
                case dxp.TakeBack():
                    self._link.send(dxp.TakeBackAnswer(False))
                case dxp.Unreadable(content) if content.startswith("M"):
                    raise InvalidMoveError(_("{text} is not a DXP move", text=message))
        raise TimeoutError(_("{name} did not answer", name=self._name))
