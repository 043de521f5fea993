"""Boards drawn as text and as SVG."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._board import Move
from .._rules.position import Position
from ..pieces import Piece
from .fen import write_fen

CELL = 40


class Palette(NamedTuple):
    light: str
    dark: str
    marked: str
    number: str
    arrow: str
    # These three are for White, then Black.
    piece: tuple[str, str]
    edge: tuple[str, str]
    crown: tuple[str, str]


COLOUR = Palette(
    light="#efdfbb",
    dark="#a9794c",
    marked="#3f8fdd",
    number="#fff",
    arrow="#1668c9",
    piece=("#fbf7ee", "#2a2623"),
    edge=("#6f6552", "#000"),
    crown=("#d9a21b", "#d9a21b"),
)
GREYS = Palette(
    light="#fff",
    dark="#c8c8c8",
    marked="#888",
    number="#000",
    arrow="#000",
    piece=("#fff", "#000"),
    edge=("#000", "#000"),
    crown=("#000", "#fff"),
)


def as_text(position: Position) -> str:
    """One line a row, with the row's square numbers beside it."""
    geometry, pieces = position.variant._geometry, position.piece_map()
    lines = []
    for row in range(geometry.size):
        squares = [geometry.square_on.get((row, column)) for column in range(geometry.size)]
        cells = (" " if s is None else pieces[s].symbol() if s in pieces else "." for s in squares)
        numbers = [square for square in squares if square]
        lines.append(f"{numbers[0]:2}  {' '.join(cells)}  {numbers[-1]:2}")
    return "\n".join(lines)


def as_svg(
    position: Position,
    arrows: Iterable[Move | Sequence[int]] = (),
    flipped: bool = False,
    squares: Iterable[int] = (),
    numbers: bool = True,
    palette: Palette = COLOUR,
) -> str:
    """An arrow follows a move, or goes through some squares."""
    geometry = position.variant._geometry
    side = geometry.size * CELL
    fen = write_fen(position.state, position.variant)

    def centre(square: int) -> tuple[int, int]:
        row, column = geometry.coordinates[square]
        x, y = column * CELL + CELL // 2, row * CELL + CELL // 2
        return (side - x, side - y) if flipped else (x, y)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" width="{side}" '
        f'height="{side}" role="img" font-family="sans-serif"><title>{fen}</title>'
        f'<rect width="{side}" height="{side}" fill="{palette.light}"/>'
    ]
    marked = set(squares)
    for square in geometry.squares:
        fill = palette.marked if square in marked else palette.dark
        x, y = (middle - CELL // 2 for middle in centre(square))
        parts.append(f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/>')
        if numbers:
            parts.append(
                f'<text x="{x + 1}" y="{y + 8}" font-size="8" fill="{palette.number}">'
                f"{square}</text>"
            )
    for square, piece in position.piece_map().items():
        parts.extend(_piece(piece, *centre(square), palette))
    for arrow in arrows:
        route = (arrow.from_square, *arrow.path) if isinstance(arrow, Move) else arrow
        parts.append(_arrow(list(map(centre, route)), palette.arrow))
    return "".join(parts) + "</svg>"


def _piece(piece: Piece, x: int, y: int, palette: Palette) -> Iterator[str]:
    fill, edge = palette.piece[piece.color], palette.edge[piece.color]
    yield f'<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="{edge}"/>'
    if piece.king:
        crown = palette.crown[piece.color]
        yield f'<path d="M{x - 8} {y + 6}l-2-11 6 4 4-7 4 7 6-4-2 11z" fill="{crown}"/>'


def _arrow(points: list[tuple[int, int]], colour: str) -> str:
    (from_x, from_y), (x, y) = points[-2:]
    angle = math.atan2(y - from_y, x - from_x)
    # The shaft ends inside the head, and the head's white edge shows it on a black piece.
    shaft = [*points[:-1], (round(x - 8 * math.cos(angle)), round(y - 8 * math.sin(angle)))]
    line = " ".join(f"{x},{y}" for x, y in shaft)
    return (
        f'<g opacity=".8"><polyline points="{line}" fill="none" stroke="{colour}" stroke-width="5" '
        f'stroke-linecap="round" stroke-linejoin="round"/><polygon points="6,0 -12,9 -12,-9" '
        f'fill="{colour}" stroke="#fff" '
        f'transform="translate({x} {y}) rotate({math.degrees(angle):.0f})"/></g>'
    )
