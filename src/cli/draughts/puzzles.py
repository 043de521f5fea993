"""`damcore puzzles`"""

import os
from dataclasses import dataclass

import click

from damcore.coach import Exercise, ExerciseSheet, find_exercises
from damcore.coach.exercises.mining import EXERCISE_NODES
from damcore.coach.exercises.sheet import SheetEntry
from damcore.coach.journal import ExerciseJournal
from damcore.pdn import Game, format_game
from damcore_support.catalogue import _, ngettext

from ..batch import name_of
from ..options import encoding_option, json_option, language_option
from ..output import print_json, printable, report_note, say
from ._game_choice import chosen_games, game_option
from ._game_jobs import OnMove, game_rules_option, results_of
from ._game_outputs import GameOutputs, games_text
from ._pdn_input import Entry, Inputs, files_argument, variant_option
from ._workers import jobs_option, scheduler_option

FEWEST_NODES = 10_000  # a smaller search verifies nothing


@dataclass(frozen=True)
class Mining:
    nodes: int
    draw_rules: str | None
    description = _("Searching moves")

    def __call__(self, game: Game, on_move: OnMove) -> list[Exercise]:
        return find_exercises(game, nodes=self.nodes, draw_rules=self.draw_rules)


@click.command("puzzles")
@files_argument
@click.option("--output", "-o", metavar="OUT.pdn", help="Write the exercises with their solutions.")
@click.option("--html", metavar="OUT.html", help="Write a sheet to print, twelve to a page.")
@click.option(
    "--nodes",
    type=click.IntRange(min=FEWEST_NODES),
    default=EXERCISE_NODES,
    show_default=True,
    metavar="N",
    help="Verify a solution with a search of N nodes.",
)
@game_option
@language_option
@jobs_option
@scheduler_option
@variant_option
@encoding_option
@game_rules_option
@json_option
def command(
    paths: tuple[str, ...],
    output: str | None,
    html: str | None,
    nodes: int,
    numbers: tuple[int, ...],
    lang: str,
    jobs: int | None,
    scheduler: str | None,
    variant: str | None,
    encoding: str | None,
    draw_rules: str | None,
    as_json: bool,
) -> int:
    """Turn the games in PDN files (also .gz and .zip) into exercises.

    These are shots that were played, shots that were missed, and traps one move aside from the
    game, each with one solution. They are printed unless a file is written. After Ctrl-C the files
    have those found so far, and the same command goes on from there.

    \b
    Example:
      damcore puzzles tournament.pdn --lang nl --html sheet.html -o exercises.pdn
    """
    work = Mining(nodes, draw_rules)
    outputs = GameOutputs(paths, output, html, as_json, (work, lang, numbers))
    inputs = Inputs(paths, variant, encoding)
    sheet = ExerciseSheet(", ".join(os.path.basename(name_of(path)) for path in paths), lang)

    def take(entry: Entry, found: list[Exercise] | str) -> str | None:
        inputs.warn(entry)
        if isinstance(found, str):
            inputs.fail(entry, found)
            return None
        new = sheet.add(entry.game, found)
        for each in new:
            if as_json:
                print_json(_record(each, entry))
            elif outputs.can_print and not outputs.files:
                _print(each)
        return "".join(format_game(each.game) for each in new) or None

    journal = outputs.open_journal(ExerciseJournal, work)
    results = results_of(work, chosen_games(inputs, numbers), jobs, scheduler, journal)
    has_any = outputs.fill(results, take, sheet.page)
    count = ngettext("{n} exercise", "{n} exercises", len(sheet)) if has_any else _("No exercises")
    note = _("{exercises} in {games}.")
    if outputs.files and not has_any:
        note = _("{exercises} in {games}, so no file is written.")
    report_note(note.format(exercises=count, games=games_text(outputs.games)))
    return outputs.finish(inputs.status)


def _print(entry: SheetEntry) -> None:
    say(f"{entry.number}. {entry.task}  {entry.stars}", bold=True)
    for line in (entry.exercise.fen, entry.solution, entry.themes, entry.source):
        say(f"   {printable(line)}")
    say()


def _record(found: SheetEntry, entry: Entry) -> dict[str, object]:
    exercise = found.exercise
    return {
        "fen": exercise.fen,
        "solution": list(map(str, exercise.solution)),
        "themes": exercise.themes,
        "difficulty": exercise.difficulty,
        "game": entry.game.number,
        "ply": exercise.ply,
        "origin": exercise.origin,
        "trap_move": exercise.trap_move and str(exercise.trap_move),
        "source": found.source,
        "variant": exercise.variant,
        "file": entry.file,
    }
