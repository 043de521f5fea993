"""Reviews as one HTML page that needs no other file and runs no script. See templates/."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..board import Board
from ..pdn import Game
from ..pieces import Color
from ._graph import Graph
from ._results import Judgement, Review
from ._scoresheet import Scoresheet, labels_in
from ._wording import Wording, capitalised

_QUIET_MOVE = re.compile(r"\b([0-9]+-[0-9]+)\b")
_COMMAND = re.compile(r"\[%[^\[\]]*\]")


class _Entry(NamedTuple):
    """A game's two parts of the page, rendered at once so that the game need not be kept."""

    index_row: str
    section: str = ""


class HtmlReport:
    """A page about any number of games. `lang` is that of the coach that reviewed them.

    Where games come from several files, give each its file's name as `source`.
    """

    def __init__(self, name: str = "", lang: str = "en") -> None:
        import jinja2

        words = Wording(lang)
        self._name, self._lang = name, words.lang
        self._entries: list[_Entry] = []
        self._times_numbered: Counter[int] = Counter()
        self._templates = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._templates.globals.update(
            labels=labels_in(words),
            side_names=[capitalised(words.side(side)) for side in Color],
            graph_of=Graph,
            diagram_of=_diagram,
        )
        self._templates.filters.update(split_at_moves=_QUIET_MOVE.split, spoken=_spoken)

    def add(self, game: Game, review: Review, *, source: str = "") -> None:
        sheet = Scoresheet(game, review, self._lang)
        self._times_numbered[game.number] += 1
        repeat = self._times_numbered[game.number]
        anchor = f"game-{game.number}" + f"-{repeat}" * (repeat > 1)
        values = {"sheet": sheet, "game": game, "anchor": anchor, "source": source}
        self._entries.append(
            _Entry(self._render("index_row.html", **values), self._render("game.html", **values))
        )

    def add_failure(self, game: Game, reason: str, *, source: str = "") -> None:
        """Lists a game that has no review."""
        row = self._render("index_row.html", sheet=None, game=game, reason=reason, source=source)
        self._entries.append(_Entry(row))

    def page(self) -> str:
        return self._render("report.html", name=self._name, lang=self._lang, entries=self._entries)

    def _render(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)


def _diagram(judgement: Judgement, variant: str) -> str:
    return Board(judgement.fen, variant).svg(arrows=[judgement.move, judgement.best_move])


def _spoken(comments: Iterable[str]) -> list[str]:
    """The file's own comments, without commands such as [%clock ...]."""
    return [text for comment in comments if (text := _COMMAND.sub("", comment).strip())]
