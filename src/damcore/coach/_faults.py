"""Why a move is an error. A reason is what its line has, and that of the better move has not."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

from ..board import Move
from . import _endings
from ._choice import CLEAR_MARGIN, Choice
from ._course import MOST_PLIES, Course, Episode
from ._material import captured_pieces, opening_of
from ._positional import positional_reasons
from ._prevention import preventions
from ._results import Fact
from ._runaway import runaways

# In plies. The other line does as much if it does so no later than this.
SLACK, SLACK_IN_A_RACE = 6, 3
LEAST_DROP = 0.3  # men: under this, a win of pieces that is not forced is an accident of the line


class Faults:
    def __init__(self, choice: Choice) -> None:
        self._choice = choice
        board, side = choice.board, choice.side
        played, best = choice.played.pv, choice.best.pv
        self._own_played, self._own_best = Course(board, played, side), Course(board, best, side)
        self._other_played = Course(choice.next, played[1:], side.opponent, since=board)
        self._other_best = Course(board, best, side.opponent)

    def facts(self) -> tuple[Fact, ...]:
        choice = self._choice
        words, board, played, best = choice.words, choice.board, choice.played, choice.best
        by_tables = _endings.table_facts(words, choice.thinking, board, played, best)
        reasons = [*self._what_it_allows(), *self._what_it_misses()]
        if not any(episode and episode.is_forcing for episode in (self._allowed, self._missed)):
            reasons += [] if reasons else preventions(choice)
            reasons += positional_reasons(choice, only_sharp=bool(reasons or by_tables))
        lost_win = None if by_tables else _endings.lost_win(words, board, played, best)
        result = _endings.forced_result(words, board, played, best, show_line=not self._allowed)
        ending = _endings.game_end(words, board, played)
        facts = [*by_tables, *reasons, *filter(None, [lost_win, result, ending])]
        if not ending:
            facts += _endings.coming_draw(words, board, played, always=True)
        if not any(fact.topic for fact in facts):
            scores = {"played": words.score(played), "best": words.score(best)}
            facts.append(words.fact("positional", board, choice.side, played.pv, **scores))
        if not (self._missed or by_tables or (lost_win and best.plies_to_win)):
            facts.append(words.fact("better", board, choice.side, best.pv))
        return tuple(facts)

    def refutation(self) -> tuple[Move, ...]:
        """The answer to the move, up to where its point is clear."""
        if self._allowed:
            return self._allowed.line
        replies = self._choice.played.pv[1:]
        return tuple(replies if self._choice.played.plies_to_win else opening_of(replies))

    def _what_it_allows(self) -> Iterator[Fact]:
        choice, episode = self._choice, self._allowed
        if episode is None:
            return
        words = choice.words
        yield from choice.told("allows", episode, midway=bool(choice.move.captured))
        threat = choice.threat(choice.board, -choice.best.score)
        if threat and threat.line == episode.line:
            yield words.episode_fact("ignores_threat", threat)
        yield from self._what_is_left_of(episode)

    def _what_is_left_of(self, allowed: Episode) -> Iterator[Fact]:
        """Where the better move has some of the same trouble, that is said too."""
        choice, anyway = self._choice, self._other_best
        if not allowed.wins_pieces:
            if anyway.breakthrough and (race := self._own_best.breakthrough):
                yield choice.words.episode_fact("better_races", race)
            elif anyway.breakthrough:
                yield choice.words.episode_fact("better_delays", anyway.breakthrough)
        elif choice.best.score < -CLEAR_MARGIN and not choice.board.must_capture:
            less = anyway.win_of_pieces()
            if less and less.net < allowed.net and anyway.pieces_by(len(allowed.line) + SLACK) > 0:
                yield choice.words.episode_fact("better_loses_less", less)

    def _what_it_misses(self) -> Iterator[Fact]:
        if self._missed:
            yield from self._choice.told("misses", self._missed, midway=self._choice.is_midway)

    @cached_property
    def _allowed(self) -> Episode | None:
        """What the opponent wins after the move, and not after the better one."""
        choice, course, anyway = self._choice, self._other_played, self._other_best
        # The opponent's count starts after the move, which may itself have taken something.
        owed = captured_pieces(choice.board, choice.move).worth(choice.board)
        return self._first_believed(course, anyway, owed, self._lets_through)

    @cached_property
    def _missed(self) -> Episode | None:
        """What the better move wins, and the move played does not."""
        choice, course, anyway = self._choice, self._own_best, self._own_played
        is_lost = (choice.played.plies_to_win or 0) < 0
        if is_lost and choice.best.score < CLEAR_MARGIN:
            return None  # the point of the better move is that it does not lose
        episode = self._first_believed(course, anyway, 0, self._fails_to_get_through)
        # Beside what the move allows, taking back is no news, and nor is a slow gain.
        if episode and self._allowed and (choice.board.must_capture or not episode.is_forcing):
            return None
        return episode

    def _fails_to_get_through(self, through: Episode) -> bool:
        choice, allowed, anyway = self._choice, self._allowed, self._own_played
        if allowed and not allowed.wins_pieces and self._other_best.breakthrough:
            return False  # told already, as a race
        if runaways(choice.board._position(), choice.side) and anyway.keeps_a_runaway:
            return False
        return not _keeps_up(anyway.breakthrough, through)

    def _lets_through(self, through: Episode) -> bool:
        """Whether the better move would have kept the opponent out, or got through as well."""
        choice = self._choice
        if runaways(choice.board._position(), through.side):
            return False
        if not _keeps_up(self._other_best.breakthrough, through):
            return True
        answer = self._own_best.breakthrough
        return answer is not None and not _keeps_up(self._own_played.breakthrough, answer)

    def _first_believed(
        self, course: Course, anyway: Course, owed: float, is_its_doing: Callable[[Episode], bool]
    ) -> Episode | None:
        pieces, through = _more_pieces(course, anyway, owed), course.breakthrough
        if through and not is_its_doing(through):
            pieces, through = pieces and replace(pieces, crowned_on=None, runaway=None), None
        if pieces and not pieces.is_forcing and self._choice.drop < LEAST_DROP:
            pieces = None
        found = (each for each in (pieces, through) if each)
        believed = (each for each in found if each.is_forcing or len(each.line) <= MOST_PLIES)
        return min(believed, key=lambda episode: len(episode.line), default=None)


def _more_pieces(course: Course, anyway: Course, owed: float) -> Episode | None:
    """Up to where a line has won more than the other one wins in about as many moves."""
    least = 0.0
    while episode := course.win_of_pieces(more_than=least):
        if episode.net - owed > anyway.pieces_by(len(episode.line) + SLACK):
            return episode
        least = max(episode.net, least + 1)
    return None


def _keeps_up(other: Episode | None, through: Episode) -> bool:
    return other is not None and len(other.line) <= len(through.line) + SLACK_IN_A_RACE
