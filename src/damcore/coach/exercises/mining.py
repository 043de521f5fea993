"""Mining a game for exercises: shots that were played or missed, and traps one move aside."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Literal

from damcore_support.checks import whole_number

from ...board import Board, Move
from ...engine import Engine
from ...engine.analysis import Analysis, Line
from ...pdn import Game
from ...pieces import Color
from .._coach import reviewable
from ..judging import material
from ..judging.comparison import compare
from ..judging.material import after, balance, boards_along
from ..judging.searches import NODES_PER_MOVE, Limits, Searcher, default_engine
from ..judging.verdicts import winning_chances
from ..reasons.features import View
from ..reasons.runaway import runaways
from ..reasons.tactics import PlayedLine, Tactic

EXERCISE_NODES = 200_000  # of the search that verifies the first move
# Shares of that: for the later moves, and for the looks that pick the positions worth verifying.
LATER_MOVE, SECOND_LOOK, LOOK_IN_THE_GAME, LOOK_ASIDE = 0.4, 0.05, 0.06, 0.005
# In men. The solution must win, and no other move may come near winning.
WINS, OTHERS_AT_MOST, LEAD = 0.9, 0.45, 0.8
LEAST_CHANCES = 0.3  # an extra man does not win a drawn ending
LONGEST_PLAYED_OUT = 11  # plies, of a solution that goes on to the end of the game
# After a careless move there is nearly always some small shot.
FEWEST_SACRIFICES_IN_A_TRAP, MOST_TRAPS = 2, 3
HARDEST = 5

Origin = Literal["played", "missed", "trap"]


@dataclass(frozen=True)
class Exercise:
    """The side to move in `fen` wins by `solution`, and by no other move at any of its turns.

    The position arises after `ply` moves of the game. In a trap, the last of those is
    `trap_move` instead of the move that was played.
    """

    fen: str
    variant: str
    solution: tuple[Move, ...]  # with the replies; it starts and ends with a move of the solver
    themes: tuple[str, ...]
    difficulty: int  # from 1 to 5
    origin: Origin
    ply: int
    trap_move: Move | None = None

    @property
    def side(self) -> Color:
        return Board(self.fen, self.variant).turn


class SeenExercises:
    """Detects duplicates, also with the colours swapped.

    That is the same position, or the same solution twice in one game. A trap must be new in both
    ways, since the same few traps occur in many games.
    """

    def __init__(self) -> None:
        self._positions: set[object] = set()
        self._solutions: set[object] = set()

    def new_among(self, exercises: Iterable[Exercise]) -> list[Exercise]:
        """The new ones among the exercises of one game."""
        new, in_this_game = [], set[object]()
        for exercise in exercises:
            position, solution = _seen_by_solver(exercise)
            solved = self._solutions if exercise.origin == "trap" else in_this_game
            if position not in self._positions and solution not in solved:
                new.append(exercise)
                self._positions.add(position)
                self._solutions.add(solution)
                in_this_game.add(solution)
        return new


def _seen_by_solver(exercise: Exercise) -> tuple[object, object]:
    """The position, and the solver's moves but for where the last one lands."""
    view = View(Board(exercise.fen, exercise.variant)._position(), exercise.side)
    pieces = map(frozenset, (view.men, view.kings, view.other_men, view.other_kings))
    *squares, _ = (
        view.turned(square)
        for move in exercise.solution[::2]
        for square in (move.from_square, move.to_square)
    )
    return (exercise.variant, *pieces), (exercise.variant, *squares)


def find_exercises(
    game: Game | Board,
    engine: Engine | None = None,
    *,
    nodes: int = EXERCISE_NODES,
    draw_rules: str | None = None,
    stop: threading.Event | None = None,
) -> list[Exercise]:
    """The exercises of a game's main line, or of the moves played on a board, in their order.

    `nodes` is the size of the search that verifies one. Setting `stop` from another thread returns
    those that have been verified so far.
    """
    game, stop = reviewable(game), stop or threading.Event()
    miner = _Miner(engine or default_engine(), whole_number("nodes", nodes, 1), stop)
    boards = [*(board for board, _ in game.positions(draw_rules)), game.end(draw_rules)]
    seen = SeenExercises()
    found = seen.new_among(miner.in_the_game(boards, game.moves))
    found += miner.traps(boards, game.moves, seen)
    return sorted(found, key=lambda exercise: exercise.ply)


class _Miner:
    def __init__(self, engine: Engine, nodes: int, stop: threading.Event) -> None:
        self._engine, self._nodes, self._stop = engine, nodes, stop
        budget = nodes * NODES_PER_MOVE // EXERCISE_NODES  # by default that of a review
        self._searcher = Searcher(engine, Limits(None, None, budget), stop)
        engine.clear()

    def in_the_game(self, boards: list[Board], moves: list[Move]) -> Iterator[Exercise]:
        ply = 0
        while ply < len(boards):
            board = boards[ply]
            # What the players did may be deeper than a quick look goes.
            is_likely = _shot_in(board, _sequel(boards, moves, ply)) or (
                self._proposed(board, LOOK_IN_THE_GAME) and self._may_be_the_only_win(board)
            )
            if not is_likely or not (solution := self._verified(board)):
                ply += 1
                continue
            # At the end of the record, the loser resigned because of this shot.
            is_played = moves[ply : ply + 1] in ([solution[0]], [])
            # Only if the coach agrees that the game's move was sound, or that it was an error.
            judged = compare(self._searcher, board, moves[ply]) if ply < len(moves) else None
            if judged is None or judged.verdict.is_error != is_played:
                yield _exercise(board, solution, "played" if is_played else "missed", ply)
            # The later moves of a shot are no exercises of their own.
            ply += len(solution) if is_played else 1

    def traps(self, boards: list[Board], moves: list[Move], seen: SeenExercises) -> list[Exercise]:
        """The few with the most sacrifices. Verifying is slow, so it stops at `MOST_TRAPS`."""
        candidates = []
        for ply, (board, played) in enumerate(zip(boards, moves, strict=False), start=1):
            for move in [] if board.must_capture else board.legal_moves:
                aside = after(board, move)
                if move != played and (line := self._proposed(aside, LOOK_ASIDE)):
                    candidates.append((_sacrifices_in(aside, line), ply, move, aside, line))
        found: list[Exercise] = []
        ideas = set()  # the same shot often stays possible for several moves
        for count, ply, move, aside, line in sorted(candidates, key=lambda each: -each[0]):
            if count < FEWEST_SACRIFICES_IN_A_TRAP or len(found) == MOST_TRAPS:
                break
            idea = frozenset(line[-1].captured), line[-1].to_square
            if idea in ideas or not self._may_be_the_only_win(aside):
                continue
            if not (solution := self._verified(aside)):
                continue
            ideas.add(idea)
            if _sacrifices_in(aside, solution) >= FEWEST_SACRIFICES_IN_A_TRAP:
                found += seen.new_among([_exercise(aside, solution, "trap", ply, move)])
        return found

    def _proposed(self, board: Board, share: float) -> list[Move] | None:
        """A shot that a quick look at the sacrifices finds."""
        if board.must_capture or len(board.legal_moves) < 2 or self._stop.is_set():
            return None
        offers = [move for move in board.legal_moves if after(board, move).must_capture]
        if not offers or board.is_game_over():
            return None
        line = self._search(board, share, offers)
        return self._shot(board, line) if line.score >= WINS else None

    def _may_be_the_only_win(self, board: Board) -> bool:
        return bool(self._only_win(board, SECOND_LOOK, others_at_most=WINS))

    def _verified(self, board: Board) -> list[Move] | None:
        line = None if self._stop.is_set() else self._only_win(board, 1)
        if not (solution := line and self._shot(board, line)):
            return None
        for ply in range(2, len(solution), 2):
            position = after(board, *solution[:ply])
            if len(position.legal_moves) > 1:
                line = self._only_win(position, LATER_MOVE)
                if not line or line.pv[0] != solution[ply]:
                    return None
        return solution

    def _only_win(
        self, board: Board, share: float, others_at_most: float = OTHERS_AT_MOST
    ) -> Line | None:
        lines = self._search(board, share, lines=2).lines
        if len(lines) < 2:
            return None  # too few nodes to tell
        best, second = lines
        wins = best.score >= WINS and winning_chances(best) >= LEAST_CHANCES
        return best if wins and second.score <= min(others_at_most, best.score - LEAD) else None

    def _shot(self, board: Board, line: Line) -> list[Move] | None:
        """The line up to the solver's last move, if it is a sacrifice that forces a win."""
        is_cut_short = all(reply.captured for reply in line.pv[1::2])
        moves = self._searcher.completed(board, line).pv if is_cut_short else line.pv
        if len(moves) < 3 or not moves[1].captured:
            return None
        if tactic := _shot_in(board, moves):
            moves = list(tactic.line)
            if not tactic.breaks_through and balance(after(board, *moves), board.turn) <= 0:
                return None  # it only wins back what was lost
        else:
            end = after(board, *moves).outcome()
            if len(moves) > LONGEST_PLAYED_OUT + 1 or not end or end.winner != board.turn:
                return None
        return moves[: len(moves) - 1 + len(moves) % 2] if len(moves) > 2 else None

    def _search(
        self, board: Board, share: float, moves: list[Move] | None = None, lines: int = 1
    ) -> Analysis:
        nodes = max(int(self._nodes * share), 1)
        return self._engine.analyse(board, nodes=nodes, root_moves=moves, multipv=lines)


def _sequel(boards: list[Board], moves: list[Move], ply: int) -> list[Move]:
    """The game's moves from here, until the record goes on from another position."""
    end = next((later for later in range(ply + 1, len(boards)) if not boards[later].ply), None)
    return moves[ply:end]


def _shot_in(board: Board, moves: list[Move]) -> Tactic | None:
    tactic = PlayedLine(board, moves, board.turn).forced_gain()
    return tactic if tactic and tactic.is_shot else None


def _sacrifices_in(board: Board, solution: Sequence[Move]) -> int:
    """The solver's moves that take nothing and must be answered by a capture."""
    quiet = (ply for ply in range(0, len(solution), 2) if not solution[ply].captured)
    return sum(after(board, *solution[: ply + 1]).must_capture for ply in quiet)


def _exercise(
    board: Board, solution: list[Move], origin: Origin, ply: int, trap_move: Move | None = None
) -> Exercise:
    boards, rule = boards_along(board, solution), material.majority_rule(board)
    own = list(zip(boards[::2], solution[::2], strict=False))
    has = {
        rule: any(map(material.has_smaller_capture, boards[1:-1:2])),
        "king_shot": material.pieces_are_assets(board) and any(starmap(material.crowns, own)),
        "breakthrough": len(runaways(boards[-1], board.turn)) > len(runaways(board, board.turn)),
        "king_capture": any(taken.kings for taken in starmap(material.captured_pieces, own)),
    }
    sacrifices = _sacrifices_in(board, solution)
    themes = *filter(has.get, has), f"sacrifices_{sacrifices}"
    is_hidden = has[rule] or has["king_capture"]
    difficulty = min(max(sacrifices, len(solution) // 3) + is_hidden, HARDEST)
    fen, variant = board.fen(), board.variant
    return Exercise(fen, variant, tuple(solution), themes, difficulty, origin, ply, trap_move)
