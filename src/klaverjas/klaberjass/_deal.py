"""A round of Klaberjass for two, and one seat's view of it."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, Self

from msgspec import Struct

from damcore_support.catalogue import _
from damcore_support.checks import true_or_false

from .. import _core
from .._errors import InvalidDealError
from .._input.keys import parsed
from .._input.notation import (
    CardList,
    Cards,
    parse_card,
    parse_cards,
    parse_hands,
    parse_seat,
    require_one_reading,
)
from .._pack import NUMBER, SUITS, bit, cards_of, seat_after, set_of, whole_suit
from .._play.tricks import OpenDeal, Record, SeatView
from . import _sequences
from ._sequences import Announcement, Run, Strength, announcement, best_strength, runs_in, worth

SEATS = ("N", "S")
# By how much of an announcement is known.
_STILL_TO_SAY = {
    1: _("the sequences tie so far, so the opponent must say their top card"),
    2: _("the sequences tie so far, so the opponent must say whether theirs is in trumps"),
}


def opponent_of(seat: str) -> str:
    return seat_after(seat, 1, SEATS)


class _DealRecord(Struct):
    hands: dict[str, CardList]
    turned: str
    leader: str
    played: CardList = ""
    ten_low: bool = False
    version: int = 1
    # What a contest adds.
    players: Any = None
    score: Any = None
    pair: Any = None


class _Klaberjass(Record):
    _SEATS = SEATS
    _HAND_SIZE = 9
    _said: dict[str, Strength]
    _shown: dict[str, list[Run]]

    def _turn_up(self, turned: str, leader: str, ten_low: bool, hands: Mapping[str, int]) -> None:
        self._turned = parse_card(turned)
        for seat, hand in hands.items():
            if hand & bit(self._turned):
                problem = _("{card} is given twice: it is turned up and in the hand of {seat}")
                raise InvalidDealError(problem.format(card=self._turned, seat=seat))
        self._start(self._turned[1], parse_seat(leader, SEATS), true_or_false("ten_low", ten_low))

    def _hold_contest(self, runs: Mapping[str, list[Run]], best: Mapping[str, Strength]) -> None:
        self._said = {
            seat: _sequences.as_said(best[seat], best[opponent_of(seat)]) for seat in SEATS
        }
        self._shown = {
            seat: runs[seat] if self._said[seat] >= self._said[opponent_of(seat)] else []
            for seat in SEATS
        }

    @property
    def turned(self) -> str:
        """The card that sets trumps and stays out of play."""
        return self._turned

    @property
    def ten_low(self) -> bool:
        return self._ten_low

    @property
    def announcements(self) -> dict[str, Announcement]:
        return {seat: announcement(said) for seat, said in self._said.items()}

    @property
    def sequences(self) -> dict[str, list[Run]]:
        """The sequences that were shown and score; those of the contest's loser stay hidden."""
        return {seat: list(runs) for seat, runs in self._shown.items()}

    def sequence_points(self) -> dict[str, int]:
        return {seat: worth(runs) for seat, runs in self._shown.items()}

    def points(self) -> dict[str, int]:
        """The card points that each seat has taken so far."""
        return {seat: sum(t.points for t in self._tricks if t.winner == seat) for seat in SEATS}

    def score(self) -> dict[str, int]:
        """The totals of cards and sequences, once the round is over."""
        self._require_over()
        return self._totals()

    @property
    def winner(self) -> str | None:
        """Who wins the game point; None before the end, and after a tie."""
        lead = self._lead_of(SEATS[0])
        return SEATS[lead < 0] if self.is_over and lead else None

    def _totals(self) -> dict[str, int]:
        return {seat: taken + worth(self._shown[seat]) for seat, taken in self.points().items()}

    def _lead_of(self, seat: str) -> int:
        totals = self._totals()
        return totals[seat] - totals[opponent_of(seat)]

    @property
    def _led(self) -> int:
        return NUMBER[self._current.cards[0]] if self._current else -1

    def _legal(self, hand: int) -> int:
        return _core.klaberjass_legal(hand, self._led)

    def _public(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("turned", "leader", "ten_low", "played")}


class View(_Klaberjass, SeatView):
    """One hand, as dealt or as it is now, and the public record. It holds no way back to the deal.

    `announced` is what the opponent said (default: no sequence). `shown` is the cards of their
    sequences, needed when they won or tied the contest; it implies the announcement.
    """

    def __init__(
        self,
        seat: str,
        hand: Cards,
        *,
        turned: str,
        leader: str,
        played: Cards = (),
        announced: Announcement | None = None,
        shown: Cards = (),
        ten_low: bool = False,
    ) -> None:
        require_one_reading(hand, [turned], played, shown)
        self._seat = parse_seat(seat, SEATS)
        self._opponent = opponent_of(self._seat)
        hand, played = parse_cards(hand), parse_cards(played)
        self._turn_up(turned, leader, ten_low, {self._seat: set_of(hand)})
        if self._turned in played:
            raise InvalidDealError(
                _("{card} is played, but the turned card is out of play", card=self._turned)
            )
        self._dealt = self._hand_as_dealt(hand, played)
        self._hear(announced, self._parse_shown(shown))
        if self._impossibility():
            raise InvalidDealError(_("no deal can explain the opponent's sequences"))
        self._replay(played)

    def _parse_shown(self, shown: Cards) -> list[Run]:
        taken, cards = self._dealt | bit(self._turned), parse_cards(shown)
        for card in cards:
            if taken & bit(card):
                problem = _("{card} is given twice: shown by the opponent, and elsewhere")
                raise InvalidDealError(problem.format(card=card))
            taken |= bit(card)
        return _sequences.parse_runs(set_of(cards))

    def _hear(self, announced: Announcement | None, shown: list[Run]) -> None:
        own_runs = runs_in(self._dealt)
        ours, said = best_strength(own_runs, self.trump), (announced or Announcement())._strength
        theirs = best_strength(shown, self.trump) or said
        if announced and said != theirs[: max(len(said), 1)]:
            raise InvalidDealError(_("the opponent's sequences are not what they announced"))
        if 0 < len(theirs) < 3 and theirs == ours[: len(theirs)]:
            raise InvalidDealError(_STILL_TO_SAY[len(theirs)])
        if theirs and theirs >= ours and not shown:
            raise InvalidDealError(_("the opponent's sequence is the best, so they must show it"))
        if shown and theirs < ours:
            problem = _("{card} is shown, but only the holder of the best sequence shows: you")
            raise InvalidDealError(problem.format(card=shown[0][0]))
        runs = {self._seat: own_runs, self._opponent: shown}
        self._hold_contest(runs, {self._seat: ours, self._opponent: theirs})

    @property
    def _unseen(self) -> int:
        return super()._unseen & ~bit(self._turned)

    @property
    def _known(self) -> int:
        """The cards that the opponent has shown and not played yet."""
        return set_of(chain(*self._shown[self._opponent])) & ~self._gone

    @property
    def _possible(self) -> int:
        """The unseen cards outside the suits that the opponent failed to follow."""
        possible = self._unseen
        for trick in self._tricks:
            if trick.seats[0] == self._seat and trick.cards[0][1] != trick.cards[1][1]:
                possible &= ~whole_suit(trick.cards[0][1])
        return possible

    def _worlds(
        self, exact: bool = True, gain: float = 0, spread: float = 1, for_coach: bool = False
    ) -> _core.KlaberjassWorlds:
        gone, possible = self._cards_played_by(self._opponent), self._possible
        said, shown = self._said[self._opponent], tuple(self._shown[self._opponent])
        holdings = [
            _sequences.fitting_holdings(
                suit, gone >> 8 * suit & 255, possible >> 8 * suit & 255, said, shown, self.trump
            )
            for suit in range(len(SUITS))
        ]
        return _core.KlaberjassWorlds(
            self._trump_number,
            self._ten_low,
            self._held,
            self._led if self.turn == self._seat else -1,
            self._lead_of(self._seat),
            holdings,
            self._HAND_SIZE - gone.bit_count(),
            exact,
            gain,
            spread,
            for_coach,
        )

    def _impossibility(self) -> str | None:
        if self._worlds().deals:
            return None
        if denied := cards_of(self._known & ~self._possible):
            return _("the opponent showed {cards} and must follow suit", cards=" ".join(denied))
        return _("no hand has these cards, follows suit, and makes the announced sequences")

    def _arguments(self) -> dict[str, Any]:
        return super()._arguments() | _contest_of(self, self._opponent)


class Deal(_Klaberjass, OpenDeal):
    """The hands of N and S, the turned card and the cards played so far. The contest of the
    sequences is held at once."""

    def __init__(
        self,
        hands: Mapping[str, Cards],
        turned: str,
        leader: str,
        *,
        played: Cards = (),
        ten_low: bool = False,
    ) -> None:
        require_one_reading(hands, [turned], played)
        self._dealt = parse_hands(hands, SEATS, self._HAND_SIZE)
        self._turn_up(turned, leader, ten_low, self._dealt)
        runs = {seat: runs_in(hand) for seat, hand in self._dealt.items()}
        self._hold_contest(runs, {seat: best_strength(runs[seat], self.trump) for seat in SEATS})
        self._replay(played)

    def view(self, seat: str) -> View:
        """What `seat` knows now. Later cards do not change it."""
        seat = parse_seat(seat, SEATS)
        contest = _contest_of(self, opponent_of(seat))
        return View(seat, cards_of(self._dealt[seat]), **self._public(), **contest)

    @classmethod
    def from_dict(cls, record: object) -> Self:
        given = parsed(record, _DealRecord, _("the deal"))
        return cls(
            given.hands, given.turned, given.leader, played=given.played, ten_low=given.ten_low
        )


def _contest_of(record: _Klaberjass, seat: str) -> dict[str, Any]:
    return {"announced": announcement(record._said[seat]), "shown": [*chain(*record._shown[seat])]}
