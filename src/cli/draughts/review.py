"""`damcore review`"""

import os
from functools import partial
from typing import Any

import click

from damcore.coach import Coach, HtmlReport, Review, ReviewJournal, Season, annotate
from damcore.coach.judging.searches import NODES_PER_MOVE
from damcore.coach.reports.scoresheet import Scoresheet
from damcore.engine import MAX_DEPTH
from damcore.pdn import Game, format_game
from damcore_support.catalogue import translated

from ..options import Seconds, count_option
from ..output import print_json
from ._game_choice import Player
from ._game_jobs import OnMove
from ._game_run import GameRun, run_options
from ._pdn_input import Entry
from ._review_report import print_review, print_season, review_record, season_record


@click.command("review")
@count_option(
    "--nodes", f"The budget for a move; a suspected error gets more.  [default: {NODES_PER_MOVE}]"
)
@click.option("--time", type=Seconds(), help="A budget in seconds instead; verdicts then vary.")
@count_option("--depth", "Search this deep.", highest=MAX_DEPTH)
@click.option(
    "--player",
    "names",
    multiple=True,
    metavar="NAME",
    help="Only this player's games, opening with a summary of them; repeat it for other spellings.",
)
@click.option("--output", "-o", metavar="OUT.pdn", help="Write the games with the coach's notes.")
@click.option("--html", metavar="OUT.html", help="Write a report with graphs and diagrams.")
@run_options
def command(
    time: float | None, depth: int | None, nodes: int | None, names: tuple[str, ...], **options: Any
) -> int:
    """Judge and explain every move of the games in PDN files (also .gz and .zip).

    Prints a table of the moves, or only each player's accuracy if a file is written. After Ctrl-C
    the files have the games that are done, and the same command goes on from there.

    \b
    Example:
      damcore review tournament.pdn --lang nl --html report.html
    """
    run = GameRun(**options)
    lang, player = run.lang, None
    if names:
        player = Player(names, run.entries, is_all=not run.numbers)
        run.entries = iter(player.games)
    season = Season(player.name, lang) if player else None
    report = HtmlReport(run.title, lang, player=player.name if player else None)
    unprinted: list[Scoresheet] = []  # held back, since the season is printed first

    def print_games() -> None:
        while unprinted:
            print_review(unprinted.pop(0), with_moves=not run.files)

    def take(entry: Entry, review: Review | str) -> str | None:
        file, game = entry
        source = "" if run.inputs.is_one_file(entry) else os.path.basename(file)
        review = translated(review, lang) if isinstance(review, str) else review
        if run.as_json:
            print_json(review_record(game, review) | {"file": file})
        if isinstance(review, str):
            report.add_failure(game, review, source=source)
            return None
        side = player.side_in(game) if player else None
        if season and side is not None:
            season.add(game, review, side, source=source)
        if run.can_print:
            unprinted.append(Scoresheet(game, review, lang))
        if not season:
            print_games()
        if run.html:
            report.add(game, review, source=source, side=side)
        return format_game(annotate(game, review, lang)) if run.output else ""

    work = partial(_reviewed, lang=lang, time=time, depth=depth, nodes=nodes)
    if run.work_through(work, ReviewJournal, take, report.page) and season:
        if run.as_json:
            print_json(season_record(season))
        elif run.can_print:
            print_season(season)
            print_games()
    return run.finish()


def _reviewed(game: Game, on_move: OnMove, lang: str, **limits: Any) -> Review:
    return Coach(lang=lang).review(game, on_move=on_move, **limits)
