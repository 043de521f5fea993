"""A game between parsing and replaying: it has its shape, but its moves are still text."""

from collections.abc import Sized
from dataclasses import dataclass, field
from typing import cast

from ..board import Move
from ._game import Game, Node, PdnError, Variation
from ._scan import scan_plain

MAX_NOTES = 1_000


class LimitError(ValueError):
    """The game is larger than the reader takes."""


def within_limit(notes: Sized) -> None:
    """Notes are kept in tuples, which are slow to grow once they are long."""
    if len(notes) > MAX_NOTES:
        raise LimitError(f"more than {MAX_NOTES:,} comments, variations or signs in one place")


@dataclass(slots=True)
class Sketch:
    """A line in which each node has, for now, its text as its move."""

    variation: Variation = field(default_factory=Variation)
    texts: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # where each move is in the file
    branches: list[tuple[int, "Sketch"]] = field(default_factory=list)  # by the move they replace
    setups: dict[int, int] = field(default_factory=dict)  # by the number of moves before: the line
    first_number: int = 0  # 0 where the move numbers are not checked

    @property
    def plies(self) -> int:
        """If every move has parentheses after it, those hold the replies."""
        return len(self.texts) * (2 if len(self.branches) == len(self.texts) else 1)

    def add(self, text: str, line: int) -> None:
        self.texts.append(text)
        self.lines.append(line)
        self.variation.nodes.append(Node(cast("Move", text)))

    def scan(self, text: str, column: int, line: int) -> int:
        """Take in the simple things that come next; returns the column after them."""
        column = scan_plain(text, column, self.texts, self.variation.nodes, self.first_number)
        self.lines += [line] * (len(self.texts) - len(self.lines))
        return column

    def add_comments(self, *comments: str) -> tuple[str, ...]:
        """At the end of the line. Returns all the comments in that place."""
        owner = self.variation.nodes[-1] if self.texts else self.variation
        if isinstance(owner, Node) and owner.variations:
            owner.variations[-1].comments_after += comments
            return owner.variations[-1].comments_after
        owner.comments += comments
        return owner.comments

    def setup_before(self, index: int) -> str | None:
        return self.variation.nodes[index - 1].setup if index else self.variation.setup

    def replace_by_comment(self, index: int, branch: "Sketch", text: str) -> None:
        node = self.variation.nodes[index]
        node.variations = tuple(v for v in node.variations if v is not branch.variation)
        node.comments += (text, *branch.variation.comments_after)


@dataclass(slots=True)
class Draft:
    game: Game
    main: Sketch
    tag_lines: dict[str, int] = field(default_factory=dict)
    terminated: bool = False
    result_line: int = 0
    stated_result: str = "*"  # by the Result tag
    odd_number: PdnError | None = None

    @property
    def has_begun(self) -> bool:
        return bool(self.main.texts or self.game.tags or self.terminated or self.game.error)
