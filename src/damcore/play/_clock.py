"""The limits of a search and of a game, and how much of a clock one move may take."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from damcore_support.catalogue import _
from damcore_support.checks import MAX_SECONDS, quoted, read_count, read_real, seconds, whole_number

from ..board import Board
from ..engine import MAX_DEPTH

SHORTEST_SECONDS = 0.0002
# A move may take this many times its share while the best move is unstable.
STRETCH = 4
# The rest of each increment is saved up for such moves.
INCREMENT_SPENT = 0.8
# The lag of so many moves stays in reserve, however near the end of the game seems.
LAGGING_MOVES = 36
LIMIT_NAMES = ("time", "depth", "nodes", "clock")
_CLOCK = re.compile(r"(?:([0-9]{1,4})/)?([0-9.,]+)s?(?:\+([0-9.,]+)s?)?")


@dataclass(frozen=True)
class Limits:
    """Times are in seconds. The first limit that is reached ends the search."""

    depth: int | None = None
    nodes: int | None = None
    move_time: float | None = None
    clock: float | None = None  # all the time there is for this move; may be negative
    increment: float = 0.0  # comes with each later move
    moves_to_go: int | None = None  # this one included, until the clock is refilled

    @classmethod
    def checked(cls, time: float | None, depth: int | None, nodes: int | None) -> Self:
        return cls(
            None if depth is None else whole_number("depth", depth, 1, MAX_DEPTH),
            None if nodes is None else whole_number("nodes", nodes, 1),
            None if time is None else seconds("time", time),
        )

    @property
    def is_timed(self) -> bool:
        return self.move_time is not None or self.clock is not None

    @property
    def is_endless(self) -> bool:
        return not self.is_timed and self.depth is None and self.nodes is None


class TimeControl(NamedTuple):
    """What limits a player in a game."""

    each_move: Limits = Limits()
    period: float | None = None  # on the clock
    period_moves: int | None = None  # after so many moves, another period is added
    increment: float = 0.0  # added before each move, as in Hub

    @classmethod
    def read(cls, limits: Mapping[str, object]) -> Self:
        """From any of LIMIT_NAMES, as text or as numbers."""
        text = {name: str(value).strip() for name, value in limits.items() if value is not None}
        time = read_real("time", text["time"].removesuffix("s")) if "time" in text else None
        depth, nodes = (read_count(n, text[n]) if n in text else None for n in ("depth", "nodes"))
        each_move = Limits.checked(time, depth, nodes)
        if "clock" not in text:
            return cls(each_move)
        if not (parts := _CLOCK.fullmatch(text["clock"].replace(" ", ""))):
            message = _("{text} is not a clock: write seconds as 60, 60+0.5 or 40/60")
            raise ValueError(message.format(text=quoted(text["clock"])))
        period = seconds("clock", read_real("clock", parts[2]))
        increment = read_real(_("the increment"), parts[3] or "0")
        return cls(each_move, period, int(parts[1] or 0) or None, increment)

    def limits(self, spent: Collection[float]) -> Limits:
        """For the next move, after moves that took so many seconds."""
        if self.period is None:
            return self.each_move
        periods, to_go = 1, None
        if self.period_moves:
            periods += len(spent) // self.period_moves
            to_go = periods * self.period_moves - len(spent)
        clock = periods * self.period + (len(spent) + 1) * self.increment - sum(spent)
        return replace(self.each_move, clock=clock, increment=self.increment, moves_to_go=to_go)


class Budget(NamedTuple):
    """As `time` and `target_time` of `Engine.start`."""

    most: float | None
    target: float | None


def time_budget(limits: Limits, board: Board, overhead: float, pondered: float = 0.0) -> Budget:
    """For a move in a game. `overhead` is the lag to allow on each move of a clock."""
    budgets = []
    if limits.move_time is not None:
        # Setting up and answering take a moment too. The target only speeds up forced moves.
        most = limits.move_time - min(0.0005, limits.move_time / 10)
        budgets.append((most, 2 * most))
    if limits.clock is not None:
        most, target = _share_of_clock(limits.clock, limits, board, overhead)
        still_needed = max(1 - pondered / max(target, SHORTEST_SECONDS), 1 / STRETCH)
        budgets.append((most * still_needed, target * still_needed))
    if not budgets:
        return Budget(None, None)
    return Budget(*(searchable(min(times)) for times in zip(*budgets, strict=True)))


def searchable(time: float) -> float:
    return min(max(time, SHORTEST_SECONDS), MAX_SECONDS)


def _share_of_clock(
    clock: float, limits: Limits, board: Board, overhead: float
) -> tuple[float, float]:
    clock = min(clock, MAX_SECONDS)
    moves, lagging_moves = _moves_expected(board), LAGGING_MOVES
    if limits.moves_to_go and limits.moves_to_go > 0:
        moves, lagging_moves = (min(count, limits.moves_to_go) for count in (moves, lagging_moves))
    increments = (moves - 1) * INCREMENT_SPENT * min(max(limits.increment, 0), MAX_SECONDS)
    target = (clock + increments - lagging_moves * overhead) / moves
    most = min(STRETCH * target, (clock - overhead) * (0.8 if moves == 1 else 0.4))
    return most, min(target, most)


def _moves_expected(board: Board) -> int:
    """Never few: a king ending can go on long after the game seemed over."""
    white, black, _kings, _turn = board._state()
    return 16 + (white | black).bit_count() // 2
