"""A study: a tree of moves with the tags of its game, to and from PDN."""

import re
from collections import deque
from dataclasses import dataclass, field
from typing import Self

from damcore import VARIANTS, Board
from damcore.coach import MARKS, Verdict
from damcore.pdn import Game, Node, Variation

from .._messages import Fields, Json
from .boards import read_board
from .tree import Point, flattened, read_tree

UNFINISHED = "*"
_MAX_MOVE_NUMBER = 10**6
_MOVE_NUMBER = re.compile(r":F([0-9]{1,5})\b")
_UNKNOWN_NAME = re.compile(r"[?.*\s-]*")


@dataclass(eq=False)
class Study:
    variant: str
    draw_rules: str
    fen: str | None = None
    first_number: int = 1
    tags: dict[str, str] = field(default_factory=dict)
    root: Point = field(default_factory=Point)
    # What the page needs to draw each point, if the study was read from a page or a file.
    steps: list[Json] = field(default_factory=list)

    @classmethod
    def read(cls, fields: Fields) -> Self:
        start, tags = read_board(fields, "drawRules").root(), fields.part("tags")
        return cls(
            start.variant,
            start.draw_rules,
            fields.text("fen", "") or None,
            fields.number("firstNumber", 0, _MAX_MOVE_NUMBER, 1),
            {name: tags.text(name) for name in tags.record},
            *read_tree(fields, start),
        )

    @classmethod
    def from_game(cls, game: Game, draw_rules: str) -> Self:
        tags = game.tags | ({"Result": game.result} if game.result != UNFINISHED else {})
        study = cls(game.variant, draw_rules, game.start_fen, game.first_move_number, tags)
        if not game.moves:
            study.first_number = move_number_in(study.fen)
        study.root.comments += game.main_line.comments
        variations: deque[tuple[Variation, Point]] = deque()
        last = _grow(study.root, game.main_line.nodes, variations)
        while variations:
            line, parent = variations.popleft()
            if line.setup:
                first = parent = parent.child(setup=line.setup)
            elif line.nodes:
                first = parent.child(line.nodes[0].move)
            else:
                parent.comments += [*line.comments, *line.comments_after]
                continue
            first.before += line.comments
            first.after += line.comments_after
            _grow(parent, line.nodes, variations)
        # What is tried from here on must not pass for moves of the players.
        was_played = game.result != UNFINISHED or any(
            not _UNKNOWN_NAME.fullmatch(tags.get(side, "")) for side in ("White", "Black")
        )
        last.is_end = last is not study.root and (was_played or bool(last.children))
        return study

    def content(self) -> Json:
        return {
            "variant": self.variant,
            "drawRules": self.draw_rules,
            "fen": self.fen,
            "firstNumber": self.first_number,
            "tags": self.tags,
            "points": flattened(self.root),
        }

    def start(self) -> Board:
        return Board(self.fen, self.variant, self.draw_rules)

    def game(self, title: str = "") -> Game:
        main = Variation(comments=tuple(self.root.comments))
        unfinished = [(main, self.root)]
        while unfinished:
            _write_on(*unfinished.pop(), unfinished)
        tags = dict(self.tags) or Game.from_board(self.start()).tags
        if title and _UNKNOWN_NAME.fullmatch(tags.get("Event", "")):
            tags["Event"] = title
        if self.fen:
            tags["FEN"] = self.fen
        else:
            tags.pop("FEN", None)
        game = Game(tags, main, self.variant, first_move_number=self.first_number)
        game.result = self._result(game)
        if "Result" in tags:
            tags["Result"] = game.result
        return game

    def _result(self, game: Game) -> str:
        """That of the tags holds only as long as the main line is the game."""
        last, stated = self.root.line()[-1], self.tags.get("Result", UNFINISHED)
        if stated != UNFINISHED and (last.is_end or last is self.root):
            return stated
        outcome = game.end(self.draw_rules).outcome()
        return VARIANTS[self.variant].written_result(outcome.result) if outcome else UNFINISHED


def move_number_in(fen: str | None) -> int:
    found = _MOVE_NUMBER.search(fen or "")
    return max(int(found[1]), 1) if found else 1


def _grow(point: Point, nodes: list[Node], variations: deque[tuple[Variation, Point]]) -> Point:
    """Adds a line after a point, and returns its end. Its own variations are left for later."""
    for node in nodes:
        variations += ((line, point) for line in node.variations)
        point = point.child(node.move)
        point.mark = point.mark or node.mark
        point.nags += node.nags
        point.comments += node.comments
        if node.setup:
            point = point.child(setup=node.setup)
    return point


def _write_on(line: Variation, point: Point, unfinished: list[tuple[Variation, Point]]) -> None:
    """Continues a line that has come as far as `point`. Its variations are left for later."""

    def branch(first: Point, lead: list[Node]) -> None:
        variation = Variation(lead, tuple(first.before), tuple(first.after))
        _append(variation, first)
        line.nodes[-1].variations += (variation,)
        unfinished.append((variation, first))

    while point.children:
        following, *others = point.children
        has_ended = point.is_end and bool(line.nodes)
        if has_ended or following.setup:
            # PDN has variations only instead of a move, so these repeat the last one.
            for other in point.children if has_ended else others:
                branch(other, [Node(line.nodes[-1].move, setup=line.nodes[-1].setup)])
            if has_ended:
                return
            others = []
        (line.nodes[-1] if line.nodes else line).comments += tuple(following.before)
        _append(line, following)
        line.nodes[-1].comments += tuple(following.after)
        for other in others:
            branch(other, [])
        point = following


def _append(line: Variation, point: Point) -> None:
    if point.move:
        line.nodes.append(Node(point.move, point.mark, tuple(point.nags)))
    last = line.nodes[-1] if line.nodes else line
    last.setup = point.setup
    for comment in point.comments:
        last.add_comment(comment)
    if point.coach and isinstance(last, Node):
        verdict = Verdict(point.coach["verdict"])
        last.mark = last.mark or MARKS.get(verdict, "")
        if verdict.is_error and (reason := point.coach.get("text")):
            last.add_comment(reason)
