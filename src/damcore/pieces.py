"""Colours and pieces."""

from enum import IntEnum
from typing import NamedTuple

__all__ = ["BLACK", "WHITE", "Color", "Piece"]


class Color(IntEnum):
    WHITE = 0
    BLACK = 1

    @property
    def opponent(self) -> "Color":
        return Color(1 - self)

    def __str__(self) -> str:
        return self.name.capitalize()

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)


WHITE, BLACK = Color.WHITE, Color.BLACK


class Piece(NamedTuple):
    color: Color
    king: bool

    def symbol(self) -> str:
        """`w` and `b` for men, `W` and `B` for kings."""
        return ("WB" if self.king else "wb")[self.color]
