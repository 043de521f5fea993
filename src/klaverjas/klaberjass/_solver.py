"""The value of a Klaberjass round when both players see both hands."""

from .. import _core
from .._input.notation import parse_seat
from .._play.tricks import Solution, ranked
from ._deal import SEATS, Deal, opponent_of


def solve(deal: Deal, seat: str | None = None) -> Solution:
    """The final lead in points of `seat` (default: the leader) under best play with open cards.

    Sequences and the tricks already taken count, so the seat wins the round if it is above zero.
    """
    if not isinstance(deal, Deal):
        raise TypeError(f"solve needs a Klaberjass Deal, not {type(deal).__name__}")
    seat = deal.leader if seat is None else parse_seat(seat, SEATS)
    so_far, mover = deal._lead_of(seat), deal.turn
    if mover is None:
        return Solution(so_far, {})
    own, other = (deal._dealt[each] & ~deal._gone for each in (mover, opponent_of(mover)))
    margins = _core.klaberjass_solve(deal._trump_number, deal.ten_low, own, other, deal._led)
    sign = 1 if mover == seat else -1
    return ranked({card: so_far + sign * rest for card, rest in margins.items()}, mover == seat)
