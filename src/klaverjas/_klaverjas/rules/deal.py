"""A deal of klaverjas, and one seat's view of it. The rules themselves are in the core."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, Self

from msgspec import Struct, structs

from damcore_support.catalogue import _, listed
from damcore_support.checks import true_or_false, whole_number

from ... import _core
from ..._errors import InvalidDealError
from ..._input import notation
from ..._input.keys import parsed
from ..._input.notation import CardList, Cards, parse_seat, require_one_reading
from ..._pack import NUMBER, SEATS, SIDES, bit, cards_of, seat_after, set_of, whole_suit
from ..._play.tricks import OpenDeal, Record, SeatView
from ...words import SEAT_NAMES, card_name
from .bidding import (
    PASS,
    BiddingView,
    bidding_for_core,
    checked_bidding,
    checked_rules,
    speaker_after,
)
from .results import Claim, Result, objections
from .signals import KINDS, Signal, Signals, checked_signals, signalling_sides
from .standing import Standing, checked_standing, seen_from


def side_of(seat: str) -> str:
    return SIDES[SEATS.index(seat) % 2]


class _DealRecord(Struct):
    trump: str | None = None
    declarer: str | None = None
    leader: str | None = None
    hands: dict[str, CardList] | None = None
    played: CardList | None = None
    seats: dict[int, str] | None = None
    rules: str | None = None
    bidding: Any = None
    honour_fours: bool = False
    signals: Any = None
    standing: Any = None
    score: Any = None
    claims: list[Claim] = []
    version: int = 1
    # What a contest adds.
    players: Any = None
    pair: Any = None


class _Klaverjas(Record):
    _SEATS = SEATS
    _HAND_SIZE = 8

    def _agree(
        self,
        trump: str,
        declarer: str,
        leader: str,
        rules: str,
        bidding: object,
        fours: bool,
        signals: object,
        standing: object,
    ) -> None:
        trump, leader = notation.parse_suit(trump), parse_seat(leader)
        self._declarer = parse_seat(declarer)
        self._rules = checked_rules(rules)
        self._honour_fours = true_or_false("honour_fours", fours)
        self._bidding = checked_bidding(bidding, trump, self._declarer, leader)
        self._signals, self._standing = checked_signals(signals), checked_standing(standing)
        self._spares_partner = self._rules == "amsterdam"
        self._start(trump, leader)

    def _start(self, trump: str, leader: str, ten_low: bool = False) -> None:
        super()._start(trump, leader)
        self._referee = _core.Referee(
            self._trump_number,
            SEATS.index(leader),
            SEATS.index(self._declarer),
            self._rules == "amsterdam",
            self._honour_fours,
            signalling_sides(self._signals),
            bidding_for_core(self._bidding, leader, self._declarer),
        )
        self._signals_given: list[Signal] = []

    @property
    def declarer(self) -> str:
        return self._declarer

    @property
    def rules(self) -> str:
        return self._rules

    @property
    def honour_fours(self) -> bool:
        """The house rule by which four sevens, eights or nines are no roem."""
        return self._honour_fours

    @property
    def bidding(self) -> dict[str, Any] | None:
        """How trumps were chosen; None when that is unknown."""
        return self._bidding and dict(self._bidding)

    @property
    def signals(self) -> Signals:
        """The signals that the players use: "none" or "standard", or where they differ, by side."""
        return checked_signals(self._signals)

    @property
    def signals_given(self) -> list[Signal]:
        return list(self._signals_given)

    @property
    def standing(self) -> Standing | None:
        """None when the deal is played for its own score, and not to win a match."""
        return self._standing

    def points(self) -> dict[str, int]:
        """The card points that each side has taken so far."""
        return {side: self._referee.totals(number)[0] for number, side in enumerate(SIDES)}

    def roem(self) -> dict[str, int]:
        return {side: self._referee.totals(number)[1] for number, side in enumerate(SIDES)}

    def score(self) -> dict[str, int]:
        """What goes on the score sheet, once the deal is over."""
        return self.result().score

    def result(self) -> Result:
        self._require_over()
        totals = {side: self._referee.totals(number) for number, side in enumerate(SIDES)}
        score = {side: sum(parts) for side, parts in totals.items()}
        lead = self._referee.makers_score()
        if lead < 0:
            score = {side: 0 if self._declarer in side else -lead for side in SIDES}
        pit = next((side for side, (_, _, bonus) in totals.items() if bonus), None)
        return Result(self.trump, self.declarer, self.points(), self.roem(), lead < 0, pit, score)

    def _legal(self, hand: int) -> int:
        return self._referee.legal(hand)

    def _roem(self, cards: Sequence[str]) -> int:
        return _core.trick_roem(set_of(cards), self._trump_number, self._honour_fours)

    def _signal_of(self, card: str) -> Signal | None:
        """What the next seat would say with `card`."""
        kind, about = self._referee.signal(NUMBER[card])
        return Signal(self._next_seat(), card, KINDS[kind - 1], *cards_of(about)) if kind else None

    def _append(self, card: str) -> None:
        if signal := self._signal_of(card):
            self._signals_given.append(signal)
        self._referee.play(NUMBER[card])
        super()._append(card)

    def _public(self) -> dict[str, Any]:
        return {
            "trump": self.trump,
            "leader": self.leader,
            "declarer": self.declarer,
            "rules": self.rules,
            "played": self.played,
            **({"bidding": self.bidding} if self._bidding else {}),
            **({"honour_fours": True} if self._honour_fours else {}),
            **({"signals": self.signals} if self._signals != "none" else {}),
            **({"standing": self._standing.to_dict()} if self._standing else {}),
        }


class View(_Klaverjas, SeatView):
    """One hand and the public record. It holds no way back to the deal.

    `hand` is the eight cards that were dealt, or those that are still held.
    """

    def __init__(
        self,
        seat: str,
        hand: Cards,
        *,
        trump: str,
        declarer: str,
        leader: str,
        played: Cards = (),
        rules: str = "rotterdam",
        bidding: Mapping[str, Any] | None = None,
        honour_fours: bool = False,
        signals: Signals = "none",
        standing: Standing | None = None,
    ) -> None:
        require_one_reading(hand, played)
        self._seat = parse_seat(seat)
        self._agree(trump, declarer, leader, rules, bidding, honour_fours, signals, standing)
        played = notation.parse_cards(played)
        self._dealt = self._hand_as_dealt(hand, played)
        self._replay(played)

    def _may_hold(self, seat: str) -> int:
        return self._unseen & ~self._referee.lacks(SEATS.index(seat))

    def _answers_signal(self, card: str) -> bool:
        """Whether it leads a suit that partner has signalled, and the signal may still be true."""
        claims = self._referee.claims(SEATS.index(seat_after(self._seat, 2)))
        return self._current is None and bool(claims & self._unseen & whole_suit(card[1]))

    def _false_signal(self, card: str) -> Signal | None:
        """What `card` would tell partner, if that is not so."""
        signal = self._signal_of(card)
        if signal and bool(self._held & bit(signal.about)) == (signal.kind == "discourages"):
            return signal
        return None

    def _reluctance(self, card: str) -> tuple[int, ...]:
        return bool(self._false_signal(card)), not self._answers_signal(card), self._points(card)

    def _impossibility(self) -> str | None:
        # Hall's theorem: a deal exists unless some seats are left with more cards than they hold.
        possible = {seat: self._may_hold(seat) for seat in SEATS if seat != self._seat}
        for size in range(len(possible)):
            for group in combinations(possible, size):
                stuck = self._unseen
                for seat in possible.keys() - group:
                    stuck &= ~possible[seat]
                room = sum(8 - self._cards_played_by(seat).bit_count() for seat in group)
                if stuck.bit_count() > room:
                    only = _("only {seats} (room for {room})", seats=listed(group), room=room)
                    holder, cards = only if group else _("nobody"), " ".join(cards_of(stuck))
                    text = _(
                        "given the duties to follow suit and to trump, {holder} can hold {cards}"
                    )
                    return text.format(holder=holder, cards=cards)
        return None


class Deal(_Klaverjas, OpenDeal):
    """Four hands, a contract and the cards played so far."""

    def __init__(
        self,
        hands: Mapping[str, Cards],
        trump: str,
        declarer: str,
        leader: str,
        rules: str = "rotterdam",
        *,
        played: Cards = (),
        bidding: Mapping[str, Any] | None = None,
        honour_fours: bool = False,
        signals: Signals = "none",
        standing: Standing | None = None,
    ) -> None:
        require_one_reading(hands, played)
        self._dealt = notation.parse_hands(hands, SEATS, self._HAND_SIZE)
        self._agree(trump, declarer, leader, rules, bidding, honour_fours, signals, standing)
        self._replay(played)

    def view(self, seat: str) -> View:
        """What `seat` knows now. Later cards do not change it."""
        seat = parse_seat(seat)
        public: dict[str, Any] = self._public() | {"standing": seen_from(seat, self._standing)}
        return View(seat, cards_of(self._dealt[seat]), **public)

    def _calls(self) -> Iterator[tuple[BiddingView, str]]:
        """Each call, with what its seat knew then. There are none if the bidding is unknown."""
        if (table := self.bidding) is None:
            return
        calls = [PASS] * table.pop("passes", 0) + [self.trump]
        table["bidding"] = table.pop("method")
        table |= {key: getattr(self, key) for key in ("leader", "rules", "honour_fours", "signals")}
        for passes, call in enumerate(calls):
            seat = speaker_after(passes, self.leader, table.get("first_speaker", "leader"))
            own = seen_from(seat, self._standing)
            yield BiddingView(seat, self.hands[seat], passes=passes, standing=own, **table), call

    @classmethod
    def from_played(
        cls,
        played: Cards,
        trump: str,
        declarer: str,
        leader: str,
        *,
        seats: Mapping[int, str] | None = None,
        rules: str = "rotterdam",
        bidding: Mapping[str, Any] | None = None,
        honour_fours: bool = False,
        signals: Signals = "none",
        standing: Standing | None = None,
    ) -> Self:
        """The deal in which all 32 cards fell in this order. It takes the arguments of a `Deal`.

        A revoke raises `IllegalPlayError`, with its `trick` and `seat`. `seats` tells who is
        said to have played some of the cards, by their index, and is checked.
        """
        cards, deal = notation.parse_pack(played), cls.__new__(cls)
        deal._agree(trump, declarer, leader, rules, bidding, honour_fours, signals, standing)
        deal._dealt = deal._who_plays(cards)
        _require_seats(seats or {}, cards, deal.hands)
        deal._replay(cards)
        return deal

    @classmethod
    def from_dict(cls, record: object, rules: str = "rotterdam", signals: str = "none") -> Self:
        """Reads a deal's JSON object; `rules` and `signals` serve one that names none.

        With all 32 cards "played", it needs no "hands". A "score" that differs gives a warning.
        """
        deal, notes = cls._read(record, rules, signals)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return deal

    @classmethod
    def _read(cls, record: object, rules: str, signals: str) -> tuple[Self, list[str]]:
        found = structs.asdict(parsed(record, _DealRecord, _("the deal")))
        given = {key: value for key, value in found.items() if value is not None}
        for key in ("trump", "declarer", "leader", "played" if "played" in given else "hands"):
            if key not in given:
                problem = _(
                    'the deal has no "{key}": a typed deal starts with a line such as "South '
                    'plays hearts, West leads"'
                )
                raise InvalidDealError(problem.format(key=key))
        for key in ("version", "players", "pair"):
            given.pop(key, None)
        claims, seats = given.pop("claims"), given.pop("seats", {})
        if "score" in given:
            claims.append(Claim("score", given.pop("score")))
        given = {"rules": rules, "signals": signals} | given
        if "hands" in given:
            deal = cls(**given)
            _require_seats(seats, deal.played, deal.hands)
        else:
            deal = cls.from_played(seats=seats, **given)
        result = deal.result() if deal.is_over else None
        return deal, list(objections(claims, deal.tricks, result))


def _require_seats(
    seats: Mapping[int, str], cards: Sequence[str], hands: Mapping[str, list[str]]
) -> None:
    for index, name in seats.items():
        card = cards[whole_number(_("the index of a card"), index, 0, len(cards) - 1)]
        if card not in hands[seat := parse_seat(name)]:
            problem = _(
                "in trick {trick} it is not the turn of {seat} to play {card}: give the cards "
                "in the order played, and check trumps and the leader"
            )
            names = {"seat": SEAT_NAMES[seat], "card": card_name(card)}
            raise InvalidDealError(problem.format(trick=index // len(SEATS) + 1, **names))
