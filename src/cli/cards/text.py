"""Cards and tables of figures for the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

import click

_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def shown(cards: Iterable[str]) -> str:
    """With suit symbols and colour on a terminal; a pipe gets the cards as they are typed."""
    if not sys.stdout.isatty() or not sys.stdout.encoding.lower().startswith("utf"):
        return " ".join(cards)
    return " ".join(
        click.style(
            card.translate(_SYMBOLS).replace("T", "10"), fg="red" if card[1] in "DH" else None
        )
        for card in cards
    )


def print_paragraph(text: str, indent: int = 0) -> None:
    width = min(max(shutil.get_terminal_size().columns - 1, 40), 100)
    margin = " " * indent
    click.echo(textwrap.fill(text, width, initial_indent=margin, subsequent_indent=margin))


def print_rows(rows: Sequence[Sequence[str]], align: str) -> None:
    """`align` has < or > for each column."""
    widths = [
        max(len(click.unstyle(cell)) for cell in column) for column in zip(*rows, strict=True)
    ]
    for row in rows:
        cells = (
            f"{cell:{side}{width + len(cell) - len(click.unstyle(cell))}}"
            for cell, side, width in zip(row, align, widths, strict=True)
        )
        click.echo("  ".join(cells).rstrip())
