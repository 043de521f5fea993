"""Results kept on disk as each game is done, so that an interrupted run can resume."""

import hashlib
import json
import os
from abc import ABC, abstractmethod
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from ..board import Board, Move
from ..engine.analysis import Chances, Line
from ..pdn import Game
from ..pieces import Color
from ._results import Judgement, Review
from .exercises.mining import Exercise
from .judging.verdicts import Verdict
from .reasons.facts import Fact

_Result = TypeVar("_Result")
_Record = dict[str, Any]


class Journal(ABC, Generic[_Result]):
    """A game is known by its moves and rules. What cannot be read back is done again."""

    _header: ClassVar[_Record]

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        self._kept: dict[str, str] = {}
        with suppress(OSError, ValueError, RecursionError), open(path, encoding="utf-8") as file:
            if json.loads(file.readline()) == self._header:
                self._kept = dict(line.partition(" ")[::2] for line in file)

    def get(self, game: Game) -> _Result | None:
        with suppress(LookupError, ValueError, TypeError, RecursionError):
            return self._read(json.loads(self._kept[_key(game)]), game)
        return None

    def add(self, game: Game, result: _Result) -> None:
        if self.get(game) is not None:
            return
        with suppress(OSError):  # at worst the game is done again
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with open(self._path, "a", encoding="utf-8") as file:
                # A line of its own, also after one that a crash has cut short.
                start = "" if file.tell() else json.dumps(self._header)
                file.write(f"{start}\n{_key(game)} {json.dumps(result, default=_plain)}")

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    @abstractmethod
    def _read(self, records: list[_Record], game: Game) -> _Result: ...


class ReviewJournal(Journal[Review]):
    _header: ClassVar = {
        "kind": "damcore reviews",
        "version": 1,
        "lines": "a game's key and its judgements",
    }

    def _read(self, records: list[_Record], game: Game) -> Review:
        return Review(tuple(_judgement(record, game.variant) for record in records))


class ExerciseJournal(Journal[list[Exercise]]):
    _header: ClassVar = {"kind": "damcore exercises", "version": 1}

    def _read(self, records: list[_Record], game: Game) -> list[Exercise]:
        return [_exercise(record, game) for record in records]


def _key(game: Game) -> str:
    moves = [(node.move.hub(), node.setup) for node in game.main_line.nodes]
    rules = [] if game.draw_rules == Game().draw_rules else [game.draw_rules]
    described = json.dumps([game.variant, game.start_fen, moves, *rules])
    return hashlib.sha256(described.encode()).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, Move):
        return value.hub()
    if isinstance(value, Line):
        return {name: getattr(value, name) for name in Line.__dataclass_fields__}
    return value.moves if isinstance(value, Review) else vars(value)


def _moves(fen: str, texts: list[str], variant: str) -> list[Move]:
    board = Board(fen, variant)
    return [board.push(board.parse_hub_move(text)) for text in texts]


def _judgement(record: _Record, variant: str) -> Judgement:
    moves = partial(_moves, variant=variant)

    def line(fields: _Record) -> Line:
        pv, chances = moves(record["fen"], fields["pv"]), Chances(*fields["chances"])
        return Line(**fields | {"pv": pv, "chances": chances})

    def fact(fields: _Record) -> Fact:
        line, better = (tuple(moves(fields["fen"], fields[key])) for key in ("line", "better_line"))
        squares, better_squares = (tuple(fields[key]) for key in ("squares", "better_squares"))
        said = fields["kind"], fields["text"], Color(fields["side"]), fields["fen"]
        return Fact(*said, line, squares, better, better_squares)

    _, *refutation = moves(record["fen"], [record["played"]["pv"][0], *record["refutation"]])
    return Judgement(
        record["fen"],
        Color(record["side"]),
        Verdict(record["verdict"]),
        line(record["played"]),
        line(record["best"]),
        tuple(refutation),
        tuple(map(fact, record["facts"])),
    )


def _exercise(record: _Record, game: Game) -> Exercise:
    solution = tuple(_moves(record["fen"], record["solution"], game.variant))
    trap = record["trap_move"]
    if trap is not None:
        board, _ = list(game.positions())[record["ply"] - 1]
        trap = board.parse_hub_move(trap)
    themes = tuple(record["themes"])
    return Exercise(**record | {"solution": solution, "themes": themes, "trap_move": trap})
