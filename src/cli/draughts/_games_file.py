"""Where the commands that play games write them."""

import os
from collections.abc import Iterable

import click

from damcore.lab.games_file import GamesFile
from damcore_support.catalogue import _

from ..batch import check_outputs
from ..output import report_note

games_option = click.option(
    "-o", "--pdn", "output", metavar="FILE", help="Add the games to this file."
)


def games_file(output: str | None, event: str, inputs: Iterable[str | None]) -> GamesFile | None:
    if output is None:
        return None
    check_outputs(inputs, [output])
    file = GamesFile(output, event)
    if os.path.isfile(output) and os.path.getsize(output):
        report_note(_("{path} exists: the games are added to it", path=output))
    return file
