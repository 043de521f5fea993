"""Options that several klaverjas commands take."""

from collections.abc import Callable

import click

from klaverjas import BIDDING_METHODS, RULES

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


honour_fours_option = click.option(
    "--honour-fours", is_flag=True, help="Four sevens, eights or nines are no roem."
)
