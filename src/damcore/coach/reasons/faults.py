"""Why a move is an error. A reason is what its line has, and that of the better move has not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ...board import Move
from ..judging.material import HORIZON, after, captured_pieces, pieces_are_assets, start_of
from . import endings
from .choice import CLEAR_MARGIN, Choice
from .facts import Fact
from .positional import positional_reasons
from .runaway import runaways
from .tactics import MOST_PLIES, PlayedLine, Tactic

# A gain is no difference if the other line makes it at most this many plies later.
SLACK, SLACK_IN_A_RACE = 6, 3
# Plies of the better line that may be the natural follow-up, the likeliest first.
FOLLOW_UPS = (2, 0, 4)


class Faults(Choice):
    def facts(self) -> tuple[Fact, ...]:
        by_tables = endings.by_tables(self)
        reasons = list(self._tactics())
        if not any(tactic and tactic.is_forcing for tactic in (self._allowed, self._missed)):
            reasons += [] if reasons or by_tables else endings.drawn_ending(self)
            reasons += [] if reasons else self._preventions()
            reasons += positional_reasons(self, only_sharp=bool(reasons or by_tables))
            reasons += [] if reasons or by_tables else self._distant_breakthrough()
        lost_win = None if by_tables else endings.lost_win(self)
        result = endings.forced_result(self, show_line=not self._allowed)
        ending = endings.game_end(self) or endings.coming_draw(self, always=True)
        facts = list(filter(None, [by_tables, *reasons, lost_win, result, ending]))
        if not any(fact.topic for fact in facts):
            facts.append(self.fact("positional", self.played.pv, **self.scores))
        if not (self._missed or by_tables or (lost_win and self.best.plies_to_win)):
            facts.append(self.fact("better", self.best.pv))
        return tuple(facts)

    def refutation(self) -> tuple[Move, ...]:
        """The answer to the move, up to where its point is clear."""
        if self._allowed:
            return self._allowed.line
        replies = self.played.pv[1:]
        return tuple(replies if self.played.plies_to_win else start_of(replies))

    def _tactics(self) -> Iterator[Fact]:
        allowed, missed = self._allowed, self._missed
        if not pieces_are_assets(self.board):
            if run := allowed or missed:
                yield self.tactic_fact("forced_run" if allowed else "missed_run", run)
                if run.taken.total:
                    yield self.tactic_fact("trade_takes", run)
                if not run.is_forcing:
                    yield self.tactic_fact("best_defence", run)
            return
        if allowed:
            yield from self.tactic_facts("allows", allowed, midway=bool(self.move.captured))
            threat = self.threat(self.board, -self.best.score)
            if threat and threat.line == allowed.line:
                yield self.tactic_fact("ignores_threat", threat)
            yield from self._with_better_move(allowed)
        if missed:
            yield from self.tactic_facts("misses", missed, midway=self.is_midway)

    def _with_better_move(self, allowed: Tactic) -> Iterator[Fact]:
        """What the better move loses too, if anything."""
        line = self.other_best
        if not allowed.wins_pieces:
            if line.breakthrough and (race := self.own_best.breakthrough):
                yield self.tactic_fact("better_races", race)
            elif line.breakthrough:
                yield self.tactic_fact("better_delays", line.breakthrough)
        elif self.best.score < -CLEAR_MARGIN and not self.board.must_capture:
            less, is_soon = line.win_of_pieces(), line.pieces_by(len(allowed.line) + SLACK) > 0
            if less and less.net < allowed.net and is_soon:
                yield self.tactic_fact("better_loses_less", less)

    @cached_property
    def _allowed(self) -> Tactic | None:
        """What the opponent wins after the move, and not after the better one."""
        # The opponent's count starts after the move, which may itself have taken something.
        captured = captured_pieces(self.board, self.move).worth(self.board)
        return self._difference(self.other_played, self.other_best, captured, self._lets_through)

    @cached_property
    def _missed(self) -> Tactic | None:
        """What the better move wins, and the move played does not."""
        if (self.played.plies_to_win or 0) < 0 and self.best.score < CLEAR_MARGIN:
            return None  # the point of the better move is that it does not lose
        tactic = self._difference(self.own_best, self.own_played, 0, self._fails_to_get_through)
        if not (tactic and self._allowed):
            return tactic
        # The move also allows something, so leave out a recapture or an unforced gain.
        is_worth_telling = tactic.is_forcing and pieces_are_assets(self.board)
        return tactic if is_worth_telling and not self.board.must_capture else None

    def _fails_to_get_through(self, through: Tactic) -> bool:
        if self._allowed and not self._allowed.wins_pieces and self.other_best.breakthrough:
            return False  # `better_races` reports it
        if runaways(self.board, self.side) and self.own_played.keeps_a_runaway:
            return False
        return not _is_as_fast(self.own_played.breakthrough, through)

    def _lets_through(self, through: Tactic) -> bool:
        """Whether the better move would have kept the opponent out, or got through as well."""
        if runaways(self.board, through.side):
            return False
        if not _is_as_fast(self.other_best.breakthrough, through):
            return True
        answer = self.own_best.breakthrough
        return answer is not None and not _is_as_fast(self.own_played.breakthrough, answer)

    def _difference(
        self, line: PlayedLine, other: PlayedLine, taken: float, is_caused: Callable[[Tactic], bool]
    ) -> Tactic | None:
        """The shortest start of the line that gains more than the other line."""
        if not pieces_are_assets(self.board):
            run, other_run = line.giveaway(), other.giveaway()
            return None if run and other_run and run.given.total <= other_run.given.total else run
        pieces, through = _more_pieces(line, other, taken), line.breakthrough
        if through and not is_caused(through):
            pieces, through = pieces and replace(pieces, crowned_on=None, runaway=None), None
        if pieces and not pieces.is_forcing:
            # What the other line wins as well does not show in the drop.
            more = (
                pieces.taken.total - pieces.given.total - taken - max(other.pieces_by(HORIZON), 0)
            )
            pieces = pieces if self.bears_out(int(more)) else None
        found = (each for each in (pieces, through) if each)
        credible = (each for each in found if each.is_forcing or len(each.line) <= MOST_PLIES)
        return min(credible, key=lambda tactic: len(tactic.line), default=None)

    def _distant_breakthrough(self) -> Iterator[Fact]:
        """A king that is too far off to be foreseen, so it is told for want of a nearer reason."""
        for verb, line, other in (
            ("allows", self.other_played, self.other_best),
            ("misses", self.own_best, self.own_played),
        ):
            is_alone = line.crowned_on and not (other.breakthrough or other.crowned_on)
            if is_alone and self.bears_out() and (through := line.breakthrough):
                yield from self.tactic_facts(verb, through, midway=False)
                return

    def _preventions(self) -> Iterator[Fact]:
        """A move that is sound in one of the two lines, and runs into a shot in the other."""
        played, best = self.played.pv, self.best.pv
        if len(played) < 3:
            return
        for natural in (best[ply] for ply in FOLLOW_UPS if ply < len(best)):
            if shot := self._shot_after(played, 2, natural, -self.played.score):
                lead_in = f"{played[0]} {played[1]}"
                yield self.tactic_fact("prevented", shot, lead_in=lead_in, natural=natural)
                return
        if shot := self._shot_after(best, 1, played[1], self.best.score):
            yield self.tactic_fact("unprevented", shot, natural=played[1], that=best[0])

    def _shot_after(
        self, line: Sequence[Move], ply: int, move: Move, score: float
    ) -> Tactic | None:
        """The shot that answers a move from the other line, if that is played at this ply.

        `score` is the shooter's without that move.
        """
        board = after(self.board, *line[:ply])
        is_played_anyway = str(move) in map(str, line[ply : ply + 5 : 2])
        if is_played_anyway or move.captured or not board.is_legal(str(move)):
            return None
        board.push(str(move))
        shot = self.forced_gain(board, score + CLEAR_MARGIN)
        return shot if shot and shot.is_shot and shot.wins_pieces else None


def _more_pieces(line: PlayedLine, other_line: PlayedLine, captured: float) -> Tactic | None:
    """Up to where a line has won more than the other one wins in about as many moves."""
    least = 0.0
    while tactic := line.win_of_pieces(more_than=least):
        if tactic.net - captured > other_line.pieces_by(len(tactic.line) + SLACK):
            return tactic
        least = max(tactic.net, least + 1)
    return None


def _is_as_fast(other: Tactic | None, through: Tactic) -> bool:
    return other is not None and len(other.line) <= len(through.line) + SLACK_IN_A_RACE
