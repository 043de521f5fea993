"""A boompje: the deals of a klaverjas match, from choosing trumps to the score sheet."""

import random
from dataclasses import dataclass, field
from typing import Any

from .._errors import InvalidDealError
from .._input.keys import stored
from .._input.notation import parse_cards, parse_hands, parse_seat, parse_suit, require_one_reading
from .._input.values import one_of, true_or_false, whole_number
from .._pack import PACK, SEATS, SUITS, cards_of, seat_after, set_of
from .._play.match import BaseMatch, shuffler
from ._bidding import BIDDING_METHODS, PASS, RULES, BiddingView, parse_call
from ._deal import SIDES, Deal, Result, View

MAX_DEALS = 100


@dataclass
class _Round:
    hands: dict[str, list[str]]
    offered: str | None
    calls: list[str] = field(default_factory=list)
    deal: Deal | None = None


class Match(BaseMatch):
    """`phase` goes "bidding", "play", "scored" (until `next_deal`), and at last "over".

    `leader` leads the first deal. A match knows every hand: give players only `view(seat)`.
    """

    _FORMAT = "klaverjas match"
    _SEATS = SEATS
    _DEAL_WORD = "deal"
    _SETTINGS = ("rules", "bidding", "length", "leader", "honour_fours", "seed")

    def __init__(
        self,
        *,
        rules: str = "rotterdam",
        bidding: str = "forced",
        length: int = 16,
        leader: str = "S",
        honour_fours: bool = False,
        seed: int | None = None,
    ) -> None:
        self.rules = one_of(rules, RULES, "the rules")
        self.bidding = one_of(bidding, BIDDING_METHODS, "the bidding method")
        self.length = whole_number(length, 1, MAX_DEALS, "the number of deals")
        self.honour_fours = true_or_false(honour_fours, "honour_fours")
        super().__init__(parse_seat(leader), seed)
        self._rounds: list[_Round] = []
        self._deal_cards(shuffler(self._seed, 0))

    @property
    def number(self) -> int:
        return len(self._rounds)

    @property
    def offered(self) -> str | None:
        """The suit that was turned for this deal; None in forced bidding."""
        return self._rounds[-1].offered

    @property
    def calls(self) -> list[tuple[str, str]]:
        """Each seat that has spoken in this deal, with its suit or "pass"."""
        calls = self._rounds[-1].calls
        return [(seat_after(self.leader, index), call) for index, call in enumerate(calls)]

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
        return self.deal.turn if self.deal else seat_after(self.leader, len(self.calls))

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
        if self.deal:
            return self.deal.view(seat)
        return BiddingView(
            seat,
            self._rounds[-1].hands[parse_seat(seat)],
            leader=self.leader,
            offered=self.offered,
            passes=len(self.calls),
            rules=self.rules,
            honour_fours=self.honour_fours,
        )

    def play(self, choice: str) -> None:
        """A suit or "pass" while bidding, then a card. A refused choice changes nothing."""
        if self.deal:
            self.deal.play(choice)
            return
        current, passes = self._rounds[-1], len(self.calls)
        call = parse_call(choice, current.offered, passes)
        current.calls.append(call)
        if call != PASS:
            current.deal = Deal(
                current.hands,
                trump=call,
                declarer=seat_after(self.leader, passes),
                leader=self.leader,
                rules=self.rules,
                bidding={"method": self.bidding, "offered": current.offered, "passes": passes},
                honour_fours=self.honour_fours,
            )

    def _is_decided(self) -> bool:
        return self.number == self.length

    def _deal_cards(self, chance: random.Random) -> None:
        pack = chance.sample(PACK, len(PACK))
        hands = {seat: cards_of(set_of(pack[index::4])) for index, seat in enumerate(SEATS)}
        self._rounds.append(
            _Round(hands, chance.choice(SUITS) if self.bidding == "turned" else None)
        )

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
        entry = stored(entry, "the deal", ("hands", "calls", "played"), ("offered",))
        require_one_reading(entry["hands"], entry["played"])
        hands = parse_hands(entry["hands"], SEATS, 8)
        if "offered" in entry and self.bidding == "forced":
            raise InvalidDealError("in forced bidding no suit is offered")
        offered = parse_suit(entry.get("offered")) if self.bidding == "turned" else None
        self._rounds[-1] = _Round({seat: cards_of(hand) for seat, hand in hands.items()}, offered)
        if not isinstance(entry["calls"], list):
            raise InvalidDealError("the calls must be a list")
        for call in entry["calls"]:
            if self.deal:
                raise InvalidDealError("a call follows the choice of trumps")
            self.play(call)
        if self.deal:
            self.deal._replay(entry["played"])
        elif parse_cards(entry["played"]):
            raise InvalidDealError("cards are played before trumps are chosen")
