"""What limits a player in a match, and its clock during a game."""

import re
from dataclasses import dataclass, replace
from typing import Self

from damcore_support import checks
from damcore_support.catalogue import _
from damcore_support.checks import quoted, read_count, read_real

from ..engine import MAX_DEPTH
from ._clock import Limits

LIMIT_NAMES = ("time", "depth", "nodes", "clock")
_CLOCK = re.compile(r"(?:([0-9]{1,4})/)?([0-9.,]+)s?(?:\+([0-9.,]+)s?)?")


@dataclass(frozen=True)
class TimeControl:
    time: float | None = None  # a move
    depth: int | None = None
    nodes: int | None = None
    period: float | None = None  # on the clock
    period_moves: int | None = None  # after so many moves, another period is added
    increment: float = 0.0

    def changed(self, name: str, text: str) -> Self:
        """With one of LIMIT_NAMES read from text."""
        if name == "time":
            seconds = read_real(name, text.strip().removesuffix("s"))
            return replace(self, time=checks.seconds(name, seconds))
        if name == "depth":
            depth = checks.whole_number(name, read_count(name, text), 1, MAX_DEPTH)
            return replace(self, depth=depth)
        if name == "nodes":
            return replace(self, nodes=checks.whole_number(name, read_count(name, text), 1))
        parts = _CLOCK.fullmatch(text.replace(" ", ""))
        if not parts:
            message = _("{text} is not a clock: write seconds as 60, 60+0.5 or 40/60")
            raise ValueError(message.format(text=quoted(text)))
        return replace(
            self,
            period=checks.seconds(name, read_real(name, parts[2])),
            period_moves=int(parts[1] or 0) or None,
            increment=read_real(_("the increment"), parts[3] or "0"),
        )


class GameClock:
    """The increment is added before each move, as in Hub."""

    def __init__(self, control: TimeControl) -> None:
        self._control = control
        self._moves = 0
        self._used = 0.0

    def limits(self) -> Limits:
        """For the next move."""
        control = self._control
        limits = Limits(control.depth, control.nodes, control.time)
        if control.period is None:
            return limits
        periods, moves_to_go = 1, None
        if control.period_moves:
            periods += self._moves // control.period_moves
            moves_to_go = periods * control.period_moves - self._moves
        granted = periods * control.period + (self._moves + 1) * control.increment
        return replace(
            limits, clock=granted - self._used, increment=control.increment, moves_to_go=moves_to_go
        )

    def charge(self, seconds: float) -> None:
        self._moves += 1
        self._used += seconds
