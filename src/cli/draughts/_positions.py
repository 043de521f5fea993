"""How the commands show a position and its outcome."""

from damcore import VARIANTS, Board, Outcome
from damcore_support.catalogue import _, capitalised

from ..output import printable, say


def print_position(board: Board, name: str = "") -> None:
    if name:
        say(printable(name), bold=True)
    say(f"{board}\n\n{board.fen()}")
    say(capitalised(_("{side} to move", side=board.turn.title)))
    say()


def print_outcome(board: Board, outcome: Outcome) -> None:
    say(outcome.described(VARIANTS[board.variant]), bold=True)


def outcome_record(outcome: Outcome | None) -> dict[str, str] | None:
    return None if outcome is None else {"result": outcome.result, "reason": outcome.reason}
