"""An engine that speaks Hub 2, as a player in a match: we are its GUI."""

import queue
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import monotonic

from ..board import Board, Move
from ..errors import InvalidMoveError
from ..pieces import Color
from ..play._clock import Limits
from ..play._time_control import TimeControl
from ..protocols._hub_syntax import read_arguments, square_letters, write_line
from ..protocols._lines import read_lines
from ..protocols._programs import Command, running
from ._game import Mover

QUIT_SECONDS = 0.5
# A match compares searches, unless the user asks for more.
WITHOUT_HELP = {"book": "false", "bb-size": "0"}


@dataclass
class HubEntrant:
    """Every game gets a new process, so that no game suffers from the one before."""

    name: str
    control: TimeControl
    command: Command
    parameters: Mapping[str, str]

    @contextmanager
    def seat(self, board: Board, color: Color, seed: int, patience: float) -> Iterator[Mover]:
        with running(self.command, subprocess.PIPE) as process:
            engine = _Engine(process)
            self._initialise(engine, board, patience)
            yield engine.move
            with suppress(OSError, subprocess.TimeoutExpired):
                engine.send("quit")
                process.wait(QUIT_SECONDS)

    def _initialise(self, engine: "_Engine", board: Board, patience: float) -> None:
        engine.send("hub")
        declared = {
            arguments.get("name", ""): arguments
            for command, arguments in engine.replies("wait", patience)
            if command == "param"
        }
        for name, value in self._parameters_for(board, declared).items():
            engine.send(write_line("set-param", {"name": name, "value": value}))
        engine.send("init")
        for command, arguments in engine.replies("ready", patience):
            if command == "error":
                raise ValueError(f"{self.name} refuses its set-up: {arguments.get('message')}")

    def _parameters_for(
        self, board: Board, declared: Mapping[str, Mapping[str, str]]
    ) -> dict[str, str]:
        for name in self.parameters:
            if name not in declared:
                known = ", ".join(declared) or "none"
                raise ValueError(f"{self.name} has no parameter {name}: it has {known}")
        parameters = {name: value for name, value in WITHOUT_HELP.items() if name in declared}
        for name, value in {
            "variant": board._variant.hub_name,
            "draw-rules": board.draw_rules,
        }.items():
            if value in declared.get(name, {}).get("values", "").split():
                parameters[name] = value
        if not board._variant._in_protocols and "variant" not in parameters:
            raise ValueError(f"{self.name} does not play the variant {board.variant}")
        return parameters | dict(self.parameters)


class _Engine:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, *lines: str) -> None:
        assert self._process.stdin is not None
        try:
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()
        except OSError:
            raise self._gone() from None

    def replies(self, last: str, seconds: float) -> Iterator[tuple[str, dict[str, str]]]:
        """Up to and including the command `last`, which must come within so many seconds."""
        deadline, command = monotonic() + seconds, ""
        while command != last:
            try:
                if (left := deadline - monotonic()) <= 0:
                    raise queue.Empty
                line = self._lines.get(timeout=min(left, threading.TIMEOUT_MAX))
            except queue.Empty:
                raise TimeoutError(f"did not say '{last}' within {seconds:g} s") from None
            if line is None:
                raise self._gone()
            command, *rest = line.split(None, 1)
            try:
                arguments = read_arguments("".join(rest))
            except ValueError:
                arguments = {}
            yield command, arguments

    def move(self, board: Board, limits: Limits, longest_wait: float) -> Move:
        position = {"pos": square_letters(board.root())}
        if board.ply:
            position["moves"] = " ".join(move.hub() for move in board.move_stack)
        self.send(write_line("pos", position), *_level_lines(limits), "go think")
        *_, (_, answer) = self.replies("done", longest_wait)
        if not answer.get("move"):
            raise InvalidMoveError("its 'done' has no move")
        return board.parse_hub_move(answer["move"])

    def _read(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            for line in read_lines(output):
                # Only what we act on is kept, and only so much, whatever an engine pours out.
                is_wanted = line.text.startswith(("done", "wait", "ready", "param", "error"))
                if is_wanted and self._lines.qsize() < 1000:
                    self._lines.put(line.text)
        self._lines.put(None)

    def _gone(self) -> OSError:
        try:
            return ChildProcessError(f"exited with status {self._process.wait(QUIT_SECONDS)}")
        except subprocess.TimeoutExpired:
            return ChildProcessError("closed its pipes")


def _level_lines(limits: Limits) -> Iterator[str]:
    if limits.depth:
        yield f"level depth={limits.depth}"
    if limits.nodes:
        yield f"level nodes={limits.nodes}"
    if limits.move_time:
        yield f"level move-time={limits.move_time:f}"
    if limits.clock is not None:
        moves = f"moves={limits.moves_to_go} " if limits.moves_to_go else ""
        increment = f" inc={limits.increment:f}" if limits.increment else ""
        yield f"level {moves}time={limits.clock - limits.increment:f}{increment}"
