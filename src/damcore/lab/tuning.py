"""Tuning the margins of the search by SPSA (docs/tuning.md)."""

import itertools
import json
import math
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

from damcore_support.catalogue import _
from damcore_support.checks import whole_number
from damcore_support.files import written_whole

from .._core import core
from .._system.container import DamagedFileError
from ..board import Board
from ..engine import Engine
from ..play._clock import TimeControl
from ..variants import INTERNATIONAL
from ._entrants import InProcess, make_entrant
from ._game import Pairing, play_game
from ._openings import sharp_openings
from .parallel import Workers

FORMAT, FORMAT_VERSION = "damcore tuning", 1
MAX_BYTES = 1 << 16
PAIRS_PER_STEP = 64  # all play the same centre, so the result does not depend on the workers
NUDGES_PER_RANGE = 7
DRAW_RULES = "fmjd"


@dataclass(frozen=True)
class Conditions:
    pairs: int = 5000
    nodes: int = 6000
    variant: str = INTERNATIONAL.name
    weights: str = ""  # a file; the shipped network if empty
    seed: int = 1


class Tuning:
    """Each pair of games sets all margins a nudge up or down against the opposite nudges, and the
    margins move a little towards the winner's. The file at `path` keeps what has been played.
    """

    def __init__(self, path: Path, conditions: Conditions) -> None:
        whole_number("pairs", conditions.pairs, 1)
        self.conditions = conditions
        self.played = 0  # pairs
        self._path = path
        self._centre = {name: float(usual) for name, (usual, *_range) in core.MARGINS.items()}
        control = TimeControl.read({"nodes": conditions.nodes})
        start = Board(None, conditions.variant, DRAW_RULES)
        entrant = make_entrant({"weights": conditions.weights, "hash": 1}, control, start)
        assert isinstance(entrant, InProcess)
        self._entrant = entrant
        self._network = sha256(entrant.weights or b"").hexdigest()
        if path.exists():
            self._resume()
        else:
            self._save()

    @property
    def margins(self) -> dict[str, int]:
        """The best guess so far."""
        return {name: round(value) for name, value in self._centre.items()}

    def play(self, jobs: int | None = None, scheduler: str | None = None) -> Iterator[int]:
        """Play the remaining pairs. Yields how many each step has added, once it is saved."""
        variant, seed, pairs = self.conditions.variant, self.conditions.seed, self.conditions.pairs
        openings = itertools.islice(sharp_openings(variant, DRAW_RULES, seed), self.played, None)
        with Workers(jobs, scheduler) as workers:
            while numbers := range(self.played, min(pairs, self.played + PAIRS_PER_STEP)):
                nudges = list(map(self._nudges, numbers))
                games = [game for each in nudges for game in self._pair(each, next(openings))]
                scores = [game.score for game in workers.map(play_game, games, ordered=True)]
                for each, first, second in zip(nudges, scores[::2], scores[1::2], strict=True):
                    self._centre = self._moved(each, 2 * (first + second - 1) * self._rate())
                self.played = numbers.stop
                self._save()
                yield len(numbers)

    def _rate(self) -> float:
        """Chance alone then moves a margin by less than half a nudge in the whole run."""
        pairs = self.conditions.pairs
        return (0.75 - 0.5 * self.played / pairs) / math.sqrt(pairs)

    def _nudges(self, number: int) -> dict[str, float]:
        chance = random.Random(f"{self.conditions.seed} {number}")
        return {
            name: chance.choice((-1, 1)) * (highest - lowest) / NUDGES_PER_RANGE
            for name, (_usual, lowest, highest) in core.MARGINS.items()
        }

    def _moved(self, nudges: dict[str, float], times: float) -> dict[str, float]:
        return {
            name: min(max(self._centre[name] + times * nudges[name], lowest), highest)
            for name, (_usual, lowest, highest) in core.MARGINS.items()
        }

    def _pair(self, nudges: dict[str, float], opening: Board) -> tuple[Pairing, Pairing]:
        along, against = (
            replace(self._entrant, margins={name: round(value) for name, value in moved.items()})
            for moved in (self._moved(nudges, 1), self._moved(nudges, -1))
        )
        return (
            Pairing(1, opening, along, against, 1, None),
            Pairing(2, opening, against, along, 1, None),
        )

    def _save(self) -> None:
        record = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "conditions": asdict(self.conditions),
            "network": self._network,
            "played": self.played,
            "margins": self._centre,
        }
        with written_whole(self._path) as file:
            json.dump(record, file, indent=1)

    def _resume(self) -> None:
        try:
            with self._path.open("rb") as file:
                record = json.loads(file.read(MAX_BYTES))
            is_newer = record["format"] == FORMAT and record["version"] > FORMAT_VERSION
            if not is_newer:
                began_as, network = Conditions(**record["conditions"]), record["network"]
                self.played = whole_number("played", record["played"], 0)
                self._centre |= {name: float(value) for name, value in record["margins"].items()}
                Engine(hash_mb=1, table_pieces=0, margins=self.margins)
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            message = _("{path} is not the record of a tuning run", path=self._path)
            raise DamagedFileError(message) from None
        if is_newer:
            message = _("{path} has format version {version}: upgrade damcore")
            raise DamagedFileError(message.format(path=self._path, version=record["version"]))
        if began_as != self.conditions:
            given = {name: value for name, value in asdict(began_as).items() if value != ""}
            options = " ".join(f"--{name} {value}" for name, value in given.items())
            message = _("{path} holds another run; to resume it, give {options}")
            raise ValueError(message.format(path=self._path, options=options))
        if network != self._network:
            message = _("{weights} has changed since {path} began: put it back, or tune afresh")
            raise ValueError(message.format(weights=began_as.weights, path=self._path))
