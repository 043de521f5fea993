"""What trainers count in a position. Each count is a penalty: more is worse for the side.

Squares are written for White, and turned round for Black. docs/reasons.md has the definitions.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import product
from statistics import mean
from typing import NamedTuple

from ..._rules.position import Position
from ...pieces import Color
from ..judging.material import passed

LEFT_WING = {1, 6, 11, 16, 21, 26, 31, 36, 41, 46, 7, 17, 27, 37, 47}
RIGHT_WING = {51 - square for square in LEFT_WING}
CROWN_SQUARE = 48
CORNERS = {36, 41, 46, 47, 45, 50}
LONG_DIAGONAL = {5, 10, 14, 19, 23, 28, 32, 37, 41, 46}
OUTPOSTS = (22, 23, 24)
# By kind of lock: the men that are held, and the opponent's men that hold them.
LOCKS = {
    "fork_lock": [({29, 33, 34, 35}, {15, 20, 24, 25})],
    "chain_lock": [
        ({28, 32, 33}, {17, 19, 22, 23}),
        ({29, 33, 34, 35}, {15, 18, 20, 23, 24}),
    ],
    "short_wing_lock": [({30, 34, 35}, {19, 24, 25})],
    "long_wing_lock": [({31, 36, 37}, {26, 27})],
}
ROWS_BEHIND = 2  # the average of the others, for a man to be left behind
MANY_MOVES = 4
NEARBY = 3  # rows or columns; two diagonal steps are just within it
MOST_MEN_IN_OPPOSITION = 3


class Count(NamedTuple):
    penalty: int
    squares: set[int]
    numbers: Mapping[str, int] = {}  # fields of its sentence
    is_notable: bool = True  # whether it is bad enough to mention


class View:
    """A position as one side sees it."""

    def __init__(self, position: Position, side: Color) -> None:
        self.position, self.side = position, side
        self._geometry = position.variant._geometry
        self.last = self._geometry.size - 1  # row or column
        own, other, kings = position.state[side], position.state[side.opponent], position.state[2]
        self.men, self.other_men, self.kings, self.other_kings = (
            set(map(self.turned, self._geometry.squares_in(pieces)))
            for pieces in (own & ~kings, other & ~kings, own & kings, other & kings)
        )

    def turned(self, square: int) -> int:
        """From the board to this view, and back."""
        return len(self._geometry.squares) + 1 - square if self.side else square

    def advance(self, square: int) -> int:
        """Rows from the back row."""
        return self.last - self._geometry.coordinates[square][0]

    def column(self, square: int) -> int:
        return self._geometry.coordinates[square][1]

    def step(self, square: int, forwards: int, right: int) -> int | None:
        row, column = self._geometry.coordinates[square]
        return self._geometry.square_on.get((row - forwards, column + right))

    def able_to_reach(self, square: int, men: set[int]) -> set[int]:
        """Those of the own or the other men that have a way to the square, on an empty board."""
        direction = 1 if men is self.men else -1
        return {
            man
            for man in men
            if direction * (self.advance(square) - self.advance(man))
            >= abs(self.column(square) - self.column(man))
        }

    @property
    def is_closed(self) -> bool:
        """The closed classical centre: neither side can advance without an exchange."""
        return (
            28 in self.men and 23 in self.other_men and (27 in self.men or 24 in self.other_men)
        ) and not (self.men & set(OUTPOSTS) or self.other_men & {27, 28, 29})

    @cached_property
    def tempi(self) -> int:
        """How many moves the men are further on than the opponent's."""
        others = sum(self.last - self.advance(man) for man in self.other_men)
        return sum(map(self.advance, self.men)) - others

    @cached_property
    def safe_moves(self) -> list[int] | None:
        """For each move that loses no piece at once, its man.

        None if the side is not to move, or has a threat to answer: that too leaves few moves.
        """
        position = self.position
        if position.turn != self.side or _won_by_captures(passed(position)) > 0:
            return None
        return [
            self.turned(move.from_square)
            for move in position.legal_moves
            if _won_by_captures(position.after(move)) <= 0
        ]


def _won_by_captures(position: Position) -> int:
    """The pieces that the side to move nets, while both sides go on capturing."""
    captures = (move for move in position.legal_moves if move.captured)
    return max(
        (len(move.captured) - _won_by_captures(position.after(move)) for move in captures),
        default=0,
    )


def development(view: View) -> Count | None:
    if view.is_closed or len(view.men) != len(view.other_men):
        return None
    return Count(-view.tempi, view.men, {"tempi": view.tempi})


def tempi(view: View) -> Count | None:
    """In a closed position, the side that is further on is the first to run out of moves."""
    if not view.is_closed or len(view.men) != len(view.other_men):
        return None
    return Count(view.tempi, view.men, {"tempi": view.tempi}, view.tempi > 0)


def out_of_moves(view: View) -> Count | None:
    if (safe := view.safe_moves) is None or len(view.men) <= MOST_MEN_IN_OPPOSITION:
        return None
    return Count(
        -min(len(safe), MANY_MOVES), view.men - set(safe), {"moves": len(safe)}, len(safe) <= 1
    )


def opposition(view: View) -> Count | None:
    """Each man faces one of the opponent's, and whichever moves is lost."""
    if view.safe_moves is None or not 0 < len(view.men) <= MOST_MEN_IN_OPPOSITION:
        return None
    facing = {man: view.step(man, 2, 0) for man in view.men}
    facing |= {
        man: other
        for man in view.men
        for right in (-2, -1, 1, 2)
        if (other := view.step(man, abs(right), right)) in view.other_men
    }
    if view.safe_moves or not view.other_men.issuperset(facing.values()):
        return Count(0, set())
    return Count(1, view.men | view.other_men.intersection(facing.values()))


def outpost(view: View) -> Count:
    """Attackers come to the square in front of it; defenders to the one from which to take back."""
    for post in view.men.intersection(OUTPOSTS):
        for right in (-1, 1):
            attack, entry = view.step(post, 1, right), view.step(post, 2, 0)
            landing, guard = view.step(post, -1, -right), view.step(post, -2, -2 * right)
            support = view.step(post, 2, 2 * right)
            if not (attack and entry and landing and guard) or {attack, landing} & view.men:
                continue
            attackers = view.able_to_reach(entry, view.other_men) | view.other_men & {attack}
            defenders = view.able_to_reach(guard, view.men)
            defenders |= view.men & {view.step(post, -2, 0)}  # who can close the gap
            if support in view.other_men and len(attackers) > len(defenders):
                numbers = {"attackers": len(attackers), "defenders": len(defenders)}
                numbers["square"] = view.turned(post)
                return Count(1, {post} | attackers | defenders, numbers)
    return Count(0, set())


def lock(kind: str, view: View) -> Count:
    for held, holding in LOCKS[kind]:
        if held <= view.men and holding <= view.other_men:
            return Count(1, held | holding)
    return Count(0, set())


def edge(view: View) -> Count:
    men = {man for man in view.men if view.column(man) in (0, view.last)}
    return Count(len(men), men, is_notable=len(men) > 1)


def left_behind(view: View) -> Count:
    def is_behind(man: int) -> bool:
        others = [view.advance(other) for other in view.men - {man}]
        return bool(others) and mean(others) - view.advance(man) >= ROWS_BEHIND

    men = set(filter(is_behind, view.men & CORNERS))
    return Count(len(men), men)


def wings(view: View) -> Count:
    left, right = view.men & LEFT_WING, view.men & RIGHT_WING
    difference = abs(len(left) - len(right))
    return Count(
        difference, left | right, {"left": len(left), "right": len(right)}, difference >= 3
    )


def centre(view: View) -> Count:
    """Not on the outer two columns, and in the middle four rows."""
    middle = view.last / 2
    men = {
        man
        for man in view.men
        if 2 <= view.column(man) <= view.last - 2 and abs(view.advance(man) - middle) < 2
    }
    return Count(-len(men), men)


def back_row(view: View) -> Count:
    men = {man for man in view.men if not view.advance(man)}
    # With few men left, all must come forward anyway.
    return Count(-len(men), men, is_notable=len(men) <= 2 and len(view.men) >= 8)


def crown_man(view: View) -> Count:
    return Count(CROWN_SQUARE not in view.men, {CROWN_SQUARE}, is_notable=len(view.men) >= 9)


def long_diagonal(view: View) -> Count | None:
    """The opponent's king holds it, and men have yet to cross it."""
    holders = view.other_kings & LONG_DIAGONAL
    if not view.other_kings:
        return None
    is_held = bool(holders) and not view.kings & LONG_DIAGONAL
    must_cross = any(view.advance(man) < view.column(man) for man in view.men)
    return Count(is_held, holders, is_notable=must_cross)


Measure = Callable[[View], Count | None]


def repaired(worse: Position, sound: Position, side: Color, measure: Measure) -> Position:
    """`worse`, with the nearest men moved to their squares in `sound` to lower the penalty.

    Two lines nearly always differ in some count. The engine's score for the repaired position says
    whether this one matters; otherwise a well-placed man on the edge would be blamed.
    """

    def penalty(position: Position) -> float:
        count = measure(View(position, side))
        return count.penalty if count else math.inf

    used: set[int] = set()
    for _, pair in _other_squares(worse, sound, side):
        if used.isdisjoint(pair):
            moved = _toggled(worse, side, pair)
            if penalty(sound) <= penalty(moved) < penalty(worse) and _is_quiet(moved):
                worse = moved
                used.update(pair)
    return worse


def with_a_man_moved(
    worse: Position, sound: Position, side: Color
) -> Iterator[tuple[tuple[int, int], Position]]:
    """Each way to put one man on a square nearby that he could have in `sound`."""
    kings = worse.variant._geometry.squares_in(worse.state[2] | sound.state[2])
    for distance, pair in _other_squares(worse, sound, side):
        if distance <= NEARBY and set(kings).isdisjoint(pair):
            moved = _toggled(worse, side, pair)
            if _is_quiet(moved):
                yield pair, moved


def _other_squares(
    worse: Position, sound: Position, side: Color
) -> list[tuple[float, tuple[int, int]]]:
    """From a piece that `sound` lacks to an empty square where it has one, the nearest first."""
    geometry = worse.variant._geometry
    surplus = geometry.squares_in(worse.state[side] & ~sound.state[side])
    wanted = geometry.squares_in(sound.state[side] & ~worse.state[0] & ~worse.state[1])
    return sorted(
        (math.dist(*map(geometry.coordinates.__getitem__, pair)), pair)
        for pair in product(surplus, wanted)
    )


def _toggled(position: Position, side: Color, pair: tuple[int, int]) -> Position:
    squares = position.variant._geometry.bitboard(pair)
    white, black, kings, turn = position.state
    pieces = (white, black ^ squares) if side else (white ^ squares, black)
    return Position(position.variant, (*pieces, kings, turn))


def _is_quiet(position: Position) -> bool:
    moves = position.legal_moves + passed(position).legal_moves
    return not any(move.captured for move in moves)
