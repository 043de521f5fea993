"""Reviews as one HTML page that needs no other file and runs no script."""

import re
from collections.abc import Iterable
from html import escape
from importlib import resources

from damcore import Board, Color
from damcore.coach import Judgement
from damcore.pdn import Game

from ._graph import graph
from ._scoresheet import ERRORS, Reviewed, is_notable, label

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_QUIET_MOVE = re.compile(r"\b[0-9]+-[0-9]+\b")


class Report:
    def __init__(self, name: str, lang: str) -> None:
        self._name, self._lang = name, lang
        self._index: list[str] = []
        self._sections: list[str] = []

    def add(self, reviewed: Reviewed) -> None:
        game = reviewed.game
        players = escape(" – ".join(map(reviewed.player, Color)))
        accuracies = " – ".join(map(reviewed.accuracy, Color))
        self._index.append(
            f'<tr><td class="number">{game.number}<td><a href="#game-{game.number}">{players}</a>'
            f'<td class="move">{escape(game.result)}<td class="move">{accuracies}'
        )
        self._sections.append(
            f'<section id="game-{game.number}"><h2>{game.number}. {players} '
            f'<span class="move">({escape(game.result)})</span></h2>'
            f'<p class="soft">{escape(reviewed.details())}</p>'
            f"{_comments(game.main_line.comments)}{_summary(reviewed)}{_course(reviewed)}</section>"
        )

    def add_failure(self, game: Game, error: str) -> None:
        self._index.append(
            f'<tr><td class="number">{game.number}'
            f'<td colspan="3">{label("unreadable", self._lang)}: {escape(error)}'
        )

    def page(self) -> str:
        style = resources.files(__package__).joinpath("templates/review.css").read_text("utf-8")
        title = escape(f"{label('title', self._lang)}: {self._name}")
        headings = (label(key, self._lang) for key in ("game", "result", "accuracy"))
        index = _table(["", *headings], self._index) if len(self._index) > 1 else ""
        return (
            f'<!doctype html>\n<html lang="{self._lang}"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
            f"<title>{title}</title><style>\n{style}</style></head>\n<body><main><h1>{title}</h1>"
            + "\n".join([index, *self._sections])
            + "</main></body></html>\n"
        )


def _summary(reviewed: Reviewed) -> str:
    rows = []
    for side in Color:
        values = [reviewed.accuracy(side), *(reviewed.review.count(side, e) for e in ERRORS)]
        cells = "".join(f'<td class="number">{value}' for value in values)
        rows.append(f"<tr><td>{'○●'[side]} {escape(reviewed.player(side))}{cells}")
    return _table(["", *map(reviewed.label, ("accuracy", *ERRORS))], rows)


def _course(reviewed: Reviewed) -> str:
    if not reviewed.review.moves:
        return ""
    links = {
        i: f"game-{reviewed.game.number}-ply-{i + 1}" for i in reviewed.review.turning_points()
    }
    figures = "".join(_turning_point(reviewed, index, anchor) for index, anchor in links.items())
    points = (
        f'<div class="points">{figures}</div>' if links else f"<p>{reviewed.label('no_errors')}</p>"
    )
    return (
        f'{graph(reviewed, links)}<p class="soft">{reviewed.label("graph")}.</p>'
        f"<h3>{reviewed.label('turning_points')}</h3>{points}"
        f"<details><summary>{reviewed.label('all_moves')}</summary>"
        f'<p class="soft">{reviewed.label("scores")}</p>{_moves(reviewed)}</details>'
    )


def _turning_point(reviewed: Reviewed, index: int, anchor: str) -> str:
    judgement = reviewed.review.moves[index]
    board = Board(judgement.fen, reviewed.game.variant)
    return (
        f'<figure id="{anchor}">{board.svg(arrows=[judgement.move, judgement.best_move])}'
        f'<figcaption><p class="soft"><b class="played">●</b> {reviewed.label("played")} '
        f'{judgement.move} <b class="better">●</b> {reviewed.label("better")} {judgement.best_move}'
        f'</p><h4 class="{judgement.verdict}">{reviewed.move(index)} {reviewed.verdict(judgement)}'
        f"</h4><p>{_prose(judgement.explanation)}</p>{_lines(reviewed, judgement)}"
        "</figcaption></figure>"
    )


def _moves(reviewed: Reviewed) -> str:
    rows = []
    for index, judgement in enumerate(reviewed.review.moves):
        notes = _prose(judgement.explanation) if is_notable(judgement) else ""
        notes += _lines(reviewed, judgement)
        rows.append(
            f'<tr><td class="move">{reviewed.move(index)}'
            f'<td class="move {judgement.verdict}">{reviewed.verdict(judgement)}'
            f'<td class="number">{reviewed.score(judgement)}'
            f"<td>{notes}{_comments(reviewed.game.main_line.nodes[index].comments)}"
        )
    return _table(map(reviewed.label, ("move", "verdict", "score", "explanation")), rows)


def _lines(reviewed: Reviewed, judgement: Judgement) -> str:
    return "".join(f'<p class="soft">{_prose(line)}</p>' for line in reviewed.lines(judgement))


def _comments(comments: Iterable[str]) -> str:
    """The file's own comments, without commands such as [%clock ...]."""
    texts = (re.sub(r"\[%[^\[\]]*\]", "", comment).strip() for comment in comments)
    return "".join(f'<p class="soft"><q>{escape(text)}</q></p>' for text in texts if text)


def _prose(text: str) -> str:
    """A line must not break at the dash of a move."""
    return _QUIET_MOVE.sub(r'<span class="move">\g<0></span>', escape(text))


def _table(headings: Iterable[str], rows: list[str]) -> str:
    head = "".join(f"<th>{heading}" for heading in headings)
    return f'<div class="scroll"><table><thead><tr>{head}<tbody>{"".join(rows)}</table></div>'
