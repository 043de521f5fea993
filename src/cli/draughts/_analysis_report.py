"""An analysis as text and as JSON."""

import click

from damcore import Analysis, Board, Line

from ._positions import outcome_record

HEADER = f"{'depth':>5} {'score':>10} {'nodes':>13} {'seconds':>8} {'M nodes/s':>10}  line"
MOVES_PER_ROW = 10
LEVEL = 0.15  # in men; less than this is no advantage worth naming


def analysis_record(board: Board, analysis: Analysis) -> dict[str, object]:
    def line_record(line: Line) -> dict[str, object]:
        return {
            "score": line.score,
            "plies_to_win": line.plies_to_win,
            "chances": line.chances._asdict(),
            "pv": list(map(str, line.pv)),
        }

    return {
        "fen": board.fen(),
        "best_move": analysis.best_move and str(analysis.best_move),
        **line_record(analysis),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": round(analysis.seconds, 6),
        "lines": [line_record(line) for line in analysis.lines],
        "outcome": outcome_record(analysis.outcome),
    }


def print_depth(analysis: Analysis) -> None:
    speed = analysis.nodes / max(analysis.seconds, 1e-6) / 1e6
    for number, line in enumerate(analysis.lines):
        depth = analysis.depth if number == 0 else ""
        effort = "" if number else f"{analysis.nodes:13,} {analysis.seconds:8.2f} {speed:10.1f}"
        moves = " ".join(map(str, line.pv[:MOVES_PER_ROW]))
        click.echo(f"{depth:5} {score_text(line):>10} {effort:33}  {moves}")


def print_verdict(board: Board, analysis: Analysis) -> None:
    if analysis.outcome:
        click.secho(str(analysis.outcome), bold=True)
        return
    click.secho(f"\nBest move: {analysis.best_move}", bold=True)
    click.echo(f"Verdict:   {_verdict(board, analysis)}")
    win, draw, loss = analysis.chances
    click.echo(f"Chances:   {board.turn} wins {win:.0%}, draws {draw:.0%}, loses {loss:.0%}")
    click.echo(f"Line:      {' '.join(map(str, analysis.pv))}")


def score_text(line: Line) -> str:
    if line.plies_to_win is None:
        return f"{line.score:+.2f}"
    return f"{'win' if line.plies_to_win > 0 else 'loss'} in {abs(line.plies_to_win)}"


def _verdict(board: Board, analysis: Analysis) -> str:
    leader = board.turn if analysis.score > 0 else board.turn.opponent
    if analysis.plies_to_win is not None:
        plies = abs(analysis.plies_to_win)
        return f"{leader} wins by force in {plies} {'ply' if plies == 1 else 'plies'}"
    standing = "about level" if abs(analysis.score) < LEVEL else f"{leader} is better"
    return f"{standing} ({analysis.score:+.2f} men for {board.turn}, depth {analysis.depth})"
