"""`damcore pdn`"""

import itertools
import sys
from collections.abc import Iterable, Iterator

import click

from damcore.pdn import Game, format_game, write_games

from ..batch import check_outputs
from ..options import json_option
from ..output import print_json, printable
from ._pdn_input import Problems, file_argument, open_games, players, variant_option

HEADER = f"{'game':>5} {'plies':>6}  {'result':8} players"


@click.command("pdn")
@file_argument
@click.option(
    "--output", "-o", metavar="OUT", help="Write the games as PDN 3.0; - is standard output."
)
@variant_option
@json_option
def command(path: str, output: str | None, variant: str | None, as_json: bool) -> int:
    """Check the games of a PDN file, list them, or write them as clean PDN 3.0.

    An unreadable game is reported with its number, line and move, and left out of OUT.

    \b
    Example:
      damcore pdn tournament.pdn -o clean.pdn
    """
    if output == "-" and as_json:
        raise click.UsageError("--json and -o - both need standard output; choose one")
    check_outputs([path], [output])
    problems = Problems(path)
    with open_games(path, variant) as games:
        readable = _readable(games, problems, as_json)
        if output == "-":
            sys.stdout.buffer.writelines(format_game(game).encode() for game in readable)
        elif output is not None:
            _write(readable, output)
        else:
            _list(readable, as_json)
    return problems.status


def _readable(games: Iterable[Game], problems: Problems, as_json: bool) -> Iterator[Game]:
    for game in games:
        problems.warn(game)
        if game.error:
            problems.fail(str(game.error))
        if as_json:
            print_json(_record(game))
        if not game.error:
            yield game


def _write(games: Iterator[Game], output: str) -> None:
    # If nothing is readable, an older file of that name stays as it is.
    if first := next(games, None):
        write_games(itertools.chain([first], games), output)


def _list(games: Iterable[Game], as_json: bool) -> None:
    for index, game in enumerate(games):
        if as_json:
            continue
        if index == 0:
            click.echo(HEADER)
        plies, result = len(game.main_line.nodes), printable(game.result)
        click.echo(f"{game.number:5} {plies:6}  {result:8} {players(game)}")


def _record(game: Game) -> dict[str, object]:
    return {
        "game": game.number,
        "tags": game.tags,
        "plies": None if game.error else len(game.main_line.nodes),
        "final_fen": None if game.error else game.end().fen(),
        "error": game.error and str(game.error),
        "warnings": list(map(str, game.warnings)),
    }
