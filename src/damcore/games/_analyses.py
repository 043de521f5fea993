"""The best analysis of each position."""

import hashlib
import json
from typing import Any, NamedTuple

from .. import draws
from ..board import Board
from ..engine.analysis import Analysis, Chances, Line
from ._store import Store

_OF_A_LINE = ("score", "plies_to_win", "proof", "theory")
_EFFORT = ("depth", "nodes", "seconds", "selective_depth", "threads")


class Kept(NamedTuple):
    analysis: Analysis
    engine: str  # the version that made it


def kept(store: Store, board: Board, lines: int) -> Kept | None:
    rows = store.execute(
        "SELECT analysis FROM analyses WHERE position = ? AND lines >= ?",
        (_key(board), min(lines, len(board.legal_moves))),
    )
    with store.decoding():
        found = [_restored(board, json.loads(text)) for (text,) in rows]
    return max(found, key=lambda each: each.analysis._worth, default=None)


def keep(store: Store, board: Board, new: Kept) -> Kept:
    analysis, count = new.analysis, len(new.analysis.lines)
    old = kept(store, board, count)
    if old and old.analysis._worth >= analysis._worth:
        return old
    if analysis.pv and not board.is_game_over():
        record = {name: getattr(analysis, name) for name in _EFFORT}
        record |= {"engine": new.engine, "lines": list(map(_record, analysis.lines))}
        _restored(board, record)  # refuses the analysis of another position
        row = _key(board), count, json.dumps(record)
        store.execute("REPLACE INTO analyses VALUES (?, ?, ?)", row)
    return new


def _key(board: Board) -> str:
    """All that a search is told. After a capture or a man's move, the history adds nothing."""
    earlier, king_moves, lone_king = draws.search_history(board)
    told = [board.variant, board.draw_rules, board._state(), earlier, king_moves, lone_king]
    told.append(board.is_game_over())
    return hashlib.sha256(json.dumps(told).encode()).hexdigest()[:32]


def _record(line: Line) -> dict[str, Any]:
    record = {name: getattr(line, name) for name in _OF_A_LINE}
    return record | {"pv": [move.hub() for move in line.pv], "chances": line.chances}


def _restored(board: Board, record: dict[str, Any]) -> Kept:
    lines = []
    for each in record["lines"]:
        end = board.copy()
        pv = [end.push(end.parse_hub_move(text)) for text in each["pv"]]
        values = {name: each[name] for name in _OF_A_LINE}
        lines.append(Line(pv=pv, chances=Chances(*each["chances"]), **values))
    effort = {name: record[name] for name in _EFFORT}
    return Kept(Analysis(**vars(lines[0]), lines=lines, outcome=None, **effort), record["engine"])
