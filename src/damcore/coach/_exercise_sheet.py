"""Exercises in a player's words: as text, as PDN, and as a sheet to print."""

from collections.abc import Iterable
from typing import NamedTuple

from damcore_support.checks import quoted

from ..board import Board
from ..pdn import Game
from ..variants import INTERNATIONAL, VARIANTS
from ._exercises import HARDEST, Exercise, SeenExercises
from ._pages import templates_in
from ._scoresheet import event_of, name_of
from ._wording import Wording, capitalised

DIAGRAMS_ON_A_PAGE = 12
_KEPT_TAGS = ("Site", "Date", "Round", "White", "Black")
_THEMES = {
    "majority": ("the majority rule", "meerslag"),
    "worth": ("the rule of the greatest worth", "hoogste slagwaarde"),
    "king_shot": ("a king shot", "damzet"),
    "breakthrough": ("a breakthrough", "doorbraak"),
    "king_capture": ("the capture of a king", "damvangst"),
}
_TASK = ("{side} to play and win", "{side} speelt en wint")
_ORIGINS = {
    "played": ("played at move {number}", "gespeeld op zet {number}"),
    "missed": ("missed at move {number}", "gemist op zet {number}"),
    "unplayed": ("where the game ends", "in de slotstand"),
    "trap": (
        "after {number} {move}, which was not played",
        "na het niet gespeelde {number} {move}",
    ),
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
        self._name, self._words = name, Wording(lang)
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
        return (
            templates_in(self._words)
            .get_template("exercises.html")
            .render(
                name=self._name,
                entries=self._entries,
                per_page=DIAGRAMS_ON_A_PAGE,
                diagram_of=lambda exercise: Board(exercise.fen, exercise.variant).svg(),
            )
        )

    def _entry(self, number: int, game: Game, exercise: Exercise) -> SheetEntry:
        words, board = self._words, Board(exercise.fen, exercise.variant)
        task = capitalised(words.pick(_TASK).format(side=words.side(board.turn)))
        if board._variant is not INTERNATIONAL:
            task += f" ({board.variant})"
        themes = ", ".join(describe_theme(theme, words.lang) for theme in exercise.themes)
        source = self._source(game, exercise)
        for move in exercise.solution:
            board.push(move)
        tags = {"Event": f"{words.pick(('Exercise', 'Opgave'))} {number}"}
        tags |= {tag: game.tags[tag] for tag in _KEPT_TAGS if tag in game.tags}
        tags |= {"Themes": " ".join(exercise.themes), "Difficulty": str(exercise.difficulty)}
        record = Game.from_board(board, tags, "*")
        record.main_line.add_comment(f"{task}.")
        record.main_line.nodes[-1].add_comment(f"{capitalised(themes)}. {source}.")
        stars = "★" * exercise.difficulty + "☆" * (HARDEST - exercise.difficulty)
        solution = " ".join(map(str, exercise.solution))
        return SheetEntry(number, exercise, task, stars, solution, themes, source, record)

    def _source(self, game: Game, exercise: Exercise) -> str:
        numbers = game.move_numbers()
        ply = exercise.ply - (exercise.origin == "trap")
        origin, number = (exercise.origin, numbers[ply]) if ply < len(numbers) else ("unplayed", "")
        if not exercise.trap_move:
            number = number.rstrip(".")
        place = self._words.pick(_ORIGINS[origin]).format(number=number, move=exercise.trap_move)
        first = VARIANTS[game.variant].first_to_move
        players = " – ".join(name_of(game, side, self._words) for side in (first, first.opponent))
        return ", ".join(filter(None, [players, event_of(game), place]))


def describe_theme(theme: str, lang: str = "en") -> str:
    """One of an exercise's `themes`."""
    words = Wording(lang)
    name, _, count = theme.partition("_")
    if name == "sacrifices" and count.isdecimal():
        return words.counted("sacrifice", int(count))
    if theme not in _THEMES:
        raise ValueError(f"unknown theme {quoted(theme)}")
    return words.pick(_THEMES[theme])
