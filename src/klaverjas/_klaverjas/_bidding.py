"""Choosing trumps: `forced`, where the leader names them, and `turned`, where a suit is offered."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .._errors import IllegalPlayError, InvalidDealError
from .._input.keys import fields
from .._input.notation import Cards, parse_hand, parse_seat, parse_suit
from .._input.values import one_of, quoted, true_or_false, whole_number
from .._pack import SEATS, SUITS, cards_of, seat_after

RULES = ("rotterdam", "amsterdam")
BIDDING_METHODS = ("forced", "turned")
PASS = "pass"


def calls_allowed(offered: str | None, passes: int) -> list[str]:
    if offered and passes < len(SEATS):
        return [offered, PASS]
    return [suit for suit in SUITS if suit != offered]


def parse_call(text: object, offered: str | None, passes: int) -> str:
    """A suit or "pass" that is allowed now."""
    is_pass = isinstance(text, str) and text.strip().lower() in (PASS, "pas")
    call = PASS if is_pass else parse_suit(text)
    if call in calls_allowed(offered, passes):
        return call
    rule = "no_pass" if is_pass else "suit_passed" if call == offered else "offered_only"
    raise IllegalPlayError(call, rule, offered or SUITS[0])


def checked_bidding(
    bidding: object, trump: str, declarer: str, leader: str
) -> dict[str, Any] | None:
    """The "bidding" of a deal in its standard form, if it leads to this contract."""
    if bidding is None:
        return None
    if not isinstance(bidding, Mapping):
        raise InvalidDealError(
            f'the bidding must be like {{"method": "forced"}}, not {quoted(bidding)}'
        )
    bidding = fields(bidding, "the bidding", (), ("method", "offered", "passes"))
    if one_of(bidding.get("method"), BIDDING_METHODS, "the bidding method") == "forced":
        if bidding.get("offered") or bidding.get("passes"):
            warnings.warn('ignoring "offered" and "passes" in forced bidding', stacklevel=1)
        if declarer != leader:
            raise InvalidDealError(
                f"with forced bidding the leader ({leader}) names trumps, not {declarer}"
            )
        return {"method": "forced"}
    if bidding.get("offered") is None:
        raise InvalidDealError("turned bidding needs the suit that was offered")
    offered, passes = parse_suit(bidding["offered"]), bidding.get("passes")
    if passes is None:
        passes = seats_between(leader, declarer) if offered == trump else len(SEATS)
    passes = whole_number(passes, 0, len(SEATS), "the number of passes")
    _require_caller(declarer, leader, passes)
    parse_call(trump, offered, passes)
    return {"method": "turned", "offered": offered, "passes": passes}


def seats_between(leader: str, seat: str) -> int:
    return (SEATS.index(seat) - SEATS.index(leader)) % len(SEATS)


def _require_caller(seat: str, leader: str, passes: int) -> None:
    if seat != (caller := seat_after(leader, passes)):
        raise InvalidDealError(
            f"with {leader} leading and {passes} passed, {caller} chooses trumps, not {seat}"
        )


@dataclass(frozen=True, init=False)
class BiddingView:
    """What a seat knows while trumps are being chosen. `offered` is None in forced bidding."""

    seat: str
    hand: list[str]
    leader: str
    offered: str | None
    passes: int
    rules: str
    honour_fours: bool

    def __init__(
        self,
        seat: str,
        hand: Cards,
        *,
        leader: str | None = None,
        offered: str | None = None,
        passes: int | None = None,
        rules: str = "rotterdam",
        honour_fours: bool = False,
    ) -> None:
        """Of `leader` and `passes`, one that is left out is such that it is this seat's turn."""
        seat = parse_seat(seat)
        if passes is None:
            passes = seats_between(parse_seat(leader), seat) if leader and offered else 0
        passes = whole_number(passes, 0, len(SEATS), "the number of passes")
        if passes and offered is None:
            raise InvalidDealError("nobody can pass unless a suit is offered")
        vars(self).update(
            seat=seat,
            hand=cards_of(parse_hand(hand, 8, seat)),
            leader=seat_after(seat, -passes) if leader is None else parse_seat(leader),
            offered=None if offered is None else parse_suit(offered),
            passes=passes,
            rules=one_of(rules, RULES, "the rules"),
            honour_fours=true_or_false(honour_fours, "honour_fours"),
        )

    @property
    def turn(self) -> str:
        return seat_after(self.leader, self.passes)

    def legal_calls(self) -> list[str]:
        """Suits and "pass"; empty when it is not this seat's turn."""
        return calls_allowed(self.offered, self.passes) if self.turn == self.seat else []

    def _require_turn(self) -> None:
        _require_caller(self.seat, self.leader, self.passes)
