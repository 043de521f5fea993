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
    rows = [
        (name, f"{found.expected:+.1f}", f"{found.error:.1f}", percent(found.nat_chance))
        for name, found in options.items()
    ]
    print_rows([(heading, pick(lang, "expected", "verwacht"), "±", "nat"), *rows], "<>>>")
    print_paragraph(advice.explain(lang))


def _call_name(call: str, lang: str) -> str:
    return pick(lang, "pass", "pas") if call == PASS else suit_name(call, lang)
