"""An engine that speaks DXP, as a player in a match: we initiate, and it follows."""

import math
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic

from ..board import Board, Move
from ..errors import IllegalMoveError, InvalidMoveError
from ..pieces import Color
from ..play._clock import Limits
from ..play._time_control import TimeControl
from ..protocols._programs import Command, running
from ..protocols.dxp._link import LOOPBACK, Address, Link, connect, listen
from ..protocols.dxp._messages import (
    Answer,
    Claim,
    GameAnswer,
    GameEnd,
    GameRequest,
    MoveMessage,
    TakeBack,
    TakeBackAnswer,
    Unreadable,
    claim_of,
)
from ._game import GameOver, Mover

PORT_MARK = "{port}"
MOVES_IN_A_GAME = 60
MAX_MOVES = 999  # in a request
CONFIRMATION_SECONDS = 2
SECONDS_A_TENTH = 6


def dxp_control(control: TimeControl) -> TimeControl:
    """DXP knows only minutes for so many moves, so other times become that."""
    if control.depth or control.nodes:
        raise ValueError("DXP has no limit on depth or nodes: give that engine a time or a clock")
    moves = control.period_moves or MOVES_IN_A_GAME
    seconds = (control.period or 0) + moves * control.increment or moves * (control.time or 0)
    period = SECONDS_A_TENTH * max(math.ceil(seconds / SECONDS_A_TENTH - 1e-9), 1)
    if control.time and not control.period:
        # A period that repeats, since a time for each move does not run out in a long game.
        return TimeControl(period=period, period_moves=min(round(period / control.time), MAX_MOVES))
    return TimeControl(period=period, period_moves=control.period_moves)


@dataclass
class StartedDxpEntrant:
    """We start it for each game, and it connects to us on loopback."""

    name: str
    control: TimeControl
    command: Command

    @contextmanager
    def seat(self, board: Board, color: Color, seed: int, patience: float) -> Iterator[Mover]:
        with listen(Address(LOOPBACK, 0)) as server:
            port = str(server.getsockname()[1])
            words = tuple(word.replace(PORT_MARK, port) for word in self.command.words)
            with (
                running(self.command._replace(words=words), subprocess.DEVNULL) as process,
                closing(_accept(server, patience, process)) as link,
            ):
                follower = _Follower(link)
                yield follower.move
                follower.end(claim_of(board, color.opponent), is_last=True)


@dataclass
class RunningDxpEntrant:
    """A program that the user has started. One connection serves all games, one at a time."""

    name: str
    control: TimeControl
    address: Address
    we_listen: bool
    _link: Link | None = field(default=None, init=False)
    _server: socket.socket | None = field(default=None, init=False)

    @contextmanager
    def connected(self, patience: float) -> Iterator[None]:
        """For the length of the match. The first time, we listen for as long as it takes."""
        with ExitStack() as stack:
            stack.callback(self._hang_up)
            if self.we_listen:
                self._server = stack.enter_context(listen(self.address))
            self._link = self._reach(math.inf if self.we_listen else patience)
            yield

    @contextmanager
    def seat(self, board: Board, color: Color, seed: int, patience: float) -> Iterator[Mover]:
        self._link = self._link or self._reach(patience)
        follower = _Follower(self._link)
        yield follower.move
        if not follower.end(claim_of(board, color.opponent), is_last=False):
            self._hang_up()

    def _reach(self, patience: float) -> Link:
        return _accept(self._server, patience) if self._server else connect(self.address, patience)

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link = None


def _accept(
    server: socket.socket, patience: float, process: "subprocess.Popen[bytes] | None" = None
) -> Link:
    deadline = monotonic() + patience
    server.settimeout(0.1)
    while monotonic() < deadline:
        with suppress(TimeoutError):
            return Link(server.accept()[0])
        if process and process.poll():
            raise ChildProcessError(f"exited with status {process.returncode}")
    raise TimeoutError(f"did not connect within {patience:g} s")


class _Follower:
    """The DXP game begins at the engine's first turn, so that it cannot think off the clock."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._is_playing = False
        self._is_connected = True

    def move(self, board: Board, limits: Limits, longest_wait: float) -> Move:
        try:
            return board.parse_hub_move(self._ask(board, limits, monotonic() + longest_wait))
        except ConnectionError:
            self._is_connected = False
            raise ConnectionError("closed the connection") from None
        except TimeoutError:
            # A late answer to our request would be taken for one to the next.
            self._is_connected = self._is_playing
            raise

    def end(self, claim: Claim, is_last: bool) -> bool:
        """Whether the connection is fit for another game."""
        with suppress(OSError, ValueError, GameOver):
            if self._is_playing and self._is_connected:
                self._link.send(GameEnd(claim, is_last))
                deadline = monotonic() + CONFIRMATION_SECONDS
                while not isinstance(self._reply(deadline), GameEnd):
                    pass
            return self._is_connected
        return False

    def _ask(self, board: Board, limits: Limits, deadline: float) -> str:
        if self._is_playing:
            self._link.send(MoveMessage.of(board.move_stack[-1], 0))
            if move := self._move_or_end(deadline):
                return move
        # An engine that stops at its move limit, or counts a draw sooner, gets a new game here.
        minutes = (limits.clock or 0) / 60
        moves = min(limits.moves_to_go or 0, MAX_MOVES)
        self._link.send(GameRequest("damcore match", board.turn, minutes, moves, board.fen()))
        if move := self._move_or_end(deadline):
            return move
        raise IllegalMoveError("it ends a game that is not over")

    def _move_or_end(self, deadline: float) -> str | None:
        while True:
            match self._reply(deadline):
                case MoveMessage(_, move):
                    return move
                case GameAnswer(_, answer):
                    if answer != Answer.ACCEPTED:
                        raise GameOver("crash", f"refused the game: {answer}")
                    self._is_playing = True
                case GameEnd(claim, _):
                    self._is_playing = False
                    self._link.send(GameEnd(Claim.NONE, False))
                    if claim == Claim.LOSS:
                        raise GameOver("resignation", "resigned")
                    return None

    def _reply(self, deadline: float) -> GameAnswer | MoveMessage | GameEnd:
        while (message := self._link.receive(deadline)) is not None:
            if isinstance(message, GameAnswer | MoveMessage | GameEnd):
                return message
            if isinstance(message, TakeBack):
                self._link.send(TakeBackAnswer(False))
            elif isinstance(message, Unreadable) and message.content.startswith("M"):
                raise InvalidMoveError(f"{message} is not a DXP move")
        raise TimeoutError("did not answer")
