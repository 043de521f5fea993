"""The engine's side of Hub 2."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import IO

from damcore_support.catalogue import _
from damcore_support.checks import read_count, read_real

from ..board import Board, Move
from ..engine.analysis import Analysis
from ..play._clock import Limits
from ..play._settings import SETTINGS, TT_SIZE, Number, Setting, Settings, UnknownSettingError
from ..variants import VARIANTS
from ._controller import Request
from ._dialect import Dialect
from ._hub_syntax import read_arguments, write_line
from ._lines import engine_version, plain_ascii

SECONDS_WITHOUT_LIMIT = 1.0
# How long the last line of a reply waits for the GUI to read the others.
PATIENCE_IN_GAME, PATIENCE_AT_START = 0.01, 0.1
# With less on the clock, it does not wait.
HURRY_SECONDS = 2

# A game that Hub knows only as a position of another goes by its own name.
_HUB_NAMES = {name: v.hub_name for name, v in VARIANTS.items() if v.hub_name not in VARIANTS}
_COUNTS, _SECONDS = ("depth", "nodes", "moves"), ("move-time", "time", "inc")


def serve_hub(commands: IO[bytes], replies: IO[bytes], settings: Settings) -> None:
    """Be the engine, until `quit` or the end of the commands."""
    Hub(replies, settings).serve(commands)


class Hub(Dialect):
    POSITION_COMMAND = "pos"
    read_move = staticmethod(Board.parse_hub_move)

    def __init__(self, output: IO[bytes], settings: Settings) -> None:
        super().__init__(output, settings)
        self._levels: dict[str, float] = {}
        self._patience = PATIENCE_IN_GAME
        # Other commands are ignored, so that the protocol can grow.
        self._commands = {
            "hub": lambda _: self._introduce(),
            "set-param": self._set_param,
            "init": lambda _: self._init(),
            "new-game": lambda _: self._controller.new_game(),
            "pos": self._pos,
            "level": self._level,
            "go": self._go,
            "ponder-hit": lambda _: self._controller.ponder_hit(),
            "stop": lambda _: self._controller.stop(),
            "ping": lambda _: self._output.write("pong"),
        }

    def _introduce(self) -> None:
        identity = {"name": "damcore", "version": engine_version(), "author": "damcore developers"}
        self._output.write(
            write_line("id", identity),
            *(_declaration(setting, self._controller.settings) for setting in SETTINGS),
        )
        self._output.write_last("wait", PATIENCE_AT_START)

    def _init(self) -> None:
        self._controller.tell_notices()
        self._output.write_last("ready", PATIENCE_AT_START)

    def _set_param(self, text: str) -> None:
        arguments = read_arguments(text, spaced="value")
        if "name" not in arguments:
            raise ValueError(_("set-param needs a name and a value"))
        # Bots set the parameters of whichever engine they were written for.
        with suppress(UnknownSettingError):
            self._configure(arguments["name"], arguments.get("value", ""))

    def _pos(self, text: str) -> None:
        self._levels = {}
        arguments = read_arguments(text, spaced="moves")
        if "pos" not in arguments and "start" not in arguments:
            message = _("pos needs a position: the side to move and a letter for each square")
            raise ValueError(message)
        self._set_position(arguments.get("pos"), arguments.get("moves", "").split())

    def _level(self, text: str) -> None:
        arguments = read_arguments(text)
        levels = {name: read_real(name, arguments[name]) for name in _SECONDS if name in arguments}
        levels |= {name: read_count(name, arguments[name]) for name in _COUNTS if name in arguments}
        if "infinite" in arguments:
            self._levels = {"infinite": True}
        self._levels |= levels

    def _go(self, text: str) -> None:
        levels, self._levels = self._levels, {}
        modes = read_arguments(text)
        analysing = "analyze" in modes or "analyse" in modes
        limits = _limits(levels)
        if limits.is_endless and not analysing and "infinite" not in levels:
            limits = replace(limits, move_time=SECONDS_WITHOUT_LIMIT)
        self._patience = 0 if levels.get("time", math.inf) < HURRY_SECONDS else PATIENCE_IN_GAME
        self._controller.go(self._board_to_search(), Request(limits, analysing, "ponder" in modes))

    def progress(self, analysis: Analysis) -> None:
        lines = []
        for rank, line in enumerate(analysis.lines, start=1):
            info = {
                "depth": analysis.depth,
                "seldepth": analysis.selective_depth,
                "multipv": rank if len(analysis.lines) > 1 else None,
                "score": f"{line.score:.2f}",
                "proof": line.proof,
                "wdl": self._wdl(line),
                "nodes": analysis.nodes,
                "time": f"{analysis.seconds:.3f}",
                "nps": f"{analysis.nodes / max(analysis.seconds, 1e-6) / 1e6:.1f}",
                "pv": " ".join(move.hub() for move in line.pv),
            }
            lines.append(write_line("info", {k: v for k, v in info.items() if v is not None}))
        # The best line last: clients that know of one line only keep the latest.
        self._output.write(*reversed(lines))

    def answer(self, line: list[Move]) -> None:
        moves = {name: move.hub() for name, move in zip(("move", "ponder"), line, strict=False)}
        self._output.write_last(write_line("done", moves), self._patience)

    def problem(self, message: str) -> None:
        self.notice(message, "error")

    def notice(self, message: str, command: str = "info") -> None:
        # pydraughts splits at every "=", also within quotes.
        self._output.write(write_line(command, {"message": plain_ascii(message).replace("=", ":")}))


def _limits(levels: Mapping[str, float]) -> Limits:
    depth, nodes, moves = (int(levels[name]) if name in levels else None for name in _COUNTS)
    increment = max(levels.get("inc", 0), 0)
    # Hub adds the increment before the move.
    clock = levels["time"] + increment if "time" in levels else None
    return Limits(depth, nodes, levels.get("move-time"), clock, increment, moves)


def _declaration(setting: Setting, settings: Settings) -> str:
    name, kind, value = setting.name, setting.kind, setting.text(settings)
    if name == "table-pieces":
        name = "bb-size"
    elif name == "hash":
        name, kind = "tt-size", TT_SIZE
        value = str(TT_SIZE.lowest + settings.hash.bit_length() - 1)
    details: dict[str, object] = {"type": "bool" if kind is bool else "string"}
    if isinstance(kind, Number):
        details = {"type": "int", "min": kind.lowest, "max": kind.highest}
    elif isinstance(kind, tuple):
        value = _HUB_NAMES.get(value, value)
        choices = " ".join(_HUB_NAMES.get(choice, choice) for choice in kind)
        details = {"type": "enum", "values": choices}
    return write_line("param", {"name": name, "value": value, **details})
