"""`damcore solve`"""

from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from damcore.lab.analyses import Job, Position
from damcore.solver import DEFAULT_SECONDS, AuthorLine, Solution
from damcore_support.catalogue import _

from ..batch import SOME_FAILED
from ..options import Seconds
from ..output import print_json, progress_bar, say
from ._options import fen_argument, filled, search_options
from ._positions import print_position
from ._solution_report import count_text, kind_of, print_solution, solution_record
from ._sources import Source, file_among, is_pdn


@click.command("solve")
@fen_argument
@click.option("--line", metavar="MOVES", help='The solution to check, as in "39-33 38x29 23x25".')
@click.option(
    "--file", "path", metavar="FILE", help="Problems: a .pdn file, or any other with a FEN a line."
)
@click.option("--time", type=Seconds(), help=f"For a problem.  [default: {DEFAULT_SECONDS:g}]")
@search_options
def command(
    fen: tuple[str, ...], line: str | None, path: str | None, as_json: bool, **options: Any
) -> int:
    """Prove the shortest win, list the other wins along it, and check the author's solution.

    Give a FEN or a file. At the limit, or after Ctrl-C, it says what is still unproven.

    \b
    Example:
      damcore solve "W:W11,18,22,27,28,29,36,45,46:B6,9,13,17,20,24,26,38,39"
    """
    if bool(fen) == (path is not None):
        raise click.UsageError(_("give either a FEN or a file of problems"))
    path = file_among(fen) or path
    if line is not None and path is not None:
        raise click.UsageError(_("--line goes with a FEN; a file has its own solutions"))
    if not (options["time"] or options["depth"] or options["nodes"]):
        options["time"] = DEFAULT_SECONDS
    source, job, kinds = filled(Source, options), filled(Job, options), Counter[str]()

    def show(problem: Position, solution: Solution) -> None:
        kinds[kind_of(solution)] += 1
        if as_json:
            print_json(solution_record(problem, solution))
        else:
            print_solution(problem, solution, job.missing_tables(problem.board, solution.best))

    def solve(
        problem: Position,
        solution: Solution | None = None,
        on_progress: Callable[[float], object] | None = None,
    ) -> None:
        if not as_json:
            print_position(problem.board, problem.name)
        if solution is None:
            solver = job.solver(problem)
            try:
                solution = solver.run(job.time, on_progress, depth=job.depth, nodes=job.nodes)
            except KeyboardInterrupt:
                show(problem, solver.solution)
                raise
        show(problem, solution)

    if path is None:
        problem = source.typed(fen)
        if line and (given := problem.board.copy().push_line(line)):
            problem = problem._replace(keys=given[:1], author=AuthorLine(line))
        with progress_bar(_("Seconds"), job.time) as advance:
            solve(problem, on_progress=advance)
        return 0
    problems = source.problems(path) if is_pdn(path) else map(_with_its_key, source.listed(path))
    try:
        source.work_through(path, problems, job, Job.solve, solve)
    finally:
        if kinds and not as_json:
            say(count_text(kinds, source.unreadable), bold=True)
    return SOME_FAILED if source.unreadable else 0


def _with_its_key(problem: Position) -> Position:
    """The `bm` move of a position's line is its author's solution."""
    return problem._replace(author=AuthorLine(problem.keys[:1]))
