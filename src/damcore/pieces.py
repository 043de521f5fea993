"""Colours and pieces."""

from enum import IntEnum
from typing import NamedTuple

from damcore_support.catalogue import pgettext


class Color(IntEnum):
    WHITE = 0
    BLACK = 1

    @property
    def opponent(self) -> "Color":
        return Color(1 - self)

    @property
    def title(self) -> str:
        """For use in a message, with which it is translated."""
        return _TITLES[self]

    def __str__(self) -> str:
        return self.name.capitalize()

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)


WHITE, BLACK = Color.WHITE, Color.BLACK
_TITLES = pgettext("in a sentence", "White"), pgettext("in a sentence", "Black")


class Piece(NamedTuple):
    color: Color
    king: bool

    def symbol(self) -> str:
        """`w` and `b` for men, `W` and `B` for kings."""
        return ("WB" if self.king else "wb")[self.color]
