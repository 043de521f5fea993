"""Draughts games as the page sends them, and moves as it draws them.

A request has the whole game, as a start position and moves, so it is safe to repeat.
"""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from msgspec import Meta, field

from damcore import Board, Move
from damcore.draws import DRAW_RULES
from damcore.variants import INTERNATIONAL
from damcore_support.catalogue import _

from .._messages import Asked, Json

MAX_PLIES = 2_000
# A king's capture can have very many routes, which differ only in where it lands on the way.
MAX_ROUTES = 64

Moves = Annotated[list[str], Meta(max_length=MAX_PLIES)]


class Position(Asked, kw_only=True):
    variant: str = INTERNATIONAL.name
    draw_rules: str = DRAW_RULES[0]
    fen: str | None = None
    moves: Moves = field(default_factory=list)

    def board(self) -> Board:
        board = Board(self.fen, self.variant, self.draw_rules)
        play_all(board, self.moves)
        return board


def first_move_number(fen: str | None) -> int:
    found = re.search(r":F([0-9]{1,5})\b", fen or "")
    return max(int(found[1]), 1) if found else 1


def play_all(board: Board, moves: Iterable[str]) -> list[Move]:
    try:
        return [board.push(text) for text in moves]
    except ValueError as error:
        raise ValueError(_("ply {ply}: {cause}", ply=board.ply + 1, cause=error)) from None


def step(move: Move, after: Board) -> Json:
    return {
        "text": str(move),
        "from": move.from_square,
        "path": move.path,
        "captured": move.captured,
        "fen": after.fen(),
    }


def steps(board: Board, moves: Iterable[Move]) -> list[Json]:
    """A line from this board, each move with the position that it leads to."""
    board = board.copy()
    return [step(board.push(move), board) for move in moves]


def option(board: Board, move: Move) -> Json:
    """A legal move, with the routes by which a player may enter it."""
    return steps(board, [move])[0] | {"routes": list(islice(move.routes(), MAX_ROUTES))}
