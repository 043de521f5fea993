"""Checking the solution that comes with a problem.

A move of the author is right if every defence to it loses. The defences are searched from the end
of the line backwards, so that each search finds the later ones in the transposition table. A win
that is too deep for a search from the start is proven in this way, step by step.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Self

from damcore_support.catalogue import _

from ..board import Board, Move
from ..engine.analysis import Line
from ..engine.assessment import LEVEL
from ..pieces import Color
from ..variants import VARIANTS
from ._tree import MORE_IF_PROMISING, PROMISING, Alternative, Path, Task, Tree

if TYPE_CHECKING:
    from ..pdn import Game

# Shares of a round's nodes. The author's own defence is mostly proven by the rest of the line.
FOLLOWED_UP, LEFT_OUT = 1, 32


@dataclass(frozen=True)
class AuthorLine:
    """A solution as given: its moves, and the side for which it claims a win (or a draw).

    That is the side to move unless told, here or by a result at the end of the text.
    `variations` has the other moves that are given, by ply.
    """

    moves: str | Sequence[Move | str]
    side: Color | None = None
    is_draw: bool = False
    variations: dict[int, list[Move]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.side is not None and not isinstance(self.side, Color):
            raise ValueError(_("side must be damcore.WHITE or damcore.BLACK"))

    def _read(self, board: Board) -> Self:
        """With moves in place of text, whose result and variations count as those of a game."""
        if not isinstance(self.moves, str):
            return self
        from ..pdn import parse_games  # slow to import

        moves = board.copy().push_line(self.moves)
        games = parse_games(f'[FEN "{board.fen()}"]\n{self.moves}', board.variant)
        written = self.from_game(next(games))
        claim = written if self.side is None and not self.is_draw else self
        return replace(claim, moves=moves, variations=self.variations or written.variations)

    @classmethod
    def from_game(cls, game: "Game") -> Self:
        """The main line, with the claim that the game's result makes."""
        moves, variations = [], {}
        for ply, node in enumerate(game.main_line.nodes, start=1):
            moves.append(node.move)
            variations[ply] = [line.nodes[0].move for line in node.variations if line.nodes]
            if node.setup:
                break
        first_player = VARIANTS[game.variant].first_to_move
        first, _, second = game.result.partition("-")
        if not re.search("[1-9]", game.result) or first == second:
            return cls(moves, None, first == second != "0", variations)
        return cls(
            moves, first_player.opponent if first == "0" else first_player, False, variations
        )


@dataclass(frozen=True)
class AuthorCheck:
    """`sound` is None unless it is proven. Plies count from 1, the first move of the line."""

    moves: list[Move]
    side: Color
    is_draw: bool  # whether the line claims a draw, and not a win
    sound: bool | None
    fails_at: int | None  # the first move that is proven to let the result slip
    doubtful_at: int | None  # a move, before any that fails, that is not proven right
    defence: Alternative | None  # to the move that fails, or else to the doubtful one
    alternatives: list[Alternative]  # other moves of the side that are proven to win
    undecided: list[Alternative]
    unexamined: int
    # Each with the author's defence, which it outlasts; for certain unless it is an upper bound.
    longer_defences: list[tuple[Alternative, Line]]


class Checker:
    """A step is a position of the line with the defender to move, by the moves that lead to it."""

    def __init__(self, tree: Tree, author: AuthorLine) -> None:
        board = tree.board_after(())
        self._tree = tree
        self._author = author = author._read(board)
        self._side = board.turn if author.side is None else author.side
        first_step = int(self._side == board.turn)
        self._moves = [*map(board.push, author.moves)]
        self._steps = [tuple(self._moves[:n]) for n in range(first_step, len(self._moves) + 1, 2)]
        self._defended_steps = [step for step in self._steps if len(step) < len(self._moves)]
        self._outcomes = {step: tree.board_after(step).outcome() for step in self._steps}
        self._defences = {
            step: [] if self._outcomes[step] else tree.moves_after(step) for step in self._steps
        }
        self.other_moves = tree.other_moves(self._moves, self._side)
        # After these defences, the side that is content with a draw is proven to have one.
        self._drawn: set[Path] = set()

    @property
    def result(self) -> AuthorCheck:
        steps = self._steps_that_matter()
        failing = next((step for step in steps if self._is_right(step) is False), None)
        doubtful = self._most_doubtful([step for step in steps if self._is_right(step) is None])
        weakest = doubtful if failing is None else failing
        return AuthorCheck(
            self._moves,
            self._side,
            self._author.is_draw,
            False if failing is not None else None if doubtful is not None or not steps else True,
            None if failing is None else max(len(failing), 1),
            None if doubtful is None else max(len(doubtful), 1),
            None if weakest is None else self._best_defence(weakest),
            *self._tree.findings(self.other_moves),
            list(self._longer_defences()),
        )

    def tasks_for_the_verdict(self) -> Iterator[Task]:
        for step in reversed(self._steps_that_matter()):
            for path in self._defences[step] if self._is_right(step) is None else []:
                if self._is_met(path) is None and self._tree.is_open(path):
                    is_followed_up = (*path, *self._moves[len(path) :][:1]) in self._defences
                    weight = FOLLOWED_UP if is_followed_up else LEFT_OUT
                    yield Task(partial(self._meet, path), weight)

    def tasks_for_the_distances(self) -> Iterator[Task]:
        """To know which defence lasts longest."""
        for step in reversed(self._defended_steps):
            defences = self._defences[step]
            for path in defences if len(defences) > 1 and self._is_right(step) else []:
                if self._tree.is_open(path) and not self._author.is_draw:
                    yield Task(partial(self._answer, path), MORE_IF_PROMISING)

    def _steps_that_matter(self) -> list[Path]:
        """Up to the first that fails."""
        verdicts = list(map(self._is_right, self._steps))
        return self._steps[: verdicts.index(False) + 1] if False in verdicts else self._steps

    def _is_right(self, step: Path) -> bool | None:
        if outcome := self._outcomes[step]:
            return self._author.is_draw if outcome.winner is None else outcome.winner == self._side
        if (line := self._tree.lines.get(step)) and line.wins:
            return True
        verdicts = set(map(self._is_met, self._defences[step]))
        return False if False in verdicts else None if None in verdicts else True

    def _is_met(self, defence: Path) -> bool | None:
        """Whether the author's side still has the result that it claims."""
        line = self._tree.lines.get(defence)
        if line and line.proof:
            return not line.wins if self._author.is_draw else line.loses
        return self._author.is_draw if defence in self._drawn else None

    def _meet(self, defence: Path, nodes: int) -> None:
        if self._is_met(defence) is not None:  # by a later step, in this round
            return
        self._answer(defence, nodes)
        line, is_draw = self._tree.lines[defence], self._author.is_draw
        looks_drawn = not line.proof and (-line.score if is_draw else line.score) > -LEVEL
        content = self._side if is_draw else self._side.opponent
        if looks_drawn and self._tree.cannot_lose(defence, content):
            self._drawn.add(defence)
            self._back_up()

    def _answer(self, defence: Path, nodes: int) -> None:
        self._tree.answer(defence, nodes)
        self._back_up()

    def _back_up(self) -> None:
        """A move that is right also meets the defence before it."""
        for step in filter(None, reversed(self._steps)):
            if not self._is_right(step):
                continue
            if self._author.is_draw:
                self._drawn.add(step[:-1])
            elif line := self._winning_line(step):
                self._tree.note(step, line)
                if len(step) > 1:
                    before = replace(line.preceded_by(step[-2]), proof="upper_bound")
                    self._tree.note(step[:-1], before)

    def _winning_line(self, step: Path) -> Line | None:
        longest = self.longest_defence(step)
        if longest is None:  # the game is over, which a search of the defence before it sees
            return None
        proof = "exact" if longest.is_final else longest.proof
        return replace(longest.preceded_by(step[-1]), proof=proof)

    def longest_defence(self, step: Path) -> Line | None:
        """None unless the step is one of the line, and all its defences are proven to lose."""
        lines = [self._tree.lines.get(path) for path in self._defences.get(step, [])]
        lost = [line for line in lines if line and line.loses]
        return max(lost, key=_resistance) if lost and len(lost) == len(lines) else None

    def _most_doubtful(self, open_steps: list[Path]) -> Path | None:
        """The first whose defence looks good enough. The last one holds up the others."""
        enough = PROMISING if self._author.is_draw else -PROMISING
        for step in open_steps:
            if (defence := self._best_defence(step)) and defence.line.score > enough:
                return step
        return open_steps[-1] if open_steps else None

    def _best_defence(self, step: Path) -> Alternative | None:
        """Of those that refute the move, or else of those that are undecided."""
        verdict = self._is_right(step)
        lines = [
            self._tree.lines[path]
            for path in self._defences[step]
            if path in self._tree.lines and self._is_met(path) is verdict
        ]
        return Alternative(len(step) + 1, max(lines, key=_resistance)) if lines else None

    def _longer_defences(self) -> Iterator[tuple[Alternative, Line]]:
        for step in self._defended_steps:
            ply = len(step) + 1
            if not (longest := self.longest_defence(step)):
                continue
            moves = [self._moves[ply - 1], *self._author.variations.get(ply, [])]
            known = [
                self._tree.lines[path]
                for move in moves
                if (path := (*step, move)) in self._tree.lines
            ]
            given = max(known, key=_resistance)
            if longest.score > given.score:
                yield Alternative(ply, longest), given


def _resistance(defence: Line) -> tuple[float, bool]:
    """A loss scores the more, the longer it takes."""
    return defence.score, defence.is_final
