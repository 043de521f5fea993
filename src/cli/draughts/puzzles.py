"""`damcore puzzles`"""

from functools import partial
from typing import Any

import click
import msgspec

from damcore.coach import Exercise, ExerciseSheet, find_exercises
from damcore.coach.exercises.mining import EXERCISE_NODES
from damcore.coach.journal import ExerciseJournal
from damcore.pdn import Game, format_game
from damcore_support.catalogue import _, ngettext

from ..options import count_option
from ..output import print_json, printable, report_note, say
from ._game_jobs import OnMove
from ._game_run import GameRun, run_options
from ._pdn_input import Entry

FEWEST_NODES = 10_000  # a smaller search verifies nothing


@click.command("puzzles")
@click.option("--output", "-o", metavar="OUT.pdn", help="Write the exercises with their solutions.")
@click.option("--html", metavar="OUT.html", help="Write a sheet to print, twelve to a page.")
@count_option(
    "--nodes", "Verify a solution with a search of N nodes.", FEWEST_NODES, default=EXERCISE_NODES
)
@run_options
def command(nodes: int, **options: Any) -> int:
    """Turn the games in PDN files (also .gz and .zip) into exercises.

    These are shots that were played, shots that were missed, and traps one move aside from the
    game, each with one solution. They are printed unless a file is written. After Ctrl-C the files
    have those found so far, and the same command goes on from there.

    \b
    Example:
      damcore puzzles tournament.pdn --lang nl --html sheet.html -o exercises.pdn
    """
    run = GameRun(**options)
    sheet = ExerciseSheet(run.title, run.lang)

    def take(entry: Entry, found: list[Exercise] | str) -> str | None:
        new = [] if isinstance(found, str) else sheet.add(entry.game, found)
        for each in new:
            if run.as_json:
                origin = {"game": entry.game.number, "source": each.source, "file": entry.file}
                print_json(msgspec.to_builtins(each.exercise, enc_hook=str) | origin)
            elif run.can_print and not run.files:
                say(f"{each.number}. {each.task}  {each.stars}", bold=True)
                for line in (each.exercise.fen, each.solution, each.themes, each.source):
                    say(f"   {printable(line)}")
                say()
        return "".join(format_game(each.game) for each in new) or None

    has_any = run.work_through(partial(_mined, nodes=nodes), ExerciseJournal, take, sheet.page)
    count = ngettext("{n} exercise", "{n} exercises", len(sheet)) if has_any else _("No exercises")
    note = _("{exercises} in {games}.")
    if run.files and not has_any:
        note = _("{exercises} in {games}, so no file is written.")
    report_note(note.format(exercises=count, games=run.games_done))
    return run.finish()


def _mined(game: Game, _on_move: OnMove, nodes: int) -> list[Exercise]:
    return find_exercises(game, nodes=nodes)
