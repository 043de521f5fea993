"""The value of a deal when everyone sees all the cards."""

from dataclasses import dataclass

from .._pack import PACK


@dataclass(frozen=True)
class Solution:
    """`cards` has the value of each legal card, best first; `value` is that of the best."""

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
