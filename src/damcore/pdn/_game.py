"""A game as PDN records it: tags, and moves with their comments and variations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from ..board import Board, Move
from ..variants import INTERNATIONAL
from ._tags import GAME_TYPES


class PdnError(ValueError):
    """A problem in a file: the number of the game, the line, and the move if it is about one."""

    def __init__(self, reason: str, game: int, line: int, move: str | None = None) -> None:
        super().__init__(reason, game, line, move)
        self.reason, self.game, self.line, self.move = reason, game, line, move

    def __str__(self) -> str:
        move = f", move {self.move}" if self.move else ""
        return f"game {self.game}, line {self.line}{move}: {self.reason}"


# These classes compare by identity and keep their repr shallow, because variations nest deeply.
@dataclass(slots=True, eq=False)
class Node:
    """A move and what is written after it."""

    move: Move
    mark: str = ""  # such as "!" or "(?)"
    nags: tuple[int, ...] = ()  # the numbers of $1, $2, ...
    comments: tuple[str, ...] = ()
    variations: tuple["Variation", ...] = field(default=(), repr=False)  # instead of this move
    setup: str | None = None  # a FEN from which the line goes on after this move


@dataclass(slots=True, eq=False)
class Variation:
    """A line of moves."""

    nodes: list[Node] = field(default_factory=list)
    comments: tuple[str, ...] = ()  # before the first move
    comments_after: tuple[str, ...] = ()  # after the closing parenthesis
    setup: str | None = None  # a FEN from which the line starts


@dataclass(slots=True, eq=False)
class Game:
    """One game. If it could not be read, `error` says why and the main line is incomplete."""

    tags: dict[str, str] = field(default_factory=dict)
    main_line: Variation = field(default_factory=Variation, repr=False)
    variant: str = INTERNATIONAL.name
    result: str = "*"
    first_move_number: int = 1
    number: int = 1  # its place in the file
    error: PdnError | None = None
    warnings: list[PdnError] = field(default_factory=list)

    @classmethod
    def from_board(
        cls, board: Board, tags: Mapping[str, object] | None = None, result: str | None = None
    ) -> Self:
        """The game played on a board. The result defaults to the Result tag, then the board's."""
        texts = {name: str(value) for name, value in (tags or {}).items()}
        outcome = board.outcome()
        texts["Result"] = result or texts.get("Result") or (outcome.result if outcome else "*")
        texts["GameType"] = GAME_TYPES[board.variant]
        texts.pop("FEN", None)
        fen = start_fen(board)
        if fen != set_up(None, board.variant).fen():
            texts["FEN"] = fen
        main_line = Variation([Node(move) for move in board.move_stack])
        return cls(texts, main_line, board.variant, texts["Result"])

    @property
    def moves(self) -> list[Move]:
        """The moves of the main line."""
        return [node.move for node in self.main_line.nodes]

    def start(self, draw_rules: str = "club") -> Board:
        """A new board with the position before the first move."""
        return set_up(self._start_fen(), self.variant, draw_rules)

    def end(self, draw_rules: str = "club") -> Board:
        """A new board with the main line played on it."""
        board = self.start(draw_rules)
        for node in self.main_line.nodes:
            board.push(node.move)
            if node.setup:
                board = set_up(node.setup, self.variant, draw_rules)
        return board

    def positions(self, draw_rules: str = "club") -> Iterator[tuple[Board, Node]]:
        """Each move of the main line, with a board of its own on which it is about to be played."""
        board = self.start(draw_rules)
        for node in self.main_line.nodes:
            yield board.copy(), node
            board.push(node.move)
            if node.setup:
                board = set_up(node.setup, self.variant, draw_rules)

    def move_numbers(self) -> list[str]:
        """For each move of the main line its number, as in "12." and "12..."."""
        numbers, count = [], self._first_count()
        for node in self.main_line.nodes:
            numbers.append(move_number(count))
            count = self._count_from(node.setup, count + 1)
        return numbers

    def _start_fen(self) -> str | None:
        return self.main_line.setup or self.tags.get("FEN", "").strip() or None

    def _first_count(self) -> int:
        return self._count_from(self._start_fen(), 2 * self.first_move_number)

    def _count_from(self, fen: str | None, count: int) -> int:
        """The count (see `move_number`) after a set-up."""
        if fen is None:
            return count
        is_reply = set_up(fen, self.variant).turn != set_up(None, self.variant).turn
        return count + (count % 2 != is_reply)


def move_number(count: int) -> str:
    """A count is twice the move number, plus one for the reply."""
    return f"{count // 2}{'...' if count % 2 else '.'}"


def start_fen(board: Board) -> str:
    """With the plies that already count towards a draw, as lidraughts writes them."""
    counted = f":H{board._counted_at_start}" if board._counted_at_start else ""
    return board.root().fen() + counted


def set_up(fen: str | None, variant: str, draw_rules: str = "club") -> Board:
    """A new board. A game needs its FEN several times, and reading one is slow."""
    return _remembered(fen, variant, draw_rules).copy()


_remembered = lru_cache(maxsize=16)(Board)
