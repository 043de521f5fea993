"""Why a move is an error. A reason is what its line has, and that of the better move has not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ...board import Move
from ..judging.material import after, captured_pieces, pieces_are_assets, start_of
from . import endings, wording
from .choice import CLEAR_MARGIN, Choice
from .facts import Fact
from .positional import positional_reasons
from .runaway import runaways
from .tactics import MOST_PLIES, PlayedLine, Tactic

# A gain is no difference if the other line makes it at most this many plies later.
SLACK, SLACK_IN_A_RACE = 6, 3
LEAST_DROP = 0.3  # men: under this, a win of pieces that is not forced is an accident of the line
# Plies of the better line that may be the natural follow-up, the likeliest first.
FOLLOW_UPS = (2, 0, 4)


class Faults:
    def __init__(self, choice: Choice) -> None:
        self._choice = choice
        board, side = choice.board, choice.side
        played, best = choice.played.pv, choice.best.pv
        self._own_played, self._own_best = (
            PlayedLine(board, played, side),
            PlayedLine(board, best, side),
        )
        self._other_played = PlayedLine(choice.next, played[1:], side.opponent, since=board)
        self._other_best = PlayedLine(board, best, side.opponent)

    def facts(self) -> tuple[Fact, ...]:
        choice = self._choice
        board, played, best = choice.board, choice.played, choice.best
        by_tables = endings.table_facts(choice.searcher, board, played, best)
        reasons = [*self._what_it_allows(), *self._what_it_misses(), *self._runs()]
        if not any(tactic and tactic.is_forcing for tactic in (self._allowed, self._missed)):
            reasons += [] if reasons else _preventions(choice)
            reasons += positional_reasons(choice, only_sharp=bool(reasons or by_tables))
        lost_win = None if by_tables else endings.lost_win(board, played, best)
        result = endings.forced_result(
            board, played, best, show_line=not (self._allowed or self._allowed_run)
        )
        ending = endings.game_end(board, played)
        facts = [*by_tables, *reasons, *filter(None, [lost_win, result, ending])]
        if not ending:
            facts += endings.coming_draw(board, played, always=True)
        if not any(fact.topic for fact in facts):
            scores = {"played": wording.score(played), "best": wording.score(best)}
            facts.append(wording.fact("positional", board, choice.side, played.pv, **scores))
        if not (self._missed or self._missed_run or by_tables or (lost_win and best.plies_to_win)):
            facts.append(wording.fact("better", board, choice.side, best.pv))
        return tuple(facts)

    def refutation(self) -> tuple[Move, ...]:
        """The answer to the move, up to where its point is clear."""
        if allowed := self._allowed or self._allowed_run:
            return allowed.line
        replies = self._choice.played.pv[1:]
        return tuple(replies if self._choice.played.plies_to_win else start_of(replies))

    def _what_it_allows(self) -> Iterator[Fact]:
        choice, tactic = self._choice, self._allowed
        if tactic is None:
            return
        yield from choice.tactic_facts("allows", tactic, midway=bool(choice.move.captured))
        threat = choice.threat(choice.board, -choice.best.score)
        if threat and threat.line == tactic.line:
            yield wording.tactic_fact("ignores_threat", threat)
        yield from self._with_better_move(tactic)

    def _with_better_move(self, allowed: Tactic) -> Iterator[Fact]:
        """What the better move loses too, if anything."""
        choice, other_line = self._choice, self._other_best
        if not allowed.wins_pieces:
            if other_line.breakthrough and (race := self._own_best.breakthrough):
                yield wording.tactic_fact("better_races", race)
            elif other_line.breakthrough:
                yield wording.tactic_fact("better_delays", other_line.breakthrough)
        elif choice.best.score < -CLEAR_MARGIN and not choice.board.must_capture:
            less = other_line.win_of_pieces()
            if (
                less
                and less.net < allowed.net
                and other_line.pieces_by(len(allowed.line) + SLACK) > 0
            ):
                yield wording.tactic_fact("better_loses_less", less)

    def _what_it_misses(self) -> Iterator[Fact]:
        if self._missed:
            yield from self._choice.tactic_facts(
                "misses", self._missed, midway=self._choice.is_midway
            )

    def _runs(self) -> Iterator[Fact]:
        for kind, run in (("forced_run", self._allowed_run), ("missed_run", self._missed_run)):
            if run:
                yield wording.tactic_fact(kind, run, move=self._choice.move)
                if run.taken.total:
                    yield wording.tactic_fact("trade_takes", run)
                if not run.is_forcing:
                    yield wording.tactic_fact("best_defence", run)

    @cached_property
    def _allowed_run(self) -> Tactic | None:
        return self._longer_run(self._other_played, self._other_best)

    @cached_property
    def _missed_run(self) -> Tactic | None:
        return None if self._allowed_run else self._longer_run(self._own_best, self._own_played)

    def _longer_run(self, line: PlayedLine, other_line: PlayedLine) -> Tactic | None:
        """In antidraughts: a run of forced captures that gets rid of more than the other line's."""
        if pieces_are_assets(self._choice.board) or not (run := line.giveaway()):
            return None
        other = other_line.giveaway()
        return run if not other or _shed(run) > _shed(other) else None

    @cached_property
    def _allowed(self) -> Tactic | None:
        """What the opponent wins after the move, and not after the better one."""
        choice, line, other_line = self._choice, self._other_played, self._other_best
        # The opponent's count starts after the move, which may itself have taken something.
        captured = captured_pieces(choice.board, choice.move).worth(choice.board)
        return self._shortest_difference(line, other_line, captured, self._lets_through)

    @cached_property
    def _missed(self) -> Tactic | None:
        """What the better move wins, and the move played does not."""
        choice, line, other_line = self._choice, self._own_best, self._own_played
        is_lost = (choice.played.plies_to_win or 0) < 0
        if is_lost and choice.best.score < CLEAR_MARGIN:
            return None  # the point of the better move is that it does not lose
        tactic = self._shortest_difference(line, other_line, 0, self._fails_to_get_through)
        # If the move also allows something, leave out a recapture or an unforced gain.
        if tactic and self._allowed and (choice.board.must_capture or not tactic.is_forcing):
            return None
        return tactic

    def _fails_to_get_through(self, through: Tactic) -> bool:
        choice, allowed, other_line = self._choice, self._allowed, self._own_played
        if allowed and not allowed.wins_pieces and self._other_best.breakthrough:
            return False  # `better_races` reports it
        if runaways(choice.board._position(), choice.side) and other_line.keeps_a_runaway:
            return False
        return not _is_as_fast(other_line.breakthrough, through)

    def _lets_through(self, through: Tactic) -> bool:
        """Whether the better move would have kept the opponent out, or got through as well."""
        choice = self._choice
        if runaways(choice.board._position(), through.side):
            return False
        if not _is_as_fast(self._other_best.breakthrough, through):
            return True
        answer = self._own_best.breakthrough
        return answer is not None and not _is_as_fast(self._own_played.breakthrough, answer)

    def _shortest_difference(
        self,
        line: PlayedLine,
        other_line: PlayedLine,
        captured: float,
        is_caused: Callable[[Tactic], bool],
    ) -> Tactic | None:
        pieces, through = _more_pieces(line, other_line, captured), line.breakthrough
        if through and not is_caused(through):
            pieces, through = pieces and replace(pieces, crowned_on=None, runaway=None), None
        if pieces and not pieces.is_forcing and self._choice.drop < LEAST_DROP:
            pieces = None
        found = (each for each in (pieces, through) if each)
        credible = (each for each in found if each.is_forcing or len(each.line) <= MOST_PLIES)
        return min(credible, key=lambda tactic: len(tactic.line), default=None)


def _more_pieces(line: PlayedLine, other_line: PlayedLine, captured: float) -> Tactic | None:
    """Up to where a line has won more than the other one wins in about as many moves."""
    least = 0.0
    while tactic := line.win_of_pieces(more_than=least):
        if tactic.net - captured > other_line.pieces_by(len(tactic.line) + SLACK):
            return tactic
        least = max(tactic.net, least + 1)
    return None


def _shed(run: Tactic) -> int:
    return run.given.total - run.taken.total


def _is_as_fast(other: Tactic | None, through: Tactic) -> bool:
    return other is not None and len(other.line) <= len(through.line) + SLACK_IN_A_RACE


def _preventions(choice: Choice) -> Iterator[Fact]:
    """A move that is sound in one of the two lines, and runs into a shot in the other."""
    played, best = choice.played.pv, choice.best.pv
    if len(played) < 3:
        return
    for natural in (best[ply] for ply in FOLLOW_UPS if ply < len(best)):
        is_played_anyway = any(str(natural) == str(later) for later in played[2:7:2])
        if not is_played_anyway and (
            shot := _shot_after(choice, played[:2], natural, -choice.played.score)
        ):
            lead_in = f"{played[0]} {played[1]}"
            yield wording.tactic_fact("prevented", shot, lead_in=lead_in, natural=natural)
            return
    is_played_anyway = any(str(played[1]) == str(later) for later in best[1:6:2])
    if not is_played_anyway and (
        shot := _shot_after(choice, best[:1], played[1], choice.best.score)
    ):
        values = {"move": played[0], "natural": played[1], "that": best[0]}
        yield wording.tactic_fact("unprevented", shot, **values)


def _shot_after(choice: Choice, lead_in: Sequence[Move], move: Move, score: float) -> Tactic | None:
    """The shot that answers a move from the other line. `score` is the shooter's without that."""
    board = after(choice.board, *lead_in)
    if move.captured or not board.is_legal(str(move)):
        return None
    board.push(str(move))
    shot = choice.forced_gain(board, score + CLEAR_MARGIN)
    return shot if shot and shot.is_shot and shot.wins_pieces else None
