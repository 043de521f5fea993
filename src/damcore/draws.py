"""The judging of games by the draw rules.

A variant's rule set is a small table of limits. The search gets that table too, with the counts.
"""

from typing import NamedTuple, Protocol

from damcore_support.catalogue import _, capitalised, listed
from damcore_support.checks import quoted

from ._rules.draw_limits import Count, RuleSet
from ._rules.draw_limits import Reason as Reason
from ._rules.geometry import State
from ._rules.position import Position
from .pieces import BLACK, WHITE, Color
from .variants import INTERNATIONAL, Variant, variant_named

RULE_NAMES = {
    Reason.REPETITION: _("the same position three times"),
    Reason.TWENTY_FIVE_MOVES: _("25 moves each by kings only, without a capture"),
    Reason.SIXTEEN_MOVES: _("16 moves each against a lone king"),
    Reason.FIVE_MOVES: _("5 moves each against a lone king"),
    Reason.ONE_KING_EACH: _("one king each"),
    Reason.FORTY_MOVES: _("40 moves each by kings only, without a capture"),
    Reason.SEVEN_MOVES: _("7 moves each with two kings against one"),
    Reason.TWO_MOVES: _("2 moves each with one king each"),
}
WIN_NAMES = {
    Reason.NO_MOVES: _("{side} has no legal move"),
    Reason.CROWNED: _("{side} has made the first king"),
}


class Outcome(NamedTuple):
    result: str  # "2-0" if White won, "1-1" or "0-2"
    reason: Reason

    @property
    def winner(self) -> Color | None:
        return {"2-0": WHITE, "0-2": BLACK}.get(self.result)

    @property
    def subject(self) -> Color | None:
        """The side that has no legal move, or that made the first king. None for a draw."""
        if self.winner is None or self.reason == Reason.CROWNED:
            return self.winner
        return self.winner.opponent

    def described(self, variant: Variant = INTERNATIONAL) -> str:
        """In words, with the result as that game writes it."""
        result, winner, subject = variant.written_result(self.result), self.winner, self.subject
        if winner is None or subject is None:
            return _("Draw ({result}): {why}", result=result, why=RULE_NAMES[self.reason])
        why = WIN_NAMES[self.reason].format(side=subject.title)
        message = _("{side} wins ({result}): {why}", side=winner.title, result=result, why=why)
        return capitalised(message)

    def __str__(self) -> str:
        return self.described()


class GiveawayOutcome(Outcome):
    """Of a game that the side without a move has won."""

    __slots__ = ()

    @property
    def subject(self) -> Color | None:
        return self.winner


REPETITIONS = 3
# With one king each, no forced win is longer than this.
ONE_KING_EACH_PLIES = 3
# Some games put no limit on king moves, and engines do not agree to a draw.
AIMLESS_PLIES = 100

DRAW_RULES = tuple(INTERNATIONAL._rule_sets)
_MOST_ATTACKERS = 3
_WINS = {WHITE: "2-0", BLACK: "0-2"}
# As NO_DEADLINE and MAX_HISTORY in the core.
_NO_LIMIT, _SEARCH_HISTORY = 1 << 20, 128


class _Game(Protocol):
    """All that the draw rules need to know of a game."""

    _variant: Variant
    _rules: RuleSet
    _counted_at_start: int  # king moves before the set-up position

    @property
    def ply(self) -> int: ...

    def _state(self, plies_ago: int = 0) -> State: ...


def rule_set(variant: str, draw_rules: str) -> RuleSet:
    if draw_rules not in DRAW_RULES:
        message = _("unknown draw rules {name}: choose {known}")
        known = listed(DRAW_RULES, either=True)
        raise ValueError(message.format(name=quoted(draw_rules), known=known))
    return variant_named(variant)._rule_sets[draw_rules]


def judge(board: _Game) -> Outcome | None:
    position = Position(board._variant, board._state())
    if (winner := position.crowned_winner) is not None:
        return Outcome(_WINS[winner], Reason.CROWNED)
    if not position.legal_moves:
        if board._variant.no_moves_wins:
            return GiveawayOutcome(_WINS[position.turn], Reason.NO_MOVES)
        return Outcome(_WINS[position.turn.opponent], Reason.NO_MOVES)
    rules, (white, black, kings, _turn) = board._rules, position.state
    if rules.repetition and _repeatable_positions(board).count(position.state) >= REPETITIONS - 1:
        return Outcome("1-1", Reason.REPETITION)
    for count in running_counts(board):
        if count.plies <= 0:
            return Outcome("1-1", count.reason)
    is_king_each = white.bit_count() == black.bit_count() == 1 and kings == white | black
    if rules.one_king_each and is_king_each and not _forced_result(position, ONE_KING_EACH_PLIES):
        return Outcome("1-1", Reason.ONE_KING_EACH)
    return None


def is_going_nowhere(board: _Game) -> bool:
    """Whether an arbiter should end a game that its own rules may never end."""
    return not board._rules.king_moves and len(_repeatable_positions(board)) >= AIMLESS_PLIES


def running_counts(board: _Game) -> list[Count]:
    """The plies left of the king-move count, if the game has one, and of a lone-king count.

    A count that has run out has zero plies left, or fewer.
    """
    limit = board._rules.king_moves
    counts = [Count(limit.plies - _king_moves_played(board), limit.reason)] if limit else []
    lone_king = _lone_king_count(board)
    return [*counts, lone_king] if lone_king else counts


def search_limits(rules: RuleSet) -> tuple[int, list[int], bool]:
    """The king-move limit; the lone-king limit by attackers (0 for none); if men put that off."""
    lone_king = [0] * (_MOST_ATTACKERS + 1)
    for attackers, count in rules.lone_king.items():
        lone_king[attackers] = count.plies
    if rules.one_king_each:
        lone_king[1] = ONE_KING_EACH_PLIES
    return _king_move_limit(rules), lone_king, rules.lone_king_needs_no_men


def search_history(board: _Game) -> tuple[list[State], int, int]:
    """Earlier positions that can return, oldest first; king moves played; lone-king plies left.

    A count that has run out is left out (0), since the game evidently goes on.
    """
    limit = _king_move_limit(board._rules)
    played = _king_moves_played(board)
    lone_king = _lone_king_count(board)
    earlier = _repeatable_positions(board) if board._rules.repetition else []
    return (
        earlier[: min(limit, _SEARCH_HISTORY)][::-1],
        played if played < limit else 0,
        max(lone_king.plies, 0) if lone_king else 0,
    )


def _king_move_limit(rules: RuleSet) -> int:
    return rules.king_moves.plies if rules.king_moves else _NO_LIMIT


def _repeatable_positions(board: _Game) -> list[State]:
    """The positions since the last capture or move of a man, latest first, without the present."""

    def lasting(state: State) -> tuple[int, int]:
        white, black, kings, _turn = state
        return (white | black) & ~kings, kings.bit_count()

    now = lasting(board._state())
    positions = []
    for plies_ago in range(1, board.ply + 1):
        state = board._state(plies_ago)
        if lasting(state) != now:
            break
        positions.append(state)
    return positions


def _king_moves_played(board: _Game) -> int:
    played = len(_repeatable_positions(board))
    return played + board._counted_at_start if played == board.ply else played


def _lone_king_count(board: _Game) -> Count | None:
    """The count with the earliest deadline."""
    rules, earliest = board._rules, None
    present = _lone_king_limit(rules, board._state())
    for plies_ago in range(board.ply + 1):
        white, black, _kings, _turn = state = board._state(plies_ago)
        count = _lone_king_limit(rules, state)
        if (white | black).bit_count() > _MOST_ATTACKERS + 1:
            break
        if rules.lone_king_restarts and count != present:
            break
        if count:
            # Where such rules apply, the H field of a FEN counts for whichever count is running.
            inherits = rules.lone_king_restarts and plies_ago == board.ply
            left = Count(count.plies - plies_ago - inherits * board._counted_at_start, count.reason)
            earliest = left if earliest is None or left.plies <= earliest.plies else earliest
    return earliest


def _lone_king_limit(rules: RuleSet, state: State) -> Count | None:
    white, black, kings, _turn = state
    if rules.lone_king_needs_no_men and kings != white | black:
        return None
    for lone, attackers in ((white, black), (black, white)):
        if lone.bit_count() == 1 and lone & kings and attackers & kings:
            return rules.lone_king.get(attackers.bit_count())
    return None


def _forced_result(position: Position, plies: int) -> int:
    """1 or -1 if the side to move wins or loses by force within so many plies, else 0."""
    moves = position.legal_moves
    if moves and not plies:
        return 0
    return max((-_forced_result(position.after(move), plies - 1) for move in moves), default=-1)
