"""A game between parsing and replaying: it has its shape, but its moves are still text."""

from collections.abc import Sized
from dataclasses import dataclass, field

from damcore_support.catalogue import _

from .._rules.position import Position
from ..errors import PdnError
from ._scan import Written as Written

MAX_NOTES = 1_000
MAX_NESTING = 10_000


class LimitError(ValueError):
    """The game is larger than the reader takes."""


def check_notes(notes: Sized) -> None:
    """Notes are kept in tuples, which are slow to grow once they are long."""
    if len(notes) > MAX_NOTES:
        message = _("more than {limit:,} comments, variations or signs in one place")
        raise LimitError(message.format(limit=MAX_NOTES))


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(_("variations are nested more than {limit:,} deep", limit=MAX_NESTING))


def move_number(count: int) -> str:
    """A count is twice the move number, plus one for the reply."""
    return f"{count // 2}{'...' if count % 2 else '.'}"


def count_in(position: Position, count: int) -> int:
    """This count, or the next if it is the other side's turn in a position that is set up."""
    return count + (count % 2 != (position.turn != position.variant.first_to_move))


@dataclass(slots=True, eq=False)
class Sketch:
    """A line of moves as it is written."""

    moves: list[Written] = field(default_factory=list)
    # No move: it holds what is written before the first one.
    head: Written = field(default_factory=lambda: Written("", 0))
    comments_after: tuple[str, ...] = ()  # after the closing parenthesis
    words: list[str] = field(default_factory=list)  # since the last move
    has_words: bool = False
    has_setup: bool = False

    @property
    def last(self) -> Written:
        return self.moves[-1] if self.moves else self.head

    def as_text(self) -> str:
        """In parentheses, for a variation that is kept as a comment."""
        return f"({as_text([self.head, *self.moves])})"


def add_comments(move: Written, *comments: str) -> tuple[str, ...]:
    """After all else that follows the move. Returns all the comments in that place."""
    if move.branches:
        move.branches[-1].comments_after += comments
        return move.branches[-1].comments_after
    move.comments += comments
    return move.comments


def as_text(moves: list[Written]) -> str:
    """With their notes. A stack stands in for recursion, as variations nest deeply."""
    pieces: list[str] = []
    unfinished: list[Written | str] = [*reversed(moves)]
    while unfinished:
        item = unfinished.pop()
        if isinstance(item, str):
            pieces.append(item)
            continue
        pieces += [move_number(item.count)] * bool(item.count)
        pieces += [item.text + item.mark, *(f"${nag}" for nag in item.nags)]
        pieces += (f"{{{comment}}}" for comment in item.comments)
        unfinished += [f'/FEN "{item.setup[0]}"/'] if item.setup else []
        for branch in reversed(item.branches):
            unfinished += (f"{{{comment}}}" for comment in reversed(branch.comments_after))
            unfinished += [")", *reversed(branch.moves), branch.head, "("]
    return " ".join(filter(None, pieces)).replace("( ", "(").replace(" )", ")")


@dataclass(slots=True)
class Draft:
    number: int  # its place in the file
    tags: dict[str, str] = field(default_factory=dict)
    tag_lines: dict[str, int] = field(default_factory=dict)
    main: Sketch = field(default_factory=Sketch)
    heading: list[str] = field(default_factory=list)  # lines that may give the position
    result: str = ""  # the terminator
    result_line: int = 0
    error: PdnError | None = None
    warnings: list[PdnError] = field(default_factory=list)
    # That the moves are the right ones. For a file these are warnings; a typed line is refused.
    doubts: list[PdnError] = field(default_factory=list)

    @property
    def has_begun(self) -> bool:
        return bool(self.main.moves or self.tags or self.result or self.error)

    def problem(self, reason: str, line: int) -> PdnError:
        return PdnError(reason, self.number, line)
