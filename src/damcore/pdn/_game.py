"""A game as PDN records it: tags, and moves with their comments and variations."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from damcore_support.catalogue import _
from damcore_support.checks import one_of, quoted

from .._movetext.draft import count_in, move_number
from .._text.fen import write_fen
from ..board import Board, Move
from ..draws import DRAW_RULES
from ..errors import PdnError
from ..variants import INTERNATIONAL
from . import _lines
from ._lines import Node, Variation
from ._tags import (
    check_tag_name,
    draw_rules_of,
    known_variant,
    stated_fen,
    stated_variant,
    with_naming_tags,
)

_MOVE_NUMBER = re.compile(r"\s*0*([0-9]{1,5})\s*(?:(?P<reply>\.\s*\.+|\.?\s*…)|\.?)\s*")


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
        texts["DrawRules"] = board.draw_rules
        texts.pop("FEN", None)
        fen = start_fen(board)
        if fen != set_up(None, board.variant).fen():
            texts["FEN"] = fen
        main_line = Variation([Node(move) for move in board.move_stack])
        return cls(texts, main_line, board.variant, texts["Result"])

    @classmethod
    def from_json(cls, source: Mapping[str, Any] | str | bytes) -> Self:
        """The game that `to_json` gave, parsed or as text. Every move is checked."""
        from . import _json

        form = _json.read_form(source)
        for name in form.tags:
            check_tag_name(name)
        game = cls(form.tags, result=form.result, first_move_number=form.first_move_number)
        game.variant = form.variant
        game.main_line = _json.tree_of(form.lines, game.start()._position())
        return game

    def to_json(self) -> dict[str, Any]:
        """All of the game as plain dicts and lists, ready for `json.dumps`."""
        from . import _json

        if self.error:
            raise ValueError(_("an unreadable game cannot be written ({error})", error=self.error))
        return {
            "version": 1,
            "variant": self.variant,
            "tags": dict(self.tags),
            "result": self.result,
            "first_move_number": self.first_move_number,
            "lines": _json.flattened(self.main_line),
        }

    @property
    def draw_rules(self) -> str:
        """Those of the DrawRules tag; without it, `lidraughts` for that site's games, or `fmjd`."""
        return draw_rules_of(self.tags)

    @draw_rules.setter
    def draw_rules(self, name: str) -> None:
        self.tags["DrawRules"] = one_of("draw_rules", name, DRAW_RULES)

    @property
    def moves(self) -> list[Move]:
        """The moves of the main line."""
        return [node.move for node in self.main_line.nodes]

    @property
    def start_fen(self) -> str | None:
        """The position before the first move as the game gives it; None for the usual start."""
        return self.main_line.setup or stated_fen(self.tags)

    def start(self, draw_rules: str | None = None) -> Board:
        """A new board with the position before the first move, by default under the game's rules.

        Raises ValueError if the tags name a game that damcore does not play.
        """
        stated_variant(self.tags)
        return set_up(self.start_fen, self.variant, draw_rules or self.draw_rules)

    def end(self, draw_rules: str | None = None) -> Board:
        """A new board with the main line played on it."""
        return self._board_before(self._place_after(None), draw_rules)

    def before(self, move: int | str, draw_rules: str | None = None) -> Board:
        """A new board with the main line played up to a move: 24, or "24..." for the reply."""
        found = _MOVE_NUMBER.fullmatch(str(move))
        if not found:
            message = _("{move} is not a move number: write 24, or 24... for the reply")
            raise ValueError(message.format(move=quoted(move)))
        counts, wanted = self._counts(), 2 * int(found[1]) + bool(found["reply"])
        if wanted not in counts:
            message = _("there is no move {move}: choose from {first} to {last}, which is the end")
            asked, first, last = (
                move_number(count) if count % 2 else count // 2
                for count in (wanted, counts[0], counts[-1])
            )
            raise ValueError(message.format(move=asked, first=first, last=last))
        place = _lines.Place(self.main_line, counts.index(wanted), None)
        return self._board_before(place, draw_rules)

    def positions(self, draw_rules: str | None = None) -> Iterator[tuple[Board, Node]]:
        """Each move of the main line, with a board of its own on which it is about to be played."""
        board = self.start(draw_rules)
        for node in self.main_line.nodes:
            yield board.copy(), node
            board = _played(board, node)

    def move_numbers(self) -> list[str]:
        """For each move of the main line its number, as in "12." and "12..."."""
        return list(map(move_number, self._counts()[:-1]))

    def lines(self, draw_rules: str | None = None) -> Iterator[tuple[Variation, Board]]:
        """The main line and each variation, in the order of `to_json`, with its starting board."""
        for start in _lines.line_starts(self.main_line):
            yield start.line, self._board_before(start, draw_rules)

    def walk(self) -> Iterator[Node]:
        """Every node, those of variations too, in the order in which they are written."""
        return (place.node for place in _lines.places(self.main_line))

    def board(self, node: Node, draw_rules: str | None = None) -> Board:
        """A new board with the moves played that lead to a node, and the node's own."""
        return self._board_before(self._place_after(node), draw_rules)

    def add_move(self, move: Move | str, after: Node | None = None) -> Node:
        """Add a legal move after a node, or at the end of the main line.

        Where another move follows already, the new one starts a variation. A move that is there
        already is not added again: its node is returned.
        """
        return self.add_line([move], after)[0]

    def add_line(self, moves: str | Iterable[Move | str], after: Node | None = None) -> list[Node]:
        """As `add_move`, for moves such as "32-28 19-23". If one is refused, none is added."""
        return self._add(self._place_after(after), moves)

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
        variations = _lines.lines_to(_lines.place_of(node, self.main_line))[1:]
        for place in variations:
            _lines.check_promotable(place.line)
        for place in reversed(variations):
            assert place.parent
            _lines.swap(place.parent, place.line)

    def remove(self, node: Node) -> None:
        """Take out a move and the rest of its line. Its first variation goes on in its place."""
        _lines.cut(_lines.place_of(node, self.main_line))

    def _place_after(self, node: Node | None) -> _lines.Place:
        """None stands for the last move of the main line."""
        if node is None:
            return _lines.Place(self.main_line, len(self.main_line.nodes), None)
        place = _lines.place_of(node, self.main_line)
        return place._replace(at=place.at + 1)

    def _add(self, place: _lines.Place, moves: str | Iterable[Move | str]) -> list[Node]:
        board = self._board_before(place)
        played = board.push_line(moves) if isinstance(moves, str) else list(map(board.push, moves))
        return _lines.attach(place, played)

    def _board_before(self, place: _lines.Place, draw_rules: str | None = None) -> Board:
        board = self.start(draw_rules)
        for line, stop, parent in _lines.lines_to(place):
            if parent and line.setup:
                board = set_up(line.setup, self.variant, board.draw_rules)
            for node in line.nodes[:stop]:
                board = _played(board, node)
        return board

    def _counts(self) -> list[int]:
        """The count (see `move_number`) of each move of the main line, and of one more."""
        counts = [self._first_count()]
        for node in self.main_line.nodes:
            counts.append(self._count_from(node.setup, counts[-1] + 1))
        return counts

    def _first_count(self) -> int:
        return self._count_from(self.start_fen, 2 * self.first_move_number)

    def _count_from(self, fen: str | None, count: int) -> int:
        """The count (see `move_number`) after a set-up."""
        return count if fen is None else count_in(set_up(fen, self.variant)._position(), count)


def _played(board: Board, node: Node) -> Board:
    board.push(node.move)
    return set_up(node.setup, board.variant, board.draw_rules) if node.setup else board


def start_fen(board: Board) -> str:
    """With the plies that already count towards a draw, as lidraughts writes them."""
    return write_fen(board._state(board.ply), board._variant, board._counted_at_start)


def set_up(fen: str | None, variant: str, draw_rules: str = "club") -> Board:
    """A new board. A game needs its FEN several times, and reading one is slow."""
    return _remembered(fen, variant, draw_rules).copy()


_remembered = lru_cache(maxsize=16)(Board)
