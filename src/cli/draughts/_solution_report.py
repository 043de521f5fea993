"""A solution as text and as JSON."""

from collections.abc import Iterator

import click

from damcore import Board, Move
from damcore.lab.positions import NamedPosition
from damcore.solver import Alternative, Solution

from ._analysis_report import verdict_text
from ._positions import outcome_record
from ._words import Words


def solution_record(problem: NamedPosition, solution: Solution) -> dict[str, object]:
    def record(other: Alternative, *fields: str) -> dict[str, object]:
        where = {"ply": other.ply, "move": str(other.move)}
        return where | {field: getattr(other.line, field) for field in fields}

    best = solution.best
    return {
        "fen": problem.board.fen(),
        "name": problem.name,
        "plies_to_win": best.plies_to_win,
        "proof": best.proof,
        "line": list(map(str, best.pv)),
        "alternatives": [record(each, "plies_to_win", "proof") for each in solution.alternatives],
        "undecided": [record(each, "score") for each in solution.undecided],
        "unexamined": solution.unexamined,
        "score": best.score,
        "given_keys": list(map(str, problem.best_moves)),
        "seconds": round(solution.seconds, 3),
        "outcome": outcome_record(best.outcome),
    }


def print_solution(words: Words, problem: NamedPosition, solution: Solution) -> None:
    if outcome := solution.best.outcome:
        click.secho(words.outcome(problem.board, outcome), bold=True)
        return
    last = None
    for label, text in _rows(words, problem, solution):
        click.secho(words.labelled(None if label == last else label, text), bold=label == "key")
        last = label


def _rows(words: Words, problem: NamedPosition, solution: Solution) -> Iterator[tuple[str, str]]:
    best, line = solution.best, " ".join(map(str, solution.best.pv))
    verdict = verdict_text(words, problem.board, best)
    if not best.proof:
        yield "verdict", words("no_win_found", seconds=words.number(solution.seconds, ".1f"))
        yield from (("guess", verdict), ("guess", line))
        return
    if (best.plies_to_win or 0) > 0:
        yield "key", str(best.best_move)
    yield from (("verdict", verdict), ("certainty", words(best.proof)), ("line", line))
    for move in problem.best_moves:
        yield "given_key", _fate(words, solution, move)
    if best.plies_to_win:
        yield from _other_moves(words, problem.board, solution)


def _other_moves(words: Words, board: Board, solution: Solution) -> Iterator[tuple[str, str]]:
    def described(key: str, other: Alternative, **values: str) -> str:
        played = solution.best.pv[other.ply - 1]
        return words(key, ply=other.ply, move=other.move, played=played, **values)

    open_moves = len(solution.undecided) + solution.unexamined
    for other in solution.alternatives:
        yield "others", described("other", other, distance=words.distance(other.line))
    if not solution.alternatives:
        yield "others", words("none_found" if open_moves else "no_others")
    if open_moves:
        yield "unproven", words("undecided", count=open_moves)
    for other in solution.undecided:
        if other.is_promising:
            score = words.score(board, other.line)
            yield "unproven", described("promising", other, score=score)


def _fate(words: Words, solution: Solution, key: Move) -> str:
    if (solution.best.plies_to_win or 0) <= 0:
        return words("key_fails", move=key)
    if key == solution.best.best_move:
        return words("same_key", move=key)
    for other in solution.alternatives:
        if (other.ply, other.move) == (1, key):
            return words("key_wins", move=key, distance=words.distance(other.line))
    is_open = any((other.ply, other.move) == (1, key) for other in solution.undecided)
    return words("key_unproven" if is_open or solution.unexamined else "key_fails", move=key)
