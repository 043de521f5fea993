"""What older versions stored: entries of version 1, and the browser's records of damcore 0.1.0."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

import klaverjas
from damcore import Board
from damcore.coach import Verdict
from damcore.pdn import Game, Node, parse_games
from damcore_support.catalogue import _
from damcore_support.checks import one_of

from .._draughts.boards import Moves, first_move_number, play_all
from .._draughts.played import end_main_line
from .._draughts.study import UNFINISHED, original_of
from .._messages import Json, converted

_Count = Annotated[int, Meta(ge=0)]
_FORMATS = {"game": "damcore draughts game", "study": "damcore study"}


class _Start(Struct, kw_only=True, rename="camel"):
    variant: str = "international"
    draw_rules: str = "club"
    fen: str | None = None

    def board(self) -> Board:
        return Board(self.fen or None, self.variant, self.draw_rules)

    def game_json(self, tags: dict[str, str], lines: list[Json], number: int = 0) -> Json:
        tags = tags | {"FEN": self.fen or ""}
        if not self.fen:
            del tags["FEN"]
        game = Game(tags, first_move_number=number or first_move_number(self.fen))
        return game.to_json() | {"variant": self.variant, "lines": lines}


class _Game(_Start, kw_only=True):
    side: str
    level: int
    moves: Moves = []
    resigned: bool = False
    date: str = ""


class _Point(Struct, rename="camel"):
    """They are listed depth first. The first child goes on with the line, unless it has ended."""

    parent: int = -1
    move: str = ""
    setup: str | None = None
    is_end: bool = False
    mark: str = ""
    nags: list[int] = []
    comments: list[str] = []
    before: list[str] = []
    after: list[str] = []
    coach: Json | None = None


class _Exercise(Struct):
    themes: list[tuple[str, str]]


class _Study(_Start, kw_only=True):
    points: Annotated[list[_Point], Meta(min_length=1)]
    first_number: _Count = 1
    tags: dict[str, str] = {}
    exercises: list[Json] = []
    game: str = ""  # the revision of the game that it was made of


def upgraded(kind: str, content: Json, notes: Json) -> tuple[Json, Json]:
    """The content and the notes of an entry of version 1."""
    if kind == "game":
        return _game(converted(content, _Game)), notes
    if kind != "study":
        return content, notes
    old = converted(content, _Study)
    lines, addresses = _lines(old.points)
    new: Json = {
        name: content[name] for name in ("draft", "accuracy", "areImported") if name in content
    }
    new |= _study(old, lines) | {"source_revision": old.game}
    if old.exercises:
        new["exercises"] = [each | {"themes": _themes(each)} for each in old.exercises]

    def moved(record: Json) -> Json:
        place = record.get("place")
        return record | {"place": addresses.get(place)} if isinstance(place, int) else record

    practice = notes.get("practice")
    return new, moved(notes) | ({"practice": moved(practice)} if isinstance(practice, dict) else {})


def _game(old: _Game) -> Json:
    tags = ({"Date": old.date} if old.date else {}) | {"DrawRules": old.draw_rules}
    game = old.game_json(tags, [{"nodes": [{"move": move} for move in old.moves]}])
    return {"game": game, "side": old.side, "level": old.level, "resigned": old.resigned}


def _study(old: _Study, lines: list[Json]) -> Json:
    moves: list[str] = []
    point = next((point for point in old.points if point.is_end), old.points[0])
    while point is not old.points[0]:
        moves[:0] = filter(None, [point.move])
        point = old.points[point.parent]
    result = old.tags.get("Result", "")
    result = result if "-" in result else UNFINISHED
    original = {"moves": " ".join(moves), "result": result, "is_played": bool(moves)}
    game = old.game_json(old.tags, lines, old.first_number)
    if moves == [node["move"] for node in lines[0].get("nodes", ())]:
        game["result"] = result
    elif "Result" in old.tags:
        game["tags"]["Result"] = UNFINISHED
    # An imported game has its own rules. It was stored with those of the settings.
    if old.game or not moves:
        game["tags"].setdefault("DrawRules", old.draw_rules)
    return {"game": game, "original": original}


def _lines(points: list[_Point]) -> tuple[list[Json], dict[int, str]]:
    """The `lines` of the game's JSON form, and the page's address of each point."""
    lines: list[Json] = [{"comments": points[0].comments, "nodes": []}]
    places, depths = {0: (0, -1)}, [0]
    for index, point in enumerate(points[1:], start=1):
        if not 0 <= point.parent < index:
            raise ValueError(_("point {number} is out of order", number=index))
        depths.append(depths[point.parent] + 1)
    # Ply by ply, so that the variations of a move come before what was tried after it.
    for index in sorted(range(1, len(points)), key=depths.__getitem__):
        point = points[index]
        parent, (number, at) = points[point.parent], places[point.parent]
        line, comments = lines[number], point.comments
        if point.parent == index - 1 and not (parent.is_end and at >= 0):
            _add_comments(line, point.before)
            comments = comments + point.after
        else:
            repeats = at >= 0 and (parent.is_end or points[point.parent + 1].setup)
            lead = [{"move": line["nodes"][at]["move"], "setup": parent.setup}] if repeats else []
            line = {"parent": number, "at": at if repeats else at + 1, "nodes": lead}
            line |= {"comments": point.before, "comments_after": point.after}
            number = len(lines)
            lines.append(line)
        if point.setup:
            (line["nodes"] or [line])[-1]["setup"] = point.setup
        else:
            node = {"move": point.move, "mark": point.mark, "nags": point.nags, "data": point.coach}
            line["nodes"].append(node)
        _add_comments(line, comments)
        places[index] = number, len(line["nodes"]) - 1
    addresses = {
        index: f"{number}/{at}{'/setup' if points[index].setup and at >= 0 else ''}"
        for index, (number, at) in places.items()
    }
    return [
        _filled(line | {"nodes": list(map(_filled, line["nodes"]))}) for line in lines
    ], addresses


def _add_comments(line: Json, comments: list[str]) -> None:
    last = (line["nodes"] or [line])[-1]
    last["comments"] = last.get("comments", []) + comments


def _filled(record: Json) -> Json:
    return {name: value for name, value in record.items() if value or value == 0}


def _themes(exercise: Json) -> list[Json]:
    return [{"en": en, "nl": nl} for en, nl in converted(exercise, _Exercise).themes]


class _Header(Struct):
    format: str
    version: Literal[1]
    id: str = ""
    level: object = None


class _Mark(Struct):
    kind: Verdict | None = None


class _Branch(Struct):
    ply: _Count = 0
    moves: Moves = []


class _FirstStudy(_Start, kw_only=True):
    """The `moves` and one `branch` lie on top of the PDN that was imported."""

    source: str | None = None
    moves: Moves = []
    branch: _Branch | None = None
    is_on_branch: bool = False
    ply: _Count = 0
    flipped: bool = False
    tags: dict[str, str] = {}
    marks: dict[str, _Mark | None] = {}


def from_browser(kind: str, record: Json) -> tuple[Json, Json] | None:
    """The content and notes of a record of 0.1.0; None for a board on which nothing was done."""
    header = converted(record, _Header)
    one_of("format", header.format, [_FORMATS.get(kind, "damcore card match")])
    if kind not in _FORMATS:
        return {"level": one_of("level", str(header.level), klaverjas.LEVELS)}, {}
    if not any(map(record.get, ("moves", "fen", "source"))):
        return None
    if kind == "game":
        return upgraded(kind, record, {"verdicts": record.get("verdicts") or {}})
    return _first_study(converted(record, _FirstStudy))


def _first_study(old: _FirstStudy) -> tuple[Json, Json]:
    board = old.board()
    game = next(parse_games(old.source or "", old.variant), None)
    if game is None or game.error or game.start(old.draw_rules) != board:
        play_all(board, old.moves)
        game = Game.from_board(board, old.tags)
    original, length = original_of(game), len(game.moves)
    shown = line = _add_line(game, old.moves, None)
    for ply, node in enumerate(line, start=1):
        if (mark := old.marks.get(str(ply))) and mark.kind:
            node.data = {"verdict": mark.kind.value}
    if old.branch and old.branch.moves:
        lead = line[: old.branch.ply]
        aside = lead + _add_line(game, old.branch.moves, lead[-1] if lead else None)
        shown = aside if old.is_on_branch else line
    if original["is_played"]:
        end_main_line(game, length)
    addresses = {
        node: f"{number}/{at}"
        for number, (variation, _board) in enumerate(game.lines())
        for at, node in enumerate(variation.nodes)
    }
    place = addresses[shown[: old.ply][-1]] if shown and old.ply else None
    return {"game": game.to_json(), "original": original}, {"place": place, "flipped": old.flipped}


def _add_line(game: Game, moves: list[str], after: Node | None) -> list[Node]:
    """After a node, or from the start."""
    if after or not game.moves:
        return game.add_line(moves, after)
    return game.add_variation(moves, game.main_line.nodes[0])
