"""Reviews as one HTML page. See templates/."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..board import Board, Move
from ..pdn import Game
from ..pieces import Color
from ._earlier_notes import without_notes
from ._graph import Graph
from ._material import after
from ._pages import templates_in
from ._results import Judgement, Review
from ._scoresheet import Scoresheet
from ._season import Season
from ._wording import Wording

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
        words = Wording(lang)
        self._name, self._lang = name, words.lang
        self._season = None if player is None else Season(player, lang)
        self._entries: list[_Entry] = []
        self._times_numbered: Counter[int] = Counter()
        self._templates = templates_in(words)
        self._templates.globals.update(graph_of=Graph, diagram_of=_diagram, ends_of=_ends)
        self._templates.filters.update(spoken=_spoken)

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


def _spoken(comments: Iterable[str]) -> list[str]:
    """The file's own comments, without commands such as [%clock ...]."""
    return [text for comment in comments if (text := _COMMAND.sub("", comment).strip())]
