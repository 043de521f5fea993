"""The solver shares its effort among the key, the author's line and the other moves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf

from damcore_support.checks import seconds, whole_number

from ..board import Board
from ..engine import MAX_DEPTH
from ..engine._engine import Engine, _require_board
from ..engine.analysis import Analysis
from ._author import AuthorCheck, AuthorLine, Checker
from ._tree import Alternative, Budget, Path, Task, Tree, is_no_worse

DEFAULT_SECONDS = 10.0
# The searches that are still needed take turns, in rounds of ever more nodes.
FIRST_NODES, GROWTH, FEWEST_NODES = 50_000, 4, 2_000
# The key and the other moves get a share each of a round; an undecided author's line gets more.
SHARES_OF_THE_AUTHOR = 8


@dataclass(frozen=True)
class Solution:
    """`best` has the key, the line and the proof. Without a proven win the lists are empty."""

    best: Analysis
    alternatives: list[Alternative]  # that are proven to win
    undecided: list[Alternative]  # neither proven to win nor proven not to
    unexamined: int  # moves that there was no time to look at
    seconds: float
    author: AuthorCheck | None  # if a line was given


class Solver:
    """For one position. After a Ctrl-C in `run`, `solution` has what is known so far."""

    def __init__(
        self, board: Board, engine: Engine | None = None, author: AuthorLine | None = None
    ) -> None:
        self._board = _require_board(board).copy()
        self._engine = engine or Engine()
        self._tree = Tree(self._board, Budget(self._engine))
        self._checker = Checker(self._tree, author) if author and author.moves else None
        self._best: Analysis | None = None
        self._is_at_full_depth = False

    def run(
        self,
        time: float | None = None,
        on_progress: Callable[[float], object] | None = None,
        *,
        depth: int | None = None,
        nodes: int | None = None,
    ) -> Solution:
        """Ends when all is proven, or at a limit; without any, after 10 seconds.

        `time` and `nodes` are for all its searches together, and `depth` is for each.
        `on_progress` gets the seconds that have gone since its last call.
        """
        if (time, depth, nodes) == (None, None, None):
            time = DEFAULT_SECONDS
        budget = self._tree.budget = Budget(
            self._engine,
            inf if time is None else seconds("time", time),
            MAX_DEPTH if depth is None else whole_number("depth", depth, 1, MAX_DEPTH),
            inf if nodes is None else whole_number("nodes", nodes, 1),
            on_progress,
        )
        share = int(min(FIRST_NODES, 1 + budget.nodes / 4))
        if self._checker:
            self._search_key(share)  # or the author's line could use up a small budget
        while not budget.is_spent and self._run_round(share):
            share *= GROWTH
        return self.solution

    @property
    def solution(self) -> Solution:
        best = self._best = self._best or self._engine.analyse(self._board, depth=1)
        found = self._tree.findings(self._other_moves())
        return Solution(
            best, *found, self._tree.budget.seconds, self._checker.result if self._checker else None
        )

    def _run_round(self, share: int) -> bool:
        """Whether there was anything left to do."""
        checker = self._checker
        has_checked = checker is not None and self._share_out(
            list(checker.tasks_for_the_verdict()), SHARES_OF_THE_AUTHOR * share
        )
        has_key_task = not (self._best and self._best.is_final) and not self._is_at_full_depth
        if has_key_task and not (self._best and self._tree.budget.is_spent):
            is_all_there_is = not checker and not (self._best and self._best.proof)
            self._search_key(inf if is_all_there_is else share)
        paths = [*self._other_moves(), *(checker.other_moves if checker else [])]
        tasks = [*(checker.tasks_for_the_distances() if checker else [])]
        tasks += self._tree.attempts(list(dict.fromkeys(paths)))
        return self._share_out(tasks, share) or has_key_task or has_checked

    def _share_out(self, tasks: list[Task], nodes: int) -> bool:
        total = sum(task.weight for task in tasks)
        for task in tasks:
            if not self._tree.budget.is_spent:
                task.run(max(FEWEST_NODES, nodes * task.weight // total))
        self._take_key_from_the_tree()
        return bool(tasks)

    def _search_key(self, nodes: float) -> None:
        """Without a limit on the nodes, until it has a proof."""

        def on_depth(found: Analysis) -> None:
            self._keep(found)  # in case of Ctrl-C
            if nodes == inf and found.proof:
                self._engine.stop()

        found = self._tree.budget.search(self._board, nodes, on_depth=on_depth)
        self._keep(found)
        if found.wins:
            self._tree.note((found.pv[0],), found.lines[0])
        self._is_at_full_depth = found.depth >= self._tree.budget.depth

    def _keep(self, found: Analysis) -> None:
        # A search that starts again is shallower at first than the one before it.
        is_shallower = self._best and not found.proof and found.depth < self._best.depth
        if is_no_worse(found, self._best) and not is_shallower:
            self._best = found

    def _take_key_from_the_tree(self) -> None:
        """The author's line, or one of the other moves, may prove more than the key's search."""
        lines = [line for path, line in self._tree.lines.items() if len(path) == 1 and line.wins]
        if self._checker and (lost := self._checker.longest_defence(())):
            lines.append(lost)
        for line in lines:
            best = self._best or self._engine.analyse(self._board, depth=1)
            line = replace(line, proof="upper_bound")
            if not best.proof or abs(line.score) > abs(best.score):
                self._keep(replace(best, **vars(line), lines=[line]))

    def _other_moves(self) -> list[Path]:
        """Of the winner, along the best line."""
        if not self._best or not self._best.plies_to_win:
            return []
        winner = self._board.turn if self._best.wins else self._board.turn.opponent
        return self._tree.other_moves(self._best.pv, winner)
