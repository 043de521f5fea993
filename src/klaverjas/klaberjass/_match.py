"""A game of Klaberjass: rounds until a player has enough game points."""

import random
from typing import Any

from msgspec import Struct

from damcore_support.catalogue import _
from damcore_support.checks import whole_number

from .._input.keys import parsed
from .._input.notation import CardList, parse_seat
from .._pack import PACK
from .._play.match import BaseMatch, SavedMatch, shuffler
from ._deal import SEATS, Deal, View, opponent_of

MAX_TARGET = 1000


class _Saved(SavedMatch, kw_only=True):
    target: int
    ten_low: bool


class _SavedRound(Struct):
    hands: dict[str, CardList]
    turned: str
    played: CardList


def _shuffled_deal(chance: random.Random, leader: str, ten_low: bool) -> Deal:
    """Three and three each, one card turned up, and three more each."""
    pack = chance.sample(PACK, len(PACK))
    hands = {
        leader: pack[0:3] + pack[6:9] + pack[13:16],
        opponent_of(leader): pack[3:6] + pack[9:12] + pack[16:19],
    }
    return Deal(hands, pack[12], leader, ten_low=ten_low)


class Match(BaseMatch):
    """`phase` goes "play", "scored" (until `next_deal`), and at last "over".

    `leader` leads the first round. A match knows both hands: give players only `view(seat)`.
    """

    _FORMAT = "klaberjass match"
    _SEATS = SEATS
    _SAVED = _Saved

    def __init__(
        self, *, target: int = 6, leader: str = "S", ten_low: bool = False, seed: int | None = None
    ) -> None:
        self.target = whole_number(_("the number of game points"), target, 1, MAX_TARGET)
        self.ten_low = ten_low
        super().__init__(parse_seat(leader, SEATS), seed)
        self._earlier_points = dict.fromkeys(SEATS, 0)
        self._deals = [_shuffled_deal(shuffler(self._seed, 0), self._first_leader, ten_low)]

    @property
    def number(self) -> int:
        return len(self._deals)

    @property
    def deal(self) -> Deal:
        return self._deals[-1]

    @property
    def deals(self) -> list[Deal]:
        return list(self._deals)

    @property
    def turn(self) -> str | None:
        return self.deal.turn

    @property
    def totals(self) -> dict[str, int]:
        """The game points."""
        return {
            seat: won + (self.deal.winner == seat) for seat, won in self._earlier_points.items()
        }

    @property
    def winner(self) -> str | None:
        return next((seat for seat, won in self.totals.items() if won >= self.target), None)

    def view(self, seat: str) -> View:
        return self.deal.view(seat)

    def play(self, choice: str) -> None:
        """A card for the seat whose turn it is. A refused card changes nothing."""
        self.deal.play(choice)

    def _is_decided(self) -> bool:
        return self.winner is not None

    def _deal_cards(self, chance: random.Random) -> None:
        self._earlier_points = self.totals
        self._deals.append(_shuffled_deal(chance, self.dealer, self.ten_low))

    def _choosers(self, index: int) -> list[str]:
        return [seat for seat, _ in self._deals[index]._plays]

    def _history(self) -> list[dict[str, Any]]:
        return [
            {"hands": deal.hands, "turned": deal.turned, "played": deal.played}
            for deal in self._deals
        ]

    def _restore(self, entry: object) -> None:
        saved = parsed(entry, _SavedRound, _("the deal"))
        self._deals[-1] = Deal(
            saved.hands, saved.turned, self.leader, played=saved.played, ten_low=self.ten_low
        )
