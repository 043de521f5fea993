"""Options that several klaverjas commands take."""

import re
from collections.abc import Callable

import click

from damcore_support.catalogue import _
from klaverjas import BIDDING_METHODS, FIRST_SPEAKERS, RULES, SIGNALS

from ..cards.options import Command


def rules_option(
    help_text: str = "Which rules apply.", default: str | None = RULES[0]
) -> Callable[[Command], Command]:
    return click.option(
        "--rules",
        type=click.Choice(RULES, case_sensitive=False),
        default=default,
        help=f"{help_text}  [default: {RULES[0]}]",
    )


def bidding_option(help_text: str, default: str | None = None) -> Callable[[Command], Command]:
    methods = click.Choice(BIDDING_METHODS, case_sensitive=False)
    return click.option("--bidding", type=methods, default=default, help=help_text)


def signals_option(
    help_text: str, default: str | None = SIGNALS[0], name: str = "--signals"
) -> Callable[[Command], Command]:
    kinds = click.Choice(SIGNALS, case_sensitive=False)
    return click.option(name, type=kinds, default=default, help=help_text)


def first_speaker_option(default: str | None = FIRST_SPEAKERS[0]) -> Callable[[Command], Command]:
    return click.option(
        "--first-speaker",
        type=click.Choice(FIRST_SPEAKERS, case_sensitive=False),
        default=default,
        help="Who speaks first in free bidding.  [default: leader]",
    )


def target_option(help_text: str) -> Callable[[Command], Command]:
    return click.option("--target", type=Total(), metavar="POINTS", help=help_text)


class Total(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A number of points, also when written as 1,500 or 1.500."""

    name = "points"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> int:
        digits = re.sub(r"^(\d{1,3})[.,](\d{3})$", r"\1\2", str(value).strip())
        if not re.fullmatch(r"\d{1,9}", digits):
            self.fail(_("write a number of points, such as 1500"), param, ctx)
        return int(digits)


declarer_option = click.option("--declarer", metavar="SEAT", help="Who chose trumps.")
leader_option = click.option("--leader", metavar="SEAT", help="Who leads the first trick.")
honour_fours_option = click.option(
    "--honour-fours", is_flag=True, help="Four sevens, eights or nines are no roem."
)
