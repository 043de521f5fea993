"""Advice as a table and a paragraph."""

from klaverjas import PASS, Advice, Estimate, TrumpAdvice
from klaverjas.words import percent, pick, suit_name

from ..cards.text import print_paragraph, print_rows, shown


def print_advice(advice: Advice[Estimate] | TrumpAdvice, lang: str) -> None:
    if isinstance(advice, TrumpAdvice):
        heading = pick(lang, "call", "keuze")
        options = {_call_name(call, lang): found for call, found in advice.options.items()}
    else:
        heading = pick(lang, "card", "kaart")
        options = {shown([card]): found for card, found in advice.cards.items()}
    rows = [[heading, pick(lang, "expected", "verwacht"), "±", "nat"]]
    for name, found in options.items():
        rows.append(
            [name, f"{found.expected:+.1f}", f"{found.error:.1f}", percent(found.nat_chance)]
        )
        if found.win_chance is not None:
            rows[-1].append(percent(found.win_chance))
    if len(rows[-1]) > len(rows[0]):
        rows[0].append(pick(lang, "match", "partij"))
    print_rows(rows, "<".ljust(len(rows[0]), ">"))
    print_paragraph(advice.explain(lang))


def _call_name(call: str, lang: str) -> str:
    return pick(lang, "pass", "pas") if call == PASS else suit_name(call, lang)
