"""The theoretical result of a position and of each of its moves."""

from dataclasses import dataclass
from typing import Literal

from damcore_support.catalogue import _
from damcore_support.checks import whole_number

from .. import draws
from .._board import Move
from .._core import core
from ..board import Board
from ..pieces import WHITE
from ..variants import INTERNATIONAL, Variant, variant_named
from ._material import MAX_PIECES, Material, materials
from ._store import open_tables

WIN, FAR = core.SCORE_LIMITS["win"], core.TABLE_LIMITS["far"]


@dataclass(frozen=True)
class Theory:
    """For the side to move, with best play and no move counts.

    `plies` is how long the game lasts; None for a draw, or where the table has no distances.
    """

    result: Literal["win", "draw", "loss"]
    plies: int | None


@dataclass(frozen=True)
class Probe(Theory):
    """`moves` is best first, for the side that moves; its `plies` include the move itself."""

    moves: dict[Move, Theory]


def probe(board: Board) -> Probe:
    """Raises ValueError if a table that the position or one of its moves needs is not built."""
    if not isinstance(board, Board):
        raise ValueError(_("expected a damcore.Board, not {name}", name=type(board).__name__))
    endgames, board = open_tables(board._variant, MAX_PIECES).endgames, board.copy()
    score = _score(endgames, board)
    replies = {}
    for move in board.legal_moves:
        board.push(move)
        replies[move] = _score(endgames, board)
        board.pop()
    moves = {move: _theory(-replies[move], 1) for move in sorted(replies, key=replies.__getitem__)}
    return Probe(**vars(_theory(score, 0)), moves=moves)


def build_command(board: Board) -> str | None:
    """The command that builds the tables for this position; None if none can be added."""
    material = Material.of(board)
    if not board._variant.has_tables:
        return None
    if material.pieces > MAX_PIECES or not (any(material[:2]) and any(material[2:])):
        return None
    built = open_tables(board._variant, MAX_PIECES, warns=False)
    needed = filter(material.leads_to, materials(material.pieces))
    return None if all(map(built.has, needed)) else _command_for(board)


class Adjudicator:
    """Ends games by the tables of up to `pieces` pieces. Raises ValueError if one is missing."""

    def __init__(self, variant: str, pieces: int) -> None:
        self._pieces = whole_number("adjudicate", pieces, 2, MAX_PIECES)
        game = variant_named(variant)
        tables = open_tables(game, self._pieces)
        if not all(map(tables.has, materials(self._pieces))):
            message = _("adjudication needs the tables of {pieces} pieces: run `{command}`")
            command = _command(f"--pieces {pieces}", game)
            raise ValueError(message.format(pieces=pieces, command=command))
        self._endgames = tables.endgames

    def result_in_play(self, board: Board) -> str | None:
        """The result with best play under the board's draw rules; None unless that is certain.

        A draw rule can only turn a win into a draw, so a draw stands. A win stands if its distance
        is known and fits the running counts, and no position can occur a third time on the way.
        No win is longer than a count that starts later, which the tests check.
        """
        white, black, _kings, _turn = state = board._state()
        score = self._endgames.score(state) if (white | black).bit_count() <= self._pieces else None
        if not score:
            return None if score is None else "1-1"
        plies = _theory(score, 0).plies
        positions = [*draws.search_history(board)[0], state]
        if (
            plies is None
            or any(plies > count.plies for count in draws.running_counts(board))
            or len(set(positions)) < len(positions)
        ):
            return None
        return "2-0" if (score > 0) == (board.turn == WHITE) else "0-2"


def _command_for(board: Board) -> str:
    material = Material.of(board)
    if material.pieces == MAX_PIECES:  # all of those would take long
        return _command(f"--material {material}", board._variant)
    return _command(f"--pieces {material.pieces}", board._variant)


def _command(extent: str, variant: Variant) -> str:
    option = f" --variant {variant.name}" * (variant is not INTERNATIONAL)
    return f"damcore tables build {extent}{option}"


def _score(endgames: core.Endgames, board: Board) -> int:
    score = endgames.score(board._state())
    if score is not None:
        return score
    pieces = len(board.piece_map())
    if pieces > MAX_PIECES:
        message = _("this position has {pieces} pieces, and tables hold {most} at most")
        raise ValueError(message.format(pieces=pieces, most=MAX_PIECES))
    message = _("a table for this position is missing or damaged: run `{command}`")
    raise ValueError(message.format(command=_command_for(board)))


def _theory(score: int, plies_before: int) -> Theory:
    if not score:
        return Theory("draw", None)
    plies = WIN - abs(score)
    return Theory("win" if score > 0 else "loss", plies + plies_before if plies < FAR else None)
