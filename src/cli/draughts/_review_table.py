"""A review on the terminal."""

import shutil
import textwrap

import click

from damcore import Color
from damcore.coach import Verdict
from damcore.coach._scoresheet import ERRORS, Reviewed, is_notable

from ..output import printable

COLOURS = {Verdict.INACCURACY: "cyan", Verdict.MISTAKE: "yellow", Verdict.BLUNDER: "red"}
NARROWEST_TEXT, WIDEST_TEXT = 30, 100


def print_review(reviewed: Reviewed, with_moves: bool) -> None:
    game = reviewed.game
    players = " - ".join(map(reviewed.player, Color))
    title = f"{reviewed.label('game')} {game.number}: {players}, {game.result}"
    click.secho(printable(title), bold=True)
    if details := reviewed.details():
        click.echo(printable(details))
    if with_moves and reviewed.review.moves:
        click.echo(f"{reviewed.label('scores')}\n")
        _print_moves(reviewed)
    click.echo()
    _print_summary(reviewed)
    click.echo()


def _print_moves(reviewed: Reviewed) -> None:
    judgements = reviewed.review.moves
    header = [reviewed.label(key) for key in ("move", "verdict", "score")]
    rows = [
        [_aligned(reviewed.move(index)), reviewed.verdict(judgement), reviewed.score(judgement)]
        for index, judgement in enumerate(judgements)
    ]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def cells(row: list[str]) -> str:
        return f"{row[0]:{widths[0]}}  {row[1]:{widths[1]}}  {row[2]:>{widths[2]}}  "

    indent = len(cells(header))
    room = min(
        max(shutil.get_terminal_size((120, 0)).columns - indent, NARROWEST_TEXT), WIDEST_TEXT
    )
    click.secho(cells(header) + reviewed.label("explanation"), underline=True)
    for row, judgement in zip(rows, judgements, strict=True):
        notes = [judgement.explanation] * is_notable(judgement) + reviewed.lines(judgement)
        lines = [
            part for note in notes for part in textwrap.wrap(note, room, break_on_hyphens=False)
        ]
        start = cells(row) if lines else cells(row).rstrip()
        text = f"\n{' ' * indent}".join(lines)
        click.echo(click.style(start, fg=COLOURS.get(judgement.verdict)) + text)


def _aligned(move: str) -> str:
    number, text = move.split()
    digits = number.rstrip(".")
    return f"{digits:>3}{number.removeprefix(digits):3} {text}"


def _print_summary(reviewed: Reviewed) -> None:
    names = [printable(reviewed.player(side)) for side in Color]
    headings = [reviewed.label(key) for key in ("accuracy", *ERRORS)]
    width = max(map(len, names))
    click.echo("  ".join([" " * width, *headings]))
    for side, name in zip(Color, names, strict=True):
        values = [reviewed.accuracy(side), *(reviewed.review.count(side, e) for e in ERRORS)]
        cells = (f"{v:>{len(h)}}" for v, h in zip(values, headings, strict=True))
        click.echo("  ".join([name.ljust(width), *cells]))
