"""One game of a match, under an arbiter who trusts neither player."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple, Protocol

from damcore_support.catalogue import _, joined, message_of

from ..board import Board, Move
from ..draws import AIMLESS_PLIES, is_going_nowhere
from ..errors import IllegalMoveError
from ..pieces import BLACK, WHITE, Color
from ..play._clock import Limits
from ..play._time_control import GameClock, TimeControl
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


class Entrant(Protocol):
    name: str
    control: TimeControl

    def seat(
        self, board: Board, color: Color, seed: int, patience: float
    ) -> AbstractContextManager[Mover]:
        """Get ready for the game on `board`, which the arbiter keeps up to date.

        TimeoutError means that the engine hangs, and any other OSError that it has crashed.
        """


class Pairing(NamedTuple):
    number: int  # from 1; each odd game and the next share their opening
    opening: Board
    white: Entrant
    black: Entrant
    seed: int
    patience: float | None
    adjudicate: int = 0  # by the endgame tables, with up to so many pieces on the board


@dataclass(frozen=True)
class Game:
    """A finished game. The first engine has White in the games with odd numbers."""

    number: int
    white: str
    black: str
    board: Board  # the final position, with all moves
    result: str  # "2-0" if White won, "1-1" or "0-2"
    reason: str  # of the rules; "resignation"; "adjudication"; or one of FORFEITS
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
    return _Arbiter(pairing).play()


class _Arbiter:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._board = pairing.opening.copy()
        self._entrants = (pairing.white, pairing.black)
        self._clocks = [GameClock(entrant.control) for entrant in self._entrants]
        self._seconds = [0.0, 0.0]

    def play(self) -> Game:
        board, pairing, color = self._board, self._pairing, WHITE
        tables = Adjudicator(board.variant, pairing.adjudicate) if pairing.adjudicate else None
        with ExitStack() as seats:
            try:
                movers, patience = [], pairing.patience or PATIENCE
                for color in (WHITE, BLACK):
                    seat = self._entrants[color].seat(board, color, pairing.seed + color, patience)
                    movers.append(seats.enter_context(seat))
                while not (outcome := board.outcome()):
                    if is_going_nowhere(board):
                        return self._record("1-1", "adjudication", _GOING_NOWHERE)
                    if result := tables and tables.result_in_play(board):
                        return self._record(result, "adjudication", _BY_TABLES[result])
                    color = board.turn
                    self._play_move(movers[color], color)
                return self._record(outcome.result, outcome.reason.value, str(outcome))
            except Resignation as ending:
                return self._lost_by(color, "resignation", ending)
            except _Flagged as ending:
                return self._lost_by(color, "time", ending)
            except IllegalMoveError as error:
                return self._lost_by(color, "illegal_move", error)
            except TimeoutError as error:
                return self._lost_by(color, "hang", error)
            except OSError as error:
                return self._lost_by(color, "crash", error)

    def _play_move(self, mover: Mover, color: Color) -> None:
        limits = self._clocks[color].limits()
        began = perf_counter()
        try:
            move = mover(self._board, limits, self._longest_wait(limits))
        except TimeoutError:
            self._require_time(limits, perf_counter() - began)
            raise
        seconds = perf_counter() - began
        self._seconds[color] += seconds
        self._require_time(limits, seconds)
        self._clocks[color].charge(seconds)
        self._board.push(move)

    def _require_time(self, limits: Limits, seconds: float) -> None:
        if limits.clock is not None and seconds > limits.clock:
            message = _("{name} ran out of time with {clock:.3f} s for its last move")
            name = self._entrants[self._board.turn].name
            raise _Flagged(message.format(name=name, clock=limits.clock))

    def _longest_wait(self, limits: Limits) -> float:
        patience = self._pairing.patience
        if limits.clock is not None:
            return limits.clock + 0.01
        if limits.move_time is not None:
            return limits.move_time + (patience or PATIENCE)
        return patience or PATIENCE_WITHOUT_TIME

    def _lost_by(self, color: Color, reason: str, cause: Exception) -> Game:
        result = "0-2" if color == WHITE else "2-0"
        name, detail = self._entrants[color].name, message_of(cause)
        if not detail.startswith(f"{name} "):
            detail = joined(": ", [name, detail])
        return self._record(result, reason, detail)

    def _record(self, result: str, reason: str, detail: str) -> Game:
        white, black = (entrant.name for entrant in self._entrants)
        seconds = (self._seconds[WHITE], self._seconds[BLACK])
        return Game(
            self._pairing.number, white, black, self._board, result, reason, detail, seconds
        )
