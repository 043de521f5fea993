"""The moves of a game as a tree of lines, and changes to its shape. No rule is looked at here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from damcore_support.catalogue import _

from ..board import Move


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
    data: dict[str, Any] | None = field(default=None, repr=False)  # kept in JSON, not in PDN

    def add_comment(self, text: str) -> None:
        """After the move."""
        self.comments += _as_comments(text)


@dataclass(slots=True, eq=False)
class Variation:
    """A line of moves."""

    nodes: list[Node] = field(default_factory=list)
    comments: tuple[str, ...] = ()  # before the first move
    comments_after: tuple[str, ...] = ()  # after the closing parenthesis
    setup: str | None = None  # a FEN from which the line starts

    def add_comment(self, text: str) -> None:
        """Before the first move."""
        self.comments += _as_comments(text)


def _as_comments(text: str) -> tuple[str, ...]:
    """As it will be read back: without blanks at the ends of its lines, and not if it is empty."""
    if not isinstance(text, str):
        raise ValueError(_("a comment is text, not {kind}", kind=type(text).__name__))
    tidy = "\n".join(line.rstrip() for line in text.strip().splitlines())
    return (tidy,) if tidy else ()


class Place(NamedTuple):
    """Where a node is. Nodes do not know that themselves, so callers may rearrange the lists."""

    line: Variation
    at: int
    parent: "Place | None"  # of the move that the line replaces

    @property
    def node(self) -> Node:
        return self.line.nodes[self.at]


def places(main_line: Variation) -> Iterator[Place]:
    """Of all nodes, in the order in which PDN writes them."""
    unfinished = [Place(main_line, 0, None)]
    while unfinished:
        place = unfinished.pop()
        if place.at < len(place.line.nodes):
            yield place
            unfinished.append(Place(place.line, place.at + 1, place.parent))
            unfinished += (Place(line, 0, place) for line in reversed(place.node.variations))


def line_starts(main_line: Variation) -> Iterator[Place]:
    """The start of each line, in the order in which PDN opens them."""
    unfinished = [Place(main_line, 0, None)]
    while unfinished:
        yield (start := unfinished.pop())
        for at, node in reversed(list(enumerate(start.line.nodes))):
            for line in reversed(node.variations):
                unfinished.append(Place(line, 0, start._replace(at=at)))


def place_of(node: Node, main_line: Variation) -> Place:
    if not isinstance(node, Node):
        raise ValueError(_("expected a Node of the game, not {kind}", kind=type(node).__name__))
    if node in main_line.nodes:
        return Place(main_line, main_line.nodes.index(node), None)
    for place in places(main_line):
        if place.node is node:
            return place
    raise ValueError(_("the node with {move} is not in this game", move=node.move))


def lines_to(place: Place) -> list[Place]:
    """From the main line down to this place: each line, and where it is left."""
    path = [place]
    while path[-1].parent:
        path.append(path[-1].parent)
    return path[::-1]


def attach(place: Place, moves: list[Move]) -> list[Node]:
    """Put moves in, the first at this place. Those that are there already are not repeated."""
    nodes: list[Node] = []
    for count, move in enumerate(moves):
        found = next((each for each in _choices(place) if each.node.move == move), None)
        if found is None:
            rest = list(map(Node, moves[count:]))
            if place.at == len(place.line.nodes):
                place.line.nodes += rest
            else:
                place.node.variations += (Variation(rest),)
            return [*nodes, *rest]
        nodes.append(found.node)
        place = found._replace(at=found.at + 1)
    return nodes


def _choices(place: Place) -> list[Place]:
    """The move at a place, and all that are given instead of it."""
    if place.at == len(place.line.nodes):
        return []
    while place.at == 0 and place.parent and not place.line.setup:
        place = place.parent
    choices = [place]
    for choice in choices:
        choices += (Place(line, 0, choice) for line in choice.node.variations if _fits_in(line))
    return choices


def _fits_in(variation: Variation) -> bool:
    """Whether it can take the place of the move that it is given for."""
    return bool(variation.nodes) and not variation.setup


def check_promotable(variation: Variation) -> None:
    if not _fits_in(variation):
        raise ValueError(_("a variation that starts from a FEN of its own cannot be promoted"))


def swap(place: Place, variation: Variation) -> None:
    """The variation goes on from this place, and holds the moves that did so until now."""
    check_promotable(variation)
    line, demoted, promoted = place.line, place.node, variation.nodes[0]
    others = (other for other in demoted.variations if other is not variation)
    promoted.variations, demoted.variations = (variation, *others, *promoted.variations), ()
    line.nodes[place.at :], variation.nodes = variation.nodes, line.nodes[place.at :]
    if place.at == 0 and place.parent:
        line.comments, variation.comments = variation.comments, line.comments
    else:
        # The words that introduced the variation stay just before its first move.
        (line.nodes[place.at - 1] if place.at else line).comments += variation.comments
        variation.comments = ()


def cut(place: Place) -> None:
    """Take out a move and the rest of its line. Its first variation goes on in its place."""
    if heir := next(filter(_fits_in, place.node.variations), None):
        swap(place, heir)
        place.node.variations = place.node.variations[1:]
        place.node.comments += heir.comments_after
        return
    del place.line.nodes[place.at :]
    if place.parent and not place.line.nodes:
        owner = place.parent.node
        owner.variations = tuple(line for line in owner.variations if line is not place.line)
