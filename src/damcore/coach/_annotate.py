"""A review for other programs: JSON, and annotated PDN."""

from dataclasses import replace

from damcore import Color
from damcore.coach import Judgement, Verdict
from damcore.coach._material import opening_of
from damcore.pdn import Game, Node, Variation

from ._scoresheet import ERRORS, MARKS, Reviewed, for_white, is_notable

# For a move that already has someone's mark.
NAGS = dict(zip(ERRORS, (6, 2, 4), strict=True))


def review_record(reviewed: Reviewed) -> dict[str, object]:
    review = reviewed.review
    accuracies = {side.name.lower(): review.accuracy(side) for side in Color}
    return {
        "game": reviewed.game.number,
        "tags": reviewed.game.tags,
        "moves": list(map(_move_record, reviewed.numbers, review.moves)),
        "accuracy": {side: value and round(value, 1) for side, value in accuracies.items()},
        "error": None,
    }


def failure_record(game: Game, error: str) -> dict[str, object]:
    return {"game": game.number, "tags": game.tags, "moves": [], "accuracy": None, "error": error}


def _move_record(number: str, judgement: Judgement) -> dict[str, object]:
    return {
        "number": int(number.rstrip(".")),
        "side": judgement.side.name.lower(),
        "fen": judgement.fen,
        "move": str(judgement.move),
        "verdict": judgement.verdict,
        "score": judgement.score,
        "loss": round(judgement.loss, 3),
        "best_move": str(judgement.best_move),
        "best_score": judgement.best.score,
        "best_line": list(map(str, judgement.best.pv)),
        "refutation": list(map(str, judgement.refutation)),
        "explanation": judgement.explanation,
    }


def annotated(reviewed: Reviewed) -> Game:
    """The game with the coach's notes added to those it had."""
    game = reviewed.game
    tags = dict(game.tags)
    tags.setdefault("Annotator", "damcore")
    for side in Color:
        if (accuracy := reviewed.review.accuracy(side)) is not None:
            tags.setdefault(f"{side}Accuracy", f"{accuracy:.0f}")
    pairs = zip(game.main_line.nodes, reviewed.review.moves, strict=True)
    nodes = [_annotated_node(node, judgement, reviewed) for node, judgement in pairs]
    return replace(game, tags=tags, main_line=replace(game.main_line, nodes=nodes))


def _annotated_node(node: Node, judgement: Judgement, reviewed: Reviewed) -> Node:
    node, verdict = replace(node), judgement.verdict
    comment = f"[%eval {for_white(judgement.score, judgement.side):.2f}]"
    if verdict.is_error:
        comment += f" {reviewed.verdict(judgement).capitalize()}."
        _mark(node, verdict)
        if not any(v.nodes and v.nodes[0].move == judgement.best_move for v in node.variations):
            node.variations += (Variation(list(map(Node, opening_of(judgement.best.pv)))),)
    if is_notable(judgement):
        comment += f" {judgement.explanation}"
    if comment not in node.comments:
        node.comments += (comment,)
    return node


def _mark(node: Node, verdict: Verdict) -> None:
    if not node.mark:
        node.mark = MARKS[verdict]
    elif node.mark != MARKS[verdict] and NAGS[verdict] not in node.nags:
        node.nags += (NAGS[verdict],)
