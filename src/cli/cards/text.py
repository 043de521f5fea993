"""Cards, tables of figures and advice for the terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from damcore_support.catalogue import _, pgettext, translated
from klaverjas import Advice, Estimate, TrumpAdvice, klaberjass
from klaverjas.words import SUIT_NAMES, percent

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


def call_word(call: str) -> str:
    return SUIT_NAMES.get(call) or pgettext("call", "pass")


def print_advice(advice: Advice[Any] | TrumpAdvice) -> None:
    if isinstance(advice, TrumpAdvice):
        heading = _("call")
        rows = {call_word(call): _figures(found) for call, found in advice.options.items()}
    else:
        heading = _("card")
        rows = {shown([card]): _figures(found) for card, found in advice.cards.items()}
    columns = next(iter(rows.values()))
    table = [[heading, *columns], *([name, *row.values()] for name, row in rows.items())]
    print_rows(table, "<" + ">" * len(columns))
    print_paragraph(advice.explain(chosen_language()))


def _figures(found: Estimate | klaberjass.Estimate) -> dict[str, str]:
    """By the heading of their column."""
    if isinstance(found, Estimate):
        row = {
            _("expected"): f"{found.expected:+.1f}",
            "±": f"{found.error:.1f}",
            "nat": percent(found.nat_chance),
        }
        if found.win_chance is not None:
            row[pgettext("cards", "match")] = percent(found.win_chance)
        return row
    return {
        _("expected"): f"{found.expected:+.2f}",
        "±": f"{found.error:.2f}",
        pgettext("cards", "win"): percent(found.win_chance),
        pgettext("cards", "tie"): percent(found.tie_chance),
        pgettext("cards", "margin"): f"{found.margin:+.0f}",
    }
