"""Positional reasons: a count that differs between the ends of two lines, as the score does."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from damcore_support.catalogue import _

from ..._rules.position import Position
from ...board import Board, Move
from ...pieces import Color
from ..judging import material
from ..judging.material import HORIZON, Pieces, balance, pieces_are_assets, plays_like_dammen
from ..judging.verdicts import A_MAN
from . import features, wording
from .choice import Choice
from .facts import Fact
from .features import Count, Measure, View, repaired

# In plies: where two lines are compared, and how much further on a difference must still be there.
EARLIEST_END, LATEST_END, HOLDS_FOR = 4, 14, 6
LASTING_ENDS = 3
MOST_REASONS = 2
MOST_PIECES_APART = 2  # of two endings; beyond that they are too unlike to compare
# In men, and as a share of the loss: the least worth of a count, and of a square or an exchange.
LEAST_GAIN_BY_REPAIR, LEAST_SHARE_BY_REPAIR = 0.06, 0.15
LEAST_GAIN, LEAST_SHARE = 0.1, 0.25
BEST_LENGTH = 8  # plies, where the reasons are equally strong


class Test(Enum):
    """What makes a difference in a count a reason."""

    SHARP = auto()  # it decides the game where it arises, and so it need not last
    LASTING = auto()
    FROM_THE_MOVE = auto()  # it lasts, and is there from the move itself on
    MATTERS = auto()  # it lasts, and the engine likes the position better with the count repaired


class Feature(NamedTuple):
    kind: str
    measure: Measure
    least: int  # the difference that is worth telling
    weight: float  # of that difference, to choose between reasons
    test: Test
    of_opponent: bool = True  # also a reason if the better move would leave the opponent with it
    with_kings: bool = False


FEATURES = (
    Feature("opposition", features.opposition, 1, 9, Test.SHARP),
    Feature("out_of_moves", features.out_of_moves, 2, 4, Test.SHARP),
    Feature("long_diagonal", features.long_diagonal, 1, 3, Test.LASTING, with_kings=True),
    Feature("outpost", features.outpost, 1, 2, Test.LASTING),
    *(Feature(kind, partial(features.lock, kind), 1, 3, Test.LASTING) for kind in features.LOCKS),
    Feature("tempi", features.tempi, 2, 2, Test.FROM_THE_MOVE, of_opponent=False),
    Feature("development", features.development, 4, 1, Test.FROM_THE_MOVE, of_opponent=False),
    Feature("centre", features.centre, 1, 0.8, Test.MATTERS),
    Feature("edge", features.edge, 1, 1, Test.MATTERS),
    Feature("left_behind", features.left_behind, 1, 1, Test.MATTERS),
    Feature("wings", features.wings, 2, 1, Test.MATTERS),
    Feature("crown_man", features.crown_man, 1, 1.4, Test.MATTERS, of_opponent=False),
    Feature("back_row", features.back_row, 1, 1, Test.MATTERS, of_opponent=False),
)
# These hold in other games too: proved by the moves, or confirmed by that game's network.
ANY_BOARD = ("out_of_moves", "centre", "edge", "back_row")


class _Ends(NamedTuple):
    """The two lines after about as many plies: the same side is to move, and has no capture."""

    ply: int
    played: Board
    better_ply: int
    better: Board
    material_lost: float  # by the mover, in the line played

    @property
    def more_taken(self) -> int:
        """In the line played, of both sides."""
        return len(self.better.piece_map()) - len(self.played.piece_map())


class _Difference(NamedTuple):
    size: float  # in units of the feature's least; negative if it goes against the score
    side: Color | None = None  # whose penalty it is, if that is worth telling
    played: Count | None = None
    better: Count | None = None


def positional_reasons(choice: Choice, only_sharp: bool = False) -> list[Fact]:
    """Up to two reasons, and then the lines at whose ends they were counted."""
    ends = list(_quiet_ends(choice))
    level = [each for each in ends if each.material_lost <= 0]
    is_dammen = plays_like_dammen(choice.board._variant)
    has_assets = pieces_are_assets(choice.board)
    long_run = _in_the_long_run(choice, ends) if has_assets and not only_sharp else []
    # A small count is beside the point if a man is lost.
    tests = {Test.SHARP} if only_sharp else {Test.SHARP, Test.LASTING} if long_run else set(Test)
    found = [
        (strength, end.ply, _fact(choice, feature.kind, end, difference))
        for feature in FEATURES
        if feature.test in tests and (is_dammen or (has_assets and feature.kind in ANY_BOARD))
        if feature.test is not Test.FROM_THE_MOVE or choice.drop < A_MAN
        for strength, end, difference in _lasting(feature, level, choice.side)
        if feature.test is not Test.MATTERS or _matters(choice, feature, end, difference)
    ]
    facts = []
    if found:
        _, ply, _ = max(found, key=lambda each: (each[0], -abs(each[1] - BEST_LENGTH)))
        facts = [fact for _, at, fact in sorted(found, key=lambda each: -each[0]) if at == ply]
    elif not only_sharp:
        facts = long_run or _misplaced(choice, ends) or _exchange(choice, ends)
    if not facts:
        return []
    line, better = facts[0].line, wording.line_text(facts[0].better_line)
    compared = choice.fact("compared", line, better=better)
    # Two locks of the same men, or the back row and its middle man, are one reason.
    by_topic = {fact.topic: fact for fact in reversed(facts)}
    facts = [fact for fact in facts if by_topic[fact.topic] is fact]
    return [*facts[:MOST_REASONS], replace(compared, better_line=facts[0].better_line)]


def _quiet_ends(choice: Choice) -> Iterator[_Ends]:
    def quiet(line: list[Move]) -> dict[int, Board]:
        boards = material.boards_along(choice.board, line[:HORIZON])
        return {ply: board for ply, board in enumerate(boards) if ply and not board.must_capture}

    better = quiet(choice.best.pv)
    for ply, board in quiet(choice.played.pv).items():
        if near := next((near for near in (ply, ply + 2, ply - 2) if near in better), None):
            lost = balance(better[near], choice.side) - balance(board, choice.side)
            yield _Ends(ply, board, near, better[near], lost)


def _lasting(
    feature: Feature, ends: list[_Ends], mover: Color
) -> Iterator[tuple[float, _Ends, _Difference]]:
    """Each end at which the feature is a reason, with its strength."""
    known = [(end, found) for end in ends if (found := _difference(feature, end, mover))]
    for index, (end, difference) in enumerate(known):
        if difference.side is None:
            continue
        sizes = [later.size for at, later in known[index:] if at.ply <= end.ply + HOLDS_FOR]
        if feature.test is Test.SHARP:
            holds = all(other.size > -1 for _, other in known) and min(sizes) > 0
        else:
            holds = EARLIEST_END <= end.ply <= LATEST_END and len(sizes) >= LASTING_ENDS
            holds &= min(sizes) >= 1
        if feature.test is Test.FROM_THE_MOVE:
            holds &= all(earlier.size > 0 for at, earlier in known[:index] if at.ply > 2)
        if holds:
            # A difference that starts at the move is more likely to be caused by it.
            throughout = sum(min(other.size, 2) for _, other in known) / len(known)
            yield feature.weight * (min(*sizes, 2) + throughout), end, difference


def _matters(choice: Choice, feature: Feature, ends: _Ends, difference: _Difference) -> bool:
    side = choice.side if difference.side == choice.side else choice.side.opponent
    worse, sound = _worse_and_sound(choice, ends, side)
    mended = repaired(worse, sound, side, feature.measure)
    least = max(LEAST_GAIN_BY_REPAIR, LEAST_SHARE_BY_REPAIR * choice.drop)
    return _gain(choice, side, worse, mended) >= least


def _worse_and_sound(choice: Choice, ends: _Ends, side: Color) -> tuple[Position, Position]:
    played, better = ends.played._position(), ends.better._position()
    return (played, better) if side == choice.side else (better, played)


def _gain(choice: Choice, side: Color, before: Position, now: Position) -> float:
    """In men, by the engine's static score."""
    gain = choice.searcher.evaluate(now) - choice.searcher.evaluate(before)
    return gain if before.turn == side else -gain


def _least_gain(choice: Choice) -> float:
    return max(LEAST_GAIN, LEAST_SHARE * choice.drop)


def _beside_better_line(choice: Choice, fact: Fact, ends: _Ends) -> Fact:
    better_line = tuple(choice.best.pv[: ends.better_ply])
    return replace(fact, side=choice.side.opponent, better_line=better_line)


def _difference(feature: Feature, ends: _Ends, mover: Color) -> _Difference | None:
    positions = ends.played._position(), ends.better._position()
    if not feature.with_kings and any(position.state[2] for position in positions):
        return None
    if feature.with_kings and abs(ends.more_taken) > MOST_PIECES_APART:
        return None
    gaps: list[_Difference] = []
    for side in (mover, mover.opponent) if feature.of_opponent else (mover,):
        played, better = (feature.measure(View(position, side)) for position in positions)
        if played and better:
            worse, lighter = (played, better) if side == mover else (better, played)
            size = (worse.penalty - lighter.penalty) / feature.least
            is_notable = size >= 1 and worse.is_notable
            gaps.append(_Difference(size, side if is_notable else None, played, better))
    if not gaps:
        return None
    # The same penalty on both sides is no reason.
    size = sum(gap.size for gap in gaps)
    told = [gap for gap in gaps if gap.side is not None and size >= 1]
    return max(told, key=lambda gap: gap.size)._replace(size=size) if told else _Difference(size)


def _fact(choice: Choice, kind: str, ends: _Ends, difference: _Difference) -> Fact:
    """The sentence starts with the line that has the higher penalty."""
    side, played, better = difference[1:]
    assert side is not None and played and better  # noqa: PT018
    view = View(choice.board._position(), side)
    squares = [sorted(map(view.turned, count.squares)) for count in (played, better)]
    moves = str(choice.move), _("the better {move}", move=choice.best.pv[0])
    here, there = (0, 1) if side == choice.side else (1, 0)
    counts = played, better
    fact = wording.fact(
        kind,
        choice.board,
        side,
        choice.played.pv[: ends.ply],
        squares[0],
        this=moves[here],
        that=(choice.move, choice.best.pv[0])[there],
        here=wording.men_on(squares[here]),
        there=wording.men_on(squares[there]),
        on=", ".join(map(str, squares[here])),
        **counts[here].numbers,
        **{f"other_{name}": value for name, value in counts[there].numbers.items()},
    )
    return replace(_beside_better_line(choice, fact, ends), better_squares=tuple(squares[1]))


def _in_the_long_run(choice: Choice, ends: list[_Ends]) -> list[Fact]:
    """The move's line comes to have less material than the other, and it stays so."""
    side = choice.side
    behind = takewhile(lambda end: end.material_lost > 0, reversed(ends))
    lasting = [end for end in behind if end.material_lost >= 1]
    if len(lasting) < LASTING_ENDS:
        return []
    end = lasting[-1]
    ply, played, better = end.ply, end.played, end.better

    def lead(board: Board) -> int:
        return 2 * len(material.squares_of(board, side)) - len(board.piece_map())

    if not choice.bears_out(lead(better) - lead(played)):
        return []

    def army(board: Board, color: Color) -> str:
        return wording.pieces(Pieces.on(board, material.squares_of(board, color))) or "0"

    values = {"this": str(choice.move), "that": str(choice.best.pv[0])}
    for prefix, board in (("", played), ("other_", better)):
        values |= {f"{prefix}own": army(board, side), f"{prefix}theirs": army(board, side.opponent)}
    costs = balance(played, side) < balance(choice.board, side)
    fact = choice.fact("long_run" if costs else "misses_long_run", choice.played.pv[:ply], **values)
    return [_beside_better_line(choice, fact, end)]


def _misplaced(choice: Choice, ends: list[_Ends]) -> list[Fact]:
    """One man whose square, in the one line and in the other, makes much of the difference.

    It must be a square of the two moves or of their replies: further on, lines differ by accident.
    """
    first_moves = *choice.played.pv[:2], *choice.best.pv[:2]
    touched = {square for move in first_moves for square in (move.from_square, move.to_square)}
    gains = defaultdict[tuple[Color, int, int], list[tuple[float, _Ends]]](list)
    for end in ends:
        if end.material_lost or end.ply > LATEST_END:
            continue
        for side in Color:
            worse, sound = _worse_and_sound(choice, end, side)
            for squares, moved in features.with_a_man_moved(worse, sound, side):
                if touched.intersection(squares):
                    gains[side, *squares].append((_gain(choice, side, worse, moved), end))
    # A single gain may be an accident of the line, so each man counts for his third largest.
    lasting = [
        (*sorted(found, key=lambda each: -each[0])[LASTING_ENDS - 1], man)
        for man, found in gains.items()
        if len(found) >= LASTING_ENDS
    ]
    if not lasting:
        return []
    gain, end, (side, square, better_square) = max(lasting, key=lambda each: each[0])
    if gain < _least_gain(choice):
        return []
    view = View(choice.board._position(), side)
    squares_by_line = (square, better_square) if side == choice.side else (better_square, square)
    counts = [Count(0, {view.turned(at)}, {"square": at}) for at in squares_by_line]
    return [_fact(choice, "misplaced", end, _Difference(gain, side, *counts))]


def _exchange(choice: Choice, ends: list[_Ends]) -> list[Fact]:
    """An even exchange that only one line has, across which the static scores move apart."""
    level = [end for end in ends if not end.material_lost]
    before = list(takewhile(lambda end: not end.more_taken, level))
    since = level[len(before) :][:LASTING_ENDS]
    if len(since) < LASTING_ENDS or (end := since[0]).ply > LATEST_END:
        return []

    def gap(at: _Ends) -> float:
        return _gain(choice, choice.side, *_worse_and_sound(choice, at, choice.side))

    least = _least_gain(choice) + max([0, *map(gap, before[-1:])])
    if any(then.more_taken * end.more_taken <= 0 or gap(then) < least for then in since):
        return []
    kind = "bad_exchange" if end.more_taken > 0 else "missed_exchange"
    counts = {"count": len(end.played.piece_map()), "other_count": len(end.better.piece_map())}
    fact = choice.fact(kind, choice.played.pv[: end.ply], that=choice.best.pv[0], **counts)
    return [_beside_better_line(choice, fact, end)]
