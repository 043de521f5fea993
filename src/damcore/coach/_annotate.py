"""A review as notes in the game itself, to be written as PDN."""

from dataclasses import replace

from ..pdn import Game, Node, Variation
from ..pieces import Color
from ._chances import Verdict
from ._material import opening_of
from ._results import Review
from ._scoresheet import MARKS, MoveRow, Scoresheet, for_white

# For a move that already has someone's mark.
NAGS = {Verdict.INACCURACY: 6, Verdict.MISTAKE: 2, Verdict.BLUNDER: 4}


def annotate(game: Game, review: Review, lang: str = "en") -> Game:
    """A new game, with the coach's notes added to those that `game` has."""
    rows = Scoresheet(game, review, lang).moves
    tags = dict(game.tags)
    tags.setdefault("Annotator", "damcore")
    for side in Color:
        if (accuracy := review.accuracy(side)) is not None:
            tags.setdefault(f"{side}Accuracy", f"{accuracy:.0f}")
    nodes = list(map(_annotated_node, game.main_line.nodes, rows))
    return replace(game, tags=tags, main_line=replace(game.main_line, nodes=nodes))


def _annotated_node(node: Node, row: MoveRow) -> Node:
    node, judgement = replace(node), row.judgement
    comment = f"[%eval {for_white(judgement.score, judgement.side):.2f}]"
    if judgement.verdict.is_error:
        comment += f" {row.verdict.capitalize()}."
        _mark(node, judgement.verdict)
        if not any(v.nodes and v.nodes[0].move == judgement.best_move for v in node.variations):
            node.variations += (Variation(list(map(Node, opening_of(judgement.best.pv)))),)
    if row.explanation:
        comment += f" {row.explanation}"
    if comment not in node.comments:
        node.comments += (comment,)
    return node


def _mark(node: Node, verdict: Verdict) -> None:
    if not node.mark:
        node.mark = MARKS[verdict]
    elif node.mark != MARKS[verdict] and NAGS[verdict] not in node.nags:
        node.nags += (NAGS[verdict],)
