"""A move beside the best one: what both the praise and the blame of it start from."""

from collections.abc import Iterator
from functools import cached_property

from ..board import Board
from ..engine.analysis import Line
from ._course import Course, Episode
from ._material import after, balance, board_with, captured_pieces, majority_rule, passed
from ._results import Fact
from ._runaway import runaways
from ._thinking import Thinking
from ._wording import Wording

CLEAR_MARGIN = 0.5  # men: the score must back a gain by this much, if the replies are not forced


class Choice:
    def __init__(
        self, thinking: Thinking, words: Wording, board: Board, played: Line, best: Line
    ) -> None:
        self.thinking, self.words = thinking, words
        self.board, self.played, self.best = board, played, best
        self.side, self.move = board.turn, played.pv[0]
        self.next = after(board, self.move)
        self.drop = best.score - played.score

    @cached_property
    def is_midway(self) -> bool:
        """In the middle of an exchange, a net count from here would mislead."""
        board, before = self.board, self.board.copy()
        while before.ply and before.pop().captured:
            if before.ply:
                before.pop()
        return board.must_capture or balance(board, self.side) < balance(before, self.side)

    def threat(self, board: Board, score: float) -> Episode | None:
        """What the side that has just moved, and has this score, would win by moving again."""
        if board.must_capture or not board.legal_moves:
            return None
        again = board_with(passed(board._position()), board.draw_rules)
        return self.forced_gain(again, score + CLEAR_MARGIN)

    def forced_gain(self, board: Board, least_score: float) -> Episode | None:
        """What a probe finds for the side to move, if it leaves the other side no free move."""
        if not board.legal_moves or (line := self.thinking.probe(board)).score < least_score:
            return None
        return Course(board, self.thinking.completed(board, line).pv, board.turn).forced_gain()

    def told(self, verb: str, episode: Episode, midway: bool) -> Iterator[Fact]:
        """The facts of a line that wins something."""
        words = self.words
        if not episode.wins_pieces:
            manner = breakthrough_manner(episode)
        elif midway:
            manner = "_midway"
        elif not episode.is_forcing:
            manner = "_slowly"
        else:
            manner = "_shot" if episode.is_shot else ""
        yield words.episode_fact(verb + manner, episode, move=self.move)
        if not (episode.wins_pieces or episode.is_forcing):
            yield words.episode_fact("best_defence", episode)
        if episode.given.total:
            yield words.episode_fact("trade" if episode.taken.total else "trade_gives", episode)
        elif episode.taken.total and (midway or not episode.wins_pieces):
            yield words.episode_fact("trade_takes", episode)
        if episode.wins_pieces and episode.breaks_through:
            yield words.episode_fact("also_crowns" if episode.crowned_on else "also_runs", episode)
        if (ply := episode.majority_ply) is not None:
            board, capture = after(episode.board, *episode.line[:ply]), episode.line[ply]
            taken = words.pieces(captured_pieces(board, capture))
            yield words.fact(
                majority_rule(board), board, episode.side, [capture], capture=capture, taken=taken
            )
        yield from self._in_return(episode)

    def _in_return(self, episode: Episode) -> Iterator[Fact]:
        """What the other side has at the end of the line: half a race would mislead."""
        board, line, other = episode.board, episode.line, episode.side.opponent
        if square := Course(board, line, other).crowned_on:
            kind = "other_crowns"
        elif episode.breaks_through and (men := runaways(after(board, *line)._position(), other)):
            kind, square = "other_runs", men[0]
        else:
            return
        yield self.words.fact(kind, board, other, line, [square], square=square)


def breakthrough_manner(episode: Episode) -> str:
    """The end of a fact's kind, for a line that wins no pieces."""
    if episode.crowned_on:
        return "_breakthrough"
    return "_runaway_shot" if episode.is_shot else "_runaway"
