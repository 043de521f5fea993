"""`damcore review`"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from typing import IO, Any

import click

from damcore.coach import REVIEW_SECONDS, HtmlReport, Scoresheet, annotate
from damcore.engine import MAX_DEPTH
from damcore.files import written_whole
from damcore.pdn import Game, format_game

from ..batch import check_outputs
from ..options import Seconds, json_option, language_option
from ..output import print_json
from ._options import draw_rules_option
from ._pdn_input import Problems, file_argument, open_games, variant_option
from ._review_data import failure_record, review_record
from ._review_jobs import Settings, reviews
from ._review_table import print_review
from ._workers import jobs_option, scheduler_option


class _NothingReviewed(Exception):
    """Leaves older files with the names of the outputs as they are."""


@click.command("review")
@file_argument
@click.option(
    "--time", type=Seconds(), help=f"Think this long about a move.  [default: {REVIEW_SECONDS:g}]"
)
@click.option("--depth", type=click.IntRange(1, MAX_DEPTH), metavar="N", help="Search this deep.")
@click.option("--nodes", type=click.IntRange(min=1), metavar="N", help="Search N nodes a move.")
@click.option(
    "--game",
    "numbers",
    type=click.IntRange(min=1),
    multiple=True,
    metavar="N",
    help="Review only game N of the file; may be repeated.",
)
@language_option
@click.option("--output", "-o", metavar="OUT.pdn", help="Write the games with the coach's notes.")
@click.option("--html", metavar="OUT.html", help="Write a report with graphs and diagrams.")
@jobs_option
@scheduler_option
@variant_option
@draw_rules_option
@json_option
def command(
    path: str,
    time: float | None,
    depth: int | None,
    nodes: int | None,
    numbers: tuple[int, ...],
    lang: str,
    output: str | None,
    html: str | None,
    jobs: int | None,
    scheduler: str | None,
    variant: str | None,
    draw_rules: str,
    as_json: bool,
) -> int:
    """Judge and explain every move of the games in a PDN file.

    Prints a table of the moves, or only each player's accuracy if a file is written.

    \b
    Example:
      damcore review tournament.pdn --lang nl --html report.html
    """
    _check_outputs(path, output, html, as_json)
    problems, report = Problems(path), HtmlReport(os.path.basename(Problems(path).name), lang)
    settings = Settings(lang, time, depth, nodes, draw_rules)
    with suppress(_NothingReviewed), ExitStack() as stack:
        games = _chosen(stack.enter_context(open_games(path, variant)), set(numbers), problems)
        # Opened first, so that a wrong name is known before the long work.
        pdn_file, html_file = (_opened(name, stack) for name in (output, html))
        any_reviewed = False
        for game, review in stack.enter_context(closing(reviews(games, settings, jobs, scheduler))):
            problems.warn(game)
            if isinstance(review, str):
                problems.fail(review)
                report.add_failure(game, review)
                if as_json:
                    print_json(failure_record(game, review))
                continue
            any_reviewed = True
            if as_json:
                print_json(review_record(game, review))
            elif "-" not in (output, html):
                print_review(Scoresheet(game, review, lang), with_moves=not (output or html))
            if pdn_file:
                pdn_file.write(format_game(annotate(game, review, lang)).encode())
            if html_file:
                report.add(game, review)
        if not any_reviewed:
            raise _NothingReviewed
        if html_file:
            html_file.write(report.page().encode(errors="replace"))
    return problems.status


def _check_outputs(path: str, output: str | None, html: str | None, as_json: bool) -> None:
    if [output, html].count("-") + as_json > 1:
        raise click.UsageError("only one of --json, -o and --html can use standard output")
    check_outputs([path], [output, html])


def _opened(name: str | None, stack: ExitStack) -> IO[Any] | None:
    if name is None:
        return None
    return sys.stdout.buffer if name == "-" else stack.enter_context(written_whole(name, "wb"))


def _chosen(games: Iterator[Game], numbers: set[int], problems: Problems) -> Iterator[Game]:
    last, count = max(numbers, default=0), 0
    for game in games:
        count = game.number
        if not numbers or count in numbers:
            yield game
        if count == last:
            return
    if numbers:
        raise ValueError(f"there is no game {last}: the last in {problems.name} is game {count}")
