"""Exercises in a player's words: as text, as PDN, and as a sheet to print."""

from collections.abc import Iterable
from typing import NamedTuple

from damcore_support.catalogue import _, capitalised, joined, language, ngettext, translated
from damcore_support.checks import quoted

from ...board import Board
from ...pdn import Game
from ...variants import INTERNATIONAL, VARIANTS
from ..reasons import wording
from ..reports.html_report import templates_in
from ..reports.scoresheet import event_of, name_of
from .mining import HARDEST, Exercise, SeenExercises

DIAGRAMS_ON_A_PAGE = 12
_KEPT_TAGS = ("Site", "Date", "Round", "White", "Black")
_THEMES = {
    "majority": _("the majority rule"),
    "worth": _("the rule of the greatest worth"),
    "king_shot": _("a king shot"),
    "breakthrough": _("a breakthrough"),
    "king_capture": _("the capture of a king"),
}
_ORIGINS = {
    "played": _("played at move {number}"),
    "missed": _("missed at move {number}"),
    "unplayed": _("where the game ends"),
    "trap": _("after {number} {move}, which was not played"),
}


class SheetEntry(NamedTuple):
    number: int
    exercise: Exercise
    task: str  # "White to play and win"
    stars: str
    solution: str
    themes: str
    source: str  # the game and the place in it
    game: Game  # from the position, with the solution as its moves


class ExerciseSheet:
    """Numbers the exercises of any number of games, and leaves out duplicates."""

    def __init__(self, name: str = "", lang: str = "en") -> None:
        self._name, self._lang = name, language(lang)
        self._seen = SeenExercises()
        self._entries: list[SheetEntry] = []

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, game: Game, exercises: Iterable[Exercise]) -> list[SheetEntry]:
        """Those that are new, among what `find_exercises` gave for the game."""
        new = enumerate(self._seen.new_among(exercises), start=len(self) + 1)
        entries = [self._entry(number, game, exercise) for number, exercise in new]
        self._entries += entries
        return entries

    def page(self) -> str:
        """HTML for A4 paper: the diagrams, then the solutions on a page of their own."""
        template = templates_in(self._lang).get_template("exercises.html")
        return template.render(name=self._name, entries=self._entries, per_page=DIAGRAMS_ON_A_PAGE)

    def _entry(self, number: int, game: Game, exercise: Exercise) -> SheetEntry:
        lang, board = self._lang, Board(exercise.fen, exercise.variant, game.draw_rules)
        phrase = _("{side} to play and win", side=wording.side_name(board.turn))
        task = translated(capitalised(phrase), lang)
        if board._variant is not INTERNATIONAL:
            task += f" ({board.variant})"
        themes = ", ".join(describe_theme(theme, lang) for theme in exercise.themes)
        source = describe_source(game, exercise, lang)
        for move in exercise.solution:
            board.push(move)
        tags = {"Event": translated(_("Exercise {number}", number=number), lang)}
        tags |= {tag: game.tags[tag] for tag in _KEPT_TAGS if tag in game.tags}
        tags |= {"Themes": " ".join(exercise.themes), "Difficulty": str(exercise.difficulty)}
        tags |= {"Origin": exercise.origin, "Source": source}
        record = Game.from_board(board, tags, "*")
        record.main_line.add_comment(f"{task}.")
        record.main_line.nodes[-1].add_comment(f"{capitalised(themes)}. {source}.")
        stars = "★" * exercise.difficulty + "☆" * (HARDEST - exercise.difficulty)
        solution = wording.line_text(exercise.solution)
        return SheetEntry(number, exercise, task, stars, solution, themes, source, record)


def describe_source(game: Game, exercise: Exercise, lang: str = "en") -> str:
    """The game that an exercise is from, the move number, and whether the shot was played."""
    numbers = game.move_numbers()
    ply = exercise.ply - (exercise.origin == "trap")
    origin, number = (exercise.origin, numbers[ply]) if ply < len(numbers) else ("unplayed", "")
    if not exercise.trap_move:
        number = number.rstrip(".")
    place = _ORIGINS[origin].format(number=number, move=exercise.trap_move)
    first = VARIANTS[game.variant].first_to_move
    players = joined(" – ", (name_of(game, side) for side in (first, first.opponent)))
    return translated(joined(", ", filter(None, [players, event_of(game), place])), language(lang))


def describe_theme(theme: str, lang: str = "en") -> str:
    """One of an exercise's `themes`."""
    text = _THEMES.get(theme)
    if (digits := theme.removeprefix("sacrifices_")) != theme and digits.isdecimal():
        count = int(digits)
        text = ngettext("one sacrifice", "{count} sacrifices", count, count=wording.number(count))
    if text is None:
        raise ValueError(_("unknown theme {name}", name=quoted(theme)))
    return translated(text, language(lang))
