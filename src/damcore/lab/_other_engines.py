"""Other programs as players in a match, by Hub or by DXP. In DXP we initiate the games."""

import math
import socket
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from time import monotonic

from damcore_support.catalogue import _

from ..board import Board
from ..pieces import Color
from ..play._clock import TimeControl
from ..protocols import HubEngine
from ..protocols._programs import Command, EngineProcess
from ..protocols.dxp._client import DxpEngine
from ..protocols.dxp._link import Address, Link, accept, connect, listen
from ..protocols.dxp._messages import MAX_MOVES, claim_of
from ._game import Entrant, Mover

PORT_MARK = "{port}"
MOVES_IN_A_GAME = 60
SECONDS_A_TENTH = 6  # DXP counts in tenths of a minute
# Matches and benchmarks compare searches, unless the user asks for more.
NO_BOOK_OR_TABLES = {"book": "false", "bb-size": "0"}


@dataclass
class HubEntrant(Entrant):
    """Every game gets a new process, so that no game suffers from the one before."""

    command: Command
    parameters: Mapping[str, str]

    @contextmanager
    def seat(self, board: Board, color: Color, seed: int, patience: float) -> Iterator[Mover]:
        words, folder = self.command
        with HubEngine(words, folder=folder, name=self.name, timeout=patience) as engine:
            engine.configure({**engine._declared_of(NO_BOOK_OR_TABLES), **self.parameters})
            # Ready before the game, so that loading its data does not count as thinking.
            with engine._ready_for(board) as session:
                yield lambda *asked: session.search(*asked)[0]


def dxp_control(control: TimeControl) -> TimeControl:
    """DXP knows only minutes for so many moves, so other times become that."""
    time = control.each_move.move_time
    if control.each_move.depth or control.each_move.nodes:
        message = _("DXP has no limit on depth or nodes: give that engine a time or a clock")
        raise ValueError(message)
    moves = control.period_moves or MOVES_IN_A_GAME
    seconds = (control.period or 0) + moves * control.increment or moves * (time or 0)
    period = SECONDS_A_TENTH * max(math.ceil(seconds / SECONDS_A_TENTH - 1e-9), 1)
    if time and not control.period:
        # A period that repeats, since a time for each move does not run out in a long game.
        return TimeControl(period=period, period_moves=min(round(period / time), MAX_MOVES))
    return TimeControl(period=period, period_moves=control.period_moves)


@dataclass
class DxpEntrant(Entrant):
    """With a `command` we start it for each game. Otherwise one connection serves all games."""

    address: Address
    we_listen: bool
    command: Command | None = None
    _link: Link | None = None
    _server: socket.socket | None = None
    _process: EngineProcess | None = None

    @contextmanager
    def connected(self, patience: float) -> Iterator[None]:
        """A program that the user starts may take as long as it likes to connect."""
        with ExitStack() as stack:
            if self.we_listen:
                self._server = stack.enter_context(listen(self.address))
                port = str(self._server.getsockname()[1])
                if self.command:
                    words = tuple(word.replace(PORT_MARK, port) for word in self.command.words)
                    command = self.command._replace(words=words)
                    self._process = EngineProcess(command, self.name, is_heard=False)
                    stack.callback(self._process.end)
            stack.callback(self._hang_up)
            self._link = self._reach(math.inf if self.we_listen and not self.command else patience)
            yield

    @contextmanager
    def seat(self, board: Board, color: Color, seed: int, patience: float) -> Iterator[Mover]:
        own = replace(self) if self.command else self  # ours must stay fit to pickle
        with own.connected(patience) if self.command else nullcontext():
            own._link = own._link or own._reach(patience)
            follower = DxpEngine(self.name, own._link)
            yield follower.move
            if not follower.end(claim_of(board, color.opponent), is_last=bool(self.command)):
                own._hang_up()

    def _reach(self, patience: float) -> Link:
        deadline = monotonic() + patience

        def check() -> None:
            if self._process:
                self._process.require_no_crash()
            if monotonic() > deadline:
                message = _("{name} did not connect within {seconds:g} s")
                raise TimeoutError(message.format(name=self.name, seconds=patience))

        return accept(self._server, check) if self._server else connect(self.address, patience)

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
        self._link = None
