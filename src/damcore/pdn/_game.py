"""A game as PDN records it: tags, and moves with their comments and variations."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from .._text.fen import write_fen
from ..board import Board, Move
from ..variants import INTERNATIONAL
from . import _lines
from ._lines import Node as Node  # pickles name these two by this module
from ._lines import Variation as Variation
from ._tags import known_variant, with_naming_tags


class PdnError(ValueError):
    """A problem in a file: the number of the game, the line, and the move if it is about one."""

    def __init__(self, reason: str, game: int, line: int, move: str | None = None) -> None:
        super().__init__(reason, game, line, move)
        self.reason, self.game, self.line, self.move = reason, game, line, move

    def __str__(self) -> str:
        move = f", move {self.move}" if self.move else ""
        return f"game {self.game}, line {self.line}{move}: {self.reason}"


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

    def __post_init__(self) -> None:
        # A new game is the one that its tags name. Moves that it comes with outweigh them.
        if self.variant == INTERNATIONAL.name and not self.main_line.nodes:
            self.variant = known_variant(self.tags) or self.variant

    @classmethod
    def from_board(
        cls, board: Board, tags: Mapping[str, object] | None = None, result: str | None = None
    ) -> Self:
        """The game played on a board. The result defaults to the Result tag, then the board's."""
        texts = {name: str(value) for name, value in (tags or {}).items()}
        outcome = board.outcome()
        result = result or texts.get("Result") or (outcome.result if outcome else "*")
        texts["Result"] = board._variant.written_result(result)
        texts = with_naming_tags(texts, board.variant)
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

    @property
    def start_fen(self) -> str | None:
        """The position before the first move as the game gives it; None for the usual start."""
        return self.main_line.setup or self.tags.get("FEN", "").strip() or None

    def start(self, draw_rules: str = "club") -> Board:
        """A new board with the position before the first move."""
        return set_up(self.start_fen, self.variant, draw_rules)

    def end(self, draw_rules: str = "club") -> Board:
        """A new board with the main line played on it."""
        return self._board_before(self._end_of_main_line(), draw_rules)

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

    def walk(self) -> Iterator[Node]:
        """Every node, those of variations too, in the order in which they are written."""
        return (place.node for place in _lines.places(self.main_line))

    def board(self, node: Node, draw_rules: str = "club") -> Board:
        """A new board with the moves played that lead to a node, and the node's own."""
        place = _lines.place_of(node, self.main_line)
        return self._board_before(place._replace(at=place.at + 1), draw_rules)

    def add_move(self, move: Move | str, after: Node | None = None) -> Node:
        """Add a legal move after a node, or at the end of the main line.

        Where another move follows already, the new one starts a variation. A move that is there
        already is not added again: its node is returned.
        """
        return self.add_line([move], after)[0]

    def add_line(self, moves: str | Iterable[Move | str], after: Node | None = None) -> list[Node]:
        """As `add_move`, for moves such as "32-28 19-23". If one is refused, none is added."""
        if after is None:
            return self._add(self._end_of_main_line(), moves)
        place = _lines.place_of(after, self.main_line)
        return self._add(place._replace(at=place.at + 1), moves)

    def add_variation(self, moves: str | Iterable[Move | str], instead_of: Node) -> list[Node]:
        """Add moves that could have been played instead of a node's move."""
        return self._add(_lines.place_of(instead_of, self.main_line), moves)

    def promote(self, node: Node) -> None:
        """Swap the variation that has this node with the line from which it branches."""
        place = _lines.place_of(node, self.main_line)
        if place.parent:
            _lines.swap(place.parent, place.line)

    def promote_to_main(self, node: Node) -> None:
        """Make the moves that lead to this node, and those after it, the main line."""
        _, *variations = _lines.lines_to(_lines.place_of(node, self.main_line))
        for place in variations:
            _lines.check_promotable(place.line)
        for place in reversed(variations):
            assert place.parent
            _lines.swap(place.parent, place.line)

    def remove(self, node: Node) -> None:
        """Take out a move and the rest of its line. Its first variation goes on in its place."""
        _lines.cut(_lines.place_of(node, self.main_line))

    def _end_of_main_line(self) -> _lines.Place:
        return _lines.Place(self.main_line, len(self.main_line.nodes), None)

    def _add(self, place: _lines.Place, moves: str | Iterable[Move | str]) -> list[Node]:
        board = self._board_before(place)
        played = board.push_line(moves) if isinstance(moves, str) else list(map(board.push, moves))
        return _lines.attach(place, played)

    def _board_before(self, place: _lines.Place, draw_rules: str = "club") -> Board:
        board = self.start(draw_rules)
        for line, stop, parent in _lines.lines_to(place):
            if parent and line.setup:
                board = set_up(line.setup, self.variant, draw_rules)
            for node in line.nodes[:stop]:
                board.push(node.move)
                if node.setup:
                    board = set_up(node.setup, self.variant, draw_rules)
        return board

    def _first_count(self) -> int:
        return self._count_from(self.start_fen, 2 * self.first_move_number)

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
    return write_fen(board._state(board.ply), board._variant, board._counted_at_start)


def set_up(fen: str | None, variant: str, draw_rules: str = "club") -> Board:
    """A new board. A game needs its FEN several times, and reading one is slow."""
    return _remembered(fen, variant, draw_rules).copy()


_remembered = lru_cache(maxsize=16)(Board)
