"""A review as a table on the terminal, or as JSON."""

import shutil
import textwrap
from collections.abc import Sequence

import msgspec

from damcore import Color
from damcore.coach import Judgement, Review, Season, Verdict
from damcore.coach.reports.scoresheet import Scoresheet
from damcore.pdn import Game
from damcore_support.catalogue import _, translated

from ..output import printable, say, styled

COLOURS = {Verdict.INACCURACY: "cyan", Verdict.MISTAKE: "yellow", Verdict.BLUNDER: "red"}
NARROWEST_TEXT, WIDEST_TEXT = 30, 100
SUMMARY = _("Accuracy"), _("Inaccuracies"), _("Mistakes"), _("Blunders")


def print_review(sheet: Scoresheet, with_moves: bool) -> None:
    players = " - ".join(player.name for player in sheet.players)
    title = translated(_("Game {number}", number=sheet.game.number), sheet.lang)
    say(printable(f"{title}: {players}, {sheet.game.result}"), bold=True)
    if sheet.details:
        say(printable(sheet.details))
    if with_moves and sheet.moves:
        say(f"{sheet.about_scores}\n")
        _print_moves(sheet)
    say()
    _print_table([("", *SUMMARY), *(player[1:] for player in sheet.players)], sheet.lang)
    say()


def print_season(season: Season) -> None:
    header = _("Phase"), _("Accuracy"), _("Moves with a choice"), _("Errors")
    say(printable(season.heading), bold=True)
    rows = [(row.name, row.percentage, row.moves, row.errors) for row in season.phases()]
    _print_table([header, *rows], season.lang)
    kinds = season.kinds_of_error()
    heading = _("The kinds of error") if kinds else _("The engine found no errors.")
    say(f"\n{translated(heading, season.lang)}", bold=bool(kinds))
    for kind in kinds:
        places = printable("; ".join(place.name for place in kind.places))
        text = f"{len(kind.places):3} x {kind.name}: {places}"
        say(textwrap.fill(text, WIDEST_TEXT, subsequent_indent=" " * 6, break_on_hyphens=False))
    say()


def _print_moves(sheet: Scoresheet) -> None:
    labels = _("Move"), _("Verdict"), _("Score"), _("Explanation")
    *header, explanation = (translated(label, sheet.lang) for label in labels)
    rows = [[f"{_aligned(row.number)} {row.move}", row.verdict, row.score] for row in sheet.moves]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def cells(row: list[str]) -> str:
        return f"{row[0]:{widths[0]}}  {row[1]:{widths[1]}}  {row[2]:>{widths[2]}}  "

    indent = len(cells(header))
    room = min(
        max(shutil.get_terminal_size((120, 0)).columns - indent, NARROWEST_TEXT), WIDEST_TEXT
    )
    say(cells(header) + explanation, underline=True)
    for row, move in zip(rows, sheet.moves, strict=True):
        notes = [move.explanation, *move.lines]
        lines = [
            part for note in notes for part in textwrap.wrap(note, room, break_on_hyphens=False)
        ]
        start = cells(row) if lines else cells(row).rstrip()
        text = f"\n{' ' * indent}".join(lines)
        say(styled(start, fg=COLOURS.get(move.judgement.verdict)) + text)


def _aligned(number: str) -> str:
    digits = number.rstrip(".")
    return f"{digits:>3}{number.removeprefix(digits):3}"


def _print_table(rows: list[Sequence[object]], lang: str) -> None:
    """A column of names, and then columns of numbers."""
    cells = [[printable(translated(value, lang)) for value in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    for name, *numbers in cells:
        say("  ".join([name.ljust(first), *map(str.rjust, numbers, widths)]))


def review_record(game: Game, review: Review | str) -> dict[str, object]:
    """`review` may be the reason why there is none."""
    record: dict[str, object] = {"game": game.number, "tags": game.tags}
    if isinstance(review, str):
        return record | {"moves": [], "accuracy": None, "error": review}
    accuracies = {side.name.lower(): review.accuracy(side) for side in Color}
    return record | {
        "moves": list(map(_move_record, game.move_numbers(), review.moves)),
        "accuracy": {side: value and round(value, 1) for side, value in accuracies.items()},
        "error": None,
    }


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
        "reasons": [
            msgspec.to_builtins(fact, enc_hook=str)
            | {"topic": fact.topic, "side": fact.side.name.lower()}
            for fact in judgement.reasons
        ],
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
