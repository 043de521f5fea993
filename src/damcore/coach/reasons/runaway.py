"""Men that cannot be stopped without a sacrifice, proved by trying every defence."""

from functools import lru_cache, partial

from ..._rules.position import Position
from ...board import Board, Move
from ...pieces import Color

MOST_STEPS = 4  # from the far row
MOST_DELAYS = 3  # captures that the defender may force on the way
MOST_POSITIONS = 3_000  # a proof that takes more counts as none


def runaways(board: Board, side: Color) -> tuple[int, ...]:
    """The men that become a king and are not taken at once, unless pieces are given up."""
    return () if board._variant.no_moves_wins else _runaways(board._position(), side)


@lru_cache(maxsize=1024)
def _runaways(position: Position, side: Color) -> tuple[int, ...]:
    steps = partial(steps_to_king, position, side)
    men = position.variant._geometry.squares_in(position.state[side] & ~position.state[2])
    near = (man for man in sorted(men, key=steps) if steps(man) <= MOST_STEPS)
    return tuple(man for man in near if _Race(position, side).is_won(position, man, MOST_DELAYS))


def steps_to_king(position: Position, side: Color, square: int) -> int:
    geometry = position.variant._geometry
    row = geometry.coordinates[square][0]
    return geometry.size - 1 - row if side else row


class _Race:
    """One man runs for the far row; its side makes no other moves but forced captures."""

    def __init__(self, start: Position, side: Color) -> None:
        self._start, self._side = start, side
        self._others_at_start = set(start.variant._geometry.squares_in(start.state[side.opponent]))
        self._known: dict[tuple[object, ...], bool] = {}

    def is_won(self, position: Position, square: int, delays: int) -> bool:
        key = position.state, square, delays
        if key not in self._known:
            if delays < 0 or len(self._known) > MOST_POSITIONS:
                return False
            play = self._advances if position.turn == self._side else self._withstands
            self._known[key] = play(position, square, delays)
        return self._known[key]

    def _advances(self, position: Position, square: int, delays: int) -> bool:
        def wins(move: Move) -> bool:
            following, is_runner = position.after(move), move.from_square == square
            # One piece that was not put in its way may have been hanging anyway.
            is_offered = is_runner and not self._others_at_start.issuperset(move.captured)
            if move.captured and self._pieces_won(following) >= (1 if is_offered else 2):
                return True
            then_on = move.to_square if is_runner else square
            return self.is_won(following, then_on, delays - bool(move.captured))

        moves = position.legal_moves
        return any(wins(move) for move in moves if move.captured or move.from_square == square)

    def _withstands(self, position: Position, square: int, delays: int) -> bool:
        moves = position.legal_moves
        if any(square in move.captured for move in moves):
            return False
        if not steps_to_king(position, self._side, square):
            return True
        # The moves nearest to the man are the likeliest to stop it.
        moves.sort(key=lambda move: abs(move.to_square - square))
        return bool(moves) and all(
            self.is_won(position.after(move), square, delays) for move in moves
        )

    def _pieces_won(self, position: Position) -> int:
        if any(move.captured for move in position.legal_moves):
            return 0  # they may be taken back
        start, now = self._start.state, position.state
        lost = [start[side].bit_count() - now[side].bit_count() for side in Color]
        return lost[self._side.opponent] - lost[self._side]
