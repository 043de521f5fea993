"""A game of Klaberjass: rounds until a player has enough game points."""

import random
from typing import Any, Self

from .._cards import PACK, parse_seat, seat_after
from .._errors import InvalidDealError
from .._inputs import stored, whole_number
from .._saved import match_seed, reading_deal, saved_match, shuffler
from ._deal import SEATS, Deal, View, opponent_of

FORMAT = "klaberjass match"
MAX_TARGET = 1000


def shuffled_deal(chance: random.Random, leader: str, ten_low: bool) -> Deal:
    """Three and three each, one card turned up, and three more each."""
    pack = chance.sample(PACK, len(PACK))
    hands = {
        leader: pack[0:3] + pack[6:9] + pack[13:16],
        opponent_of(leader): pack[3:6] + pack[9:12] + pack[16:19],
    }
    return Deal(hands, pack[12], leader, ten_low=ten_low)


class Match:
    """`phase` goes "play", "scored" (until `next_deal`), and at last "over".

    `leader` leads the first round. A match knows both hands: give players only `view(seat)`.
    """

    def __init__(
        self, *, target: int = 6, leader: str = "S", ten_low: bool = False, seed: int | None = None
    ) -> None:
        self.target = whole_number(target, 1, MAX_TARGET, "the number of game points")
        self.ten_low = ten_low
        self._seed = match_seed(seed)
        self._earlier_points = dict.fromkeys(SEATS, 0)
        self._deals = [shuffled_deal(shuffler(self._seed, 0), parse_seat(leader, SEATS), ten_low)]

    @property
    def phase(self) -> str:
        if not self.deal.is_over:
            return "play"
        return "over" if self.winner else "scored"

    @property
    def number(self) -> int:
        """Of the current round, from 1."""
        return len(self._deals)

    @property
    def leader(self) -> str:
        return self.deal.leader

    @property
    def dealer(self) -> str:
        return opponent_of(self.leader)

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

    def next_deal(self) -> None:
        if self.phase != "scored":
            raise InvalidDealError(
                "the match is over" if self.phase == "over" else "the last round is not finished"
            )
        self._earlier_points = self.totals
        chance = shuffler(self._seed, self.number)
        self._deals.append(shuffled_deal(chance, seat_after(self.leader, 1, SEATS), self.ten_low))

    def to_dict(self) -> dict[str, Any]:
        """For JSON. It holds the hidden cards and the seed."""
        return {
            "format": FORMAT,
            "version": 1,
            "target": self.target,
            "leader": self._deals[0].leader,
            "ten_low": self.ten_low,
            "seed": self._seed,
            "history": [
                {"hands": deal.hands, "turned": deal.turned, "played": deal.played}
                for deal in self._deals
            ],
        }

    @classmethod
    def from_dict(cls, record: object) -> Self:
        """Replays a saved match under the rules."""
        settings = ("target", "leader", "ten_low", "seed")
        record = saved_match(record, FORMAT, settings)
        match = cls(**{key: record[key] for key in settings})
        for index, entry in enumerate(record["history"]):
            with reading_deal(index + 1):
                if index:
                    match.next_deal()
                fields = stored(entry, "the round", ("hands", "turned", "played"))
                match._deals[-1] = Deal.from_dict(
                    {**fields, "leader": match.leader, "ten_low": match.ten_low}
                )
        return match

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_dict, (self.to_dict(),)
