"""A review as notes in the game itself, to be written as PDN."""

from dataclasses import replace

from ..pdn import Game, Node, Variation
from ._chances import Verdict
from ._earlier_notes import ACCURACY_TAGS, ANNOTATOR, HAD_LINE, HAD_MARK, NAGS, without_notes
from ._material import opening_of
from ._results import Judgement, Review
from ._scoresheet import MARKS, MoveRow, Scoresheet, for_white


def annotate(game: Game, review: Review, lang: str = "en") -> Game:
    """A new game, with the coach's notes added to those of others, and in place of its own."""
    rows = Scoresheet(game, review, lang).moves
    game = without_notes(game)
    tags = dict(game.tags)
    tags.setdefault("Annotator", ANNOTATOR)
    for side, tag in ACCURACY_TAGS.items():
        if (accuracy := review.accuracy(side)) is not None:
            tags[tag] = f"{accuracy:.0f}"
    nodes = list(map(_annotated_node, game.main_line.nodes, rows))
    return replace(game, tags=tags, main_line=replace(game.main_line, nodes=nodes))


def _annotated_node(node: Node, row: MoveRow) -> Node:
    node, judgement = replace(node), row.judgement
    parts = [f"[%eval {for_white(judgement.score, judgement.side):.2f}]"]
    if judgement.verdict.is_error:
        parts += [HAD_MARK] * (not _mark(node, judgement.verdict))
        parts += [HAD_LINE] * (not _add_better_line(node, judgement))
        parts.append(f"{row.verdict.capitalize()}.")
    node.comments += (" ".join(filter(None, [*parts, row.explanation])),)
    return node


def _mark(node: Node, verdict: Verdict) -> bool:
    """Returns whether that was needed."""
    if not node.mark:
        node.mark = MARKS[verdict]
    elif node.mark != MARKS[verdict] and NAGS[verdict] not in node.nags:
        node.nags += (NAGS[verdict],)
    else:
        return False
    return True


def _add_better_line(node: Node, judgement: Judgement) -> bool:
    """Returns whether that was needed."""
    if any(line.nodes and line.nodes[0].move == judgement.best_move for line in node.variations):
        return False
    node.variations += (Variation(list(map(Node, opening_of(judgement.best.pv)))),)
    return True
