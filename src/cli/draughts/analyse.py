"""`damcore analyse`"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from damcore.engine import DEFAULT_SECONDS
from damcore.lab.analyses import Findings, Job, Position
from damcore_support.catalogue import _
from damcore_support.interrupts import uninterrupted

from ..batch import SOME_FAILED
from ..options import Seconds, count_option, language_option
from ..output import print_json, say
from ._analysis_report import Report, analysis_record
from ._games_folder import games_option
from ._options import filled, search_options, weights_option
from ._sources import Source, file_among, is_pdn


@click.command("analyse")
@click.argument("fen", nargs=-1, metavar="[FEN | FILE.pdn]")
@count_option("--game", "Of the file.  [default: 1]")
@click.option(
    "--move", metavar="N[...]", help="Before move 24, or 24... for the reply.  [default: the end]"
)
@click.option("--file", "path", metavar="FENS", help="Analyse one FEN a line; - is standard input.")
@click.option("--only", metavar="MOVES", help='Choose among these, as in "32-28 33-28".')
@count_option("--multipv", "Show the N best lines.", default=1)
@click.option("--explain", is_flag=True, help="Say why the best move is best.")
@click.option("--infinite", is_flag=True, help="Think until Ctrl-C, or until all is proven.")
@click.option("--time", type=Seconds(), help=f"Think this long.  [default: {DEFAULT_SECONDS:g}]")
@click.option("--keep", is_flag=True, help="Show and store the best analysis of each position.")
@games_option
@search_options
@weights_option
@language_option
def command(
    fen: tuple[str, ...],
    game: int | None,
    move: str | None,
    path: str | None,
    explain: bool,
    infinite: bool,
    keep: bool,
    games: Path | None,
    lang: str,
    as_json: bool,
    **options: Any,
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
    is_limited = options["time"] or options["depth"] or options["nodes"]
    if infinite and (is_limited or is_list):
        message = _("--infinite takes one position, and no --time, --depth or --nodes")
        raise click.UsageError(message)
    if not is_limited and not infinite:
        options["time"] = DEFAULT_SECONDS
    job = filled(Job, options, explain_in=lang if explain else None, keeps_depths=not as_json)
    source = filled(Source, options)

    library = None
    if keep:
        if source.only is not None or job.weights is not None or job.no_tables:
            raise click.UsageError(_("--keep does not go with --only, --weights or --no-tables"))
        from damcore.games import Library

        library = Library(games)

    def with_kept(position: Position) -> Position:
        if library is None or not (kept := library.kept(position.board, job.multipv)):
            return position
        analysis = replace(kept.analysis, lines=kept.analysis.lines[: job.multipv])
        return position._replace(kept=kept._replace(analysis=analysis))

    def show(position: Position, findings: Findings | None = None) -> None:
        report = Report(position)
        with uninterrupted() as signals:
            on_depth = None if as_json else report.print_depth
            findings = findings or job.analyse(position, on_depth, lambda: bool(signals))
            try:
                if library is not None and findings.analysis.depth and not findings.is_kept:
                    library.keep(position.board, findings.analysis)
            finally:  # a full disk must not cost the result
                if as_json:
                    print_json(analysis_record(position, findings))
                else:
                    report.print_verdict(findings)
            if is_list and not as_json:
                say()

    if path is None:
        show(with_kept(source.typed(fen)))
    elif is_in_a_game:
        show(with_kept(source.in_game(path, game, move)))
    else:
        source.work_through(path, map(with_kept, source.listed(path)), job, Job.analyse, show)
    return SOME_FAILED if source.unreadable else 0
