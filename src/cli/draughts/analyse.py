"""`damcore analyse`"""

import click

from damcore.engine import DEFAULT_SECONDS
from damcore.lab.analyses import Analyser, Findings, Position, Setup
from damcore.lab.positions import read_moves
from damcore_support.catalogue import _

from ..batch import SOME_FAILED
from ..interrupts import CtrlC
from ..options import Seconds, encoding_option, json_option, language_option
from ..output import print_json, say
from ._analysis_report import Report, analysis_record
from ._options import (
    draw_rules_option,
    engine_options,
    if_given,
    limit_options,
    moves_option,
    read_board,
    variant_option,
    weights_option,
)
from ._position_files import PositionList, after_moves, file_among, is_pdn, work_through
from ._workers import jobs_option, scheduler_option


@click.command("analyse")
@click.argument("fen", nargs=-1, metavar="[FEN | FILE.pdn]")
@moves_option
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Of the file.  [default: 1]")
@click.option(
    "--move", metavar="N[...]", help="Before move 24, or 24... for the reply.  [default: the end]"
)
@click.option("--time", type=Seconds(), help=f"Think this long.  [default: {DEFAULT_SECONDS:g}]")
@limit_options
@click.option("--infinite", is_flag=True, help="Think until Ctrl-C, or until all is proven.")
@click.option("--only", metavar="MOVES", help='Choose among these, as in "32-28 33-28".')
@click.option(
    "--multipv", type=click.IntRange(min=1), default=1, metavar="N", help="Show the N best lines."
)
@click.option("--explain", is_flag=True, help="Say why the best move is best.")
@language_option
@engine_options
@weights_option
@click.option("--file", "path", metavar="FENS", help="Analyse one FEN a line; - is standard input.")
@jobs_option
@scheduler_option
@encoding_option
@variant_option
@draw_rules_option
@json_option
def command(
    fen: tuple[str, ...],
    moves: str,
    game: int | None,
    move: str | None,
    time: float | None,
    depth: int | None,
    nodes: int | None,
    infinite: bool,
    only: str | None,
    multipv: int,
    explain: bool,
    lang: str,
    threads: int | None,
    hash_mb: int | None,
    table_cache: int,
    no_tables: bool,
    weights: str | None,
    path: str | None,
    jobs: int | None,
    scheduler: str | None,
    encoding: str | None,
    variant: str,
    draw_rules: str,
    as_json: bool,
) -> int:
    """Find the best move of a position (default: the start), or of one in a game.

    Scores are in men, for the side to move. Ctrl-C stops and prints the best line so far.

    \b
    Examples:
      damcore analyse "W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26" --time 1
      damcore analyse games.pdn --game 3 --move 24
    """
    if fen and path is not None:
        raise click.UsageError(_("give either a FEN or --file, not both"))
    path = file_among(fen) or path
    is_in_a_game = game is not None or move is not None or is_pdn(path or "")
    if is_in_a_game and path is None:
        if len(fen) != 1 or ":" in fen[0]:
            raise click.UsageError(_("--game and --move need a PDN file"))
        path = fen[0]
    is_list = path is not None and not is_in_a_game
    is_limited = (time, depth, nodes) != (None, None, None)
    if infinite and (is_limited or is_list):
        raise click.UsageError(
            _("--infinite takes one position, and no --time, --depth or --nodes")
        )
    if not is_limited and not infinite:
        time = DEFAULT_SECONDS
    setup = Setup(time, depth, nodes, threads, hash_mb, not no_tables, table_cache, weights)
    analyser = Analyser(multipv, lang if explain else None, keeps_depths=not as_json)

    def prepare(position: Position) -> Position:
        position = after_moves(position, moves)
        if only is None:
            return position
        return position._replace(only=read_moves(position.board, only, "--only"))

    def show(position: Position, findings: Findings, report: Report | None = None) -> None:
        if as_json:
            print_json(analysis_record(position, findings))
            return
        (report or Report(position)).print_verdict(findings)
        if is_list:
            say()

    def analyse_here(setup: Setup, position: Position) -> None:
        report = Report(position)
        with CtrlC() as ctrl_c, ctrl_c.held():
            on_depth = None if as_json else report.print_depth
            show(position, analyser(setup, position, on_depth, lambda: ctrl_c.is_pressed), report)

    if path is None:
        analyse_here(setup, prepare(Position(read_board(fen, variant, draw_rules))))
    elif is_in_a_game:
        from ._pdn_input import Inputs
        from ._pdn_positions import position_in_game

        inputs = Inputs([path], if_given("variant"), encoding)
        analyse_here(setup, prepare(position_in_game(inputs, game, move, if_given("draw_rules"))))
    else:
        file = PositionList(path, encoding, variant, draw_rules)
        positions = file.positions(prepare)
        work_through(path, positions, setup, (jobs, scheduler), analyser, show, analyse_here)
        return SOME_FAILED if file.unreadable else 0
    return 0
