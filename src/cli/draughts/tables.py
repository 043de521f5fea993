"""`damcore tables`"""

import click

from damcore import WHITE, tables
from damcore.tables import MAX_PIECES, SHIPPED_PIECES
from damcore_support.catalogue import _, joined, ngettext, pgettext
from damcore_support.machine import MAX_THREADS

from ..options import count_option, json_option
from ..output import print_json, progress_bar, report_note, report_warning, say
from ._options import fen_argument, moves_option, read_board, variant_option
from ._positions import print_position

_RESULTS = {
    "win": pgettext("theory", "win"),
    "draw": pgettext("theory", "draw"),
    "loss": pgettext("theory", "loss"),
}


@click.group("tables")
def command() -> None:
    """Build and probe endgame tables.

    Those of up to four pieces come with damcore. Larger ones are built in your cache folder, or in
    $DAMCORE_TABLES, and the engine then uses them.

    \b
    Example:
      damcore tables build --pieces 5
      damcore tables probe "W:W33,46:B4,5"
    """


@command.command()
@count_option("--pieces", "Up to so many; beyond 4 without distances.  [default: 4]", 2, MAX_PIECES)
@click.option(
    "--material",
    metavar="NAME",
    help="Only this ending and those it leads to: 3v3, or kings and men as in KKMvKM.",
)
@variant_option
@count_option("--threads", "To build with.  [default: all cores]", 1, MAX_THREADS)
def build(pieces: int | None, material: str | None, variant: str, threads: int | None) -> None:
    """Build the tables that are missing or damaged. If interrupted, run it again.

    \b
    Example:
      damcore tables build --pieces 5
      damcore tables build --material 3v3
    """
    if pieces and material:
        raise click.UsageError(_("give either --pieces or --material"))
    pieces = pieces or (SHIPPED_PIECES if material is None else MAX_PIECES)
    if pieces <= SHIPPED_PIECES:
        report_note(_("Tables of up to four pieces come with damcore; `--pieces 5` adds to them."))
    work = tables.Build(pieces, material=material, variant=variant)
    for problem in work.problems:
        report_warning(_("{problem}; it is built again", problem=problem))
    if work.tables:
        work.check(threads)
        message = ngettext(
            "Building {n} table, which takes {needs}.",
            "Building {n} tables, which takes {needs}.",
            work.tables,
            needs=work.needs(threads),
        )
        report_note(message)
        with progress_bar(_("million positions"), round(work.positions / 1e6)) as advance:
            work.run(threads, lambda positions, name: advance(positions / 1e6, name))
    built = material or _("up to {pieces} pieces", pieces=pieces)
    say(_("The tables of {which} are ready in {folder}", which=built, folder=work.folder))


@command.command()
@fen_argument
@moves_option
@variant_option
@json_option
def probe(fen: tuple[str, ...], moves: str, variant: str, as_json: bool) -> None:
    """The result of a position and of every move, in theory: move counts are ignored.

    \b
    Example:
      damcore tables probe "W:W33,46:B4,5"
    """
    if not fen:
        raise click.UsageError(_('give the FEN of a position, as in "W:W33,46:B4,5"'))
    board = read_board(fen, variant, moves=moves)
    found = tables.probe(board)
    if as_json:
        results = [{"move": str(move), **vars(theory)} for move, theory in found.moves.items()]
        print_json({"fen": board.fen(), **vars(found), "moves": results})
        return
    print_position(board)
    heading = _("For White: {result}") if board.turn == WHITE else _("For Black: {result}")
    say(heading.format(result=_in_words(found)), bold=True)
    for move, theory in found.moves.items():
        say(joined(" ", [f"  {move!s:<8}", _in_words(theory)]))


@command.command()
@variant_option
@json_option
def stats(variant: str, as_json: bool) -> None:
    """Wins, draws and losses of each material that has a table, with White to move.

    \b
    Example:
      damcore tables stats --json
    """
    built = tables.stats(variant)
    if not as_json:
        say(_("material            wins          draws         losses  longest win (plies)"))
    for row in built:
        if as_json:
            print_json(row._asdict())
        else:
            counts = f"{row.wins:15,}{row.draws:15,}{row.losses:15,}"
            say(f"{row.material:<9}{counts}  {row.longest_win or '-':>11}")


def _in_words(theory: tables.Theory) -> str:
    result = _RESULTS[theory.result]
    if theory.plies is None:
        return result
    return ngettext("{result} in {n} ply", "{result} in {n} plies", theory.plies, result=result)
