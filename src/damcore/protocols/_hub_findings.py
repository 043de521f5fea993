"""From another engine's `info` lines to an Analysis."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from damcore_support.checks import read_real

from .._weights import weights_for
from ..board import Board, Move
from ..engine._scores import DRAWN, LOST, WIN_IN_MEN, WON
from ..engine.analysis import Analysis, Chances, Line
from ._hub_versions import Arguments, count_in

FORCED_MEN = 90  # a score beyond this is 100 - plies/100
MAX_LINE_PLIES = 512


class Progress(NamedTuple):
    """What an engine has reported after so many seconds of our clock; None for what it left out."""

    seconds: float
    move: Move | None = None
    depth: int | None = None
    nodes: int | None = None
    score: float | None = None


def progress_in(info: Arguments, board: Board, seconds: float) -> Progress:
    move = next(iter(_pv_in(info, board, 1)), None)
    depth, nodes = (count_in(info, name) or None for name in ("depth", "nodes"))
    return Progress(seconds, move, depth, nodes, _score_in(info))


class Findings:
    """Of one search. What cannot be read is skipped, as Hub asks."""

    def __init__(self, board: Board, lines_wanted: int, play_on: bool) -> None:
        self._board, self._lines_wanted = board, lines_wanted
        self._outcome = board.outcome()
        self._is_drawn = self._outcome is not None and not play_on
        self._lines: dict[int, Line] = {}  # by rank
        self._new_ranks: set[int] = set()
        self._by_first_move: dict[Move, Line] = {}
        self._depth = self._selective_depth = self._nodes = 0

    def add(self, info: Arguments) -> bool:
        """Whether this completes a new set of lines."""
        self._nodes = max(self._nodes, count_in(info, "nodes"))
        rank, line = count_in(info, "multipv") or 1, self._read_line(info)
        if line is None or rank > self._lines_wanted:
            return False
        self._lines[rank] = self._by_first_move[line.pv[0]] = line
        if rank == 1:
            self._depth = count_in(info, "depth") or self._depth
            self._selective_depth = count_in(info, "seldepth")
        self._new_ranks.add(rank)
        if len(self._new_ranks) < self._lines_wanted:
            return False
        self._new_ranks.clear()
        return True

    def analysis(self, seconds: float, move: Move | None = None) -> Analysis:
        """So far, or with the `move` that the engine settled on."""
        best = self._lines[1] if move is None else self._line_of(move)
        lines = {best.pv[0]: best}
        for _, line in sorted(self._lines.items()):
            if len(lines) < self._lines_wanted:
                lines.setdefault(line.pv[0], line)
        return Analysis(
            **vars(best),
            lines=list(lines.values()),
            depth=self._depth,
            nodes=self._nodes,
            seconds=seconds,
            outcome=self._outcome,
            selective_depth=self._selective_depth,
        )

    def _line_of(self, move: Move) -> Line:
        if move in self._by_first_move:
            return self._by_first_move[move]
        # The engine gave no line for this move, so it gets the score of its last best line.
        last = self._lines.get(1)
        if last and last.plies_to_win is None:
            return replace(last, pv=[move])
        return self._scored(0.0, [move], None)

    def _read_line(self, info: Arguments) -> Line | None:
        score, pv = _score_in(info), _pv_in(info, self._board, MAX_LINE_PLIES)
        return self._scored(score, pv, _chances(info)) if pv and score is not None else None

    def _scored(self, score: float, pv: list[Move], chances: Chances | None) -> Line:
        if self._is_drawn:
            return Line(0.0, None, pv, DRAWN)
        if abs(score) > FORCED_MEN:
            plies = round(100 * (WIN_IN_MEN - abs(score))) * (1 if score > 0 else -1)
            return Line(score, plies or None, pv, WON if score > 0 else LOST)
        if chances is None:
            scale = weights_for(self._board.variant, None).scale
            chances = scale.chances(
                round(score * scale.units_per_man),
                len(self._board.piece_map()),
                self._board._variant.can_be_drawn,
            )
        return Line(score, None, pv, chances)


def _score_in(info: Arguments) -> float | None:
    with suppress(ValueError):
        score = read_real("score", info.get("score", ""))
        return float(max(-WIN_IN_MEN, min(WIN_IN_MEN, score))) + 0.0  # no -0.0
    return None


def _pv_in(info: Arguments, board: Board, most_plies: int) -> list[Move]:
    board, pv = board.copy(), []
    with suppress(ValueError):  # a line from a hash table may end in nonsense
        for text in info.get("pv", "").split()[:most_plies]:
            pv.append(board.push(board.parse_hub_move(text)))
    return pv


def _chances(info: Arguments) -> Chances | None:
    with suppress(ValueError):
        win, draw, loss = map(int, info.get("wdl", "").split())
        if min(win, draw, loss) >= 0 and win + draw + loss == 1000:
            return Chances(win / 1000, draw / 1000, loss / 1000)
    return None
