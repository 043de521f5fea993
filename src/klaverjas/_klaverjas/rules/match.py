"""The deals of a klaverjas match, from choosing trumps to the score sheet."""

import random
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from damcore_support.catalogue import _
from damcore_support.checks import true_or_false, whole_number

from ..._errors import InvalidDealError
from ..._input.keys import parsed
from ..._input.notation import CardList, parse_cards, parse_hands, parse_seat, require_one_reading
from ..._pack import PACK, SEATS, SIDES, SUITS, cards_of, seat_after, set_of
from ..._play.match import BaseMatch, SavedMatch, shuffler
from . import bidding as calling
from .bidding import PASS, BiddingView, speaker_after
from .deal import Deal, View
from .results import Result
from .signals import Signals, checked_signals
from .standing import MAX_DEALS, Standing, checked_target, is_won, seen_from

BOOMPJE = 16
# The last deals, in which the match matters more than the deal. Before them the two hardly differ.
LAST_DEALS = 4
LAST_POINTS = 500


class _Saved(SavedMatch, kw_only=True):
    rules: str
    bidding: str
    honour_fours: bool
    length: int | None = None
    target: int | None = None
    first_speaker: str = "leader"
    signals: str | dict[str, str] = "none"

    def __post_init__(self) -> None:
        if self.length is None and self.target is None:
            raise ValueError(_('{field} has no "{name}"', field=_("the match"), name="length"))


class _SavedRound(Struct):
    hands: dict[str, CardList]
    calls: list[str]
    played: CardList
    offered: str | None = None


@dataclass
class _Round:
    hands: dict[str, list[str]]
    offered: str | None
    standing: Standing | None
    calls: list[str] = field(default_factory=list)
    deal: Deal | None = None


class Match(BaseMatch):
    """`phase` goes "bidding", "play", "scored" (until `next_deal`), and at last "over".

    A match has `length` deals (16 unless told), or lasts until a side has `target` points.
    `leader` leads the first deal; `first_speaker` is "leader" or, in free bidding, "dealer".
    A match knows every hand: give players only `view(seat)`.
    """

    _FORMAT = "klaverjas match"
    _SEATS = SEATS
    _SAVED = _Saved

    def __init__(
        self,
        *,
        rules: str = "rotterdam",
        bidding: str = "forced",
        length: int | None = None,
        leader: str = "S",
        honour_fours: bool = False,
        seed: int | None = None,
        target: int | None = None,
        first_speaker: str = "leader",
        signals: Signals = "none",
    ) -> None:
        self.rules = calling.checked_rules(rules)
        self.bidding = calling.checked_method(bidding)
        self.first_speaker = calling.checked_speaker(first_speaker, self.bidding)
        self.signals = checked_signals(signals)
        self.length: int | None = None
        self.target = None if target is None else checked_target(target)
        if target is None:
            deals = BOOMPJE if length is None else length
            self.length = whole_number(_("the number of deals"), deals, 1, MAX_DEALS)
        elif length is not None:
            raise ValueError(_("a match has a number of deals or a target, not both"))
        self.honour_fours = true_or_false("honour_fours", honour_fours)
        super().__init__(parse_seat(leader), seed)
        self._rounds: list[_Round] = []
        self._deal_cards(shuffler(self._seed, 0))

    @property
    def number(self) -> int:
        return len(self._rounds)

    @property
    def offered(self) -> str | None:
        """The suit that was turned for this deal; None unless bidding is turned."""
        return self._rounds[-1].offered

    @property
    def calls(self) -> list[tuple[str, str]]:
        """Each seat that has spoken in this deal, with its suit or "pass"."""
        calls = self._rounds[-1].calls
        return list(zip(self._choosers(self.number - 1), calls, strict=False))

    @property
    def deal(self) -> Deal | None:
        """The current deal, once trumps are chosen."""
        return self._rounds[-1].deal

    @property
    def deals(self) -> list[Deal]:
        """Every deal in which trumps have been chosen."""
        return [each.deal for each in self._rounds if each.deal]

    @property
    def turn(self) -> str | None:
        if self.deal:
            return self.deal.turn
        return speaker_after(len(self.calls), self.leader, self.first_speaker)

    @property
    def sheet(self) -> list[Result]:
        return [deal.result() for deal in self.deals if deal.is_over]

    @property
    def totals(self) -> dict[str, int]:
        sheet = self.sheet
        return {side: sum(line.score[side] for line in sheet) for side in SIDES}

    @property
    def winner(self) -> str | None:
        """The side with the higher total; None before the end, and after a tie."""
        totals = self.totals
        if self.phase != "over" or len(set(totals.values())) == 1:
            return None
        return max(SIDES, key=totals.__getitem__)

    def view(self, seat: str) -> View | BiddingView:
        """In the last deals it has the standing, so that players go for the match."""
        return self.deal.view(seat) if self.deal else self.bidding_view(seat, len(self.calls))

    def bidding_view(self, seat: str, passes: int) -> BiddingView:
        """What `seat` knew in this deal when `passes` seats had passed."""
        seat, current = parse_seat(seat), self._rounds[-1]
        return BiddingView(
            seat,
            current.hands[seat],
            leader=self.leader,
            offered=current.offered,
            passes=calling.checked_passes(passes, current.calls.count(PASS)),
            bidding=self.bidding,
            first_speaker=self.first_speaker,
            standing=seen_from(seat, current.standing),
            **self._house_rules(),
        )

    def play(self, choice: str) -> None:
        """A suit or "pass" while bidding, then a card. A refused choice changes nothing."""
        if self.deal:
            self.deal.play(choice)
            return
        current = self._rounds[-1]
        speaker = self.bidding_view(str(self.turn), len(current.calls))
        call = speaker._legal_call(choice)
        current.calls.append(call)
        if call != PASS:
            table = self._house_rules()
            table.update(bidding=speaker._so_far(), standing=current.standing)
            current.deal = Deal(current.hands, call, speaker.seat, self.leader, **table)

    def _house_rules(self) -> dict[str, Any]:
        return {"rules": self.rules, "honour_fours": self.honour_fours, "signals": self.signals}

    def _is_decided(self) -> bool:
        if self.target is None:
            return self.number == self.length
        return is_won(self.totals["NS"], self.totals["EW"], self.target)

    def _next_standing(self) -> Standing | None:
        """For the deal that is about to start. A match of one deal is played for its score."""
        if self.length is not None:
            left = self.length - self.number
            if left > LAST_DEALS or self.length == 1:
                return None
            return Standing(self.totals["NS"], self.totals["EW"], deals_left=left)
        ours, theirs = self.totals.values()
        if self.target is None or self.target - max(ours, theirs) > LAST_POINTS:
            return None
        return Standing(ours, theirs, target=self.target)

    def _choosers(self, index: int) -> list[str]:
        each, leader = self._rounds[index], seat_after(self._first_leader, index)
        callers = [speaker_after(n, leader, self.first_speaker) for n in range(len(each.calls))]
        return callers + [seat for seat, _ in (each.deal._plays if each.deal else [])]

    def _deal_cards(self, chance: random.Random) -> None:
        pack = chance.sample(PACK, len(PACK))
        hands = {seat: cards_of(set_of(pack[index::4])) for index, seat in enumerate(SEATS)}
        offered = chance.choice(SUITS) if self.bidding == "turned" else None
        self._rounds.append(_Round(hands, offered, self._next_standing()))

    def _history(self) -> list[dict[str, Any]]:
        return [
            {
                "hands": {seat: list(hand) for seat, hand in each.hands.items()},
                "offered": each.offered,
                "calls": list(each.calls),
                "played": each.deal.played if each.deal else [],
            }
            for each in self._rounds
        ]

    def _restore(self, entry: object) -> None:
        saved = parsed(entry, _SavedRound, _("the deal"))
        require_one_reading(saved.hands, saved.played)
        hands = parse_hands(saved.hands, SEATS, 8)
        current = self._rounds[-1]
        current.hands = {seat: cards_of(hand) for seat, hand in hands.items()}
        current.offered = calling.checked_offer(saved.offered, self.bidding)
        for call in saved.calls:
            if self.deal:
                raise InvalidDealError(_("a call follows the choice of trumps"))
            self.play(call)
        if self.deal:
            self.deal._replay(saved.played)
        elif parse_cards(saved.played):
            raise InvalidDealError(_("cards are played before trumps are chosen"))
