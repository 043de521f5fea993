"""Choosing trumps: `forced`, where the leader names them, `turned`, where a suit is offered, and
`free`, where each seat may name any suit or pass."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from damcore_support.catalogue import _
from damcore_support.checks import one_of, true_or_false, whole_number

from ..._errors import IllegalPlayError, InvalidDealError, reason_for
from ..._input.keys import parsed
from ..._input.notation import Cards, parse_hand, parse_seat, parse_suit
from ..._pack import SEATS, SUITS, cards_of, seat_after
from .signals import Signals, checked_signals
from .standing import Standing, checked_standing

RULES = ("rotterdam", "amsterdam")
# In the core's order, after 0 for unknown.
BIDDING_METHODS = ("forced", "turned", "free")
FIRST_SPEAKERS = ("leader", "dealer")
PASS = "pass"


class _Bidding(Struct):
    method: str
    offered: str | None = None
    passes: int | None = None
    passed: list[str] = []
    first_speaker: str | None = None


def checked_rules(rules: object) -> str:
    return one_of(_("the rules"), rules, RULES)


def checked_method(method: object) -> str:
    return one_of(_("the bidding method"), method, BIDDING_METHODS)


def checked_passes(passes: object, most: int = len(SEATS)) -> int:
    return whole_number(_("the number of passes"), passes, 0, most)


def calls_allowed(method: str, offered: str | None, passes: int) -> list[str]:
    if method == "forced" or passes == len(SEATS):
        return [suit for suit in SUITS if suit != offered]
    return [offered, PASS] if offered else [*SUITS, PASS]


def parse_call(text: object, method: str, offered: str | None, passes: int) -> str:
    """A suit or "pass" that is allowed now."""
    is_pass = isinstance(text, str) and text.strip().lower() in (PASS, "pas")
    call = PASS if is_pass else parse_suit(text)
    if call in calls_allowed(method, offered, passes):
        return call
    rule = "no_pass" if is_pass else "suit_passed" if call == offered else "offered_only"
    raise IllegalPlayError(call, rule, reason_for(rule, offered or SUITS[0]))


def checked_speaker(first_speaker: object, method: str) -> str:
    speaker = one_of(_("the first speaker"), first_speaker, FIRST_SPEAKERS)
    if speaker == "dealer" and method != "free":
        raise InvalidDealError(_("the dealer can speak first only in free bidding"))
    return speaker


def speaker_after(passes: int, leader: str, first_speaker: str) -> str:
    return seat_after(leader, passes - (first_speaker == "dealer"))


def checked_bidding(
    bidding: object, trump: str, declarer: str, leader: str
) -> dict[str, Any] | None:
    """The "bidding" of a deal in its standard form, if it leads to this contract."""
    if bidding is None:
        return None
    given = parsed(bidding, _Bidding, _("the bidding"))
    method = checked_method(given.method)
    passed = list(map(parse_seat, given.passed))
    dealer_spoke = method == "free" and passed[:1] == [seat_after(leader, -1)]
    speaker = checked_speaker(given.first_speaker or FIRST_SPEAKERS[dealer_spoke], method)
    if method == "forced":
        if given.offered or given.passes or passed:
            warnings.warn(_('ignoring "offered" and "passes" in forced bidding'), stacklevel=1)
        if declarer != leader:
            problem = _("with forced bidding the leader ({leader}) names trumps, not {seat}")
            raise InvalidDealError(problem.format(leader=leader, seat=declarer))
        return {"method": method}
    offered, passes = checked_offer(given.offered, method), given.passes
    if passes is None:
        before = seats_between(speaker_after(0, leader, speaker), declarer)
        passes = before if offered in (trump, None) and declarer not in passed else len(SEATS)
    passes = checked_passes(passes)
    _require_caller(declarer, leader, passes, speaker)
    if others := set(passed) - {speaker_after(n, leader, speaker) for n in range(passes)}:
        problem = _("{seat} cannot have passed: with {leader} leading, {declarer} speaks earlier")
        raise InvalidDealError(problem.format(seat=min(others), leader=leader, declarer=declarer))
    parse_call(trump, method, offered, passes)
    if offered:
        return {"method": method, "offered": offered, "passes": passes}
    return {"method": method, "passes": passes, "first_speaker": speaker}


def checked_offer(offered: object, method: str) -> str | None:
    if method == "turned" and offered is None:
        raise InvalidDealError(_("turned bidding needs the suit that was offered"))
    if method != "turned" and offered is not None:
        raise InvalidDealError(_("no suit is offered unless bidding is turned"))
    return None if offered is None else parse_suit(offered)


def bidding_for_core(
    bidding: Mapping[str, Any] | None, leader: str, declarer: str
) -> tuple[int, int, int, int]:
    if bidding is None:
        return 0, 0, SEATS.index(leader), seats_between(leader, declarer)
    return (
        1 + BIDDING_METHODS.index(bidding["method"]),
        SUITS.index(bidding.get("offered") or SUITS[0]),
        SEATS.index(speaker_after(0, leader, bidding.get("first_speaker", "leader"))),
        bidding.get("passes", 0),
    )


def seats_between(leader: str, seat: str) -> int:
    return (SEATS.index(seat) - SEATS.index(leader)) % len(SEATS)


def _require_caller(seat: str, leader: str, passes: int, first_speaker: str) -> None:
    if seat != (caller := speaker_after(passes, leader, first_speaker)):
        text = _("with {leader} leading and {passes} passed, {caller} chooses trumps, not {seat}")
        raise InvalidDealError(text.format(leader=leader, passes=passes, caller=caller, seat=seat))


@dataclass(frozen=True, init=False)
class BiddingView:
    """What a seat knows while trumps are being chosen. Only turned bidding has `offered`."""

    seat: str
    hand: list[str]
    leader: str
    offered: str | None
    passes: int
    rules: str
    honour_fours: bool
    bidding: str
    first_speaker: str
    signals: Signals
    standing: Standing | None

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
        bidding: str | None = None,
        first_speaker: str = "leader",
        signals: Signals = "none",
        standing: Standing | None = None,
    ) -> None:
        """Of `leader` and `passes`, one that is left out is such that it is this seat's turn.
        Without `bidding`, it is turned if a suit is offered, and otherwise forced."""
        seat = parse_seat(seat)
        implied = "forced" if offered is None else "turned"
        method = checked_method(bidding or implied)
        speaker = checked_speaker(first_speaker, method)
        if passes is None and leader and method != "forced":
            passes = seats_between(speaker_after(0, parse_seat(leader), speaker), seat)
        passes = checked_passes(0 if passes is None else passes)
        if passes and method == "forced":
            raise InvalidDealError(_("nobody can pass unless a suit is offered or bidding is free"))
        implied_leader = seat_after(seat, (speaker == "dealer") - passes)
        vars(self).update(
            seat=seat,
            hand=cards_of(parse_hand(hand, 8, seat)),
            leader=implied_leader if leader is None else parse_seat(leader),
            offered=checked_offer(offered, method),
            passes=passes,
            rules=checked_rules(rules),
            honour_fours=true_or_false("honour_fours", honour_fours),
            bidding=method,
            first_speaker=speaker,
            signals=checked_signals(signals),
            standing=checked_standing(standing),
        )

    @property
    def turn(self) -> str:
        return speaker_after(self.passes, self.leader, self.first_speaker)

    def legal_calls(self) -> list[str]:
        """Suits and "pass"; empty when it is not this seat's turn."""
        calls = calls_allowed(self.bidding, self.offered, self.passes)
        return calls if self.turn == self.seat else []

    def _so_far(self) -> dict[str, Any]:
        """As the "bidding" of a deal, if the seat to speak were to name trumps."""
        so_far = {"offered": self.offered, "passes": self.passes}
        return {"method": self.bidding, "first_speaker": self.first_speaker, **so_far}

    def _legal_call(self, text: object) -> str:
        self._require_turn()
        return parse_call(text, self.bidding, self.offered, self.passes)

    def _require_turn(self) -> None:
        _require_caller(self.seat, self.leader, self.passes, self.first_speaker)
