"""`damcore review`"""

import os
from dataclasses import dataclass

import click

from damcore.coach import Coach, HtmlReport, Review, ReviewJournal, Season, annotate
from damcore.coach.judging.searches import NODES_PER_MOVE
from damcore.coach.reports.scoresheet import Scoresheet
from damcore.engine import MAX_DEPTH
from damcore.pdn import Game, format_game
from damcore_support.catalogue import _, translated

from ..batch import name_of
from ..options import Seconds, encoding_option, json_option, language_option
from ..output import print_json
from ._game_choice import Player, chosen_games, game_option
from ._game_jobs import OnMove, game_rules_option, results_of
from ._game_outputs import GameOutputs
from ._pdn_input import Entry, Inputs, files_argument, variant_option
from ._review_report import failure_record, print_review, print_season, review_record, season_record
from ._workers import jobs_option, scheduler_option


@dataclass(frozen=True)
class Reviewing:
    lang: str
    time: float | None
    depth: int | None
    nodes: int | None
    draw_rules: str | None
    description = _("Reviewing moves")

    def __call__(self, game: Game, on_move: OnMove) -> Review:
        return Coach(lang=self.lang).review(
            game,
            time=self.time,
            depth=self.depth,
            nodes=self.nodes,
            draw_rules=self.draw_rules,
            on_move=on_move,
        )


@click.command("review")
@files_argument
@click.option(
    "--nodes",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"The budget for a move; a suspected error gets more.  [default: {NODES_PER_MOVE}]",
)
@click.option("--time", type=Seconds(), help="A budget in seconds instead; verdicts then vary.")
@click.option("--depth", type=click.IntRange(1, MAX_DEPTH), metavar="N", help="Search this deep.")
@game_option
@click.option(
    "--player",
    "names",
    multiple=True,
    metavar="NAME",
    help="Only this player's games, opening with a summary of them; repeat it for other spellings.",
)
@language_option
@click.option("--output", "-o", metavar="OUT.pdn", help="Write the games with the coach's notes.")
@click.option("--html", metavar="OUT.html", help="Write a report with graphs and diagrams.")
@jobs_option
@scheduler_option
@variant_option
@encoding_option
@game_rules_option
@json_option
def command(
    paths: tuple[str, ...],
    time: float | None,
    depth: int | None,
    nodes: int | None,
    numbers: tuple[int, ...],
    names: tuple[str, ...],
    lang: str,
    output: str | None,
    html: str | None,
    jobs: int | None,
    scheduler: str | None,
    variant: str | None,
    encoding: str | None,
    draw_rules: str | None,
    as_json: bool,
) -> int:
    """Judge and explain every move of the games in PDN files (also .gz and .zip).

    Prints a table of the moves, or only each player's accuracy if a file is written. After Ctrl-C
    the files have the games that are done, and the same command goes on from there.

    \b
    Example:
      damcore review tournament.pdn --lang nl --html report.html
    """
    work = Reviewing(lang, time, depth, nodes, draw_rules)
    outputs = GameOutputs(paths, output, html, as_json, (work, numbers, names))
    inputs = Inputs(paths, variant, encoding)
    entries = chosen_games(inputs, numbers)
    player = Player(names, entries, is_all=not numbers) if names else None
    season = Season(player.name, lang) if player else None
    title = ", ".join(os.path.basename(name_of(path)) for path in paths)
    report = HtmlReport(title, lang, player=player.name if player else None)
    journal = outputs.open_journal(ReviewJournal, work)
    unprinted: list[Scoresheet] = []  # held back, since the season is printed first

    def print_games() -> None:
        while unprinted:
            print_review(unprinted.pop(0), with_moves=not outputs.files)

    def take(entry: Entry, review: Review | str) -> str | None:
        file, game = entry
        source = "" if inputs.is_one_file(entry) else os.path.basename(file)
        inputs.warn(entry)
        if isinstance(review, str):
            inputs.fail(entry, review)
            report.add_failure(game, review, source=source)
            if as_json:
                print_json(failure_record(game, translated(review, lang)) | {"file": file})
            return None
        side = player.side_in(game) if player else None
        if season and side is not None:
            season.add(game, review, side, source=source)
        if as_json:
            print_json(review_record(game, review) | {"file": file})
        elif outputs.can_print:
            unprinted.append(Scoresheet(game, review, lang))
        if not season:
            print_games()
        if html:
            report.add(game, review, source=source, side=side)
        return format_game(annotate(game, review, lang)) if output else ""

    results = results_of(work, iter(player.games) if player else entries, jobs, scheduler, journal)
    if outputs.fill(results, take, report.page) and season:
        if as_json:
            print_json(season_record(season))
        elif outputs.can_print:
            print_season(season)
            print_games()
    return outputs.finish(inputs.status)
