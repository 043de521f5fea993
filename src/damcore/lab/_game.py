"""One game of a match, under an arbiter who trusts neither player."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

from damcore_support.catalogue import _, joined, message_of

from ..board import Board, Move
from ..draws import AIMLESS_PLIES, is_going_nowhere
from ..errors import IllegalMoveError
from ..pieces import BLACK, WHITE, Color
from ..play._clock import Limits, TimeControl
from ..protocols.dxp import Report
from ..protocols.dxp._client import Resignation
from ..tables._probe import Adjudicator

FORFEITS = ("time", "hang", "crash", "illegal_move")
# Seconds before a silent engine counts as hanging: beyond its time, and if it has no time limit.
PATIENCE, PATIENCE_WITHOUT_TIME = 10.0, 120.0
_GOING_NOWHERE = _(
    "Draw (1-1), by the arbiter: {moves} moves each by kings only, without a capture",
    moves=AIMLESS_PLIES // 2,
)
_BY_TABLES = {
    "2-0": _("White wins (2-0), by the endgame tables"),
    "1-1": _("Draw (1-1), by the endgame tables"),
    "0-2": _("Black wins (0-2), by the endgame tables"),
}

# Gives the move, within so many seconds.
Mover = Callable[[Board, Limits, float], Move]


class _Flagged(Exception):
    """The player to move has run out of time."""


# The first that fits a player's fault is why it has lost.
_FAULTS: dict[type[Exception], str] = {
    Resignation: "resignation",
    _Flagged: "time",
    IllegalMoveError: "illegal_move",
    TimeoutError: "hang",
    OSError: "crash",
}


@dataclass
class Entrant(ABC):
    name: str
    control: TimeControl

    @abstractmethod
    def seat(
        self, board: Board, color: Color, seed: int, patience: float
    ) -> AbstractContextManager[Mover]:
        """Get ready for the game on `board`, which the arbiter keeps up to date."""


class Pairing(NamedTuple):
    number: int  # from 1; each odd game and the next share their opening
    opening: Board
    white: Entrant
    black: Entrant
    seed: int
    patience: float | None
    adjudicate: int = 0  # by the endgame tables, with up to so many pieces on the board


@dataclass(frozen=True)
class Game(Report):
    """A finished game. The first engine has White in the games with odd numbers.

    Its `reason` is one of the rules, "resignation", "adjudication", or one of FORFEITS.
    """

    detail: str
    seconds: tuple[float, float]  # used by White and by Black

    @property
    def forfeited(self) -> bool:
        return self.reason in FORFEITS

    @property
    def score(self) -> float:
        """For the first engine: 0, 0.5 or 1."""
        white_score = int(self.result[0]) / 2
        return white_score if self.number % 2 else 1 - white_score


def play_game(pairing: Pairing) -> Game:
    number, opening, white, black, seed, patience, adjudicate = pairing
    board, entrants, color = opening.copy(), (white, black), WHITE
    spent: tuple[list[float], list[float]] = [], []
    tables = Adjudicator(board.variant, adjudicate) if adjudicate else None

    def record(result: str, reason: str, detail: str) -> Game:
        seconds = sum(spent[WHITE]), sum(spent[BLACK])
        return Game(number, white.name, black.name, board, result, reason, detail, seconds)

    with ExitStack() as seats:
        try:
            movers = []
            for color in (WHITE, BLACK):
                seat = entrants[color].seat(board, color, seed + color, patience or PATIENCE)
                movers.append(seats.enter_context(seat))
            while not (outcome := board.outcome()):
                if is_going_nowhere(board):
                    return record("1-1", "adjudication", _GOING_NOWHERE)
                if result := tables and tables.result_in_play(board):
                    return record(result, "adjudication", _BY_TABLES[result])
                color = board.turn
                _play_move(board, entrants[color], movers[color], spent[color], patience)
            return record(outcome.result, outcome.reason.value, str(outcome))
        except tuple(_FAULTS) as fault:
            reason = next(reason for kind, reason in _FAULTS.items() if isinstance(fault, kind))
            name, detail = entrants[color].name, message_of(fault)
            if not detail.startswith(f"{name} "):
                detail = joined(": ", [name, detail])
            return record("0-2" if color == WHITE else "2-0", reason, detail)


def _play_move(
    board: Board, entrant: Entrant, mover: Mover, spent: list[float], patience: float | None
) -> None:
    limits, longest_wait = entrant.control.limits(spent), patience or PATIENCE_WITHOUT_TIME
    if limits.clock is not None:
        longest_wait = limits.clock + 0.01
    elif limits.move_time is not None:
        longest_wait = limits.move_time + (patience or PATIENCE)
    began = perf_counter()
    try:
        move = mover(board, limits, longest_wait)
    except TimeoutError:
        if limits.clock is None or perf_counter() - began <= limits.clock:
            raise
    spent.append(perf_counter() - began)
    if limits.clock is not None and spent[-1] > limits.clock:
        message = _("{name} ran out of time with {clock:.3f} s for its last move")
        raise _Flagged(message.format(name=entrant.name, clock=limits.clock))
    board.push(move)
