"""A review as JSON, for other programs."""

from damcore import Color
from damcore.coach import Fact, Judgement, Review, Season
from damcore.pdn import Game


def review_record(game: Game, review: Review) -> dict[str, object]:
    accuracies = {side.name.lower(): review.accuracy(side) for side in Color}
    return {
        "game": game.number,
        "tags": game.tags,
        "moves": list(map(_move_record, game.move_numbers(), review.moves)),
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
        "reasons": list(map(_reason_record, judgement.reasons)),
    }


def _reason_record(fact: Fact) -> dict[str, object]:
    return {
        "kind": fact.kind,
        "topic": fact.topic,
        "text": fact.text,
        "fen": fact.fen,
        "line": list(map(str, fact.line)),
        "squares": fact.squares,
        "better_line": list(map(str, fact.better_line)),
        "better_squares": fact.better_squares,
    }


def season_record(season: Season) -> dict[str, object]:
    phases = {
        row.phase: {
            "accuracy": row.accuracy and round(row.accuracy, 1),
            "moves": row.moves,
            "errors": row.errors,
        }
        for row in season.phases()
    }
    errors = [
        {"topic": kind.topic, "moves": [{"game": at.game, "ply": at.ply} for at in kind.places]}
        for kind in season.kinds_of_error()
    ]
    summary = {"player": season.player, "games": season.games, "phases": phases, "errors": errors}
    return {"season": summary}
