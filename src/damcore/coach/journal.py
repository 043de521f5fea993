"""Results kept on disk as each game is done, so that an interrupted run can resume."""

import hashlib
import json
import os
from abc import ABC, abstractmethod
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

import msgspec

from damcore_support.files import append_whole

from ..board import Board, Move
from ..pdn import Game
from ._results import Review
from .exercises.mining import Exercise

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
        with suppress(LookupError, ValueError, TypeError, RecursionError, msgspec.MsgspecError):
            return self._read(json.loads(self._kept[_key(game)]), game)
        return None

    def add(self, game: Game, result: _Result) -> None:
        records = result.moves if isinstance(result, Review) else result
        text = json.dumps(msgspec.to_builtins(records, enc_hook=Move.hub))
        with suppress(OSError):  # at worst the game is done again
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not (self._path.exists() and self._path.stat().st_size):
                append_whole(self._path, json.dumps(self._header))
            append_whole(self._path, f"{_key(game)} {text}")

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
        for record in records:
            refuted = record["played"]["pv"][:1] + record["refutation"]
            record["refutation"] = _moves(game, record["fen"], refuted)[1:]
            for line in (record["played"], record["best"]):
                line["pv"] = _moves(game, record["fen"], line["pv"])
            for fact, key in product(record["facts"], ("line", "better_line")):
                fact[key] = _moves(game, fact["fen"], fact[key])
        return msgspec.convert({"moves": records}, Review)


class ExerciseJournal(Journal[list[Exercise]]):
    _header: ClassVar = {"kind": "damcore exercises", "version": 1}

    def _read(self, records: list[_Record], game: Game) -> list[Exercise]:
        for record in records:
            record["solution"] = _moves(game, record["fen"], record["solution"])
            if record["trap_move"]:
                board, _ = list(game.positions())[record["ply"] - 1]
                record["trap_move"] = board.parse_hub_move(record["trap_move"])
        return msgspec.convert(records, list[Exercise])


def _key(game: Game) -> str:
    moves = [(node.move.hub(), node.setup) for node in game.main_line.nodes]
    rules = [] if game.draw_rules == Game().draw_rules else [game.draw_rules]
    described = json.dumps([game.variant, game.start_fen, moves, *rules])
    return hashlib.sha256(described.encode()).hexdigest()


def _moves(game: Game, fen: str, texts: list[str]) -> list[Move]:
    board = Board(fen, game.variant)
    return [board.push(board.parse_hub_move(text)) for text in texts]
