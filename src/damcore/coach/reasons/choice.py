"""A move and the best move with their lines, and the facts that praise and blame share."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ...board import Board, Move
from ...engine.analysis import Line
from ..judging.material import after, balance, board_with, captured_pieces, majority_rule, passed
from ..judging.searches import Searcher
from . import wording
from .facts import Fact
from .runaway import runaways
from .tactics import PlayedLine, Tactic

CLEAR_MARGIN = 0.5  # men: the score must confirm a gain by this much, if the replies are not forced
DROP_FOR_A_PIECE, DROP_FOR_EACH_FURTHER_PIECE = 0.3, 0.5  # men


class Choice:
    def __init__(self, searcher: Searcher, board: Board, played: Line, best: Line) -> None:
        self.searcher = searcher
        self.board, self.played, self.best = board, played, best
        self.side, self.move = board.turn, played.pv[0]
        self.next = after(board, self.move)
        self.drop = best.score - played.score
        self.scores = {"played": wording.score(played), "best": wording.score(best)}
        # The two lines, as the mover and as the opponent see them.
        self.own_played = PlayedLine(board, played.pv, self.side)
        self.own_best = PlayedLine(board, best.pv, self.side)
        self.other_played = PlayedLine(self.next, played.pv[1:], self.side.opponent, since=board)
        self.other_best = PlayedLine(board, best.pv, self.side.opponent)

    def bears_out(self, pieces: int = 1) -> bool:
        """Whether the score drops enough for a loss of so many pieces that is not forced.

        If not, it is an accident of the line, or they were given for something that comes later.
        """
        return self.drop >= DROP_FOR_A_PIECE + DROP_FOR_EACH_FURTHER_PIECE * max(pieces - 1, 0)

    def fact(self, kind: str, line: Sequence[Move], **values: object) -> Fact:
        return wording.fact(kind, self.board, self.side, line, move=self.move, **values)

    def tactic_fact(self, kind: str, tactic: Tactic, **values: object) -> Fact:
        square, taken, given = tactic.crowned_on or tactic.runaway, tactic.taken, tactic.given
        values |= {"move": self.move, "reply": tactic.line[0], "net": wording.net(taken, given)}
        values |= {"taken": wording.pieces(taken), "given": wording.pieces(given), "square": square}
        squares = [square] if square else []
        return wording.fact(kind, tactic.board, tactic.side, tactic.line, squares, **values)

    @cached_property
    def is_midway(self) -> bool:
        """Whether the position is in the middle of an exchange, where a net count is wrong."""
        board, before = self.board, self.board.copy()
        while before.ply and before.pop().captured:
            if before.ply:
                before.pop()
        return board.must_capture or balance(board, self.side) < balance(before, self.side)

    def threat(self, board: Board, score: float) -> Tactic | None:
        """What the side that has just moved, and has this score, would win by moving again."""
        if board.must_capture or not board.legal_moves:
            return None
        again = board_with(passed(board._position()), board.draw_rules)
        return self.forced_gain(again, score + CLEAR_MARGIN)

    def forced_gain(self, board: Board, least_score: float) -> Tactic | None:
        """What a probe finds for the side to move, if it leaves the other side no free move."""
        if not board.legal_moves or (line := self.searcher.probe(board)).score < least_score:
            return None
        return PlayedLine(board, self.searcher.completed(board, line).pv, board.turn).forced_gain()

    def tactic_facts(self, verb: str, tactic: Tactic, midway: bool) -> Iterator[Fact]:
        """The facts of a line that wins something."""
        if not tactic.wins_pieces:
            manner = "_breakthrough" if tactic.crowned_on else "_runaway" + "_shot" * tactic.is_shot
        elif midway:
            manner = "_midway"
        elif not tactic.is_forcing:
            manner = "_slowly"
        else:
            manner = "_shot" if tactic.is_shot else ""
        yield self.tactic_fact(verb + manner, tactic)
        if not (tactic.wins_pieces or tactic.is_forcing):
            yield self.tactic_fact("best_defence", tactic)
        if tactic.given.total:
            yield self.tactic_fact("trade" if tactic.taken.total else "trade_gives", tactic)
        elif tactic.taken.total and (midway or not tactic.wins_pieces):
            yield self.tactic_fact("trade_takes", tactic)
        if tactic.wins_pieces and tactic.breaks_through:
            yield self.tactic_fact("also_crowns" if tactic.crowned_on else "also_runs", tactic)
        if (ply := tactic.majority_ply) is not None:
            board, capture = after(tactic.board, *tactic.line[:ply]), tactic.line[ply]
            taken = wording.pieces(captured_pieces(board, capture))
            yield wording.fact(
                majority_rule(board), board, tactic.side, [capture], capture=capture, taken=taken
            )
        yield from self._in_return(tactic)

    def _in_return(self, tactic: Tactic) -> Iterator[Fact]:
        """The other side's own breakthrough in the same line, so that a race is told in full."""
        board, line, other = tactic.board, tactic.line, tactic.side.opponent
        if square := PlayedLine(board, line, other).crowned_on:
            kind = "other_crowns"
        elif tactic.breaks_through and (men := runaways(after(board, *line), other)):
            kind, square = "other_runs", men[0]
        else:
            return
        yield wording.fact(kind, board, other, line, [square], square=square)
