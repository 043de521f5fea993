"""Which tables there are, and in which order they can be built."""

import math
import re
from itertools import product
from typing import NamedTuple, Self

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._core import core
from ..board import Board
from ..pieces import Piece
from ..variants import Variant

MAX_PIECES = core.TABLE_LIMITS["pieces"]
MAX_PIECES_WITH_DISTANCES = 4

_ARMY = r"([1-9]|[KMDS]{1,9})"  # D and S are Dutch: dam and schijf
_NAME = re.compile(rf"{_ARMY}(?:VS?\.?|[-X:]|TEGEN|AGAINST){_ARMY}")


class Material(NamedTuple):
    """With White to move. The table also serves Black, with the board turned round."""

    white_men: int
    white_kings: int
    black_men: int
    black_kings: int

    @classmethod
    def of(cls, board: Board) -> Self:
        """With the side to move as White."""
        pieces = list(board.piece_map().values())
        kinds = product((board.turn, board.turn.opponent), (False, True))
        return cls(*(pieces.count(Piece(*kind)) for kind in kinds))

    @property
    def pieces(self) -> int:
        return sum(self)

    @property
    def has_distances(self) -> bool:
        return self.pieces <= MAX_PIECES_WITH_DISTANCES

    @property
    def swapped(self) -> "Material":
        return Material(self.black_men, self.black_kings, self.white_men, self.white_kings)

    def entries(self, variant: Variant) -> int:
        return math.prod(core.set_counts(variant._switches, self))

    def leads_to(self, other: "Material") -> bool:
        """By captures and crownings, with either side to move."""

        def may_become(men: int, kings: int, then_men: int, then_kings: int) -> bool:
            return then_men <= men and then_men + then_kings <= men + kings

        return any(
            may_become(*self[:2], *later[:2]) and may_become(*self[2:], *later[2:])
            for later in (other, other.swapped)
        )

    def __str__(self) -> str:
        """As in "KMMvK": kings and men."""
        white = "K" * self.white_kings + "M" * self.white_men
        return f"{white}v{'K' * self.black_kings}{'M' * self.black_men}"


def materials(pieces: int) -> list[Material]:
    """Each comes after all that a capture or a crowning can make of it."""
    most = min(pieces, MAX_PIECES)
    armies = [army for army in product(range(most), repeat=2) if 0 < sum(army) < most]
    found = [Material(*a, *b) for a, b in product(armies, repeat=2) if sum(a) + sum(b) <= most]
    return sorted(
        found, key=lambda m: (m.pieces, max(sum(m[:2]), sum(m[2:])), m.white_men + m.black_men)
    )


def read_material(text: str) -> Material:
    """Such as "KKMvKM". A number stands for so many men, which lead to every other such army."""
    found = isinstance(text, str) and _NAME.fullmatch("".join(text.split()).upper())
    if not found:
        message = _("{text} is no material: write 3v3, or kings and men as in KKMvKM")
        raise ValueError(message.format(text=quoted(text)))
    sizes: list[int] = []
    for army in found.groups():
        kings = sum(map(army.count, "KD"))
        sizes += (int(army), 0) if army.isdigit() else (len(army) - kings, kings)
    if sum(sizes) > MAX_PIECES:
        message = _("{text} has {pieces} pieces; tables hold {most} at most")
        raise ValueError(message.format(text=quoted(text), pieces=sum(sizes), most=MAX_PIECES))
    return Material(*sizes)
