"""Reviews as one HTML page, which needs no other file and runs no script."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from damcore_support.catalogue import capitalised, language, template_functions, translated

from ...board import Board, Move
from ...pdn import Game
from ...pieces import Color
from .._results import Judgement, Review
from ..judging.material import after
from ..judging.verdicts import winning_chances
from .annotation import without_notes
from .scoresheet import MoveRow, Scoresheet, for_white
from .season import Season

if TYPE_CHECKING:
    import jinja2

MOST_TICKS = 15  # on the axis of a graph
_QUIET_MOVE = re.compile(r"\b([0-9]+-[0-9]+)\b")
_COMMAND = re.compile(r"\[%[^\[\]]*\]")


class HtmlReport:
    """A page about any number of games. `lang` is that of the coach that reviewed them.

    Where games come from several files, give each its file's name as `source`. With a `player`,
    give each game the `side` that the player had: the page then opens with their season.
    """

    def __init__(self, name: str = "", lang: str = "en", *, player: str | None = None) -> None:
        self._name, self._lang = name, language(lang)
        self._season = None if player is None else Season(player, lang)
        self._entries: list[dict[str, object]] = []  # rendered at once, so that no game is kept
        self._times_numbered: Counter[int] = Counter()
        self._templates = templates_in(self._lang)
        self._templates.globals.update(graph_of=Graph, ends_of=_ends)
        self._templates.filters.update(
            at_moves=_QUIET_MOVE.split, without_commands=_without_commands
        )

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
        entry = {"anchor": anchor, "source": source, "number": game.number, "result": game.result}
        section = self._templates.get_template("game.html").render(
            entry, sheet=sheet, game=without_notes(game), turning_points=sorted(drawn)
        )
        self._entries.append({**entry, "players": sheet.players, "section": section})

    def add_failure(self, game: Game, reason: str, *, source: str = "") -> None:
        """Lists a game that has no review."""
        reason = translated(reason, self._lang)
        self._entries.append({"source": source, "number": game.number, "reason": reason})

    def page(self) -> str:
        template = self._templates.get_template("report.html")
        return template.render(name=self._name, entries=self._entries, season=self._season)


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
            (self.margin + ply * self.step, self.middle - chance * (self.middle - self.margin))
            for ply, chance in enumerate(chances)
        ]
        every = 5 * (len(rows) // (10 * MOST_TICKS) + 1) if len(rows) > 2 * MOST_TICKS else 1
        self.ticks = [
            (row.number[:-1], x)
            for row, (x, _y) in zip(rows, self.points[1:], strict=True)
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
    side_names = [translated(capitalised(side.title), lang) for side in Color]
    templates.globals.update(
        template_functions(lang), lang=lang, side_names=side_names, Board=Board
    )
    return templates
