"""Choosing what to say about a move. Each fact is read off the board or a line of the search."""

from collections.abc import Iterator
from functools import cached_property

from ..analysis import Line
from ..board import Board, Move
from ..pieces import Color
from . import _endings
from ._chances import Verdict
from ._material import (
    Course,
    Episode,
    after,
    balance,
    captured_pieces,
    crowns,
    has_smaller_capture,
    opening_of,
)
from ._results import Fact
from ._thinking import Thinking
from ._wording import Wording

# A gain that takes more than this is a guess about the future, not a reason.
MOST_FREE_REPLIES, MOST_PLIES = 4, 16
CLEAR_MARGIN = 0.5  # men: the score must back a gain by this much, if the replies are not forced
COSTLY = 0.9  # men: worth explaining even where the game is decided anyway


class Explainer:
    def __init__(
        self, thinking: Thinking, words: Wording, board: Board, played: Line, best: Line
    ) -> None:
        self._thinking, self._words = thinking, words
        self._board, self._played, self._best = board, played, best
        self._side, self._move = board.turn, played.pv[0]
        self._next = after(board, self._move)
        self._drop = best.score - played.score

    def facts(self, verdict: Verdict, is_hint: bool = False) -> tuple[Fact, ...]:
        words, board, played = self._words, self._board, self._played
        ending = _endings.game_end(words, board, played)
        if verdict.is_error or self._drop >= COSTLY:
            return tuple(self._faults(ending))
        facts = list(self._merits(verdict))
        if ending:
            facts.append(ending)
        elif result := _endings.forced_result(words, board, played, self._best):
            facts.append(result)
        else:
            facts += _endings.coming_draw(words, board, played, always=is_hint)
        return tuple(facts or [self._nothing_special(verdict)])

    def refutation(self) -> tuple[Move, ...]:
        """The answer to the move, up to where its point is clear."""
        if self._allowed:
            return self._allowed.line
        replies = self._played.pv[1:]
        return tuple(replies if self._played.plies_to_win else opening_of(replies))

    # An error.

    def _faults(self, ending: Fact | None) -> Iterator[Fact]:
        words, board, played, best = self._words, self._board, self._played, self._best
        facts: list[Fact] = []
        if self._allowed:
            facts += self._told("allows", self._allowed, midway=bool(self._move.captured))
            if self._threat_before and self._threat_before.line == self._allowed.line:
                facts.append(words.episode_fact("ignores_threat", self._threat_before))
        if self._missed:
            facts += self._told("misses", self._missed, midway=self._is_midway)
        lost_win = _endings.lost_win(words, board, played, best)
        result = _endings.forced_result(words, board, played, best, show_line=not self._allowed)
        facts += filter(None, [lost_win, result, ending])
        if not ending:
            facts += _endings.coming_draw(words, board, played, always=True)
        yield from facts
        if all(fact.kind in ("advantage_thrown_away", "draw_count") for fact in facts):
            kind = "deep" if self._costs_material and self._drop >= CLEAR_MARGIN else "positional"
            scores = {"played": words.score(played), "best": words.score(best)}
            yield words.fact(kind, board, self._side, played.pv, **scores)
        if not self._missed and (not lost_win or best.plies_to_win is None):
            yield words.fact("better", board, self._side, best.pv)

    @cached_property
    def _costs_material(self) -> bool:
        played, best = (
            Course(self._board, line.pv, self._side).gain for line in (self._played, self._best)
        )
        return played < best

    @cached_property
    def _allowed(self) -> Episode | None:
        """What the opponent wins after the move, unless the best move loses as much."""
        other = self._side.opponent
        episode = self._believed(self._next, self._played.pv[1:], other, self._drop)
        if episode is None:
            return None
        anyway = Course(self._board, self._best.pv, other).first_gain()
        return self._unless_matched(episode, self._move, anyway)

    @cached_property
    def _missed(self) -> Episode | None:
        """What the best move wins, unless the move played wins as much."""
        if self._played.plies_to_win and self._played.score < 0 and self._best.score < CLEAR_MARGIN:
            return None  # the point of the best move is that it does not lose
        episode = self._believed(self._board, self._best.pv, self._side, self._drop)
        if episode is None:
            return None
        anyway = Course(self._board, self._played.pv, self._side).first_gain()
        return self._unless_matched(episode, None, anyway)

    def _unless_matched(
        self, episode: Episode, lead_in: Move | None, anyway: Episode | None
    ) -> Episode | None:
        def reached(*moves: Move) -> float:
            return balance(after(self._board, *moves), episode.side)

        gained = reached(*filter(None, [lead_in]), *episode.line)
        if anyway and _is_as_good(anyway, episode) and reached(*anyway.line) >= gained:
            return None
        is_mere_recapture = self._board.must_capture and not self._costs_material
        return None if is_mere_recapture else episode

    # A sound move.

    def _merits(self, verdict: Verdict) -> Iterator[Fact]:
        words, board, move = self._words, self._board, self._move
        if move.captured or verdict == Verdict.FORCED:
            yield self._compulsion()
        if crowns(board, move):
            yield words.fact("crowns", board, self._side, [move], move=move)
        if move.captured or crowns(board, move) or verdict == Verdict.FORCED:
            return
        margin = self._played.score - balance(board, self._side)
        won = self._believed(board, self._played.pv, self._side, margin)
        if won and (won.is_forcing or self._matters_to(won)):
            yield from self._told("wins", won, midway=self._is_midway)
        elif self._next.must_capture and (self._played.plies_to_win or 0) > 0:
            yield words.fact("winning_sacrifice", board, self._side, opening_of(self._played.pv))
        elif self._next.must_capture:
            yield from self._parried()
            yield from self._offer()
        else:
            yield from self._parried()
            if threat := self._threat(self._next, self._played.score):
                yield self._threat_fact("threatens", threat)

    def _matters_to(self, episode: Episode) -> bool:
        """Whether a slow gain is this move's doing: the piece that it moves takes part."""
        if episode.wins_pieces and episode.free_replies > 1 and self._played.score < CLEAR_MARGIN:
            return False  # in a level game the other side gives that away because it can
        square = self._move.to_square
        return self._next.must_capture or any(
            move.from_square == square or square in move.captured for move in episode.line[1:]
        )

    def _compulsion(self) -> Fact:
        board, move = self._board, self._move
        count = len(board.legal_moves)
        if not move.captured:
            kind = "only_move"
        elif count > 1:
            kind = "chosen_capture"
        else:
            kind = "forced_majority" if has_smaller_capture(board) else "forced_capture"
        taken = self._words.pieces(captured_pieces(board, move))
        return self._words.fact(
            kind, board, self._side, [move], move=move, taken=taken, count=count
        )

    def _offer(self) -> Iterator[Fact]:
        """The move leaves a piece to be taken."""
        exchange = Course(self._board, self._played.pv, self._side).first_exchange()
        if exchange and exchange.taken == exchange.given:
            yield self._words.episode_fact("exchange", exchange)
            return
        lost = Course(self._next, self._played.pv[1:], self._side.opponent).first_gain()
        if lost and lost.is_forcing and lost.wins_pieces:
            yield self._words.episode_fact("gives_up", lost, move=self._move)

    def _parried(self) -> Iterator[Fact]:
        threat, sequel = self._threat_before, self._played.pv[1:]
        if threat and tuple(sequel[: len(threat.line)]) != threat.line:
            still = Course(self._next, sequel, threat.side).first_gain()
            if not (still and _is_short(still)):
                yield self._threat_fact("parries", threat)

    def _nothing_special(self, verdict: Verdict) -> Fact:
        if verdict == Verdict.GOOD:
            kind = "playable"
        else:
            level = Course(self._board, self._played.pv, self._side).gain == 0
            kind = "quiet_best" if level and not self._next.must_capture else "plain_best"
        return self._words.fact(kind, self._board, self._side, self._best.pv, move=self._move)

    # Threats.

    @cached_property
    def _threat_before(self) -> Episode | None:
        return self._threat(
            self._board, -self._played.score if self._drop < COSTLY else -self._best.score
        )

    def _threat(self, board: Board, score: float) -> Episode | None:
        """What the side that has just moved, and has this score, would win by moving again."""
        if board.must_capture or not board.legal_moves:
            return None
        side = board.turn.opponent
        again = Board(f"{'WB'[side]}{board.fen()[1:]}", board.variant, board.draw_rules)
        if not again.legal_moves:
            return None
        line = self._thinking.probe(again)
        if line.score < score + CLEAR_MARGIN:
            return None
        episode = Course(again, self._thinking.completed(again, line).pv, side).first_gain()
        return episode if episode and episode.is_forcing else None

    def _threat_fact(self, kind: str, threat: Episode) -> Fact:
        kind = kind if threat.wins_pieces else f"{kind}_breakthrough"
        return self._words.episode_fact(kind, threat, move=self._move)

    # Lines that win something.

    @property
    def _is_midway(self) -> bool:
        """In the middle of an exchange, a net count from here would mislead."""
        board = self._board
        offered = board.ply and balance(board, self._side) < _balance_at_rest(board, self._side)
        return bool(offered) or board.must_capture

    def _believed(
        self, board: Board, moves: list[Move], side: Color, margin: float
    ) -> Episode | None:
        episode = Course(board, moves, side).first_gain()
        if episode is None or not (episode.wins_pieces or episode.crowned_on):
            return None
        is_backed = _is_short(episode) and margin >= CLEAR_MARGIN
        return episode if episode.is_forcing or is_backed else None

    def _told(self, verb: str, episode: Episode, midway: bool) -> Iterator[Fact]:
        words = self._words
        if not episode.wins_pieces:
            manner = "_breakthrough"
        elif midway:
            manner = "_midway"
        elif not episode.is_forcing:
            manner = "_slowly"
        else:
            manner = "_shot" if episode.is_shot else ""
        yield words.episode_fact(verb + manner, episode, move=self._move)
        if episode.given.total:
            yield words.episode_fact("trade" if episode.taken.total else "trade_gives", episode)
        elif manner in ("_midway", "_breakthrough") and episode.taken.total:
            yield words.episode_fact("trade_takes", episode)
        if episode.wins_pieces and episode.crowned_on:
            yield words.episode_fact("also_crowns", episode)
        if (ply := episode.majority_ply) is not None:
            board, capture = after(episode.board, *episode.line[:ply]), episode.line[ply]
            taken = words.pieces(captured_pieces(board, capture))
            yield words.fact(
                "majority", board, episode.side, [capture], capture=capture, taken=taken
            )


def _is_short(episode: Episode) -> bool:
    is_brief = episode.free_replies <= MOST_FREE_REPLIES and len(episode.line) <= MOST_PLIES
    return episode.is_forcing or is_brief


def _is_as_good(one: Episode, other: Episode) -> bool:
    """Whether it wins the same kind of thing, about as surely."""
    is_as_sure = one.is_forcing or (_is_short(one) and not other.is_shot)
    return one.wins_pieces == other.wins_pieces and is_as_sure


def _balance_at_rest(board: Board, side: Color) -> float:
    """Before the captures that the opponent has just been making."""
    board = board.copy()
    while board.ply and board.pop().captured:
        if board.ply:
            board.pop()
    return balance(board, side)
