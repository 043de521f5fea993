"""Reviews kept on disk as they finish, so that a long run can be taken up again."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..board import Board, Move
from ..engine.analysis import Chances, Line
from ..pdn import Game
from ..pieces import Color
from ._results import Judgement, Review
from .judging.verdicts import Verdict
from .reasons.facts import Fact

_HEADER = {"kind": "damcore reviews", "version": 1, "lines": "a game's key and its judgements"}


class ReviewJournal:
    """A game is known by its moves. What cannot be read back is simply reviewed again."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        self._kept: dict[str, str] = {}
        with suppress(OSError, ValueError), open(path, encoding="utf-8") as file:
            if json.loads(file.readline()) == _HEADER:
                self._kept = dict(line.partition(" ")[::2] for line in file)

    def get(self, game: Game) -> Review | None:
        with suppress(KeyError, ValueError, TypeError):
            records = json.loads(self._kept[_key(game)])
            return Review(tuple(_judgement(record, game.variant) for record in records))
        return None

    def add(self, game: Game, review: Review) -> None:
        if (key := _key(game)) in self._kept and self.get(game):
            return
        with suppress(OSError):  # which costs no more than a second review
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with open(self._path, "a", encoding="utf-8") as file:
                # A line of its own, also after one that a crash has cut short.
                start = "" if file.tell() else json.dumps(_HEADER)
                file.write(f"{start}\n{key} {json.dumps(review, default=_plain)}")

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def _key(game: Game) -> str:
    moves = [(node.move.hub(), node.setup) for node in game.main_line.nodes]
    return hashlib.sha256(json.dumps([game.variant, game.start_fen, moves]).encode()).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, Move):
        return value.hub()
    if isinstance(value, Line):
        return {name: getattr(value, name) for name in Line.__dataclass_fields__}
    return value.moves if isinstance(value, Review) else vars(value)


def _judgement(record: dict[str, Any], variant: str) -> Judgement:
    def moves(fen: str, texts: list[str]) -> list[Move]:
        board = Board(fen, variant)
        return [board.push(board.parse_hub_move(text)) for text in texts]

    def line(fields: dict[str, Any]) -> Line:
        pv, chances = moves(record["fen"], fields["pv"]), Chances(*fields["chances"])
        return Line(fields["score"], fields["plies_to_win"], pv, chances, proof=fields["proof"])

    def fact(fields: dict[str, Any]) -> Fact:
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
