"""An engine that speaks Hub, as a player in a match."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from ..board import Board
from ..pieces import Color
from ..play._time_control import TimeControl
from ..protocols import HubEngine
from ..protocols._programs import Command
from ._game import Mover

# Matches and benchmarks compare searches, unless the user asks for more.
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
        words, folder = self.command
        with HubEngine(words, folder=folder, name=self.name, timeout=patience) as engine:
            engine.configure({**engine._declared_of(WITHOUT_HELP), **self.parameters})
            engine._prepare(board)
            yield engine._play
