"""Advice as a table and a paragraph."""

from klaverjas import Advice
from klaverjas.klaberjass import Estimate
from klaverjas.words import percent, pick

from ..cards.text import print_paragraph, print_rows, shown


def print_advice(advice: Advice[Estimate], lang: str) -> None:
    heading = pick(lang, "card expected ± win tie margin", "kaart verwacht ± winst gelijk verschil")
    rows = [
        (
            shown([card]),
            f"{found.expected:+.2f}",
            f"{found.error:.2f}",
            percent(found.win_chance),
            percent(found.tie_chance),
            f"{found.margin:+.0f}",
        )
        for card, found in advice.cards.items()
    ]
    print_rows([heading.split(), *rows], "<>>>>>")
    print_paragraph(advice.explain(lang))
