"""Which tables there are, and in which order they can be built."""

from itertools import product
from typing import NamedTuple

from .._core import core

MAX_PIECES = core.TABLE_LIMITS["pieces"]
MAX_PIECES_WITH_DISTANCES = 4


class Material(NamedTuple):
    """With White to move. The table also serves Black, with the board turned round."""

    white_men: int
    white_kings: int
    black_men: int
    black_kings: int

    @property
    def pieces(self) -> int:
        return sum(self)

    @property
    def entries(self) -> int:
        return core.table_entries(*self)

    @property
    def has_distances(self) -> bool:
        return self.pieces <= MAX_PIECES_WITH_DISTANCES

    @property
    def swapped(self) -> "Material":
        return Material(self.black_men, self.black_kings, self.white_men, self.white_kings)

    def __str__(self) -> str:
        """As in "KMMvK": kings and men."""
        white = "K" * self.white_kings + "M" * self.white_men
        return f"{white}v{'K' * self.black_kings}{'M' * self.black_men}"


def materials(pieces: int) -> list[Material]:
    """Each comes after all that a capture or a crowning can make of it."""
    found = [
        material
        for material in map(Material._make, product(range(MAX_PIECES), repeat=4))
        if material.pieces <= min(pieces, MAX_PIECES) and any(material[:2]) and any(material[2:])
    ]
    return sorted(found, key=lambda m: (m.pieces, m.white_men + m.black_men))
