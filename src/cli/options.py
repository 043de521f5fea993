"""Options and value types that commands of every program use."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import click

from damcore_support.catalogue import ENGLISH, _, languages
from damcore_support.checks import quoted, read_real, seconds
from damcore_support.decoding import text_encoding

from .language import chosen_language

Command = TypeVar("Command", bound=Callable[..., Any])


class Seconds(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A positive, finite duration; "0,5" and "2s" are read as meant."""

    name = "seconds"

    def convert(
        self, value: str | float, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        with suppress(ValueError):
            return seconds(self.name, read_real(self.name, str(value).strip().removesuffix("s")))
        message = _("{value} is not a number of seconds above 0 and up to a year")
        raise click.BadParameter(message.format(value=quoted(value)), ctx, param)


def count_option(
    names: str, help_text: str, lowest: int = 1, highest: int | None = None, **details: Any
) -> Callable[[Command], Command]:
    """A whole number, as in `count_option("--jobs -j", "How many.", 1, 64, default=2)`."""
    details = {"metavar": "N", "show_default": True, "help": help_text, **details}
    return click.option(*names.split(), type=click.IntRange(lowest, highest), **details)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
_language_option = partial(
    click.option,
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    default=chosen_language,
    help=f"Language of the text.  [default: {ENGLISH}]",
)
language_option = _language_option()
encoding_option = click.option(
    "--encoding",
    type=text_encoding,
    metavar="NAME",
    help="Of the files read, such as utf-8 or cp1250.  [default: found from the text]",
)


def add_language_option(command: click.Command) -> None:
    """Every command takes --lang, if only for its errors."""
    if not any("--lang" in parameter.opts for parameter in command.params):
        _language_option(expose_value=False)(command)
    for subcommand in getattr(command, "commands", {}).values():
        add_language_option(subcommand)
