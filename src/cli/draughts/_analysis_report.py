"""An analysis as text and as JSON."""

import click

from damcore import VARIANTS, Analysis, Board, Line

from ._positions import outcome_record
from ._words import Words

MOVES_PER_ROW = 10
LEVEL = 0.15  # in men; less than this is no advantage worth naming


def analysis_record(board: Board, analysis: Analysis) -> dict[str, object]:
    def line_record(line: Line) -> dict[str, object]:
        return {
            "score": line.score,
            "plies_to_win": line.plies_to_win,
            "proof": line.proof,
            "chances": line.chances._asdict(),
            "pv": list(map(str, line.pv)),
        }

    return {
        "fen": board.fen(),
        "best_move": analysis.best_move and str(analysis.best_move),
        **line_record(analysis),
        "depth": analysis.depth,
        "selective_depth": analysis.selective_depth,
        "nodes": analysis.nodes,
        "seconds": round(analysis.seconds, 6),
        "lines": [line_record(line) for line in analysis.lines],
        "outcome": outcome_record(analysis.outcome),
    }


def print_header(words: Words) -> None:
    _print_row(words, *words("columns").split(","))


def print_depth(words: Words, analysis: Analysis) -> None:
    depths: list[object] = [analysis.depth, analysis.selective_depth]
    speed = analysis.nodes / max(analysis.seconds, 1e-6) / 1e6
    effort = list(map(words.number, (analysis.nodes, analysis.seconds, speed), (",", ".2f", ".1f")))
    for line in analysis.lines:
        _print_row(words, *depths, _score_text(words, line), *effort, _moves(line, MOVES_PER_ROW))
        depths, effort = ["", ""], ["", "", ""]


def print_verdict(words: Words, board: Board, analysis: Analysis) -> None:
    if analysis.outcome:
        click.secho(words.outcome(board, analysis.outcome), bold=True)
        return
    click.secho("\n" + words.labelled("best_move", analysis.best_move), bold=True)
    if not analysis.depth and not analysis.proof:
        click.echo(words.labelled("verdict", words("unsearched")))
        return
    odds = {name: _percent(p, analysis) for name, p in analysis.chances._asdict().items()}
    if not VARIANTS[board.variant].can_be_drawn:
        odds["draw"] = "0%"
    click.echo(words.labelled("verdict", verdict_text(words, board, analysis)))
    click.echo(words.labelled("certainty", words(str(analysis.proof))))
    click.echo(words.labelled("chances", words("odds", side=board.turn, **odds)))
    click.echo(words.labelled("line", _moves(analysis)))
    for line in analysis.lines[1:]:
        click.echo(words.labelled(None, f"({_score_text(words, line)}) {_moves(line)}"))


def verdict_text(words: Words, board: Board, analysis: Analysis) -> str:
    leader = board.turn if analysis.score > 0 else board.turn.opponent
    if analysis.plies_to_win is not None:
        return words("wins", side=leader, distance=words.distance(analysis))
    if analysis.proof:
        return words("draw")
    if abs(analysis.score) < LEVEL:
        standing = words("level")
    elif analysis.chances.win == analysis.chances.loss:  # such a lead has won no more games
        standing = words("unclear")
    else:
        standing = words("better", side=leader)
    score = words.score(board, analysis)
    return words("estimate", standing=standing, score=score, side=board.turn, depth=analysis.depth)


def _print_row(words: Words, *cells: object) -> None:
    first = len(words("columns").partition(",")[0])
    widths = (first, 4, 15, 13, 8, 10)
    click.echo(
        " ".join(f"{c:>{w}}" for c, w in zip(cells, widths, strict=False)) + f"  {cells[-1]}"
    )


def _moves(line: Line, most: int | None = None) -> str:
    return " ".join(map(str, line.pv[:most]))


def _score_text(words: Words, line: Line) -> str:
    if line.plies_to_win is None:
        return words("draw") if line.proof else words.number(line.score, "+.2f")
    plies = f"{'<=' * (line.proof == 'upper_bound')}{abs(line.plies_to_win)}"
    return words("win_in" if line.plies_to_win > 0 else "loss_in", plies=plies)


def _percent(chance: float, line: Line) -> str:
    """Only a proof makes anything certain."""
    text = f"{chance:.0%}"
    return text if line.proof else {"0%": "<1%", "100%": ">99%"}.get(text, text)
