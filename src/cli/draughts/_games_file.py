"""Where the commands that play games write them."""

from collections.abc import Iterable

import click

from damcore.lab.games_file import GamesFile

from ..batch import check_outputs

games_option = click.option(
    "-o", "--pdn", "output", metavar="FILE", help="Write the games to this file."
)


def games_file(output: str | None, event: str, inputs: Iterable[str | None]) -> GamesFile | None:
    if output is None:
        return None
    check_outputs(inputs, [output])
    return GamesFile(output, event)
