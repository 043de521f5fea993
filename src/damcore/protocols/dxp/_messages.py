"""The messages of DXP (DamExchange): fields of fixed widths after one letter."""

import re
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple, Self

from damcore_support.catalogue import _
from damcore_support.checks import quoted, without_controls

from ...board import Board, Move
from ...pieces import BLACK, WHITE, Color
from ...variants import INTERNATIONAL, VARIANTS
from .._hub_syntax import square_letters
from .._lines import plain_ascii

PORT = 27531
MAX_LENGTH = 127
MAX_MOVES = 999  # in a request
VERSION = "01"
_COLORS = {"W": WHITE, "Z": BLACK}


class Answer(IntEnum):
    ACCEPTED = 0
    WRONG_VERSION = 1
    NOT_THIS_GAME = 2
    NO_GAMES = 3


class Claim(IntEnum):
    """The result, for the sender."""

    NONE = 0
    LOSS = 1
    DRAW = 2
    WIN = 3


class GameRequest(NamedTuple):
    name: str
    follower: Color
    minutes: float
    moves: int  # 0 for unlimited
    position: str | None  # as `Board` reads it; None for the start

    def text(self) -> str:
        start = "A"
        if self.position is not None:
            start = "B" + square_letters(Board(self.position)).replace("b", "z").replace("B", "Z")
        control = f"{minutes_text(self.minutes)}{self.moves:03}"
        return f"R{VERSION}{_name(self.name)}{'WZ'[self.follower]}{control}{start}"


class GameAnswer(NamedTuple):
    name: str
    answer: Answer

    def text(self) -> str:
        return f"A{_name(self.name)}{self.answer:d}"

    def refusal(self, name: str) -> str:
        answers = _("accepted"), _("wrong version"), _("not this game"), _("no games")
        return _("{name} refused the game: {answer}", name=name, answer=answers[self.answer])


class MoveMessage(NamedTuple):
    seconds: int
    move: str  # as Hub writes it

    @classmethod
    def of(cls, move: Move, seconds: float) -> Self:
        return cls(min(round(seconds), 9999), move.hub())

    def text(self) -> str:
        origin, target, *captured = map(int, re.split("[-x]", self.move))
        numbers = (origin, target, len(captured), *captured)
        return f"M{self.seconds:04}" + "".join(f"{number:02}" for number in numbers)


class GameEnd(NamedTuple):
    claim: Claim
    is_last: bool

    def text(self) -> str:
        return f"E{self.claim:d}{self.is_last:d}"


class Chat(NamedTuple):
    words: str

    def text(self) -> str:
        return f"C{plain_ascii(self.words)}"[:MAX_LENGTH]


class TakeBack(NamedTuple):
    move_number: int
    turn: Color

    def text(self) -> str:
        return f"B{self.move_number:03}{'WZ'[self.turn]}"


class TakeBackAnswer(NamedTuple):
    accepted: bool

    def text(self) -> str:
        return "K0" if self.accepted else "K2"


class Unreadable(NamedTuple):
    """Malformed, oversized or of an unknown type."""

    content: str

    @property
    def is_of_another_version(self) -> bool:
        return bool(re.match(rf"R(?!{VERSION})[0-9]{{2}}", self.content))

    def __str__(self) -> str:
        return quoted(self.content)


Message = GameRequest | GameAnswer | MoveMessage | GameEnd | Chat | TakeBack | TakeBackAnswer

_REQUEST = re.compile(
    rf"R{VERSION}(.{{32}})([WZ])([0-9., ]{{3}})([0-9 ]{{3}})(?:A.*|B([WZ][ewzWZ]{{50}}))", re.DOTALL
)


def read_message(text: str) -> Message | Unreadable:
    text = without_controls(text.strip()).replace("\n", "?")
    with suppress(ValueError):
        if len(text) <= MAX_LENGTH and (message := _read(text)):
            return message
    return Unreadable(text)


def _read(text: str) -> Message | None:
    if found := _REQUEST.fullmatch(text):
        name, color, minutes, moves, position = found.groups()
        return GameRequest(
            name.strip(), _COLORS[color], float(minutes.replace(",", ".")), int(moves), position
        )
    if found := re.fullmatch(r"A(.{0,32})([0-3])", text, re.DOTALL):
        return GameAnswer(found[1].strip(), Answer(int(found[2])))
    if found := re.fullmatch(r"M([0-9 ]{4})((?:[0-9 ][0-9]){3,})", text):
        origin, target, count, *captured = map(int, re.findall("..", found[2]))
        move = ("x" if captured else "-").join(map(str, (origin, target, *captured)))
        return MoveMessage(int(found[1]), move) if count == len(captured) else None
    if found := re.fullmatch(r"E([0-3])([01]?)", text):
        return GameEnd(Claim(int(found[1])), found[2] == "1")
    if found := re.fullmatch(r"B([0-9 ]{3})([WZ])", text):
        return TakeBack(int(found[1]), _COLORS[found[2]])
    if found := re.fullmatch(r"K([0-2])", text):
        return TakeBackAnswer(found[1] == "0")
    return Chat(text[1:]) if text.startswith("C") else None


def claim_of(board: Board, color: Color) -> Claim:
    """What the rules say for this side."""
    outcome = board.outcome()
    if outcome is None:
        return Claim.NONE
    return {None: Claim.DRAW, color: Claim.WIN}.get(outcome.winner, Claim.LOSS)


def minutes_text(minutes: float) -> str:
    """Three characters: whole minutes, or tenths below ten. Never more than was given, or 0.1."""
    tenths = min(max(int(minutes * 10 + 1e-6), minutes > 0), 9990)
    return f"{tenths // 10:03}" if tenths >= 100 or tenths % 10 == 0 else f"{tenths / 10:.1f}"


def _name(name: str) -> str:
    return f"{plain_ascii(name):32.32}"


def require_dxp_board(variant: str) -> None:
    if VARIANTS[variant].size != INTERNATIONAL.size:
        message = _("DXP knows only international draughts and the other games of its board")
        raise ValueError(message)
