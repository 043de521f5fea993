"""A review on the terminal."""

import shutil
import textwrap

import click

from damcore.coach import Scoresheet, Season, Verdict

from ..output import printable

COLOURS = {Verdict.INACCURACY: "cyan", Verdict.MISTAKE: "yellow", Verdict.BLUNDER: "red"}
NARROWEST_TEXT, WIDEST_TEXT = 30, 100
SUMMARY = ("accuracy", "inaccuracies", "mistakes", "blunders")


def print_review(sheet: Scoresheet, with_moves: bool) -> None:
    players = " - ".join(player.name for player in sheet.players)
    title = f"{sheet.labels['game']} {sheet.game.number}: {players}, {sheet.game.result}"
    click.secho(printable(title), bold=True)
    if sheet.details:
        click.echo(printable(sheet.details))
    if with_moves and sheet.moves:
        click.echo(f"{sheet.labels['scores']}\n")
        _print_moves(sheet)
    click.echo()
    _print_summary(sheet)
    click.echo()


def print_season(season: Season) -> None:
    labels = season.labels
    click.secho(printable(season.heading), bold=True)
    rows = [[labels[key] for key in ("phase", "accuracy", "choices", "errors")]]
    rows += ([row.name, row.percentage, str(row.moves), str(row.errors)] for row in season.phases())
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *numbers in rows:
        click.echo("  ".join([name.ljust(first), *map(str.rjust, numbers, widths)]))
    kinds = season.kinds_of_error()
    click.secho(f"\n{labels['kinds_of_error' if kinds else 'no_errors']}", bold=bool(kinds))
    for kind in kinds:
        places = printable("; ".join(place.name for place in kind.places))
        text = f"{len(kind.places):3} x {kind.name}: {places}"
        click.echo(
            textwrap.fill(text, WIDEST_TEXT, subsequent_indent=" " * 6, break_on_hyphens=False)
        )
    click.echo()


def _print_moves(sheet: Scoresheet) -> None:
    header = [sheet.labels[key] for key in ("move", "verdict", "score")]
    rows = [[f"{_aligned(row.number)} {row.move}", row.verdict, row.score] for row in sheet.moves]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def cells(row: list[str]) -> str:
        return f"{row[0]:{widths[0]}}  {row[1]:{widths[1]}}  {row[2]:>{widths[2]}}  "

    indent = len(cells(header))
    room = min(
        max(shutil.get_terminal_size((120, 0)).columns - indent, NARROWEST_TEXT), WIDEST_TEXT
    )
    click.secho(cells(header) + sheet.labels["explanation"], underline=True)
    for row, move in zip(rows, sheet.moves, strict=True):
        notes = [move.explanation, *move.lines]
        lines = [
            part for note in notes for part in textwrap.wrap(note, room, break_on_hyphens=False)
        ]
        start = cells(row) if lines else cells(row).rstrip()
        text = f"\n{' ' * indent}".join(lines)
        click.echo(click.style(start, fg=COLOURS.get(move.judgement.verdict)) + text)


def _aligned(number: str) -> str:
    digits = number.rstrip(".")
    return f"{digits:>3}{number.removeprefix(digits):3}"


def _print_summary(sheet: Scoresheet) -> None:
    names = [printable(player.name) for player in sheet.players]
    width = max(map(len, names))
    click.echo("  ".join([" " * width, *(sheet.labels[key] for key in SUMMARY)]))
    for player, name in zip(sheet.players, names, strict=True):
        cells = (f"{getattr(player, key):>{len(sheet.labels[key])}}" for key in SUMMARY)
        click.echo("  ".join([name.ljust(width), *cells]))
