"""The engine's settings: one table for Hub, UCI, DXP, their command lines and matches.

To add one, give `Settings` a field and use it in `_player.py`.
"""

import re
from dataclasses import dataclass, fields, replace
from typing import Annotated, NamedTuple, Self, get_args

from damcore_support.catalogue import _, listed
from damcore_support.checks import quoted, read_count, whole_number
from damcore_support.machine import MAX_THREADS

from .._system.memory import largest_hash_mb
from ..book import DEFAULT_VARIETY, MAX_VARIETY
from ..draws import DRAW_RULES
from ..engine import TABLE_CACHE_MB
from ..levels import FULL_STRENGTH
from ..tables._material import MAX_PIECES
from ..variants import INTERNATIONAL, SYNONYMS, VARIANTS

DEFAULT_HASH_MB = 64
# Hub gives the hash as `tt-size`: 2^n entries of 16 bytes, so 2^16 to a MiB.
TT_SIZE_OF_ONE_MIB = 16

# As Hub and UCI call them.
_OTHER_NAMES = {"bbsize": "tablepieces", "ownbook": "book"}
_SYNONYMS = {
    **SYNONYMS,
    **dict.fromkeys(("1", "on", "yes"), "true"),
    **dict.fromkeys(("0", "off", "no"), "false"),
}


class Number(NamedTuple):
    lowest: int
    highest: int

    def read(self, name: str, text: str) -> int:
        return whole_number(name, read_count(name, text), self.lowest, self.highest)


class OneOf(NamedTuple):
    choices: tuple[str, ...]

    def read(self, name: str, text: str) -> str:
        word = _SYNONYMS.get(text.lower(), text.lower())
        if word not in self.choices:
            message = _("{name} must be {choices}, not {text}")
            raise ValueError(
                message.format(
                    name=name, choices=listed(self.choices, either=True), text=quoted(text)
                )
            )
        return word


class Switch:
    def read(self, name: str, text: str) -> bool:
        return OneOf(("true", "false")).read(name, text) == "true"


class Text:
    def read(self, name: str, text: str) -> str:
        return text


# Half the memory at most: a table is replaced only once its successor exists.
_HASH = Number(1, max(DEFAULT_HASH_MB, largest_hash_mb() // 2))
_CACHE = Number(1, max(TABLE_CACHE_MB, _HASH.highest))
# GUIs ask for the larger tables of other engines, and then get the largest that we have.
_TABLE_PIECES = Number(0, 8)
TT_SIZE = Number(TT_SIZE_OF_ONE_MIB, TT_SIZE_OF_ONE_MIB + _HASH.highest.bit_length() - 1)


@dataclass(frozen=True)
class Settings:
    """How the engine plays. `SETTINGS` describes the fields (docs/protocols.md)."""

    variant: Annotated[str, OneOf(tuple(VARIANTS)), "The game to play."] = INTERNATIONAL.name
    level: Annotated[int, Number(1, FULL_STRENGTH), "From beginner to full strength."] = (
        FULL_STRENGTH
    )
    threads: Annotated[int, Number(1, MAX_THREADS), "Search threads."] = 1
    hash: Annotated[int, _HASH, "Size of the transposition table in MiB."] = DEFAULT_HASH_MB
    book: Annotated[bool, Switch(), "Play from the opening book."] = True
    book_variety: Annotated[
        int, Number(0, MAX_VARIETY), "How much worse a book move may be, in hundredths of a man."
    ] = DEFAULT_VARIETY
    table_pieces: Annotated[int, _TABLE_PIECES, "Use the endgame tables up to so many pieces."] = (
        MAX_PIECES
    )
    multipv: Annotated[int, Number(1, 128), "How many lines to show."] = 1
    weights: Annotated[str, Text(), "A network file to use in place of the shipped one."] = ""
    show_wdl: Annotated[bool, Switch(), "Show the chances of a win, draw and loss."] = False
    # Not the club rules: the other program referees, and counts as the federation does.
    draw_rules: Annotated[str, OneOf(DRAW_RULES), "Which draw rules apply."] = "fmjd"
    ponder: Annotated[bool, Switch(), "Think in the opponent's time."] = False
    move_overhead: Annotated[int, Number(0, 10_000), "Milliseconds of lag to allow a move."] = 20
    seed: Annotated[int, Number(0, 2**31 - 1), "Fixes the random choices; 0 does not."] = 0
    table_cache: Annotated[int, _CACHE, "MiB for what is read of the endgame tables."] = (
        TABLE_CACHE_MB
    )

    def changed(self, name: str, text: str) -> Self:
        """With one setting read from text. Raises UnknownSettingError, or ValueError."""
        key, text = setting_key(name), text.strip()
        key = _OTHER_NAMES.get(key, key)
        if key == "ttsize":
            return replace(self, hash=2 ** (TT_SIZE.read("tt-size", text) - TT_SIZE_OF_ONE_MIB))
        for setting in SETTINGS:
            if key == setting_key(setting.name):
                value = setting.kind.read(setting.name, text)
                return replace(self, **{setting.field: value})  # type: ignore[arg-type]
        names = ", ".join(setting.name for setting in SETTINGS)
        message = _("there is no setting {name}: choose from {names}")
        raise UnknownSettingError(message.format(name=quoted(name), names=names))


class UnknownSettingError(ValueError):
    """No setting has this name."""


class Setting(NamedTuple):
    """One field of `Settings`, for a front end that offers them all."""

    field: str
    kind: Number | OneOf | Switch | Text
    help: str

    @property
    def name(self) -> str:
        return self.field.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.kind, Switch)

    @property
    def usage(self) -> str:
        """What it takes, as a usage line writes that."""
        match self.kind:
            case Switch():
                return "[true|false]"
            case OneOf(choices):
                return f"[{'|'.join(choices)}]"
            case Number(lowest, highest):
                return f"{lowest}..{highest}" if highest < 1000 else "N"
        return "TEXT"

    def text(self, settings: Settings) -> str:
        """Its value in `settings`, as `Settings.changed` reads it."""
        value = getattr(settings, self.field)
        return str(value).lower() if isinstance(value, bool) else str(value)


SETTINGS = tuple(Setting(field.name, *get_args(field.type)[1:]) for field in fields(Settings))


def setting_key(name: str) -> str:
    """The same for "Draw Rules" and "draw-rules", and for "UCI_Variant" and "variant"."""
    return re.sub(r"^uci|[ _-]", "", name.strip().lower())
