"""`damcore tables`"""

import click

from damcore import tables
from damcore.engine import MAX_THREADS
from damcore.tables import MAX_PIECES
from damcore.variants import INTERNATIONAL

from ..options import json_option
from ..output import print_json, progress_bar, report_note, report_warning
from ._options import fen_argument, moves_option, read_board
from ._positions import print_position


@click.group("tables")
def command() -> None:
    """Build and probe endgame tables for dammen.

    They live in your cache folder, or in $DAMCORE_TABLES. Once built, the engine uses them.

    \b
    Example:
      damcore tables build --pieces 4
      damcore tables probe "W:W33,46:B4,5"
    """


@command.command()
@click.option(
    "--pieces",
    type=click.IntRange(2, MAX_PIECES),
    default=4,
    show_default=True,
    metavar="N",
    help="Up to so many pieces: with distances up to 4, win, draw or loss for 5.",
)
@click.option(
    "--threads", type=click.IntRange(1, MAX_THREADS), metavar="N", help="[default: all cores]"
)
def build(pieces: int, threads: int | None) -> None:
    """Build the tables that are missing or damaged. If interrupted, run it again.

    \b
    Example:
      damcore tables build --pieces 5
    """
    work = tables.Build(pieces)
    for problem in work.problems:
        report_warning(f"{problem}; it is built again")
    if work.tables:
        size = f"{work.disk_bytes / 1e6:,.1f} MB"
        report_note(f"Building {work.tables} tables, which need up to {size} of disk.")
        with progress_bar("positions", work.positions) as advance:
            work.run(threads, advance)
    click.echo(f"The tables of up to {pieces} pieces are ready in {tables.folder()}")


@command.command()
@fen_argument
@moves_option
@json_option
def probe(fen: tuple[str, ...], moves: str, as_json: bool) -> None:
    """The result of a position and of every move, in theory: move counts are ignored.

    \b
    Example:
      damcore tables probe "W:W33,46:B4,5"
    """
    if not fen:
        raise click.UsageError('give the FEN of a position, as in "W:W33,46:B4,5"')
    board = read_board(fen, INTERNATIONAL.name, moves=moves)
    found = tables.probe(board)
    if as_json:
        results = [{"move": str(move), **vars(theory)} for move, theory in found.moves.items()]
        print_json({"fen": board.fen(), **vars(found), "moves": results})
        return
    print_position(board)
    click.secho(f"For {board.turn}: {_in_words(found)}", bold=True)
    for move, theory in found.moves.items():
        click.echo(f"  {move!s:<8} {_in_words(theory)}")


@command.command()
@json_option
def stats(as_json: bool) -> None:
    """Wins, draws and losses of each material that is built, with White to move.

    \b
    Example:
      damcore tables stats --json
    """
    built = tables.stats()
    if not built:
        raise ValueError(f"there are no tables in {tables.folder()}: run `damcore tables build`")
    if not as_json:
        click.echo(f"{'material':<9}{'wins':>13}{'draws':>13}{'losses':>13}  longest win (plies)")
    for row in built:
        if as_json:
            print_json(row._asdict())
        else:
            counts = f"{row.wins:13,}{row.draws:13,}{row.losses:13,}"
            click.echo(f"{row.material:<9}{counts}  {row.longest_win or '-':>11}")


def _in_words(theory: tables.Theory) -> str:
    if theory.plies is None:
        return theory.result
    return f"{theory.result} in {theory.plies} {'ply' if theory.plies == 1 else 'plies'}"
