"""Where the commands that play games write them."""

import os
from collections.abc import Iterable

import click

from damcore.lab.games_file import GamesFile

from ..batch import refuse_overwriting

games_option = click.option(
    "-o", "--pdn", "output", metavar="FILE", help="Write the games to this file."
)


def games_file(output: str | None, event: str, inputs: Iterable[str | None]) -> GamesFile | None:
    if output is None:
        return None
    for path in map(os.path.expanduser, filter(None, inputs)):
        if os.path.exists(path):
            refuse_overwriting(path, output)
    return GamesFile(output, event)
