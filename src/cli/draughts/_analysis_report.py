"""An analysis as text and as JSON."""

from collections.abc import Iterator

from damcore import VARIANTS, Analysis, Board, Line
from damcore.engine.assessment import assess
from damcore.lab.analyses import Findings, Position
from damcore_support.catalogue import _, pgettext

from ..output import printable, say
from ._positions import (
    Moves,
    Row,
    men_text,
    numbered,
    outcome_record,
    print_outcome,
    print_position,
    print_rows,
    short_score,
    table_rows,
    terminal_columns,
    under,
    verdict_text,
)

MOVES_PER_ROW = 10
# Each with its least width.
_COLUMNS = (
    (pgettext("column", "depth"), 5),
    (pgettext("column", "sel"), 4),
    (pgettext("column", "score"), 15),
    (pgettext("column", "nodes"), 13),
    (pgettext("column", "seconds"), 8),
    (pgettext("column", "M nodes/s"), 10),
)


def analysis_record(position: Position, findings: Findings) -> dict[str, object]:
    board, analysis, played = position.board, findings.analysis, findings.played

    def line_record(line: Line) -> dict[str, object]:
        return {
            "score": line.score,
            "plies_to_win": line.plies_to_win,
            "proof": line.proof,
            "theory": line.theory,
            "verdict": assess(board, line).kind,
            "chances": line.chances._asdict(),
            "pv": list(map(str, line.pv)),
        }

    optional = {
        "name": position.name,
        "played": played
        and {"move": str(position.played), "loss": _loss(board, analysis, played)}
        | line_record(played),
        "explanation": findings.explanation,
        "kept": findings.is_kept and position.kept and {"engine": position.kept.engine},
    }
    return {
        "fen": board.fen(),
        "best_move": analysis.best_move and str(analysis.best_move),
        **line_record(analysis),
        "depth": analysis.depth,
        "selective_depth": analysis.selective_depth,
        "nodes": analysis.nodes,
        "seconds": round(analysis.seconds, 6),
        "threads": analysis.threads,
        "lines": [line_record(line) for line in analysis.lines],
        "outcome": outcome_record(analysis.outcome),
        "missing_tables": findings.missing_tables,
    } | {key: value for key, value in optional.items() if value}


class Report:
    """Prints nothing before there is a result, in case the search cannot start."""

    def __init__(self, position: Position) -> None:
        self._position, self._board = position, position.board
        self._has_begun = False
        self._shows_depths = not position.board.is_game_over()

    def print_depth(self, analysis: Analysis) -> None:
        self._begin()
        if not self._shows_depths:
            return
        depths: list[object] = [analysis.depth, analysis.selective_depth]
        effort: list[object] = [
            _("{count:,}", count=analysis.nodes),
            _("{score:.2f}", score=analysis.seconds),
            _("{speed:.1f}", speed=analysis.nodes / max(analysis.seconds, 1e-6) / 1e6),
        ]
        for line in analysis.lines:
            moves = list(map(str, line.pv[:MOVES_PER_ROW]))
            _print_table_row([*depths, short_score(self._board, line), *effort], moves)
            depths, effort = ["", ""], ["", "", ""]

    def print_verdict(self, findings: Findings) -> None:
        for analysis in findings.depths:
            self.print_depth(analysis)
        self._begin()
        if outcome := findings.analysis.outcome:
            print_outcome(self._board, outcome)
        else:
            say()
            print_rows(list(self._rows(findings)), bold_rows=1)

    def _begin(self) -> None:
        if not self._has_begun:
            self._has_begun = True
            print_position(self._board, self._position.name)
            if kept := self._position.kept:
                best = kept.analysis
                verdict = verdict_text(self._board, best)
                effort = _("depth {depth}, {nodes:,} nodes, by damcore {version}")
                effort = effort.format(depth=best.depth, nodes=best.nodes, version=kept.engine)
                print_rows(under(_("Kept"), [effort, verdict, numbered(self._position, best.pv)]))
                say()
            if self._shows_depths:
                titles = [title for title, width in _COLUMNS]
                _print_table_row([*titles], [printable(pgettext("column", "line"))])

    def _rows(self, findings: Findings) -> Iterator[Row]:
        position, board, best = self._position, self._board, findings.analysis
        yield _("Best move"), str(best.best_move)
        if not best.depth and not best.proof:
            yield _("Verdict"), _("none: the search was stopped before it had seen every move")
            return
        yield _("Verdict"), verdict_text(board, best, best.depth)
        yield _("Certainty"), assess(board, best).certainty
        yield _("Chances"), _chances(board, best)
        yield _("Line"), numbered(position, best.pv)
        for line in best.lines[1:]:
            yield (
                None,
                Moves(f"({printable(short_score(board, line))}) {numbered(position, line.pv)}"),
            )
        if findings.is_kept:
            yield _("Kept"), _("this is the earlier analysis, which the new search did not improve")
        if findings.played:
            yield from under(_("Played"), self._compared(best, findings.played))
        yield from table_rows(findings.missing_tables)
        if position.only:
            message = _("{moves}; no other move was considered")
            yield _("Only"), message.format(moves=" ".join(map(str, position.only)))
        if findings.explanation:
            yield _("Why"), findings.explanation

    def _compared(self, best: Analysis, played: Analysis) -> Iterator[str]:
        board, move = self._board, numbered(self._position, played.pv[:1])
        if played.best_move == best.best_move:
            yield _("{move}, the best move", move=move)
            return
        verdicts = assess(board, best), assess(board, played)
        if loss := _loss(board, best, played):
            yield _("{move}, {loss} worse", move=move, loss=men_text(board, loss, _("{score:.2f}")))
        elif played.score >= best.score or {each.kind for each in verdicts} == {"drawn"}:
            yield _("{move}, which is no worse", move=move)
        elif all(each.men is None and each.side == board.turn for each in verdicts):
            yield _("{move}, which wins too", move=move)
        else:
            yield _("{move}, and then:", move=move)
        yield verdict_text(board, played, played.depth)
        yield numbered(self._position, played.pv)


def _loss(board: Board, best: Line, played: Line) -> float | None:
    """In men, where both scores are."""
    if assess(board, best).men is None or assess(board, played).men is None:
        return None
    return max(0.0, round(best.score - played.score, 2))


def _print_table_row(cells: list[object], moves: list[str]) -> None:
    """With as many of the moves as fit."""
    widths = [max(width, len(printable(title))) for title, width in _COLUMNS]
    row = " ".join(f"{printable(c):>{w}}" for c, w in zip(cells, widths, strict=True))
    row, columns = f"{row}  {' '.join(moves)}", terminal_columns()
    for move in reversed(moves[1:]):
        if 0 < columns < len(row):
            row = row.removesuffix(f" {move}")
    say(row)


def _chances(board: Board, line: Line) -> str:
    def percent(chance: float) -> str:
        """Only a proof makes anything certain."""
        text = f"{chance:.0%}"
        return text if line.proof else {"0%": "<1%", "100%": ">99%"}.get(text, text)

    win, draw, loss = map(percent, line.chances)
    return _(
        "{side} wins {win}, draws {draw}, loses {loss}",
        side=board.turn.title,
        win=win,
        draw=draw if VARIANTS[board.variant].can_be_drawn else "0%",
        loss=loss,
    )
