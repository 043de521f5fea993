"""The record of one DXP game: its board, our clock, and how it ended."""

from dataclasses import dataclass
from time import monotonic

from ...board import Board, Move
from ...draws import Reason
from ...pieces import BLACK, WHITE, Color
from ...play._clock import Limits, TimeControl
from ...play._settings import Settings
from ._messages import Claim, GameRequest, TakeBack, claim_of

# For a request of 000 minutes, which some programs send for anything under one minute.
UNTIMED_SECONDS = 0.1
# Programs differ on when a lone-king count restarts, so a follower lets the initiator go first.
GRACE_PLIES = 32
_DISPUTED = (
    Reason.FIVE_MOVES,
    Reason.SIXTEEN_MOVES,
    Reason.ONE_KING_EACH,
    Reason.SEVEN_MOVES,
    Reason.TWO_MOVES,
)


@dataclass(frozen=True)
class Report:
    """A game that has ended."""

    number: int  # from 1
    white: str
    black: str
    board: Board  # the final position, with all moves
    result: str  # "2-0" if White won, "1-1" or "0-2"; "*" if undecided
    reason: str


class DxpGame:
    def __init__(
        self,
        request: GameRequest,
        color: Color,
        opponent: str,
        settings: Settings,
        move_time: float | None,
    ) -> None:
        self.board = Board(request.position, settings.variant, settings.draw_rules)
        self.color = color
        self._opponent = opponent
        self._is_initiator = color != request.follower
        self._first_turn = self.board.turn
        self._move_limit = request.moves
        each_move = Limits(move_time=move_time or (None if request.minutes else UNTIMED_SECONDS))
        self._control = TimeControl(each_move, 60 * request.minutes or None, request.moves)
        self._seconds_by_ply: dict[int, float] = {}
        self._turn_began = monotonic()
        self._drawn_since: int | None = None

    @property
    def is_our_turn(self) -> bool:
        return self.board.turn == self.color

    @property
    def seconds_this_turn(self) -> float:
        return monotonic() - self._turn_began

    def limits(self) -> Limits:
        """For our next move."""
        return self._control.limits(self._seconds_by_ply.values())

    def play(self, move: Move) -> None:
        if self.is_our_turn:
            self._seconds_by_ply[self.board.ply] = self.seconds_this_turn
        self.board.push(move)
        self._turn_began = monotonic()

    def ply_of(self, request: TakeBack) -> int | None:
        """None if the game has not been there. Move 1 is the move of the set-up position."""
        ply = 2 * (request.move_number - 1) + (request.turn == BLACK) - (self._first_turn == BLACK)
        return ply if 0 <= ply <= self.board.ply else None

    def go_back(self, ply: int) -> None:
        """The time of the moves taken back returns too."""
        while self.board.ply > ply:
            self.board.pop()
            self._seconds_by_ply.pop(self.board.ply, None)
        self._turn_began, self._drawn_since = monotonic(), None

    def reason_to_end(self) -> str | None:
        """Why we should end the game instead of moving."""
        outcome = self.board.outcome()
        if outcome is None:
            is_at_limit = self._is_initiator and 0 < 2 * self._move_limit <= self.board.ply
            return "move_limit" if is_at_limit else None
        if outcome.reason in _DISPUTED and not self._is_initiator:
            if self._drawn_since is None:
                self._drawn_since = self.board.ply
            if self.board.ply < self._drawn_since + GRACE_PLIES:
                return None
        return outcome.reason.value

    def settle(self, their_claim: Claim) -> tuple[Claim, str]:
        """Our claim and the reason, when the opponent ends the game."""
        if outcome := self.board.outcome():
            return claim_of(self.board, self.color), outcome.reason.value
        return {
            Claim.LOSS: (Claim.WIN, "resignation"),
            Claim.DRAW: (Claim.DRAW, "claimed"),
            Claim.WIN: (Claim.LOSS, "claimed"),
            Claim.NONE: (Claim.NONE, "stopped"),
        }[their_claim]

    def report(self, number: int, own_name: str, claim: Claim, reason: str) -> Report:
        result = {Claim.WIN: "2-0", Claim.DRAW: "1-1", Claim.LOSS: "0-2", Claim.NONE: "*"}[claim]
        if self.color == WHITE:
            return Report(number, own_name, self._opponent, self.board, result, reason)
        return Report(number, self._opponent, own_name, self.board, result[::-1], reason)
