"""Other programs as players in a match, by Hub or by DXP. In DXP we initiate the games."""

import math
import socket
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field

from damcore_support.catalogue import _

from ..board import Board
from ..pieces import Color
from ..play._time_control import TimeControl
from ..protocols import HubEngine
from ..protocols._programs import Command, running
from ..protocols.dxp._client import DxpEngine, accept
from ..protocols.dxp._link import LOOPBACK, Address, Link, connect, listen
from ..protocols.dxp._messages import MAX_MOVES, claim_of
from ._game import Mover

PORT_MARK = "{port}"
MOVES_IN_A_GAME = 60
SECONDS_A_TENTH = 6  # DXP counts in tenths of a minute
# Matches and benchmarks compare searches, unless the user asks for more.
NO_BOOK_OR_TABLES = {"book": "false", "bb-size": "0"}


@dataclass
class HubEntrant:
    """Every game gets a new process, so that no game suffers from the one before."""

    name: str
    control: TimeControl
    command: Command
    parameters: Mapping[str, str]

    @contextmanager
    def seat(self, board: Board, color: Color, seed: int, patience: float) -> Iterator[Mover]:
        words, folder = self.command
        with HubEngine(words, folder=folder, name=self.name, timeout=patience) as engine:
            engine.configure({**engine._declared_of(NO_BOOK_OR_TABLES), **self.parameters})
            engine._prepare(board)
            yield engine._play


def dxp_control(control: TimeControl) -> TimeControl:
    """DXP knows only minutes for so many moves, so other times become that."""
    if control.depth or control.nodes:
        raise ValueError(
            _("DXP has no limit on depth or nodes: give that engine a time or a clock")
        )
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
                running(self.command._replace(words=words)) as process,
                closing(accept(self.name, server, patience, process)) as link,
            ):
                follower = DxpEngine(self.name, link)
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
        follower = DxpEngine(self.name, self._link)
        yield follower.move
        if not follower.end(claim_of(board, color.opponent), is_last=False):
            self._hang_up()

    def _reach(self, patience: float) -> Link:
        if self._server:
            return accept(self.name, self._server, patience)
        return connect(self.address, patience)

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link = None
