"""The board: a position, the moves that led to it, and the rules it is played under."""

from collections.abc import Iterable
from typing import Any, Self

from damcore_support.catalogue import _

from . import draws
from ._board import BoardCore
from ._board import Move as Move
from ._rules.position import KingRun, Position
from ._text import diagram
from ._text import moves as move_text
from ._text.fen import MAX_FEN_LENGTH as MAX_FEN_LENGTH
from ._text.fen import no_such_square, read_fen, smaller_game, write_fen
from .errors import IllegalMoveError
from .pieces import BLACK, WHITE, Color, Piece
from .variants import INTERNATIONAL, variant_named


class Board(BoardCore):
    """A game of dammen or another of `damcore.VARIANTS`, from the start or from a FEN.

    Boards are equal when they have the same position, variant and draw rules.
    """

    def __init__(
        self, fen: str | None = None, variant: str = INTERNATIONAL.name, draw_rules: str = "club"
    ) -> None:
        self._variant = variant_named(variant)
        self._rules = draws.rule_set(variant, draw_rules)
        self._draw_rules = draw_rules
        state, self._counted_at_start = read_fen(
            self._variant.start_fen if fen is None else fen, self._variant
        )
        self._set_up(self._variant._switches, state)

    @property
    def variant(self) -> str:
        """The name of the game; `damcore.VARIANTS` has its definition."""
        return self._variant.name

    @property
    def draw_rules(self) -> str:
        return self._draw_rules

    @property
    def turn(self) -> Color:
        return BLACK if self._state()[3] & 1 else WHITE

    def fen(self) -> str:
        return write_fen(self._state(), self._variant)

    def likelier_variant(self) -> str | None:
        """Another game, if this position looks like one of its own: all is on its smaller board."""
        other = smaller_game(self.fen(), self._variant)
        return other.name if other else None

    def piece_at(self, square: int) -> Piece | None:
        if square not in self._variant._geometry.bit:
            raise ValueError(no_such_square(square, self._variant))
        return self._position().piece_at(square)

    def piece_map(self) -> dict[int, Piece]:
        """The pieces by square, ascending."""
        return self._position().piece_map()

    def king_run(self, color: Color) -> KingRun | None:
        """(moves, square) of this side's king that last moved, in a game that limits its run."""
        return self._position().king_run(Color(color))

    def is_legal(self, move: Move | str) -> bool:
        """Whether `push` would play this. Text that fits several captures is not one move."""
        try:
            self._resolve(move)
        except ValueError:
            return False
        return True

    def parse_move(self, text: str) -> Move:
        """The legal move that the text means, without playing it."""
        return move_text.parse_move(self._position(), text)

    def parse_hub_move(self, text: str) -> Move:
        """As `parse_move`, for protocols in which a capture lists its captured squares."""
        return move_text.parse_hub_move(self._position(), text)

    def push_line(self, line: str) -> list[Move]:
        """Play moves such as "1. 32-28 19-23 2. 28x19". If one is refused, none is played."""
        from ._movetext.lines import typed_moves  # its patterns are slow to compile

        return list(map(self.push, typed_moves(line, self._position())))

    def outcome(self) -> draws.Outcome | None:
        """How the game has ended, if it has. A draw is reported but moves stay legal."""
        return draws.judge(self)

    def is_game_over(self) -> bool:
        return self.outcome() is not None

    def copy(self) -> Self:
        """An independent board with the same history."""
        board = type(self).__new__(type(self))
        board.__dict__.update(self.__dict__)
        board._copy_from(self)
        return board

    def root(self) -> Self:
        """A new board with the set-up position of this game."""
        board = self.copy()
        board._set_up(self._variant._switches, self._state(self.ply))
        return board

    def svg(
        self, *, arrows: Iterable[Move] = (), flipped: bool = False, squares: Iterable[int] = ()
    ) -> str:
        """The position as an SVG image, with the routes of some moves and some squares marked."""
        return diagram.as_svg(self._position(), arrows, flipped, squares)

    def _position(self) -> Position:
        return Position(self._variant, self._state())

    def _resolve(self, move: Move | str) -> Move:
        """What `push` plays for text, or for a Move that was made for another position."""
        if not isinstance(move, Move):
            return self.parse_move(move)
        found = self.parse_hub_move(move.hub())
        if found != move:
            raise IllegalMoveError(
                _("{move} belongs to another position", move=move), "other_position"
            )
        return found

    _repr_svg_ = svg

    def __str__(self) -> str:
        return diagram.as_text(self._position())

    def __repr__(self) -> str:
        return f"Board({self.fen()!r}, variant={self.variant!r}, draw_rules={self.draw_rules!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity()

    def _identity(self) -> tuple[object, ...]:
        return self._state(), self.variant, self.draw_rules

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        set_up = f"{self.root().fen()}:H{self._counted_at_start}"
        moves = [move.hub() for move in self.move_stack]
        return type(self), (set_up, self.variant, self.draw_rules), moves

    def __setstate__(self, moves: list[str]) -> None:
        for move in moves:
            self.push(self.parse_hub_move(move))
