"""The FEN field in which lidraughts writes the runs of Frisian kings: +Black's+White's."""

import re
from collections.abc import Mapping

from damcore_support.checks import quoted

from .._rules.geometry import State
from .._rules.king_runs import LONGEST_RUN, KingRun, run_in
from ..errors import InvalidFenError
from ..pieces import BLACK, WHITE, Color, Piece
from ..variants import VARIANTS, Variant

_ORDER = (BLACK, WHITE)
_FIELD = re.compile(rf"\+([0-{LONGEST_RUN}])([0-9]{{0,2}})" * 2)


def write_runs(state: State, variant: Variant) -> str:
    """With its colon; nothing unless a count runs."""
    runs = [run_in(state, color, variant._geometry) for color in _ORDER]
    if not any(runs):
        return ""
    return ":" + "".join(f"+{run.moves}{run.square:02}" if run else "+0" for run in runs)


def read_runs(
    field: str, pieces: Mapping[int, Piece], variant: Variant, just_hit: Color | None
) -> dict[Color, KingRun]:
    """lidraughts goes on counting for a king that the side `just_hit` lost on the last move."""
    parts = _FIELD.fullmatch(field.replace(" ", ""))
    if not parts:
        raise InvalidFenError(
            f"{quoted(field)} is no count of king moves: for Black and then White, write +0, "
            f"or + with a count up to {LONGEST_RUN} and the king's square, as in +0+328"
        )
    if not variant.limited_king_runs:
        other = next(other for other in VARIANTS.values() if other.limited_king_runs)
        raise InvalidFenError(
            f"{quoted(field)} counts king moves, as in {other.title}: the variant {other.name}"
        )
    runs = {}
    for color, moves, square in zip(_ORDER, parts.groups()[::2], parts.groups()[1::2], strict=True):
        if moves == "0" or (square and color == just_hit and int(square) not in pieces):
            continue
        run = KingRun(int(moves), _king(square, color, pieces))
        if Piece(color, False) in pieces.values():
            runs[color] = run
    return runs


def _king(square: str, color: Color, pieces: Mapping[int, Piece]) -> int:
    kings = [place for place, piece in pieces.items() if piece == Piece(color, True)]
    if not square and len(kings) == 1:
        return kings[0]
    if not square:
        raise InvalidFenError(f"{color}'s count of king moves needs the square of its king")
    if int(square) not in kings:
        raise InvalidFenError(
            f"the count of king moves is for square {int(square)}, where {color} has no king "
            "(Black's count comes first)"
        )
    return int(square)
