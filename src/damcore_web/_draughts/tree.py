"""The moves of a study as a tree, and as the flat list in which it is sent and saved.

A list, because JSON that nests once for each move would be too deep to read.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from damcore import Board, Move
from damcore.coach import Verdict

from .._messages import Fields, Json
from .boards import MAX_PLIES, step

MAX_POINTS = 10_000
_MAX_NOTES = 1_000
_TEXTS = ("comments", "before", "after")


@dataclass(eq=False)
class Point:
    """A position, reached by a `move` or a `setup`; the root has neither.

    The first child goes on with the line, unless the game ended here. The rest are variations.
    """

    move: Move | None = None
    setup: str | None = None
    is_end: bool = False
    mark: str = ""
    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    # Around the variation that starts here.
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    # The verdict and, after a review, the reasons.
    coach: Json = field(default_factory=dict)
    children: list["Point"] = field(default_factory=list, repr=False)

    def child(self, move: Move | None = None, setup: str | None = None) -> "Point":
        """It is added if it is not there yet."""
        for child in self.children:
            if (child.move, child.setup) == (move, setup):
                return child
        self.children.append(Point(move, setup))
        return self.children[-1]

    def line(self) -> list["Point"]:
        """This point, and those that follow it without entering a variation."""
        points = [self]
        while points[-1].children and not points[-1].is_end:
            points.append(points[-1].children[0])
        return points

    def walk(self) -> Iterator[tuple["Point", int]]:
        """Each point before its children, with the place of its parent in that order."""
        unfinished, place = [(self, -1)], 0
        while unfinished:
            point, parent = unfinished.pop()
            yield point, parent
            unfinished += ((child, place) for child in reversed(point.children))
            place += 1

    def place_of(self, wanted: "Point") -> int:
        return [point for point, _ in self.walk()].index(wanted)


def flattened(root: Point) -> list[Json]:
    def record(point: Point, parent: int) -> Json:
        parts = {"move": point.move and str(point.move), "setup": point.setup, "mark": point.mark}
        rest = {name: getattr(point, name) for name in ("nags", "coach", *_TEXTS)}
        given = {**parts, **rest, "isEnd": point.is_end}
        return {"parent": parent} | {name: value for name, value in given.items() if value}

    return [record(*each) for each in root.walk()]


def read_tree(fields: Fields, start: Board) -> tuple[Point, list[Json]]:
    """The root, and for each point in turn what the page needs to draw it."""
    first, *records = fields.parts("points", MAX_POINTS) or [Fields({})]
    root = _remarked(Point(), first)
    steps: list[Json] = [{"fen": start.fen()}]
    # From the root to the point that was read last. Points share a board until a set-up.
    path = [(0, root, start.copy())]
    for place, record in enumerate(records, start=1):
        wanted = record.number("parent", 0, place - 1)
        while path[-1][0] > wanted:
            _, left, board = path.pop()
            if left.move:
                board.pop()
        found, parent, board = path[-1]
        if found != wanted or len(path) > MAX_PLIES:
            raise ValueError(f"point {place} is out of order, or beyond {MAX_PLIES:,} plies")
        if "setup" in record:
            if not parent.move and not parent.children:
                raise ValueError(f"point {place}: a set-up comes after a move, or instead of one")
            point = Point(setup=record.text("setup"))
            board = Board(point.setup, start.variant, start.draw_rules)
            steps.append({"fen": board.fen()})
        else:
            point = Point(board.push(record.text("move")))
            assert point.move
            steps.append(step(point.move, board))
        parent.children.append(_remarked(point, record))
        path.append((place, point, board))
    return root, steps


def _remarked(point: Point, record: Fields) -> Point:
    point.is_end = record.flag("isEnd")
    point.mark = record.text("mark", "")
    if point.mark.strip("!?()*"):
        raise ValueError("a mark is made of ! and ?")
    point.nags = record.numbers("nags", _MAX_NOTES)
    point.comments, point.before, point.after = (record.texts(n, _MAX_NOTES) for n in _TEXTS)
    if "coach" in record:
        coach = record.part("coach")
        coach.one_of("verdict", tuple(Verdict))
        coach.text("text", "")
        point.coach = coach.record
    return point
