"""`damcore pdn`"""

import itertools
from collections.abc import Iterable, Iterator

import click

from damcore.pdn import Game, format_game
from damcore.variants import INTERNATIONAL
from damcore_support.catalogue import _
from damcore_support.files import written_whole

from ..batch import check_outputs
from ..options import encoding_option, json_option
from ..output import print_file, print_json, printable, say
from ._pdn_input import Entry, Inputs, files_argument, players, variant_option

HEADER = _(" game  plies  result   players")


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
    A file that is in the way of OUT is kept as OUT.bak.

    \b
    Example:
      damcore pdn tournament.pdn -o clean.pdn
    """
    if output == "-" and as_json:
        raise click.UsageError(_("--json and -o - both need standard output; choose one"))
    check_outputs(paths, [output])
    inputs = Inputs(paths, variant, encoding)
    readable = _readable(inputs, as_json)
    if output is None:
        _list(inputs, readable, as_json)
    else:
        _write(_undamaged(inputs, readable, encoding), output)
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


def _undamaged(inputs: Inputs, entries: Iterable[Entry], encoding: str | None) -> Iterator[str]:
    """Each game as PDN. One with letters that could not be read waits for the right encoding."""
    for entry in entries:
        text = format_game(entry.game)
        if "\ufffd" in text and encoding is None:
            message = _(
                "game {game} is left out, as it has unreadable letters: name its --encoding"
            )
            inputs.fail(entry, message.format(game=entry.game.number))
        else:
            yield text


def _write(games: Iterator[str], output: str) -> None:
    if output == "-":
        for text in games:
            print_file(text)
    # If nothing is readable, an older file of that name stays as it is.
    elif first := next(games, None):
        with written_whole(output, keep_old=True) as file:
            file.writelines(itertools.chain([first], games))


def _list(inputs: Inputs, entries: Iterable[Entry], as_json: bool) -> None:
    file = None
    for entry in entries:
        if as_json:
            continue
        if entry.file != file:
            if not inputs.is_one_file(entry):
                say(printable(entry.file))
            say(HEADER)
        file, game = entry
        plies, result = len(game.main_line.nodes), printable(game.result)
        say(f"{game.number:5} {plies:6}  {result:8} {players(game)}{_other_game(game)}")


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
