"""Positions as text: FEN, and the one-letter-a-square form of the Hub protocol."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._rules.geometry import State
from .._rules.position import LONGEST_RUN, KingRun, Position
from ..errors import InvalidFenError
from ..pieces import BLACK, WHITE, Color, Piece
from ..variants import INTERNATIONAL, VARIANTS, Variant

MAX_FEN_LENGTH = 4096
LETTERED_SIZE = 8
# With this many pieces, all on squares 1 to 32, a position is probably one of checkers.
LEAST_FOR_CHECKERS = 8

_COLORS = {"W": WHITE, "B": BLACK, "Z": BLACK}  # Z is Dutch: zwart
_PIECES = {"w": Piece(WHITE, False), "b": Piece(BLACK, False), "z": Piece(BLACK, False)}
_PIECES |= {letter.upper(): Piece(piece.color, True) for letter, piece in _PIECES.items()}
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−\xad"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_WRAPPING = " \"'`“”„‘’.;,"
_TAG = re.compile(r"\[? ?FEN\b[ :=]*(.*?)(?:\] ?\*?)?", re.IGNORECASE)
_CHESS = re.compile(r"([pnbrqk1-8]+/){7}", re.IGNORECASE)
_SQUARE_LETTERS = re.compile(r"([WBZwbz]) ?([wbzWBZe]{20,})")
_PLAIN_FEN = re.compile("[WB]:[WB][0-9WBKHF,:+-]*")
_BEYOND_32 = re.compile("[,WBK](?:3[3-9]|[45][0-9])")
_ITEM = re.compile(r"([KD]?)([0-9]+)(?:-([KD]?)([0-9]+))?")  # D is Dutch: dam
# The field in which lidraughts writes the runs of Frisian kings, Black's first.
_KING_RUNS = re.compile(rf"\+([0-{LONGEST_RUN}])([0-9]{{0,2}})" * 2)
_TWO_LISTS = (
    _("two white lists, or two side-to-move fields"),
    _("two black lists, or two side-to-move fields"),
)
_UNCROWNED = (
    _("a white man on {square} would be a king"),
    _("a black man on {square} would be a king"),
)


def plain_text(text: str) -> str:
    """Text without what word processors and web pages add: odd dashes, spaces and marks."""
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).translate(_INVISIBLE)
    return " ".join(text.split())


def read_fen(text: str, variant: Variant) -> tuple[State, int]:
    """The position, and the plies already counted towards a draw (the `H` field of lidraughts)."""
    if not isinstance(text, str):
        raise InvalidFenError(_("a FEN is text, not {kind}", kind=type(text).__name__))
    if len(text) > MAX_FEN_LENGTH:
        raise InvalidFenError(
            _("the FEN is longer than {limit:,} characters", limit=MAX_FEN_LENGTH)
        )
    try:
        return _read_unwrapped(_unwrapped(text), variant)
    except InvalidFenError as error:
        cause, reason = str(error), error.reason
    if other := smaller_game(text, variant, least_pieces=0):
        hint = _("{reason} (it is a position of {game}: the variant {name})")
        cause = hint.format(reason=cause, game=other.title, name=other.name)
    raise InvalidFenError(
        _("bad FEN {fen}: {reason}", fen=quoted(text.strip()), reason=cause), reason
    )


def smaller_game(
    text: str, variant: Variant, least_pieces: int = LEAST_FOR_CHECKERS
) -> Variant | None:
    """A game on a smaller board, of which this is a position too."""
    if _BEYOND_32.search(text) or not re.search("[0-9]", text):
        return None
    for other in VARIANTS.values():
        if other.size < variant.size:
            with suppress(InvalidFenError):
                white, black = _read_unwrapped(_unwrapped(text), other)[0][:2]
                if (white | black).bit_count() >= least_pieces:
                    return other
    return None


def write_fen(state: State, variant: Variant, counted: int = 0) -> str:
    white, black, kings, turn = state
    geometry = variant._geometry

    def listed(pieces: int) -> str:
        squares = geometry.squares_in(pieces)
        return ",".join(f"K{s}" if kings & geometry.bit[s] else str(s) for s in squares)

    extras = f":H{counted}" if counted else ""
    if turn > 1:
        runs = map(Position(variant, state).king_run, (BLACK, WHITE))
        extras += ":" + "".join(f"+{run.moves}{run.square:02}" if run else "+0" for run in runs)
    return f"{'WB'[turn & 1]}:W{listed(white)}:B{listed(black)}{extras}"


def _unwrapped(text: str) -> str:
    # A tab may start another column, so it must not pass for a space.
    text = plain_text(re.sub(r"(?<=[0-9]) *\t\s*(?=[0-9])", ";", text)).strip(_WRAPPING)
    tag = _TAG.fullmatch(text)
    return tag[1].strip(_WRAPPING) if tag else text


def _read_unwrapped(text: str, variant: Variant) -> tuple[State, int]:
    if not text:
        raise InvalidFenError(_("it is empty"))
    if text.lower() in ("startpos", "start"):
        text = variant.start_fen
    if not _PLAIN_FEN.fullmatch(text):
        from . import worded  # its patterns are slow to compile

        if worded.is_worded(text):
            text = worded.as_fen(text, "WB"[variant.first_to_move])
    if _CHESS.match(text):
        raise InvalidFenError(_("this is a chess FEN; a draughts FEN looks like W:W31-50:B1-20"))
    if letters := _SQUARE_LETTERS.fullmatch(text):
        turn = _COLORS[letters[1].upper()]
        return _state(_read_letters(letters[2], variant), turn, variant), 0
    side, *fields = (field.strip() for field in text.upper().split(":"))
    if side not in _COLORS:
        if re.match(r"[WBZ] ?K?[0-9]", side) or not side:
            raise InvalidFenError(_("no side to move: begin with W: or B:"))
        if not fields:
            raise InvalidFenError(
                _("expected the side to move and two lists, as in W:W31-50:B1-20")
            )
        raise InvalidFenError(
            _("the side to move is unknown: {text} is neither W nor B", text=quoted(side))
        )
    if _is_lettered(fields, variant):
        return _read_lettered(_COLORS[side], fields, variant), 0
    run_fields = [field for field in fields if field.startswith("+")]
    pieces, counters = _read_fields([f for f in fields if f not in run_fields], variant)
    _refuse_second_column(fields)
    state = _state(pieces, _COLORS[side], variant)
    if run_fields:
        just_hit = _COLORS[side] if counters.get("F", 1) > 1 else None
        runs = _read_king_runs(":".join(run_fields), pieces, variant, just_hit)
        state = Position(variant, state).with_king_runs(runs).state
    return state, counters.get("H", 0)


def _read_letters(letters: str, variant: Variant) -> dict[int, Piece]:
    if len(letters) != (squares := len(variant._geometry.squares)):
        raise InvalidFenError(
            _("it has {found} squares instead of {wanted}", found=len(letters), wanted=squares)
        )
    return {s: _PIECES[letter] for s, letter in enumerate(letters, start=1) if letter != "e"}


def square_lettered(name: str, variant: Variant) -> int:
    """The number of "c3". The first player, whose men start on 1 to 12, is at the bottom."""
    if variant.size != LETTERED_SIZE:
        raise InvalidFenError(_("squares have letters only in checkers, on the 8x8 board"))
    place = int(name[1]) - 1, ord("h") - ord(name[0].lower())
    if place not in variant._geometry.square_on:
        raise InvalidFenError(_("{square} is a light square", square=name.lower()))
    return variant._geometry.square_on[place]


def _is_lettered(fields: list[str], variant: Variant) -> bool:
    """In dammen, D4 is a king on 4."""
    lists = ",".join(field[1:] for field in fields if field[:1] in _COLORS)
    letters = "[A-H]" if variant.size == LETTERED_SIZE else "[A-CE-H]"
    return bool(re.search(f"{letters}[1-8]", lists)) and not re.search("(?<![A-H])[0-9]", lists)


def _read_lettered(turn: Color, fields: list[str], variant: Variant) -> State:
    """Where squares have letters, the player at the bottom is called White. Here that is Black."""
    numbered = [
        field[:1] + re.sub("[A-H][1-8]", lambda s: str(square_lettered(s[0], variant)), field[1:])
        for field in fields
    ]
    pieces = _read_fields(numbered, variant)[0]
    swapped = {square: Piece(color.opponent, king) for square, (color, king) in pieces.items()}
    white, black = ([s for s in pieces if pieces[s] == Piece(side, False)] for side in Color)
    try:
        state = _state(swapped, turn.opponent, variant)
    except InvalidFenError:
        return _state(pieces, turn, variant)  # Black can only be at the bottom
    if white and black and sum(white) / len(white) > sum(black) / len(black):
        raise InvalidFenError(
            _("it is not clear which side plays up the board: number the squares")
        )
    return state


def _read_fields(fields: list[str], variant: Variant) -> tuple[dict[int, Piece], dict[str, int]]:
    pieces: dict[int, Piece] = {}
    listed: set[Color] = set()
    counters: dict[str, int] = {}
    for field in filter(None, fields):
        if counter := re.fullmatch(r"([HF]) ?([0-9]{1,5})", field):
            counters[counter[1]] = int(counter[2])
            continue
        color = _COLORS.get(field[0])
        if color is None:
            raise InvalidFenError(_("the list {text} must begin with W or B", text=quoted(field)))
        if color in listed:
            raise InvalidFenError(_TWO_LISTS[color])
        listed.add(color)
        for item in re.findall(r"[^,; ]+", _tight(field)):
            _place(item, color, pieces, variant)
    return pieces, counters


def _tight(field: str) -> str:
    """A list without its letter, and without spaces inside its items."""
    return re.sub(r"([KD-]) ", r"\1", field[1:]).replace(" -", "-").strip()


def _refuse_second_column(fields: list[str]) -> None:
    """What follows a FEN on its line would pass for more pieces of the last list."""
    lists = [_tight(field) for field in fields if field[:1] in _COLORS]
    gaps = [gap.strip() or " " for each in lists for gap in re.findall(r"[,; ]+(?=[^,; ])", each)]
    for found in re.finditer(r"(?<![,; ])[; ]+(?=[^,; ])", lists[-1] if lists else ""):
        gap, rest = found[0].strip() or " ", lists[-1][found.end() :]
        is_alone = gaps.count(gap) == 1 and (gap != " " or "-" in rest)
        if is_alone or any(other != gap for other in gaps):
            message = _("{text} may be another column: put commas between squares, or # before it")
            raise InvalidFenError(message.format(text=quoted(rest)))


def _place(item: str, color: Color, pieces: dict[int, Piece], variant: Variant) -> None:
    parts = _ITEM.fullmatch(item)
    if not parts or (parts[3] and not parts[1]) or (parts[4] and int(parts[4]) == int(parts[2])):
        raise InvalidFenError(_("{text} is not a square or a range of squares", text=quoted(item)))
    first = _square(parts[2], variant)
    last = _square(parts[4], variant) if parts[4] else first
    if last < first:
        raise InvalidFenError(_("the range {first}-{last} runs backwards", first=first, last=last))
    for square in range(first, last + 1):
        if square in pieces:
            raise InvalidFenError(_("square {square} is given twice", square=square))
        pieces[square] = Piece(color, bool(parts[1]))


def _square(digits: str, variant: Variant) -> int:
    if len(digits.lstrip("0")) > 6:
        raise InvalidFenError(_("no such square: {text}", text=quoted(digits)))
    square = int(digits[-6:])
    if square not in variant._geometry.squares:
        raise InvalidFenError(no_such_square(square, variant))
    return square


def no_such_square(square: int, variant: Variant) -> str:
    message = (
        _("no square {square}: the board has squares 1 to {last}")
        if variant.size == INTERNATIONAL.size
        else _("no square {square}: the American board has squares 1 to {last}")
    )
    return message.format(square=square, last=len(variant._geometry.squares))


def _read_king_runs(
    field: str, pieces: Mapping[int, Piece], variant: Variant, just_hit: Color | None
) -> dict[Color, KingRun]:
    """lidraughts goes on counting for a king that the side `just_hit` lost on the last move."""
    parts = _KING_RUNS.fullmatch(field.replace(" ", ""))
    if not parts:
        message = _(
            "{text} is no count of king moves: for Black and then White, write +0, "
            "or + with a count up to 3 and the king's square, as in +0+328"
        )
        raise InvalidFenError(message.format(text=quoted(field)))
    if not variant.limited_king_runs:
        other = next(other for other in VARIANTS.values() if other.limited_king_runs)
        message = _("{text} counts king moves, as in {game}: the variant {name}")
        raise InvalidFenError(message.format(text=quoted(field), game=other.title, name=other.name))
    runs = {}
    for color, (moves, square) in ((BLACK, parts.group(1, 2)), (WHITE, parts.group(3, 4))):
        if moves == "0" or (square and color == just_hit and int(square) not in pieces):
            continue
        run = KingRun(int(moves), _running_king(square, color, pieces))
        if Piece(color, False) in pieces.values():
            runs[color] = run
    return runs


def _running_king(square: str, color: Color, pieces: Mapping[int, Piece]) -> int:
    kings = [place for place, piece in pieces.items() if piece == Piece(color, True)]
    if not square and len(kings) == 1:
        return kings[0]
    if not square:
        message = _("{side}'s count of king moves needs the square of its king")
        raise InvalidFenError(message.format(side=color.title))
    if int(square) not in kings:
        message = _(
            "the count of king moves is for square {square}, where {side} has no king "
            "(Black's count comes first)"
        )
        raise InvalidFenError(message.format(square=int(square), side=color.title))
    return int(square)


def _state(pieces: Mapping[int, Piece], turn: Color, variant: Variant) -> State:
    geometry = variant._geometry
    if not pieces:
        raise InvalidFenError(_("there are no pieces"))
    for square, (color, king) in pieces.items():
        if not king and square in geometry.crowning_row[color]:
            reason = _UNCROWNED[color].format(square=square)
            raise InvalidFenError(
                _("{reason}: write K{square}", reason=reason, square=square), reason
            )
    if variant.first_king_wins and {Piece(WHITE, True), Piece(BLACK, True)} <= {*pieces.values()}:
        raise InvalidFenError(
            _("both sides have a king, but in {game} the first one wins", game=variant.title)
        )
    return (
        geometry.bitboard(square for square, piece in pieces.items() if piece.color == WHITE),
        geometry.bitboard(square for square, piece in pieces.items() if piece.color == BLACK),
        geometry.bitboard(square for square, piece in pieces.items() if piece.king),
        int(turn),
    )
