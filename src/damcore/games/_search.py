"""Searching the blocks, for games or for the moves that were played in a position."""

from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple

from damcore_support.machine import usable_cores
from damcore_support.processes import Threads

from .._rules.geometry import State
from ..board import Board, Move
from ._entries import INDEXED_KINDS, NOTES
from ._query import Query
from ._scan import Scan
from ._store import HEADS, LINES, Store
from ._tags import Outcome, folded, words_of

_IN_NO_NAME = "\t"
_BLOCKS_A_SHARE = 16
_MOST_THREADS = 4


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
    scans = _scans(store, query, most, [], with_notes="study" in query.kinds)
    hits = sorted((hit for scan in scans for hit in scan.hits()), reverse=True)
    return sum(scan.count for scan in scans), list(map(Hit._make, hits[:most]))


def tree(store: Store, board: Board, query: Query) -> Tree:
    """`query` has the board as its position."""
    moves = board.legal_moves
    replies = [[move._packed for move in moves]]
    replies += [list(map(_turned_move, replies[0]))] * query.either_colour
    scans = _scans(store, query, 0, replies, with_notes=set(query.kinds) == {"study"})
    counts = list(map(sum, zip(*(scan.tallies() for scan in scans), strict=True)))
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
    return Tree(board.fen(), sum(scan.count for scan in scans), branches)


def _scans(
    store: Store, query: Query, keep: int, replies: list[list[int]], with_notes: bool
) -> list[Scan]:
    """Each has searched a share of the blocks. This thread reads them while others search."""
    position, pattern = query._boards()
    since, until = query._dates()
    player = _words(query.player)
    event = [folded(query.event) or _IN_NO_NAME] * bool(query.event.strip())
    words = [[word] for word in _words(query.text)]
    kinds = {*query.kinds, *[NOTES] * with_notes}
    filtering = partial(
        Scan,
        kinds=sum(1 << INDEXED_KINDS.index(kind) for kind in kinds),
        outcomes=query._outcomes(),
        since=since,
        until=until,
        players=_players(store, player) if player else None,
        events=_names(store, "events", [event]) if event else None,
        words=(
            2 ** len(words) - 1,
            _names(store, "players", words),
            _names(store, "events", words),
        ),
    )

    def goals_of(board: Board | None) -> list[State]:
        goals = [board._state()] if board else []
        return goals + [_turned_position(goal) for goal in goals if query.either_colour]

    goals = goals_of(position or pattern)
    new_scan = partial(filtering, goals=goals, is_pattern=not position, replies=replies, keep=keep)

    def search(share: list[tuple[tuple[bytes], ...]]) -> Scan:
        scan = new_scan()
        # Beside a position, a pattern is one more filter.
        before = filtering(goals=goals_of(pattern), is_pattern=True, replies=[], keep=0)
        for block in share:
            heads, *others = (row[0] for row in block)
            lines, *sieves = others or [b""]
            among = before.search(heads, lines, [], None) if position and pattern else None
            scan.search(heads, lines, sieves, among)
        return scan

    parts = [HEADS, *[LINES] * bool(goals), *new_scan().sieve_parts()]
    # Backwards, since later games tend to be added later: few hits then displace a kept one.
    select = "SELECT bytes FROM blocks WHERE part = ? ORDER BY block DESC"
    blocks = zip(*(store.execute(select, (part,)) for part in parts), strict=True)
    shares = iter(lambda: list(islice(blocks, _BLOCKS_A_SHARE)), [])
    with store.decoding(), closing(Threads(min(usable_cores(), _MOST_THREADS) + 1)) as threads:
        return [new_scan(), *threads.map(search, shares, ordered=False)]


def _words(text: str) -> list[str]:
    return words_of(text) or [_IN_NO_NAME] * bool(text.strip())


def _players(store: Store, words: list[str]) -> bytes:
    """Beside a whole word, a single letter is the initial of another word of the name."""
    whole = [word for word in words if len(word) > 1] or words
    found = bytearray(_names(store, "players", [[f" {word} " for word in whole]]))
    if initials := {*words} - {*whole}:
        query = "SELECT number, text FROM players WHERE instr(text, ?)"
        with store.decoding():
            for number, text in store.execute(query, (f" {whole[0]} ",)):
                found[number] &= initials <= {word[0] for word in text.split() if word not in whole}
    return bytes(found)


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
