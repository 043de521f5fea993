"""Positions to print: a diagram or a sheet of them, as SVG, PNG or PDF."""

import html
import itertools
import json
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from damcore_support.catalogue import _, listed
from damcore_support.checks import one_of, quoted, whole_number
from damcore_support.files import PathLike, written_whole

from ._text.diagram import CELL, COLOUR, GREYS, as_svg
from .board import Board, Move

__all__ = ["Diagram", "render", "save"]

FORMATS = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}
COLUMNS, ON_A_PAGE = 3, 12
MOST_IN_AN_IMAGE, MOST_IN_A_PDF = 48, 1200
MAX_CAPTION, MAX_ARROWS = 300, 100

# In the units of the board's drawing.
_BOARD, _MARGIN, _FONT_SIZE, _LINE_HEIGHT = 10 * CELL, 16, 20, 25
_COLUMN = _BOARD + 2 * _MARGIN
# Typst has this font built in, with Latin, Greek and Cyrillic letters.
_FONT = "Libertinus Serif"
# Users' text reaches Typst only inside an image, so it is never read as markup.
_DOCUMENT = b"""
#set document(date: none)
#set page(width: float(sys.inputs.millimetres) * 1mm, height: auto, margin: 0mm)
#set page(width: 210mm, height: 297mm, margin: 10mm) if sys.inputs.paper == "a4"
#for svg in json(bytes(sys.inputs.pages)) {
  let height = if sys.inputs.paper == "a4" { 100% } else { auto }
  let picture = image(bytes(svg), format: "svg", width: 100%, height: height, fit: "contain")
  page(picture)
}
"""


class Diagram:
    """A board as it stands now, with what is drawn on it and written under it.

    An arrow is a `Move`, some squares, or text such as "32-28". It need not be a legal move.
    """

    def __init__(
        self,
        board: Board,
        caption: str = "",
        arrows: Iterable[Move | Sequence[int] | str] = (),
        flipped: bool = False,
    ) -> None:
        if not isinstance(board, Board):
            raise ValueError(_("expected a damcore.Board, not {kind}", kind=type(board).__name__))
        self._position, self._flipped = board._position(), flipped
        self._caption = _lines(caption, _BOARD)
        given = [arrows] if isinstance(arrows, str | Move) else arrows
        routes = (_route(board, arrow) for each in given for arrow in _separate(each))
        self._routes = list(itertools.islice(routes, MAX_ARROWS + 1))
        if len(self._routes) > MAX_ARROWS:
            raise ValueError(_("a diagram has at most {most} arrows", most=MAX_ARROWS))

    def _drawn(self, x: int, y: int, numbers: bool, colour: bool) -> str:
        palette = COLOUR if colour else GREYS
        board = as_svg(self._position, self._routes, self._flipped, (), numbers, palette)
        scale = _BOARD / (self._position.variant._geometry.size * CELL)
        frame = f'<rect width="{_BOARD}" height="{_BOARD}" fill="none" stroke="#000"/>'
        return (
            f'<g transform="translate({x} {y})"><g transform="scale({scale:g})">{board}</g>'
            f"{frame}{_text(self._caption, _BOARD // 2, _BOARD)}</g>"
        )


def render(
    diagrams: Diagram | Iterable[Diagram],
    format: str = "svg",
    *,
    title: str = "",
    numbers: bool = False,
    colour: bool = True,
) -> bytes:
    """The content of a file. Several diagrams make a sheet, which in a PDF has A4 pages."""
    format = one_of("format", format, list(FORMATS))
    most = MOST_IN_A_PDF if format == "pdf" else MOST_IN_AN_IMAGE
    given = diagrams if isinstance(diagrams, Iterable) else [diagrams]
    shown = list(itertools.islice(given, most + 1))
    if not shown:
        raise ValueError(_("there is no position to draw"))
    if len(shown) > most:
        message = _("an image holds at most {image} diagrams, and a PDF {pdf:,}")
        raise ValueError(message.format(image=MOST_IN_AN_IMAGE, pdf=MOST_IN_A_PDF))
    for diagram in shown:
        if not isinstance(diagram, Diagram):
            raise ValueError(_("expected a Diagram, not {kind}", kind=type(diagram).__name__))
    is_a4 = format == "pdf" and len(shown) > 1
    columns = COLUMNS if is_a4 else min(COLUMNS, len(shown))
    pages = [
        _page(_batches(on_page, columns), columns, title, numbers, colour, is_a4)
        for on_page in _batches(shown, ON_A_PAGE if is_a4 else most)
    ]
    if format == "svg":
        return pages[0].encode()
    import typst

    inputs = {
        "pages": json.dumps(pages),
        "paper": "a4" if is_a4 else "fitted",
        "millimetres": str(min(100 * columns, 190)),
    }
    content = typst.compile(
        _DOCUMENT, format="png" if format == "png" else "pdf", ppi=300, sys_inputs=inputs
    )
    assert isinstance(content, bytes), "a PNG has one page"
    return content


def save(
    diagrams: Diagram | Iterable[Diagram],
    path: PathLike,
    *,
    title: str = "",
    numbers: bool = False,
    colour: bool = True,
) -> None:
    """As `render`, in the format that the name ends in. A file that is there stays as NAME.bak."""
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in FORMATS:
        endings = listed((f".{name}" for name in FORMATS), either=True)
        raise ValueError(_("{path} must end in {endings}", path=path, endings=endings))
    content = render(diagrams, format, title=title, numbers=numbers, colour=colour)
    with written_whole(path, "wb", keep_old=True) as file:
        file.write(content)


def _separate(arrow: Move | Sequence[int] | str) -> Sequence[Move | Sequence[int] | str]:
    if not isinstance(arrow, str):
        return [arrow]
    return re.findall(r"[^\s,;]+", re.sub(" ?([-–xX×:]) ?", r"\1", " ".join(arrow.split())))


def _route(board: Board, arrow: Move | Sequence[int] | str) -> list[int]:
    if isinstance(arrow, str):
        with suppress(ValueError):
            arrow = board.parse_move(arrow)  # a capture is drawn along its route
    squares: Sequence[object] = ()
    if isinstance(arrow, Move):
        squares = (arrow.from_square, *arrow.path)
    elif not isinstance(arrow, str):
        squares = arrow if isinstance(arrow, Sequence) else ()
    elif re.fullmatch("[0-9]{1,3}(?:[-–xX×:][0-9]{1,3})+", arrow):
        squares = [int(square) for square in re.findall("[0-9]+", arrow)]
    if not 2 <= len(squares) <= 50 or any(a == b for a, b in itertools.pairwise(squares)):
        raise ValueError(_("{text} is not an arrow: write it like 32-28", text=quoted(arrow)))
    last = len(board._variant._geometry.squares)
    return [whole_number(_("the square of an arrow"), square, 1, last) for square in squares]


def _page(
    rows: list[list[Diagram]], columns: int, title: str, numbers: bool, colour: bool, is_a4: bool
) -> str:
    width = columns * _COLUMN
    heading = _lines(title, width - 2 * _MARGIN)
    parts = [f'<g font-weight="bold">{_text(heading, width // 2, 0)}</g>']
    top = len(heading) * _LINE_HEIGHT + _MARGIN
    for row in rows:
        for column, diagram in enumerate(row):
            parts.append(diagram._drawn(column * _COLUMN + _MARGIN, top, numbers, colour))
        top += _COLUMN + max(len(diagram._caption) for diagram in row) * _LINE_HEIGHT
    # A page that is not full keeps the shape of A4 within its margins, so its rows start on top.
    height = max(top - _MARGIN, width * 277 // 190 if is_a4 else 0)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}"><rect width="{width}" height="{height}" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )


def _text(lines: list[str], middle: int, top: int) -> str:
    return "".join(
        f'<text x="{middle}" y="{top + number * _LINE_HEIGHT}" font-family="{_FONT}, serif" '
        f'font-size="{_FONT_SIZE}" text-anchor="middle">{html.escape(line)}</text>'
        for number, line in enumerate(lines, start=1)
    )


def _lines(text: str, width: int) -> list[str]:
    """SVG does not wrap text, and the viewer's font is unknown: so widths are estimated."""
    if not isinstance(text, str) or len(text) > MAX_CAPTION:
        raise ValueError(
            _("a caption or title is text of at most {most} characters", most=MAX_CAPTION)
        )
    lines = []
    for line in unicodedata.normalize("NFC", text).splitlines():
        if line := "".join(filter(str.isprintable, " ".join(line.split()))):
            lines += textwrap.wrap(line, int(width / _FONT_SIZE / fmean(map(_ems, line))))
    return lines


def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MWЖФШЩЮЫ—":
        return 1
    return 0.75 if character.isupper() or character in "mwжфшщюы" else 0.5


def _batches(diagrams: list[Diagram], size: int) -> list[list[Diagram]]:
    return [diagrams[start : start + size] for start in range(0, len(diagrams), size)]
