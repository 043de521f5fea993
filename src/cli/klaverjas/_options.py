"""Options that several klaverjas commands take."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import click

from damcore_support.catalogue import _
from klaverjas import BIDDING_METHODS, FIRST_SPEAKERS, RULES, SIGNALS

from ..cards.options import Command


def choice(
    name: str, values: Sequence[str], text: str, default: str | None = None, shown: str = ""
) -> Callable[[Command], Command]:
    """`shown` is the default for the help, where the library supplies it."""
    kind, note = click.Choice(values, case_sensitive=False), f"  [default: {shown or default}]"
    return click.option(name, type=kind, default=default, help=text + note * bool(shown or default))


def _total(text: str) -> int:
    """A number of points, also when written as 1,500 or 1.500."""
    digits = re.sub(r"^(\d{1,3})[.,](\d{3})$", r"\1\2", text.strip())
    if not re.fullmatch(r"\d{1,9}", digits):
        raise click.BadParameter(_("write a number of points, such as 1500"))
    return int(digits)


rules = partial(choice, "--rules", RULES, "Which rules apply.")
bidding = partial(choice, "--bidding", BIDDING_METHODS)
signals = partial(choice, "--signals", SIGNALS, "The signals that the table uses.")
first_speaker = partial(choice, "--first-speaker", FIRST_SPEAKERS, "Who starts in free bidding.")
target = partial(click.option, "--target", type=_total, metavar="POINTS")
declarer = click.option("--declarer", metavar="SEAT", help="Who chose trumps.")
leader = click.option("--leader", metavar="SEAT", help="Who leads the first trick.")
honour_fours = click.option(
    "--honour-fours", is_flag=True, help="Four sevens, eights or nines are no roem."
)
