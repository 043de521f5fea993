"""What the library holds, and how that is laid out as a row."""

import json
import time
import zlib
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._board import unpack_line
from .._movetext.draft import MAX_NOTES
from .._rules.geometry import State
from ..pdn import Game, Node
from ..pdn._game import set_up
from ..variants import VARIANTS, variant_named
from . import _scan
from ._tags import has_players, is_known

# Blocks store the places in INDEXED_KINDS and in VARIANTS, so a new one goes at the end.
KINDS = ("game", "study", "imported")
VARIANT_NUMBERS = {name: number for number, name in enumerate(VARIANTS)}
TITLE_TAG = "Title"
# Two sorts of study have a kind of their own in the rows. Notes are found, but are no game for the
# opening tree to count, and an empty board is not even found.
NOTES, EMPTY = "study/notes", "study/empty"
INDEXED_KINDS = (*KINDS, NOTES)
# The reader keeps to the limits of `Game.from_json`, except to those on a game's size.
_SURELY_READABLE = 100_000

Json = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A game or a study; or, of any other `kind`, just `extra`.

    `changed` and `deleted` are times as `time.time` gives them, or 0.
    """

    id: str
    kind: str
    game: Game | None = None
    title: str = ""
    extra: Json = field(default_factory=dict)
    revision: str = ""
    changed: float = field(default_factory=time.time)
    deleted: float = 0.0


class Summary(NamedTuple):
    """An entry without its moves. `ply` is where a position or a pattern first matched."""

    id: str
    kind: str
    title: str
    tags: dict[str, str]
    variant: str | None
    result: str | None
    plies: int | None
    extra: Json
    changed: float
    deleted: float
    ply: int | None = None
    is_reversed: bool = False


class Packed(NamedTuple):
    """A game. Most have nothing but their tags and `line`, and so no `tree`."""

    variant: str
    line: bytes
    plies: int
    result: str
    tags: dict[str, str]
    tree: bytes | None


def packed(game: Game) -> Packed:
    """Raises ValueError for a game that could not be read back."""
    if game.error:
        raise game.error
    main, variant = game.main_line, variant_named(game.variant).name
    steps: list[int | State] = [node.move._packed for node in main.nodes]
    noted = any(
        n.comments or n.mark or n.variations or n.nags or n.setup or n.data for n in main.nodes
    )
    tree = None
    if noted or main.comments or main.comments_after or main.setup or game.first_move_number != 1:
        record = game.to_json()
        text = json.dumps([record["first_move_number"], record["lines"]], separators=(",", ":"))
        if len(text) > _SURELY_READABLE or len(game.tags) > MAX_NOTES:
            Game.from_json(record)
        tree = zlib.compress(text.encode(), 3)
        for at in reversed(range(len(main.nodes))):
            if fen := main.nodes[at].setup:
                steps.insert(at + 1, set_up(fen, variant)._state())
    if game.start_fen:
        start = set_up(game.start_fen, variant)._state()
        steps[:0] = [start] * (start != set_up(None, variant)._state())
    line = _scan.pack_line(VARIANT_NUMBERS[variant], steps)
    return Packed(variant, line, len(main.nodes), game.result, game.tags, tree)


def stored_kind(entry: Entry, game: Packed | None) -> str:
    """A study is a game if it has players, unless the page made it from another entry."""
    if entry.kind != "study" or game is None:
        return entry.kind
    if has_players(game.tags):
        content = entry.extra.get("content")
        is_of_a_game = isinstance(content, dict) and "source_revision" in content
        return NOTES if is_of_a_game or entry.extra.get("is_copy") else entry.kind
    work = entry.title, game.plies, game.tree, game.tags.get("FEN"), game.tags.get("Event")
    return NOTES if any(work) else EMPTY


def unpacked(stored: Packed) -> Game:
    variant, line, _plies, result, tags, tree = stored
    if tree:
        number, lines = json.loads(zlib.decompress(tree))
        about = {"version": 1, "variant": variant, "tags": tags, "result": result}
        return Game.from_json(about | {"first_move_number": number, "lines": lines})
    game = Game(dict(tags), result=result)
    game.variant = variant
    start = set_up(game.start_fen, variant)._state()
    moves = _scan.moves_of(VARIANT_NUMBERS[variant], line)
    game.main_line.nodes = list(map(Node, unpack_line(VARIANTS[variant]._switches, start, moves)))
    return game


def for_export(game: Game, title: str) -> Game:
    """Writes the title and the coach's verdicts into a game, since PDN has no other place."""
    if title and title != game.tags.get(TITLE_TAG):
        if not is_known(game.tags.get("Event", "")):
            game.tags["Event"] = title
        game.tags[TITLE_TAG] = title
    for node in game.walk():
        if node.data and "verdict" in node.data:
            from ..coach import Verdict

            verdict = Verdict(node.data["verdict"])
            node.mark = node.mark or verdict.mark
            node.add_comment(node.data.get("text", "") if verdict.is_error else "")
    return game
