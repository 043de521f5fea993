"""`damcore pdn`"""

import itertools
import sys
from collections.abc import Iterable, Iterator

import click

from damcore.pdn import Game, format_game, write_games
from damcore.variants import INTERNATIONAL

from ..batch import check_outputs
from ..options import encoding_option, json_option
from ..output import print_json, printable
from ._pdn_input import Entry, Inputs, files_argument, players, variant_option

HEADER = f"{'game':>5} {'plies':>6}  {'result':8} players"


@click.command("pdn")
@files_argument
@click.option(
    "--output", "-o", metavar="OUT", help="Write the games as PDN 3.0; - is standard output."
)
@variant_option
@encoding_option
@json_option
def command(
    paths: tuple[str, ...],
    output: str | None,
    variant: str | None,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Check the games of PDN files (also .gz and .zip), and list or write them.

    An unreadable game is reported with its number, line and move, and left out of OUT.

    \b
    Example:
      damcore pdn tournament.pdn -o clean.pdn
    """
    if output == "-" and as_json:
        raise click.UsageError("--json and -o - both need standard output; choose one")
    check_outputs(paths, [output])
    inputs = Inputs(paths, variant, encoding)
    readable = _readable(inputs, as_json)
    games = (entry.game for entry in readable)
    if output == "-":
        sys.stdout.buffer.writelines(format_game(game).encode() for game in games)
    elif output is not None:
        _write(games, output)
    else:
        _list(inputs, readable, as_json)
    return inputs.status


def _readable(inputs: Inputs, as_json: bool) -> Iterator[Entry]:
    for entry in inputs.entries():
        inputs.warn(entry)
        if entry.game.error:
            inputs.fail(entry, entry.game.error)
        if as_json:
            print_json(_record(entry.game) | {"file": entry.file})
        if not entry.game.error:
            yield entry


def _write(games: Iterator[Game], output: str) -> None:
    # If nothing is readable, an older file of that name stays as it is.
    if first := next(games, None):
        write_games(itertools.chain([first], games), output)


def _list(inputs: Inputs, entries: Iterable[Entry], as_json: bool) -> None:
    file = None
    for entry in entries:
        if as_json:
            continue
        if entry.file != file:
            click.echo(
                HEADER if inputs.is_one_file(entry) else f"{printable(entry.file)}\n{HEADER}"
            )
        file, game = entry
        plies, result = len(game.main_line.nodes), printable(game.result)
        click.echo(f"{game.number:5} {plies:6}  {result:8} {players(game)}{_other_game(game)}")


def _other_game(game: Game) -> str:
    return "" if game.variant == INTERNATIONAL.name else f" ({game.variant})"


def _record(game: Game) -> dict[str, object]:
    return {
        "game": game.number,
        "tags": game.tags,
        "variant": None if game.error else game.variant,
        "plies": None if game.error else len(game.main_line.nodes),
        "final_fen": None if game.error else game.end().fen(),
        "error": game.error and str(game.error),
        "warnings": list(map(str, game.warnings)),
    }
