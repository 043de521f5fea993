"""From the core's integers to the lines and scores that users read."""

from .._board import Move, unpack_line
from .._core import core
from .._weights import MAX_UNPROVEN_MEN, Scale
from ..board import Board
from .analysis import Analysis, Chances, Line, Proof, Result

PROVEN, WIN = core.SCORE_LIMITS["proven"], core.SCORE_LIMITS["win"]
WIN_IN_MEN = 100
WON, DRAWN, LOST = Chances(1.0, 0.0, 0.0), Chances(0.0, 1.0, 0.0), Chances(0.0, 0.0, 1.0)

# From `Searcher.report`: the depth, the selective depth, the nodes and the lines.
Report = tuple[int, int, int, list[tuple[int, Proof | None, list[int]]]]


class ScoreReader:
    """For the searches of one position."""

    def __init__(
        self, board: Board, scale: Scale, endgames: core.Endgames | None, play_on: bool
    ) -> None:
        self._switches, self._state = board._variant._switches, board._state()
        self._scale, self._can_draw = scale, board._variant.can_be_drawn
        self._claiming_plies = int(board._variant.no_moves_wins)  # see _core/scores.pxi
        self._outcome = board.outcome()
        self._is_drawn = self._outcome is not None and not play_on
        self._endgames = endgames if endgames and endgames.score(self._state) is not None else None

    def analysis(self, report: Report, seconds: float, threads: int) -> Analysis:
        depth, selective_depth, nodes, found = report
        lines = [self._line(*line) for line in found]
        return Analysis(
            **vars(lines[0]),
            lines=lines,
            depth=depth,
            selective_depth=selective_depth,
            nodes=nodes,
            seconds=seconds,
            outcome=self._outcome,
            threads=threads,
        )

    def _line(self, score: int, proof: Proof | None, packed_moves: list[int]) -> Line:
        pv = unpack_line(self._switches, self._state, packed_moves)
        if self._is_drawn:
            return Line(0.0, None, pv, DRAWN, proof="exact")
        if abs(score) >= PROVEN:
            plies, sign = WIN - abs(score) - self._claiming_plies, 1 if score > 0 else -1
            men = sign * round(WIN_IN_MEN - plies / 100, 2)
            return Line(men, sign * plies, pv, WON if score > 0 else LOST, proof=proof)
        white, black, *_ = self._state
        men = max(-MAX_UNPROVEN_MEN, min(MAX_UNPROVEN_MEN, score / self._scale.units_per_man))
        pieces = (white | black).bit_count()
        chances = DRAWN if proof else self._scale.chances(score, pieces, self._can_draw)
        theory = None if proof else self._theory(pv[0])
        # Adding zero turns -0.0 into 0.0.
        return Line(round(men, 2) + 0.0, None, pv, chances, proof=proof, theory=theory)

    def _theory(self, move: Move) -> Result | None:
        reply = self._endgames.score(move._state_after()) if self._endgames else None
        return None if reply is None else "win" if reply < 0 else "loss" if reply else "draw"


def without_a_move(board: Board) -> Analysis:
    """The side to move has no move, so there is nothing to search."""
    outcome = board.outcome()
    has_won = outcome is not None and outcome.winner == board.turn
    score, chances = (WIN_IN_MEN, WON) if has_won else (-WIN_IN_MEN, LOST)
    return Analysis(float(score), 0, [], chances, [], 0, 0, 0.0, outcome, proof="exact")
