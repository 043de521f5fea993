"""Searching the blocks, for games or for the moves that were played in a position."""

from collections.abc import Sequence
from typing import NamedTuple

from .._rules.geometry import State
from ..board import Board, Move
from ._entries import KINDS
from ._query import Query
from ._scan import Scan
from ._store import HEADS, LINES, Store
from ._tags import Outcome, folded, words_of

_IN_NO_NAME = "\t"


class Hit(NamedTuple):
    date: int
    number: int
    ply: int
    is_reversed: bool


class Branch(NamedTuple):
    """A move with its games, and how many of those White won, were drawn, and Black won."""

    move: Move
    games: int
    white: int
    draw: int
    black: int


class Tree(NamedTuple):
    """`games` reached the position, also those that end there. The most played move is first."""

    fen: str
    games: int
    moves: list[Branch]


def find(store: Store, query: Query, most: int) -> tuple[int, list[Hit]]:
    """How many games match, and the latest of them."""
    scan = _scanned(store, query, most, [])
    return scan.count, list(map(Hit._make, sorted(scan.hits(), reverse=True)))


def tree(store: Store, board: Board, query: Query) -> Tree:
    """`query` has the board as its position."""
    moves = board.legal_moves
    replies = [[move._packed for move in moves]]
    replies += [list(map(_turned_move, replies[0]))] * query.either_colour
    scan = _scanned(store, query, 0, replies)
    counts = scan.tallies()
    rows = [counts[at : at + len(Outcome)] for at in range(0, len(counts), len(Outcome))]
    branches = []
    for at, move in enumerate(moves):
        row = rows[at]
        if query.either_colour:
            black, draw, white, unknown = rows[len(moves) + at]
            row = [a + b for a, b in zip(row, (white, draw, black, unknown), strict=True)]
        if sum(row):
            branches.append(Branch(move, sum(row), *row[: Outcome.UNKNOWN]))
    branches.sort(key=lambda each: (-each.games, each.move.from_square, each.move.to_square))
    return Tree(board.fen(), scan.count, branches)


def _scanned(store: Store, query: Query, keep: int, replies: Sequence[Sequence[int]]) -> Scan:
    board = query._board()
    goals = [board._state()] if board else []
    goals += [_turned_position(goal) for goal in goals if query.either_colour]
    since, until = query._dates()
    player = [f" {word} " for word in _words(query.player)]
    event = [folded(query.event) or _IN_NO_NAME] * bool(query.event.strip())
    words = [[word] for word in _words(query.text)]
    scan = Scan(
        kinds=sum(1 << place for place, kind in enumerate(KINDS) if kind in query.kinds),
        outcomes=query._outcomes(),
        since=since,
        until=until,
        players=_names(store, "players", [player]) if player else None,
        events=_names(store, "events", [event]) if event else None,
        words=(
            2 ** len(words) - 1,
            _names(store, "players", words),
            _names(store, "events", words),
        ),
        goals=goals,
        is_pattern=query.pattern is not None,
        replies=replies,
        keep=keep,
    )
    parts = [HEADS, *[LINES] * bool(goals), *scan.sieve_parts()]
    # Backwards, since later games tend to be added later: few hits then displace a kept one.
    select = "SELECT bytes FROM blocks WHERE part = ? ORDER BY block DESC"
    with store.decoding():
        for block in zip(*(store.execute(select, (part,)) for part in parts), strict=True):
            heads, *others = (row[0] for row in block)
            scan.search(heads, others[0] if goals else b"", others[1:])
    return scan


def _words(text: str) -> list[str]:
    return words_of(text) or [_IN_NO_NAME] * bool(text.strip())


def _names(store: Store, table: str, groups: list[list[str]]) -> bytes:
    """By the number of a name, a bit for each group of texts that are all in it."""
    (last,) = store.execute(f"SELECT max(number) FROM {table}").fetchone()
    with store.decoding():
        found = bytearray(min(last or 0, 2**28) + 1)
        for place, texts in enumerate(groups):
            having = " AND ".join(["instr(text, ?)"] * len(texts))
            for (number,) in store.execute(f"SELECT number FROM {table} WHERE {having}", texts):
                found[number] |= 1 << place
    return bytes(found)


def _turned(squares: int) -> int:
    """On the board turned round (see _core/position.pxd)."""
    return int(f"{squares:054b}"[::-1], 2)


def _turned_position(state: State) -> State:
    white, black, kings, turn = state
    return _turned(black), _turned(white), _turned(kings), ~turn & 1


def _turned_move(packed: int) -> int:
    return _turned(packed >> 12 << 1) << 11 | 53 - (packed >> 6 & 63) << 6 | 53 - (packed & 63)
