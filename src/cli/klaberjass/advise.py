"""`klaberjass advise`"""

import re
from typing import Any

import click

from damcore_support.catalogue import _
from damcore_support.checks import quoted
from klaverjas.klaberjass import Announcement, View, advise

from ..cards import options
from ..cards.text import print_advice
from ..output import print_json

_ANNOUNCEMENT = re.compile(r"(\d)(?:[\s,]*(\w+?)(?:[\s,]*(?:(TRUMPS?|TROEF)|(PLAIN)))?)?")


@click.command("advise")
@options.view
@click.option("--turned", required=True, metavar="CARD", help="The card that sets trumps.")
@click.option("--leader", required=True, metavar="SEAT", help="Who leads the first trick: N or S.")
@click.option(
    "--announced",
    metavar="TEXT",
    help='What the opponent said of their best sequence: "3", "3 K", "3 K trumps" or "3 K plain".'
    "  [default: none]",
)
@click.option(
    "--shown", default="", metavar="CARDS", help="The sequences that the opponent showed."
)
@click.option(
    "--opponent", type=options.Level(), default="full", help="How well they play.  [default: full]"
)
@options.ten_low
@options.coach
def command(announced: str | None, opponent: str, lang: str, as_json: bool, **table: Any) -> None:
    """Tell which card gives the best chance to win the round.

    Each card gets the expected result in game points (from -1 to 1), its standard error, the
    chances to win and to tie, and the expected margin in points.

    \b
    Example:
      klaberjass advise --hand "JH 9H 7H AS TS 8C 7D QD KD" --turned AH --leader N \\
          --shown "TC JC QC KC" --played "KS"
    """
    limits = options.take_limits(table)
    said = None if announced is None else _parse_announcement(announced)
    advice = advise(View(announced=said, **table), opponent=opponent, **limits)
    if as_json:
        print_json(advice.to_dict(lang))
    else:
        print_advice(advice)


def _parse_announcement(text: str) -> Announcement:
    plain = text.strip().upper()
    if plain in ("", "NONE", "GEEN"):
        return Announcement()
    if not (parts := _ANNOUNCEMENT.fullmatch(plain)):
        problem = _(
            '--announced is none, or like "3", "3 K", "3 K trumps" or "3 K plain", not {text}'
        )
        raise click.UsageError(problem.format(text=quoted(text)))
    length, top, in_trumps, is_plain = parts.groups()
    return Announcement(int(length), top, bool(in_trumps) if in_trumps or is_plain else None)
