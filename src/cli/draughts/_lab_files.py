"""The positions that matches and benchmarks start from, and where played games are written."""

import os
from collections.abc import Iterable

import click

from damcore.lab.benchmark import Benchmark
from damcore.lab.games_file import GamesFile
from damcore.lab.positions import NamedPosition, is_heading, read_position
from damcore_support.catalogue import _

from ..batch import SOME_FAILED, check_outputs, numbered_lines, report_line
from ..output import report_note
from ._options import doubt_variant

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


def read_positions(
    path: str, variant: str, draw_rules: str, encoding: str | None
) -> tuple[list[NamedPosition], int]:
    """With the exit status: a line that is bad, or has nothing left to play, is reported."""
    positions, status = list[NamedPosition](), 0
    for number, text in numbered_lines(path, encoding):
        try:
            if isinstance(text, ValueError):
                raise text
            if not is_heading(text):
                read = read_position(text, variant, draw_rules)
                Benchmark.check(read)
                doubt_variant(read.board)
                positions.append(read._replace(name=read.name or f"position {len(positions) + 1}"))
        except ValueError as error:
            report_line(path, number, error)
            status = SOME_FAILED
    if not positions:
        raise ValueError(_("{path} has no position to search", path=path))
    return positions, status
