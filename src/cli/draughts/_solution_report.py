"""A solution as text and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from damcore import Board, Move
from damcore.engine.assessment import assess, distance
from damcore.lab.analyses import Position
from damcore.solver import Alternative, AuthorCheck, Solution
from damcore_support.catalogue import _, joined, listed, ngettext, pgettext

from ..output import say
from ._positions import (
    Row,
    men_text,
    numbered,
    outcome_record,
    print_outcome,
    print_rows,
    table_rows,
    under,
    verdict_text,
)

_WITH_A_LINE = {
    "sound": pgettext("problems", "{n} sound"),
    "unsound": pgettext("problems", "{n} unsound"),
}
_WITHOUT_A_LINE = {
    "won": pgettext("problems", "{n} won"),
    "lost": pgettext("problems", "{n} lost"),
    "drawn": pgettext("problems", "{n} drawn"),
}


def solution_record(problem: Position, solution: Solution) -> dict[str, object]:
    best = solution.best
    return {
        "fen": problem.board.fen(),
        "name": problem.name,
        "plies_to_win": best.plies_to_win,
        "proof": best.proof,
        "line": list(map(str, best.pv)),
        **_other_moves_record(solution),
        "score": best.score,
        "given_keys": list(map(str, problem.keys)),
        "author": solution.author and _author_record(solution.author),
        "seconds": round(solution.seconds, 3),
        "threads": best.threads,
        "outcome": outcome_record(best.outcome),
    }


def _author_record(check: AuthorCheck) -> dict[str, object]:
    defence = check.defence
    return {
        "sound": check.sound,
        "fails_at": check.fails_at,
        "doubtful_at": check.doubtful_at,
        "side": check.side.name.lower(),
        "claim": "draw" if check.is_draw else "win",
        "line": list(map(str, check.moves)),
        "defence": defence
        and _record(defence, "score", "plies_to_win", "proof")
        | {"line": list(map(str, defence.line.pv))},
        **_other_moves_record(check),
        "longer_defences": [
            _record(longer, "plies_to_win", "proof") | {"given_plies_to_win": given.plies_to_win}
            for longer, given in check.longer_defences
        ],
    }


def _other_moves_record(found: Solution | AuthorCheck) -> dict[str, object]:
    return {
        "alternatives": [_record(each, "plies_to_win", "proof") for each in found.alternatives],
        "undecided": [_record(each, "score") for each in found.undecided],
        "unexamined": found.unexamined,
    }


def _record(other: Alternative, *fields: str) -> dict[str, object]:
    where = {"ply": other.ply, "move": str(other.move)}
    return where | {field: getattr(other.line, field) for field in fields}


def kind_of(solution: Solution) -> str:
    """For the count at the end of a file."""
    if solution.author:
        return {True: "sound", False: "unsound", None: "unproven"}[solution.author.sound]
    if not solution.best.proof:
        return "unproven"
    if solution.best.plies_to_win is None:
        return "drawn"
    return "won" if solution.best.score > 0 else "lost"


def count_text(kinds: Counter[str], unreadable: int) -> str:
    shown: dict[str, str] = {}
    for group in (_WITH_A_LINE, _WITHOUT_A_LINE):
        if group.keys() & kinds:
            shown |= group
    shown["unproven"] = pgettext("problems", "{n} unproven")
    counts = [text.format(n=kinds[kind]) for kind, text in shown.items()]
    total = ngettext(
        "{n} problem: {counts}",
        "{n} problems: {counts}",
        kinds.total(),
        counts=joined(", ", counts),
    )
    errors = ngettext("{n} error in the file", "{n} errors in the file", unreadable)
    return joined("; ", [total, errors]) if unreadable else total


def print_solution(problem: Position, solution: Solution, missing_tables: str | None) -> None:
    best = solution.best
    if best.outcome:
        print_outcome(problem.board, best.outcome)
    else:
        key = [(_("Key"), str(best.best_move))] if best.wins else []
        rows = [*key, *_best_rows(problem, solution), *table_rows(missing_tables)]
        if solution.author:
            rows += _author_rows(problem, solution.author)
        print_rows(rows, bold_rows=len(key))
    say()


def _best_rows(problem: Position, solution: Solution) -> Iterator[Row]:
    best, line = solution.best, numbered(problem, solution.best.pv)
    verdict = verdict_text(problem.board, best, best.depth)
    if not best.proof:
        message = _("no win was proven in {seconds:.1f} s, and none is ruled out")
        yield _("Verdict"), message.format(seconds=solution.seconds)
        yield from under(_("Guess"), [verdict, line])
        return
    yield _("Verdict"), verdict
    yield _("Certainty"), assess(problem.board, best).certainty
    yield _("Line"), line
    if solution.author:  # the author's line lists the moves that branch off both
        given = solution.author.moves
        later = [each for each in solution.alternatives if best.pv[: each.ply] != given[: each.ply]]
        yield from under(_("Also wins"), _wins_in_place(best.pv, later))
    elif best.plies_to_win:
        yield from _other_moves(problem.board, best.pv, solution)


def _author_rows(problem: Position, check: AuthorCheck) -> Iterator[Row]:
    yield _("Given"), numbered(problem, check.moves)
    yield from under(_("Author"), _author_verdict(problem, check))
    yield from _other_moves(problem.board, check.moves, check)
    yield from under(_("Left out"), _longer_defences(check))
    yield from under(_("Other key"), (_fate(check, key) for key in problem.keys[1:]))


def _author_verdict(problem: Position, check: AuthorCheck) -> Iterator[str]:
    def at(ply: int) -> dict[str, object]:
        move = numbered(problem, check.moves[ply - 1 : ply], ply)
        return {"ply": ply, "move": move, "claim": claim}

    claim = _("a draw for {side}") if check.is_draw else _("a win for {side}")
    claim = claim.format(side=check.side.title)
    ply = check.fails_at or check.doubtful_at
    if ply is None:
        yield _("sound: the line forces {claim} against every defence", claim=claim)
        return
    if check.fails_at:
        yield _("unsound: after {move} (ply {ply}), {claim} cannot be forced", **at(ply))
    else:
        yield _(
            "unproven: after {move} (ply {ply}), {claim} is neither proven nor ruled out", **at(ply)
        )
    if defence := check.defence:
        board = problem.board.copy()
        for move in check.moves[: defence.ply - 1]:
            board.push(move)
        outlook = verdict_text(board, defence.line)
        if check.fails_at and not defence.line.proof:
            outlook = _("{side} has a draw at least", side=board.turn.title)
        message = (
            _("it fails to {move}: {verdict}")
            if check.fails_at
            else _("the best defence found is {move}: {verdict}")
        )
        yield message.format(move=numbered(problem, [defence.move], defence.ply), verdict=outlook)
        yield numbered(problem, defence.line.pv, defence.ply)
    if check.fails_at and check.doubtful_at:
        message = _("it may fail sooner: {move} (ply {ply}) is unproven")
        yield message.format(**at(check.doubtful_at))


def _longer_defences(check: AuthorCheck) -> Iterator[str]:
    for longer, given in check.longer_defences:
        message = (
            _("at ply {ply}, {move} for {played} may last longer: {distance}, against {given}")
            if longer.line.proof == "upper_bound"
            else _("at ply {ply}, {move} for {played} lasts longer: {distance}, against {given}")
        )
        values = _in_place(check.moves, longer)
        yield message.format(**values, distance=distance(longer.line), given=distance(given))


def _other_moves(
    board: Board, line: Sequence[Move], found: Solution | AuthorCheck
) -> Iterator[Row]:
    open_moves = len(found.undecided) + found.unexamined
    others = _wins_in_place(line, found.alternatives)
    none = _("no other win was found") if open_moves else _("nothing else does")
    yield from under(_("Also wins"), others or [none])
    if open_moves:
        yield (
            _("Undecided"),
            ngettext(
                "for {n} other move no win was found, and none is ruled out",
                "for {n} other moves no win was found, and none is ruled out",
                open_moves,
            ),
        )
    for other in found.undecided:
        if other.is_promising:
            message = _("at ply {ply}, {move} for {played} looks good")
            if (men := assess(board, other.line).men) is not None:
                message = _("at ply {ply}, {move} for {played} looks good ({score})")
            score = men_text(board, men or 0, _("{score:+.2f}"))
            yield None, message.format(**_in_place(line, other), score=score)


def _wins_in_place(line: Sequence[Move], others: list[Alternative]) -> list[str]:
    message = _("at ply {ply}, {move} for {played}, in {distance}")
    alike = defaultdict(list)  # in an ending, a king may have a dozen moves that win as fast
    for each in others:
        alike[each.ply, distance(each.line)].append(str(each.move))
    return [
        message.format(ply=ply, move=listed(moves, either=True), played=line[ply - 1], distance=far)
        for (ply, far), moves in alike.items()
    ]


def _in_place(line: Sequence[Move], other: Alternative) -> dict[str, object]:
    return {"ply": other.ply, "move": other.move, "played": line[other.ply - 1]}


def _fate(check: AuthorCheck, key: Move) -> str:
    for other in check.alternatives:
        if (other.ply, other.move) == (1, key):
            return _("{move} wins in {distance}", move=key, distance=distance(other.line))
    if check.unexamined or any((other.ply, other.move) == (1, key) for other in check.undecided):
        return _("{move} is not proven to win", move=key)
    return _("{move} does not win", move=key)
