"""The full player's sampler, for bots of other people's making."""

import random
from dataclasses import replace

from damcore_support.checks import seed_number, whole_number

from ..._coaching.verdicts import require_view
from ..._pack import SEATS, cards_of
from ..rules.deal import Deal, View
from ..rules.standing import seen_from
from .estimates import FULL, card_worlds

MAX_DEALS = 100_000


def sample_deals(
    view: View, n: int, *, seed: int | None = None, weighted: bool = True
) -> list[tuple[Deal, float]]:
    """`n` deals that fit all that `view` has seen, each with its weight. The weights sum to 1.

    The deals are drawn uniformly. A weight tells how well a deal explains the calls, the cards and
    the signals so far; without `weighted` they are all equal.
    """
    require_view(view, View)
    n = whole_number("n", n, 1, MAX_DEALS)
    chance = random.Random(None if seed is None else seed_number(seed))
    worlds = card_worlds(view, replace(FULL, weighted=weighted))
    drawn = [worlds.sample(chance.getrandbits(64)) for _ in range(n)]
    total = sum(weight for _, weight in drawn)
    # A deal has the standing of N-S, and seeing it from a seat twice gives that back.
    public = view._public() | {"standing": seen_from(view.seat, view.standing)}

    def deal(held: list[int]) -> Deal:
        hands = zip(SEATS, held, strict=True)
        return Deal(
            {seat: cards_of(h | view._cards_played_by(seat)) for seat, h in hands}, **public
        )

    return [(deal(held), weight / total) for held, weight in drawn]
