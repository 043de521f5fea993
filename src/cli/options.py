"""Options and value types that commands of every program use."""

import math

import click

from damcore_support.catalogue import languages
from damcore_support.checks import MAX_SECONDS
from damcore_support.decoding import text_encoding

LANGUAGES = languages()


class Seconds(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A positive, finite duration; "0,5" and "2s" are read as meant."""

    name = "seconds"

    def convert(
        self, value: str | float, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            seconds = float(str(value).strip().removesuffix("s").replace(",", "."))
        except ValueError:
            seconds = math.nan
        if not 0 < seconds <= MAX_SECONDS:
            self.fail(f"{value!r} is not a number of seconds above 0 and up to a year", param, ctx)
        return seconds


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
language_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=LANGUAGES[0],
    show_default=True,
    help="Language of the text.",
)
encoding_option = click.option(
    "--encoding",
    type=text_encoding,
    metavar="NAME",
    help="Of the files read, such as utf-8 or cp1250.  [default: found from the text]",
)
