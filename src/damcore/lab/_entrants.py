"""Who plays in a match: damcore itself, or another program by Hub or by DXP."""

import difflib
import math
import re
import socket
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._core import core
from .._weights import SIMPLE
from ..board import Board, Move
from ..levels import FULL_STRENGTH
from ..pieces import Color
from ..play._clock import LIMIT_NAMES, Limits, TimeControl
from ..play._player import Player
from ..play._settings import Number, Settings, UnknownSettingError, setting_key
from ..protocols import HubEngine
from ..protocols._programs import Command, EngineProcess
from ..protocols.dxp._client import DxpEngine
from ..protocols.dxp._link import LOOPBACK, Address, Link, accept, connect, listen
from ..protocols.dxp._messages import MAX_MOVES, claim_of, require_dxp_board
from ._game import Entrant, Mover

PORT_MARK = "{port}"
MOVES_IN_A_GAME = 60
SECONDS_A_TENTH = 6  # DXP counts in tenths of a minute
# Matches and benchmarks compare searches, unless the user asks for more.
NO_BOOK_OR_TABLES = {"book": "false", "bb-size": "0"}

Description = str | Mapping[str, object]


def read_engine(description: str, settings: Iterable[str] = ()) -> dict[str, str]:
    """An engine as a command line gives it, with more settings as NAME=VALUE, as one mapping."""
    return read_description(description) | dict(map(read_assignment, settings))


def read_description(description: Description) -> dict[str, str]:
    """Text such as "level=3,depth=4" or "hub:COMMAND" as a mapping; the latter under "engine"."""
    if not isinstance(description, str):
        return {name: str(value) for name, value in description.items()}
    text = description.strip()
    if re.match(r"(hub|dxp|dxp-listen):", text):
        return {"engine": text}
    text = re.sub(r"^damcore($|[:, ])", "", text).strip(", ")
    # Split only before a name, so that values may hold a decimal comma or a space.
    return dict(map(read_assignment, re.split(r"[, ]+(?=[\w-]+ *=)", text))) if text else {}


def read_assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        message = _("{text} is neither a setting, like level=5, nor an engine, like hub:COMMAND")
        raise ValueError(message.format(text=quoted(text)))
    return name.strip(), value.strip()


def make_entrant(description: Description, control: TimeControl, start: Board) -> Entrant:
    """Limits in the description replace all those of `control`."""
    options = read_description(description)
    engine, name = options.pop("engine", "damcore"), options.pop("name", "")
    listed = ",".join(f"{key}={value}" for key, value in options.items() if key != "dir")
    if limits := {key: options.pop(key) for key in LIMIT_NAMES if key in options}:
        control = TimeControl.read(limits)
    if engine == "damcore":
        margins = _take_margins(options)
        settings = _read_settings(options, control, start)
        weights = None
        if settings.weights not in ("", SIMPLE):
            weights = Path(settings.weights).expanduser().read_bytes()
        return InProcess(name or f"damcore {listed}".strip(), control, settings, weights, margins)
    kind, _colon, target = engine.partition(":")
    folder = options.pop("dir", None)
    if kind == "hub":
        command = Command.read(target, folder)
        return HubEntrant(name or f"{command.name} {listed}".strip(), control, command, options)
    if kind not in ("dxp", "dxp-listen"):
        message = _("unknown engine {engine}: begin with damcore, hub: or dxp:")
        raise ValueError(message.format(engine=quoted(engine)))
    require_dxp_board(start.variant)
    control = dxp_control(control)
    if options:
        message = _("DXP cannot set {options}: use the engine's own options")
        raise ValueError(message.format(options=", ".join(options)))
    if kind == "dxp" and PORT_MARK in target:
        command = Command.read(target, folder)
        return DxpEntrant(name or command.name, control, Address(LOOPBACK, 0), True, command)
    if re.search(r"[ /\\]", target.strip().removeprefix("tcp://")):
        message = _("a dxp: command must name the port to connect to as {mark}", mark=PORT_MARK)
        raise ValueError(message)
    address = Address.read(target)
    return DxpEntrant(name or str(address), control, address, we_listen=kind == "dxp-listen")


def _take_margins(options: dict[str, str]) -> dict[str, int]:
    return {
        name: Number(lowest, highest).read(key, options.pop(key))
        for name, (_usual, lowest, highest) in core.MARGINS.items()
        for key in list(options)
        if setting_key(key) == setting_key(name)
    }


def _read_settings(options: Mapping[str, str], control: TimeControl, start: Board) -> Settings:
    limits = control.each_move
    is_quick = (
        (limits.move_time or 1) <= 0.01
        or (limits.nodes or 10**9) <= 100_000
        or (limits.depth or 99) <= 10
    )
    settings = Settings(
        variant=start.variant,
        draw_rules=start.draw_rules,
        hash=2 if is_quick else Settings.hash,  # every game fills a new one, which takes time
        book=False,
        table_pieces=0,  # the result must not depend on what a machine has built
    )
    for name, value in options.items():
        try:
            settings = settings.changed(name, value)
        except UnknownSettingError as error:
            if meant := difflib.get_close_matches(name.lower(), LIMIT_NAMES, n=1):
                error.args = (
                    _("{error}; or is the limit {name} meant?", error=error, name=meant[0]),
                )
            elif margins := difflib.get_close_matches(name, core.MARGINS, n=1):
                hint = _("{error}; or is the margin {name} meant?", error=error, name=margins[0])
                error.args = (hint,)
            raise
    if (settings.variant, settings.draw_rules) != (start.variant, start.draw_rules):
        message = _("the variant and the draw rules are set for the match, not for an engine")
        raise ValueError(message)
    if settings.level < FULL_STRENGTH:  # which has a small table of its own
        settings = replace(settings, hash=1)
    Player(settings).check()  # whatever is wrong with it must not wait for the first game
    return settings


@dataclass
class InProcess(Entrant):
    settings: Settings
    weights: bytes | None  # a worker may not have our files
    margins: dict[str, int] | None = None

    @contextmanager
    def seat(self, board: Board, color: Color, seed: int, patience: float) -> Iterator[Mover]:
        settings = replace(self.settings, seed=self.settings.seed + seed)
        player = Player(settings, weights=self.weights, margins=self.margins)

        def move(board: Board, limits: Limits, longest_wait: float) -> Move:
            if len(moves := board.legal_moves) == 1:
                return moves[0]
            choice = player.start(board, limits, player.budget(board, limits))
            try:
                best = choice.result().best_move
            finally:  # for Ctrl-C
                choice.stop()
            assert best is not None
            return best

        yield move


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
