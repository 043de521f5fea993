"""Cards and tables of figures for the terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

from damcore_support.catalogue import translated

from ..language import chosen_language
from ..output import say, styled

_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def shown(cards: Iterable[str]) -> str:
    """With suit symbols on a terminal; a pipe gets the cards as they are typed."""
    text = " ".join(cards)
    has_symbols = sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")
    return text.translate(_SYMBOLS).replace("T", "10") if has_symbols else text


def show(text: str = "", *, nl: bool = True) -> None:
    """Prints a line, with the red cards in red."""
    words = translated(text, chosen_language())
    say(re.sub(r"\w+[♦♥]", lambda card: styled(card[0], fg="red"), words), nl=nl)


def print_paragraph(text: str, indent: int = 0) -> None:
    width = min(max(shutil.get_terminal_size().columns - 1, 40), 100)
    words, margin = translated(text, chosen_language()), " " * indent
    say(textwrap.fill(words, width, initial_indent=margin, subsequent_indent=margin))


def print_rows(rows: Sequence[Sequence[object]], align: str) -> None:
    """`align` has < or > for each column."""
    texts = [[translated(cell, chosen_language()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        cells = zip(row, align, widths, strict=True)
        show("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())
