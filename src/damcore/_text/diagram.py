"""Boards drawn as text and as SVG."""

from collections.abc import Iterable, Iterator

from .._board import Move
from .._rules.position import Position
from ..pieces import BLACK, WHITE, Piece
from .fen import write_fen

CELL = 40
LIGHT_SQUARE, DARK_SQUARE, MARKED_SQUARE = "#efdfbb", "#a9794c", "#3f8fdd"
FILL_AND_EDGE = {WHITE: ("#fbf7ee", "#6f6552"), BLACK: ("#2a2623", "#000")}
CROWN = "#d9a21b"
ARROW = "#1668c9"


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
    arrows: Iterable[Move] = (),
    flipped: bool = False,
    squares: Iterable[int] = (),
) -> str:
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
        f'<rect width="{side}" height="{side}" fill="{LIGHT_SQUARE}"/>'
    ]
    marked = set(squares)
    for square in geometry.squares:
        fill = MARKED_SQUARE if square in marked else DARK_SQUARE
        x, y = (middle - CELL // 2 for middle in centre(square))
        parts.append(
            f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/>'
            f'<text x="{x + 1}" y="{y + 8}" font-size="8" fill="#fff">{square}</text>'
        )
    for square, piece in position.piece_map().items():
        parts.extend(_piece(piece, *centre(square)))
    for move in arrows:
        parts.append(_arrow([centre(square) for square in (move.from_square, *move.path)]))
    return "".join(parts) + "</svg>"


def _piece(piece: Piece, x: int, y: int) -> Iterator[str]:
    fill, edge = FILL_AND_EDGE[piece.color]
    yield f'<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="{edge}"/>'
    if piece.king:
        yield f'<path d="M{x - 8} {y + 6}l-2-11 6 4 4-7 4 7 6-4-2 11z" fill="{CROWN}"/>'


def _arrow(points: list[tuple[int, int]]) -> str:
    line = " ".join(f"{x},{y}" for x, y in points)
    x, y = points[-1]
    return (
        f'<g opacity=".8"><polyline points="{line}" fill="none" stroke="{ARROW}" stroke-width="5" '
        f'stroke-linecap="round" stroke-linejoin="round"/>'
        f'<circle cx="{x}" cy="{y}" r="7" fill="{ARROW}"/></g>'
    )
