"""`damcore review`"""

import glob
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO, Any

import click

from damcore.coach import REVIEW_SECONDS, HtmlReport, Review, ReviewJournal, Scoresheet, annotate
from damcore.engine import MAX_DEPTH
from damcore.files import remove_partial_files, written_whole
from damcore.pdn import format_game

from ..batch import check_outputs, name_of
from ..interrupts import CtrlC
from ..options import Seconds, encoding_option, json_option, language_option
from ..output import print_json, report_note
from ..program import INTERRUPTED
from ._options import draw_rules_option
from ._pdn_input import Entry, Inputs, files_argument, variant_option
from ._review_data import failure_record, review_record
from ._review_jobs import Settings, reviews
from ._review_table import print_review
from ._workers import jobs_option, scheduler_option


class _NothingReviewed(Exception):
    """Leaves older files with the names of the outputs as they are."""


@click.command("review")
@files_argument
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
    help="Review only game N of each file; may be repeated.",
)
@language_option
@click.option("--output", "-o", metavar="OUT.pdn", help="Write the games with the coach's notes.")
@click.option("--html", metavar="OUT.html", help="Write a report with graphs and diagrams.")
@jobs_option
@scheduler_option
@variant_option
@encoding_option
@draw_rules_option
@json_option
def command(
    paths: tuple[str, ...],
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
    encoding: str | None,
    draw_rules: str,
    as_json: bool,
) -> int:
    """Judge and explain every move of the games in PDN files (also .gz and .zip).

    Prints a table of the moves, or only each player's accuracy if a file is written. After Ctrl-C
    the files have the games that are done, and the same command goes on from there.

    \b
    Example:
      damcore review tournament.pdn --lang nl --html report.html
    """
    if [output, html].count("-") + as_json > 1:
        raise click.UsageError("only one of --json, -o and --html can use standard output")
    check_outputs(paths, [output, html])
    inputs, settings = (
        Inputs(paths, variant, encoding),
        Settings(lang, time, depth, nodes, draw_rules),
    )
    report = HtmlReport(", ".join(os.path.basename(name_of(path)) for path in paths), lang)
    journal = _journal_for([output, html], settings)
    done, last, is_interrupted = 0, None, False

    def take(entry: Entry, review: Review | str) -> None:
        file, game = entry
        source = "" if inputs.is_one_file(entry) else os.path.basename(file)
        inputs.warn(entry)
        if isinstance(review, str):
            inputs.fail(entry, review)
            report.add_failure(game, review, source=source)
            if as_json:
                print_json(failure_record(game, review) | {"file": file})
            return
        if journal:
            journal.add(game, review)
        if as_json:
            print_json(review_record(game, review) | {"file": file})
        elif "-" not in (output, html):
            print_review(Scoresheet(game, review, lang), with_moves=not (output or html))
        if pdn_file:
            pdn_file.write(format_game(annotate(game, review, lang)).encode())
        if html_file:
            report.add(game, review, source=source)

    with CtrlC() as ctrl_c, suppress(_NothingReviewed), ExitStack() as stack:
        entries = _chosen(inputs, set(numbers))
        # Opened first, so that a wrong name is known before the long work.
        pdn_file, html_file = (_opened(name, stack) for name in (output, html))
        try:
            with closing(reviews(entries, settings, jobs, scheduler, journal)) as results:
                for entry, review in results:
                    with ctrl_c.held():
                        take(entry, review)
                        done, last = done + isinstance(review, Review), entry
            ctrl_c.disarm()
        except KeyboardInterrupt:
            is_interrupted = True
        if not done:
            raise _NothingReviewed
        if html_file:
            html_file.write(report.page().encode(errors="replace"))
    if is_interrupted:
        where = f", up to game {last.game.number} of {last.file}" if last else ""
        again = " The same command goes on from there." * bool(journal and done)
        report_note(f"Interrupted: {done} game{'s' * (done != 1)} reviewed{where}.{again}")
        return INTERRUPTED
    if journal:
        journal.discard()
        for path in map(Path, filter(None, (output, html))):  # of a run that was killed
            remove_partial_files(path.parent, glob.escape(path.name))
    return inputs.status


def _journal_for(outputs: list[str | None], settings: Settings) -> ReviewJournal | None:
    """In the cache folder, one for each set of output files and settings."""
    import platformdirs

    files = [os.path.realpath(name) for name in outputs if name and name != "-"]
    name = hashlib.sha256(ascii((files, settings)).encode()).hexdigest()[:32]
    folder = platformdirs.user_cache_path("damcore", appauthor=False) / "reviews"
    return ReviewJournal(folder / name) if files else None


def _opened(name: str | None, stack: ExitStack) -> IO[Any] | None:
    if name is None:
        return None
    return sys.stdout.buffer if name == "-" else stack.enter_context(written_whole(name, "wb"))


def _chosen(inputs: Inputs, numbers: set[int]) -> Iterator[Entry]:
    entries = inputs.entries()
    return _numbered(inputs, entries, numbers) if numbers else entries


def _numbered(inputs: Inputs, entries: Iterator[Entry], numbers: set[int]) -> Iterator[Entry]:
    last, highest = max(numbers), 0
    for entry in entries:
        highest = max(highest, entry.game.number)
        if entry.game.number in numbers:
            yield entry
        if highest == last and inputs.is_one_file(entry):
            return
    if highest < last:
        raise ValueError(f"there is no game {last}: the last in {inputs.name} is game {highest}")
