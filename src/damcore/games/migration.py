"""What damcore 0.1.0 and 0.2.0 stored, as entries of the library."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from damcore_support.catalogue import _
from damcore_support.typed_json import converted

from ..board import Board
from ..coach import Verdict
from ..pdn import Game
from ..variants import INTERNATIONAL, VARIANTS
from ._database import LibraryError
from ._entries import KINDS, Entry, Json, packed

_T = TypeVar("_T")
_Count = Annotated[int, Meta(ge=0)]
_LOSSES = {"white": "0-2", "black": "2-0"}


class _Listed(Struct):
    format: Literal["damcore list entry"]
    version: Literal[1, 2]
    kind: Literal["game", "study", "klaverjas", "klaberjass"]
    content: Json
    notes: Json = {}
    title: str = ""
    revision: str = ""
    changed: float = 0
    deleted: float = 0
    is_copy: bool = False
    writer: str = ""
    count: int = 0


class _Match(Struct):
    format: Literal["klaverjas match", "klaberjass match"]


def entry_in(name: str, listed: Path | None, match: Path | None) -> Entry:
    """Of a file in `list`, of a card match, or of both. A LibraryError names a damaged one."""
    extra: Json = {}
    changed = 0.0
    if match:
        with _reading(match) as extra["match"]:
            kind = _converted(extra["match"], _Match).format.split()[0]
            changed = match.stat().st_mtime
    if not listed:
        extra |= {"content": {"level": "full"}, "notes": {}, "is_unlisted": True}
        return Entry(id=name, kind=kind, extra=extra, changed=changed or 1)
    with _reading(listed) as record:
        old = _converted(record, _Listed)
        if (old.kind in KINDS) == bool(match):
            raise ValueError(old.kind)
        content = {key: value for key, value in old.content.items() if value is not None}
        notes, revision = old.notes, old.revision
        if old.version == 1:
            # A page that is still open goes by it.
            digest = hashlib.sha256(json.dumps([content], sort_keys=True).encode())
            revision = digest.hexdigest()[:32]
            content, notes = upgraded(old.kind, content, notes)
        game = Game.from_json(content.pop("game")) if old.kind in KINDS else None
        if game:
            if old.kind == "game":
                _complete_played(game, content, notes)
            packed(game)
    extra |= {key: getattr(old, key) for key in ("writer", "count", "is_copy")}
    return Entry(
        id=name,
        kind=old.kind,
        game=game,
        title=old.title,
        extra=extra | {"content": content, "notes": notes},
        revision=revision,
        changed=max(old.changed, changed) or 1,
        deleted=old.deleted,
    )


@contextmanager
def _reading(file: Path) -> Iterator[object]:
    try:
        yield json.loads(file.read_bytes())
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # Without the cause, which may name hidden cards.
        raise LibraryError("damaged", file) from None


def _complete_played(game: Game, content: Json, notes: Json) -> None:
    """Those versions worked out the players, result and verdicts whenever they showed it."""
    tags = {"Date": game.tags["Date"]} if "Date" in game.tags else {}
    for side in _LOSSES:
        is_user = side == content["side"]
        tags[side.title()] = "You" if is_user else f"damcore (Level {content['level']})"
    ending = Game.from_board(game.end(), tags)
    loss = VARIANTS[game.variant].written_result(_LOSSES[content["side"]])
    game.result = loss if content.get("resigned") else ending.result
    game.tags = ending.tags | game.tags | {"Result": game.result}
    for ply, node in enumerate(game.main_line.nodes, start=1):
        if verdict := notes.get("verdicts", {}).get(str(ply)):
            node.data = {"verdict": Verdict(verdict).value}


def _converted(record: object, kind: type[_T]) -> _T:
    return converted(record, kind, _("the record"))


def _first_move_number(fen: str | None) -> int:
    found = re.search(r":F([0-9]{1,5})\b", fen or "")
    return max(int(found[1]), 1) if found else 1


class Start(Struct, kw_only=True, rename="camel"):
    variant: str = INTERNATIONAL.name
    draw_rules: str = "club"
    fen: str | None = None

    def board(self) -> Board:
        return Board(self.fen or None, self.variant, self.draw_rules)

    def game_json(self, tags: dict[str, str], lines: list[Json], number: int = 0) -> Json:
        tags = tags | {"FEN": self.fen or ""}
        if not self.fen:
            del tags["FEN"]
        game = Game(tags, first_move_number=number or _first_move_number(self.fen))
        return game.to_json() | {"variant": self.variant, "lines": lines}


class _Game(Start, kw_only=True):
    side: str
    level: int
    moves: list[str] = []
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


class _Study(Start, kw_only=True):
    points: Annotated[list[_Point], Meta(min_length=1)]
    first_number: _Count = 1
    tags: dict[str, str] = {}
    exercises: list[Json] = []
    game: str = ""  # the revision of the game that it was made of


def upgraded(kind: str, content: Json, notes: Json) -> tuple[Json, Json]:
    """The content and the notes of an entry of version 1."""
    if kind == "game":
        return _game(_converted(content, _Game)), notes
    if kind != "study":
        return content, notes
    old = _converted(content, _Study)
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
    result = result if "-" in result else "*"
    original = {"moves": " ".join(moves), "result": result, "is_played": bool(moves)}
    game = old.game_json(old.tags, lines, old.first_number)
    if moves == [node["move"] for node in lines[0].get("nodes", ())]:
        game["result"] = result
    elif "Result" in old.tags:
        game["tags"]["Result"] = "*"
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
    numbers = {old: new for new, old in enumerate(_depth_first(lines))}
    for line in lines[1:]:
        line["parent"] = numbers[line["parent"]]
    addresses = {
        index: f"{numbers[number]}/{at}{'/setup' if points[index].setup and at >= 0 else ''}"
        for index, (number, at) in places.items()
    }
    lines = [lines[old] | {"nodes": list(map(_filled, lines[old]["nodes"]))} for old in numbers]
    return list(map(_filled, lines)), addresses


def _depth_first(lines: list[Json]) -> Iterator[int]:
    """Their indexes in the order of `Game.to_json`, by which the page addresses them."""
    branches: list[list[int]] = [[] for _line in lines]
    for index in sorted(range(1, len(lines)), key=lambda index: lines[index]["at"]):
        branches[lines[index]["parent"]].append(index)
    unfinished = [0]
    while unfinished:
        yield (index := unfinished.pop())
        unfinished += reversed(branches[index])


def _add_comments(line: Json, comments: list[str]) -> None:
    last = (line["nodes"] or [line])[-1]
    last["comments"] = last.get("comments", []) + comments


def _filled(record: Json) -> Json:
    return {name: value for name, value in record.items() if value or value == 0}


def _themes(exercise: Json) -> list[Json]:
    return [{"en": en, "nl": nl} for en, nl in _converted(exercise, _Exercise).themes]
