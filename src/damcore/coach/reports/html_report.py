"""Reviews as one HTML page, which needs no other file and runs no script."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from damcore_support.catalogue import capitalised, language, template_functions, translated

from ...board import Board, Move
from ...pdn import Game
from ...pieces import Color
from .._results import Judgement, Review
from ..judging.material import after
from ..judging.verdicts import winning_chances
from ..reasons.wording import side_name
from .annotation import without_notes
from .scoresheet import MoveRow, Scoresheet, for_white
from .season import Season

if TYPE_CHECKING:
    import jinja2

_QUIET_MOVE = re.compile(r"\b([0-9]+-[0-9]+)\b")

MOST_TICKS = 15  # on the axis of a graph
_COMMAND = re.compile(r"\[%[^\[\]]*\]")


class _Entry(NamedTuple):
    """A game's two parts of the page, rendered at once so that the game need not be kept."""

    index_row: str
    section: str = ""


class HtmlReport:
    """A page about any number of games. `lang` is that of the coach that reviewed them.

    Where games come from several files, give each its file's name as `source`. With a `player`,
    give each game the `side` that the player had: the page then opens with their season.
    """

    def __init__(self, name: str = "", lang: str = "en", *, player: str | None = None) -> None:
        self._name, self._lang = name, language(lang)
        self._season = None if player is None else Season(player, lang)
        self._entries: list[_Entry] = []
        self._times_numbered: Counter[int] = Counter()
        self._templates = templates_in(self._lang)
        self._templates.globals.update(graph_of=Graph, diagram_of=_diagram, ends_of=_ends)
        self._templates.filters.update(without_commands=_without_commands)

    def add(
        self, game: Game, review: Review, *, source: str = "", side: Color | None = None
    ) -> None:
        sheet = Scoresheet(game, review, self._lang)
        self._times_numbered[game.number] += 1
        repeat = self._times_numbered[game.number]
        anchor = f"game-{game.number}" + f"-{repeat}" * (repeat > 1)
        drawn = set(review.turning_points())
        if self._season and side is not None:
            self._season.add(game, review, side, source=source, link=f"{anchor}-ply-")
            own = (ply for ply, move in enumerate(review.moves) if move.side == side)
            drawn.update(ply for ply in own if review.moves[ply].verdict.is_error)
        values = {
            "sheet": sheet,
            "game": without_notes(game),
            "anchor": anchor,
            "source": source,
            "turning_points": sorted(drawn),
        }
        self._entries.append(
            _Entry(self._render("index_row.html", **values), self._render("game.html", **values))
        )

    def add_failure(self, game: Game, reason: str, *, source: str = "") -> None:
        """Lists a game that has no review."""
        reason = translated(reason, self._lang)
        row = self._render("index_row.html", sheet=None, game=game, reason=reason, source=source)
        self._entries.append(_Entry(row))

    def page(self) -> str:
        return self._render(
            "report.html", name=self._name, entries=self._entries, season=self._season
        )

    def _render(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)


def _diagram(judgement: Judgement, variant: str) -> str:
    return Board(judgement.fen, variant).svg(arrows=[judgement.move, judgement.best_move])


def _ends(judgement: Judgement, variant: str) -> list[tuple[Move, str]]:
    """For a positional reason: each of the two moves, and the end of its line with the squares."""
    reasons = [fact for fact in judgement.reasons if fact.better_line]
    if not reasons:
        return []
    board, first = Board(judgement.fen, variant), reasons[0]
    ends = (first.line, first.squares), (first.better_line, first.better_squares)
    return [(line[0], after(board, *line).svg(squares=squares)) for line, squares in ends]


def _without_commands(comments: Iterable[str]) -> list[str]:
    """The file's own comments, without commands such as [%clock ...]."""
    return [text for comment in comments if (text := _COMMAND.sub("", comment).strip())]


class Point(NamedTuple):
    x: float
    y: float


class Graph:
    """White's winning chances. `points` has one for the start, then one after each move."""

    width, height, margin, axis = 900, 220, 12, 24
    middle = height / 2

    def __init__(self, rows: list[MoveRow]) -> None:
        moves = [row.judgement for row in rows]
        chances = [for_white(winning_chances(moves[0].best), moves[0].side)]
        chances += (for_white(winning_chances(move.played), move.side) for move in moves)
        self.step = (self.width - 2 * self.margin) / len(moves)
        self.points = [
            Point(self.margin + ply * self.step, self.middle - chance * (self.middle - self.margin))
            for ply, chance in enumerate(chances)
        ]
        every = 5 * (len(rows) // (10 * MOST_TICKS) + 1) if len(rows) > 2 * MOST_TICKS else 1
        self.ticks = [
            (row.number[:-1], point.x)
            for row, point in zip(rows, self.points[1:], strict=True)
            if not row.number.endswith("...") and int(row.number[:-1]) % every == 0
        ]


def templates_in(lang: str) -> "jinja2.Environment":
    """The templates of the HTML pages. They escape whatever is not marked as safe."""
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("damcore.coach"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    side_names = [translated(capitalised(side_name(side)), lang) for side in Color]
    templates.globals.update(template_functions(lang), lang=lang, side_names=side_names)
    templates.filters.update(split_at_moves=_QUIET_MOVE.split)
    return templates
