"""The opening book: for play, and never for analysis (docs/search.md)."""

import json
import random
from functools import cache

from damcore_support.checks import whole_number
from damcore_support.files import PathLike

from ._system.container import read_container, write_container
from ._weights import SHIPPED
from .board import Board, Move

__all__ = ["choose_move"]

DEFAULT_VARIETY = 4
MAX_VARIETY = 20

_FORMAT_VERSION = 1
_KIND = "book"
_MAX_BYTES = 1 << 24

# By FEN and then by move: the score in hundredths of a man, for the side that moves.
_Scores = dict[str, dict[str, int]]


def choose_move(
    board: Board, variety: int = DEFAULT_VARIETY, rng: random.Random | None = None
) -> Move | None:
    """A move of the book, or None if the position is not in it.

    The move is any that is at most `variety` hundredths of a man worse than the best. With 0 it is
    always the same one.
    """
    variety = whole_number("variety", variety, 0, MAX_VARIETY)
    scores = _shipped(board.variant).get(board.fen()) if board._variant.has_book else None
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    good = [move for move, score in scores.items() if score >= scores[best] - variety]
    return board.parse_move((rng or random).choice(good) if variety else best)


@cache
def _shipped(variant: str) -> _Scores:
    _, payload = read_container(SHIPPED / f"{variant}.book", _KIND, _FORMAT_VERSION, _MAX_BYTES)
    scores: _Scores = json.loads(bytes(payload))
    return scores


def _save(path: PathLike, variant: str, scores: _Scores, nodes: int) -> None:
    header = {
        "version": _FORMAT_VERSION,
        "variant": variant,
        "payload": "JSON: by FEN and move, the score in hundredths of a man",
        "positions": len(scores),
        "nodes_per_position": nodes,
    }
    write_container(path, _KIND, header, json.dumps(scores, separators=(",", ":")).encode())
