"""Advice as a table and a paragraph."""

from typing import Any

from damcore_support.catalogue import _, pgettext
from klaverjas import Advice, Estimate, TrumpAdvice, klaberjass
from klaverjas.words import SUIT_NAMES, percent

from ..language import chosen_language
from .text import print_paragraph, print_rows, shown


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
