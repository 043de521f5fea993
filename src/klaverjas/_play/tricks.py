"""The public record of tricks, and the deal built on it, as far as both games share them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from damcore_support.catalogue import _

from .. import _core
from .._errors import IllegalPlayError, InvalidDealError, reason_for
from .._input.notation import parse_card, parse_cards, parse_held, parse_seat, wrong_size
from .._pack import NUMBER, PACK, SUITS, bit, cards_of, seat_after, whole_suit

LAST_TRICK = 10


@dataclass(frozen=True)
class Trick:
    """`cards[i]` was played by `seats[i]`. `points` includes the ten for the last trick.

    In a trick under way, `winner` is the seat that is winning it.
    """

    cards: tuple[str, ...]
    seats: tuple[str, ...]
    winner: str
    points: int
    roem: int = 0

    @property
    def winning_card(self) -> str:
        return self.cards[self.seats.index(self.winner)]


@dataclass(frozen=True)
class Solution:
    """The value of each legal card with open cards, best first; `value` is that of the best."""

    value: int
    cards: dict[str, int]

    @property
    def card(self) -> str | None:
        """A best card; None once the deal is over."""
        return next(iter(self.cards), None)


def ranked(values: dict[int, int], highest_first: bool) -> Solution:
    order = sorted(
        values, key=lambda card: (-values[card] if highest_first else values[card], card)
    )
    return Solution(values[order[0]], {PACK[card]: values[card] for card in order})


def require_kind(given: object, kind: type) -> None:
    if not isinstance(given, kind):
        raise TypeError(f"this needs a {kind.__name__} of this game, not a {type(given).__name__}")


class Record(ABC):
    """What everyone at the table has seen."""

    _SEATS: ClassVar[Sequence[str]]
    _HAND_SIZE: ClassVar[int]
    # Whether a trick that partner is winning need not be trumped.
    _spares_partner = False

    def _start(self, trump: str, leader: str, ten_low: bool = False) -> None:
        self._trump, self._leader, self._ten_low = trump, leader, ten_low
        self._trump_number = SUITS.index(trump)
        self._tricks: list[Trick] = []
        self._current: Trick | None = None
        self._plays: list[tuple[str, str]] = []
        self._gone = 0

    @property
    def trump(self) -> str:
        return self._trump

    @property
    def leader(self) -> str:
        """The seat that led the first trick."""
        return self._leader

    @property
    def played(self) -> list[str]:
        return [card for _, card in self._plays]

    @property
    def tricks(self) -> list[Trick]:
        """The finished tricks."""
        return list(self._tricks)

    @property
    def current_trick(self) -> Trick | None:
        """The cards on the table; None between tricks."""
        return self._current

    @property
    def is_over(self) -> bool:
        return len(self._tricks) == self._HAND_SIZE

    @property
    def turn(self) -> str | None:
        """The seat to play; None once the deal is over."""
        return None if self.is_over else self._next_seat()

    def _require_over(self) -> None:
        if not self.is_over:
            total = len(self._SEATS) * self._HAND_SIZE
            problem = _("no score yet: {count} of {total} cards are played")
            raise InvalidDealError(problem.format(count=len(self._plays), total=total))

    def _next_seat(self) -> str:
        if self._current:
            return seat_after(self._current.seats[-1], 1, self._SEATS)
        return self._tricks[-1].winner if self._tricks else self._leader

    @abstractmethod
    def _legal(self, hand: int) -> int: ...

    @abstractmethod
    def _public(self) -> dict[str, Any]:
        """The record, as arguments of a deal or a view."""

    def _roem(self, cards: Sequence[str]) -> int:
        return 0

    def _beating(self, card: str) -> int:
        return _core.cards_beating(NUMBER[card], self._trump_number, self._ten_low)

    def _points(self, card: str) -> int:
        return _core.card_points(NUMBER[card], self._trump_number, self._ten_low)

    def _trick_with(self, card: str) -> Trick:
        seat = self._next_seat()
        before = self._current or Trick((), (), seat, 0)
        wins = not before.cards or self._beating(before.winning_card) & bit(card)
        is_last = len(self._plays) == len(self._SEATS) * self._HAND_SIZE - 1
        cards = (*before.cards, card)
        return Trick(
            cards,
            (*before.seats, seat),
            seat if wins else before.winner,
            before.points + self._points(card) + LAST_TRICK * is_last,
            self._roem(cards),
        )

    def _append(self, card: str) -> None:
        trick = self._trick_with(card)
        self._plays.append((trick.seats[-1], card))
        self._gone |= bit(card)
        self._current = trick
        if len(trick.cards) == len(self._SEATS):
            self._tricks.append(trick)
            self._current = None

    def _rule_against(self, card: str, hand: int) -> str | None:
        """The rule that forbids the next seat, which was dealt `hand`, to play `card`."""
        if self.is_over:
            return "deal_over"
        if self._gone & bit(card):
            return "already_played"
        if not hand & bit(card):
            return "not_held"
        legal = self._legal(hand & ~self._gone)
        if legal & bit(card) or not self._current:
            return None
        led, trumps = self._current.cards[0][1], whole_suit(self._trump)
        if card[1] != led and legal & whole_suit(led):
            return "follow_suit"
        if legal & ~trumps:
            return "no_undertrump"
        top = self._current.winning_card
        return "overtrump" if top[1] == self._trump and legal & self._beating(top) else "trump"

    def _check(self, card: str, hand: int, *, in_history: bool = False) -> None:
        rule = self._rule_against(card, hand)
        if rule is None:
            return
        place, revoke = self._placed(card) if in_history else "", None
        if in_history and rule not in ("deal_over", "already_played", "not_held"):
            revoke = len(self._tricks) + 1, self._next_seat()
            legal = " ".join(cards_of(self._legal(hand & ~self._gone)))
            text = _("{card} (card {number}, by {seat}, who held {legal})")
            place = text.format(card=card, number=len(self._plays) + 1, seat=revoke[1], legal=legal)
        raise IllegalPlayError(card, rule, self._reason(rule, card), place, revoke)

    def _reason(self, rule: str, card: str) -> str:
        led = self._current.cards[0][1] if self._current else self._trump
        return reason_for(rule, led, card, self._spares_partner)

    def _who_plays(self, cards: Sequence[str]) -> dict[str, int]:
        """The cards of each seat, if these fall in this order. The record must be empty."""
        for card in cards:
            self._check(card, bit(card), in_history=True)
            self._append(card)
        by_seat = {seat: self._cards_played_by(seat) for seat in self._SEATS}
        self._start(self._trump, self._leader, self._ten_low)
        return by_seat

    def _placed(self, card: str) -> str:
        """The next card, with its place in the history."""
        text = (
            _("{card} (card {number})") if self.is_over else _("{card} (card {number}, by {seat})")
        )
        return text.format(card=card, number=len(self._plays) + 1, seat=self._next_seat())

    def _cards_played_by(self, seat: str) -> int:
        return sum(bit(card) for player, card in self._plays if player == seat)

    @abstractmethod
    def _arguments(self) -> dict[str, Any]:
        """What the constructor needs to make this deal or view again."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (type(self), self._arguments())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._arguments() == other._arguments()

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}={value!r}" for name, value in self._arguments().items())
        return f"{type(self).__name__}({listed})"


def _rebuilt(kind: type[Record], arguments: dict[str, Any]) -> Record:
    return kind(**arguments)


class OpenDeal(Record):
    """A record with all the hands."""

    _dealt: dict[str, int]

    def _replay(self, played: object) -> None:
        for card in parse_cards(played):
            self._check(card, self._dealt[self._next_seat()], in_history=True)
            self._append(card)

    @property
    def hands(self) -> dict[str, list[str]]:
        """The cards as dealt."""
        return {seat: cards_of(hand) for seat, hand in self._dealt.items()}

    def hand(self, seat: str) -> list[str]:
        """The cards that a seat still holds."""
        return cards_of(self._dealt[parse_seat(seat, self._SEATS)] & ~self._gone)

    def legal_cards(self) -> list[str]:
        return cards_of(self._legal(self._dealt[self._next_seat()] & ~self._gone))

    def play(self, card: str) -> None:
        """Plays for the seat whose turn it is. An illegal card raises and changes nothing."""
        card = parse_card(card)
        self._check(card, self._dealt[self._next_seat()])
        self._append(card)

    def to_dict(self) -> dict[str, Any]:
        return {"version": 1, **self._arguments()}

    def _arguments(self) -> dict[str, Any]:
        return {"hands": self.hands, **self._public()}


class SeatView(Record):
    """A record with one hand."""

    _seat: str
    _dealt: int

    @property
    def seat(self) -> str:
        return self._seat

    @property
    def hand(self) -> list[str]:
        """The cards still held."""
        return cards_of(self._held)

    def legal_cards(self) -> list[str]:
        """Empty when it is not this seat's turn."""
        return cards_of(self._legal(self._held)) if self.turn == self._seat else []

    @property
    def _held(self) -> int:
        return self._dealt & ~self._gone

    @property
    def _unseen(self) -> int:
        return 0xFFFFFFFF & ~self._dealt & ~self._gone

    def _is_master(self, card: str) -> bool:
        """Whether no unseen card of its suit beats `card`."""
        return not self._unseen & self._beating(card) & whole_suit(card[1])

    def _reluctance(self, card: str) -> tuple[int, ...]:
        """Of equal cards, the cheapest looks natural and does least harm if the model is wrong."""
        return (self._points(card),)

    def _require_turn(self) -> None:
        if self.is_over:
            raise InvalidDealError(_("the deal is over: there is no card to choose"))
        if self.turn != self._seat:
            raise InvalidDealError(
                _("it is the turn of {turn}, not of {seat}", turn=self.turn, seat=self._seat)
            )

    def _hand_as_dealt(self, hand: object, played: Sequence[str]) -> int:
        """From a hand as it was dealt, or as it is after `played`."""
        held, size = parse_held(hand, self._seat), self._HAND_SIZE
        if held.bit_count() == size:
            return held
        gone = self._who_plays(played)[self._seat]
        if (held | gone).bit_count() != size:
            problem = wrong_size(self._seat, held.bit_count(), size)
            if gone:
                text = _("{problem}, and after playing {cards} it has {left}")
                cards = cards_of(gone)
                problem = text.format(
                    problem=problem, cards=" ".join(cards), left=size - len(cards)
                )
            raise InvalidDealError(problem)
        return held | gone

    def _replay(self, played: object) -> None:
        """In two passes, as a seat's later cards show what it held at its earlier turns."""
        cards = parse_cards(played)
        for card in cards:
            is_own = self._next_seat() == self._seat
            self._check(card, self._dealt if is_own else bit(card), in_history=True)
            if not is_own and self._dealt & bit(card):
                problem = _("{card} is given twice: it is in the hand of {seat}")
                raise InvalidDealError(problem.format(card=self._placed(card), seat=self._seat))
            self._append(card)
        known = {seat: self._cards_played_by(seat) for seat in self._SEATS}
        doubt = self._impossibility()
        self._start(self._trump, self._leader, self._ten_low)
        for card in cards:
            place = self._placed(card)
            self._check(card, known[self._next_seat()], in_history=True)
            self._append(card)
            if doubt and (reason := self._impossibility()):
                raise InvalidDealError(
                    _("no deal can explain {card}: {reason}", card=place, reason=reason)
                )

    @abstractmethod
    def _impossibility(self) -> str | None:
        """Why no deal fits the record so far, if none does."""

    def _arguments(self) -> dict[str, Any]:
        return {"seat": self._seat, "hand": cards_of(self._dealt), **self._public()}
