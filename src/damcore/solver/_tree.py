"""What is known of the moves along a problem's lines, and the searches that add to it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf
from time import perf_counter
from typing import NamedTuple

from ..board import Board, Move
from ..engine import MAX_DEPTH, Engine
from ..engine.analysis import Analysis, Line
from ..engine.assessment import LARGEST_LEAD_IN_MEN, LEVEL
from ..engine.search import Listener
from ..pieces import Color

PROMISING = 0.5  # men
MORE_IF_PROMISING = 8  # times the nodes of a move that looks bad
# A draw is proven by following every reply into the endgame tables, with small searches.
PROBE_NODES, QUIET_MOVES_FOLLOWED = 4_000, 2
# A win that takes so many nodes is too far off to look for the shortest. Stronger reductions get
# there sooner, and leave the proof sound: a win counts only when every defence has been searched.
# Sacrifices are spared, since that is how a king is caught.
LONG_PROOF_NODES = 300_000
LONG_PROOF_MARGINS = {"reduction_base": 160, "reduction_growth": 80, "reduction_of_sacrifice": -250}
_SHORTEST_SEARCH = 0.001

# A move, with the moves that lead to it from the problem's position.
Path = tuple[Move, ...]


class Task(NamedTuple):
    """A search that is still needed. It takes a number of nodes."""

    run: Callable[[int], object]
    weight: int = 1


@dataclass(frozen=True)
class Alternative:
    """Another move than that of a line. Its own line and distance count from where it is played."""

    ply: int  # of the move that it replaces; the key is ply 1
    line: Line  # for the side that plays it

    @property
    def move(self) -> Move:
        return self.line.pv[0]

    @property
    def is_promising(self) -> bool:
        return self.line.score >= PROMISING


@dataclass
class Budget:
    """`time` and `nodes` are for all the searches together, and `depth` is for each."""

    engine: Engine
    time: float = inf
    depth: int = MAX_DEPTH
    nodes: float = inf
    on_progress: Callable[[float], object] | None = None
    seconds: float = 0.0
    _began: float = field(default_factory=perf_counter)

    @property
    def is_spent(self) -> bool:
        return self.nodes <= 0 or self.seconds >= self.time

    def search(
        self,
        board: Board,
        nodes: float,
        moves: Path | None = None,
        on_depth: Listener | None = None,
        seek_win: bool = True,
    ) -> Analysis:
        """With at most so many of the nodes that are left."""
        nodes = max(1, min(nodes, self.nodes))
        found = self.engine.start(
            board,
            None if self.time == inf else max(self.time - self.seconds, _SHORTEST_SEARCH),
            self.depth,
            None if nodes == inf else int(nodes),
            root_moves=moves,
            on_depth=on_depth,
            seek_win=seek_win,
        )._polled_result(self._count_time)
        self._count_time()
        self.nodes -= found.nodes
        return found

    def search_far(self, board: Board, nodes: int) -> Analysis:
        """For any proof of a position that looks won or lost."""
        engine = self.engine

        def stop_at_a_proof(found: Analysis) -> None:
            if found.proof:
                engine.stop()

        search = partial(self.search, board, nodes, on_depth=stop_at_a_proof, seek_win=False)
        engine._searcher.set_margins(engine._margins | LONG_PROOF_MARGINS)
        try:
            found = search()
            # Such a score is left by a stop between a proof and its line, which is then soon found.
            lacks_line = not found.proof and abs(found.score) > LARGEST_LEAD_IN_MEN
            return search() if lacks_line else found
        finally:
            engine._searcher.set_margins(engine._margins)

    def _count_time(self) -> None:
        before, self.seconds = self.seconds, perf_counter() - self._began
        if self.on_progress:
            self.on_progress(self.seconds - before)


class Tree:
    def __init__(self, board: Board, budget: Budget) -> None:
        self._board, self.budget = board, budget
        self.lines: dict[Path, Line] = {}  # each for the side that plays the path's last move
        self._at_full_depth: set[Path] = set()
        self._no_wins: set[Path] = set()  # proven by `cannot_lose`, so their lines have no proof

    def board_after(self, path: Path) -> Board:
        board = self._board.copy()
        for move in path:
            board.push(move)
        return board

    def moves_after(self, path: Path) -> list[Path]:
        return [(*path, move) for move in self.board_after(path).legal_moves]

    def other_moves(self, line: Sequence[Move], side: Color) -> list[Path]:
        """Those that the side could play in place of each of its moves in the line."""
        return [
            path
            for ply in range(side != self._board.turn, len(line), 2)
            for path in self.moves_after(tuple(line[:ply]))
            if path[-1] != line[ply]
        ]

    def findings(self, paths: Sequence[Path]) -> tuple[list[Alternative], list[Alternative], int]:
        """The moves that win, those that are undecided, and how many have not been searched."""
        paths = [path for path in paths if path not in self._no_wins]
        tried = [Alternative(len(path), self.lines[path]) for path in paths if path in self.lines]
        return (
            [other for other in tried if other.line.wins],
            [other for other in tried if not other.line.proof],
            len(paths) - len(tried),
        )

    def attempts(self, paths: Sequence[Path]) -> Iterator[Task]:
        """For the moves that may win, or may win sooner than is known."""
        for path in paths:
            known = self.lines.get(path)
            is_no_win = path in self._no_wins or (known and known.proof and not known.wins)
            if self.is_open(path) and not is_no_win:
                looks_bad = known and known.score < PROMISING
                yield Task(partial(self._attempt, path), 1 if looks_bad else MORE_IF_PROMISING)

    def is_open(self, path: Path) -> bool:
        """Whether more nodes could tell more about a move."""
        return path not in self._at_full_depth and not (
            path in self.lines and self.lines[path].is_final
        )

    def answer(self, path: Path, nodes: int) -> None:
        """Search for the other side's win after a move."""
        board, known = self.board_after(path), self.lines.get(path)
        is_unproven_lead = known and not known.proof and abs(known.score) >= PROMISING
        is_far = is_unproven_lead and nodes >= LONG_PROOF_NODES
        found = self.budget.search_far(board, nodes) if is_far else self.budget.search(board, nodes)
        self._note_search(path, found, found.preceded_by(path[-1]))

    def note(self, path: Path, line: Line) -> None:
        if is_no_worse(line, self.lines.get(path)):
            self.lines[path] = line

    def cannot_lose(self, path: Path, side: Color, quiet_moves: int = QUIET_MOVES_FOLLOWED) -> bool:
        """Whether the side is proven to have a draw at least, after these moves.

        The engine proves a draw only of a position that is in the tables.
        """
        if self.budget.is_spent:
            return False
        board = self.board_after(path)
        found = self.budget.search(board, PROBE_NODES)
        score = found.score if board.turn == side else -found.score
        if found.proof:
            return found.plies_to_win is None or score > 0
        if board.turn == side and found.theory in ("win", "draw"):
            return True
        if score <= -LEVEL:
            return False
        if board.turn == side:
            return self.cannot_lose((*path, found.pv[0]), side, quiet_moves)
        quiet_moves -= not board.must_capture
        return quiet_moves >= 0 and all(
            self.cannot_lose(reply, side, quiet_moves) for reply in self.moves_after(path)
        )

    def _attempt(self, path: Path, nodes: int) -> None:
        board = self.board_after(path[:-1])
        found = self.budget.search(board, nodes, path[-1:])
        self._note_search(path, found, found.lines[0])
        may_be_no_win = not found.proof and found.score < LEVEL and nodes > PROBE_NODES
        if may_be_no_win and self.cannot_lose(path, board.turn.opponent):
            self._no_wins.add(path)

    def _note_search(self, path: Path, found: Analysis, line: Line) -> None:
        if found.depth >= self.budget.depth:
            self._at_full_depth.add(path)
        # A search that the limit has cut short estimates worse than the one before it.
        if found.proof or path not in self.lines or not self.budget.is_spent:
            self.note(path, line)


def is_no_worse(found: Line, known: Line | None) -> bool:
    """A proof is never traded for an estimate, nor a quick result for a slow one."""
    if not known or not known.proof:
        return True
    is_as_quick = abs(found.plies_to_win or 0) <= abs(known.plies_to_win or 0)
    return bool(found.proof) and is_as_quick and not known.is_final
