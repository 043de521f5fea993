"""The records that damcore 0.1.0 kept in the browser."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

import klaverjas
from damcore.coach import Verdict
from damcore.games.migration import Start, upgraded
from damcore.pdn import Game, Node, parse_games
from damcore_support.checks import one_of

from .._draughts.boards import Moves, play_all
from .._draughts.played import end_main_line
from .._draughts.study import original_of
from .._messages import Json, converted

_Count = Annotated[int, Meta(ge=0)]
_FORMATS = {"game": "damcore draughts game", "study": "damcore study"}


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


class _FirstStudy(Start, kw_only=True):
    """The `moves` and one `branch` lie on top of the PDN that was imported."""

    source: str | None = None
    moves: Moves = field(default_factory=list)
    branch: _Branch | None = None
    is_on_branch: bool = False
    ply: _Count = 0
    flipped: bool = False
    tags: dict[str, str] = field(default_factory=dict)
    marks: dict[str, _Mark | None] = field(default_factory=dict)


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
