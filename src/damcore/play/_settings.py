"""The engine's settings: one table for Hub, UCI, DXP, their command lines and matches.

To add one, give `Settings` a field and use it in `_player.py`.
"""

import re
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, NamedTuple, Self, get_args

from damcore_support.catalogue import _
from damcore_support.checks import one_of, quoted, read_count, whole_number
from damcore_support.machine import MAX_THREADS, largest_hash_mb

from ..book import DEFAULT_VARIETY, MAX_VARIETY
from ..draws import DRAW_RULES
from ..engine import TABLE_CACHE_MB
from ..levels import FULL_STRENGTH
from ..tables._material import MAX_PIECES
from ..variants import INTERNATIONAL, SYNONYMS, VARIANTS

DEFAULT_HASH_MB = 64

# As Hub and UCI call them.
_OTHER_NAMES = {"bbsize": "tablepieces", "ownbook": "book"}
_SYNONYMS = {
    **SYNONYMS,
    **dict.fromkeys(("1", "on", "yes"), "true"),
    **dict.fromkeys(("0", "off", "no"), "false"),
}


@dataclass(frozen=True)
class Number:
    lowest: int
    highest: int

    def read(self, name: str, text: str) -> int:
        return whole_number(name, read_count(name, text), self.lowest, self.highest)


# Half the memory at most: a table is replaced only once its successor exists.
_HASH = Number(1, max(DEFAULT_HASH_MB, largest_hash_mb() // 2))
_CACHE = Number(1, max(TABLE_CACHE_MB, _HASH.highest))
# GUIs ask for the larger tables of other engines, and then get the largest that we have.
_TABLE_PIECES = Number(0, 8)
# Hub gives the hash as `tt-size`: 2^n entries of 16 bytes, so the lowest is one MiB.
TT_SIZE = Number(16, 16 + _HASH.highest.bit_length() - 1)


@dataclass(frozen=True)
class Settings:
    """How the engine plays. `SETTINGS` describes the fields (docs/protocols.md)."""

    variant: Annotated[str, tuple(VARIANTS), "The game to play."] = INTERNATIONAL.name
    level: Annotated[int, Number(1, FULL_STRENGTH), "From beginner to full strength."] = (
        FULL_STRENGTH
    )
    threads: Annotated[int, Number(1, MAX_THREADS), "Search threads."] = 1
    hash: Annotated[int, _HASH, "Size of the transposition table in MiB."] = DEFAULT_HASH_MB
    book: Annotated[bool, bool, "Play from the opening book."] = True
    book_variety: Annotated[
        int, Number(0, MAX_VARIETY), "How much worse a book move may be, in hundredths of a man."
    ] = DEFAULT_VARIETY
    table_pieces: Annotated[int, _TABLE_PIECES, "Use the endgame tables up to so many pieces."] = (
        MAX_PIECES
    )
    multipv: Annotated[int, Number(1, 128), "How many lines to show."] = 1
    weights: Annotated[str, str, "A network file to use in place of the shipped one."] = ""
    show_wdl: Annotated[bool, bool, "Show the chances of a win, draw and loss."] = False
    # Not the club rules: the other program referees, and counts as the federation does.
    draw_rules: Annotated[str, DRAW_RULES, "Which draw rules apply."] = "fmjd"
    ponder: Annotated[bool, bool, "Think in the opponent's time."] = False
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
            return replace(self, hash=2 ** (TT_SIZE.read("tt-size", text) - TT_SIZE.lowest))
        for setting in SETTINGS:
            if key == setting_key(setting.name):
                return replace(self, **{setting.field: setting.read(text)})
        names = ", ".join(setting.name for setting in SETTINGS)
        message = _("there is no setting {name}: choose from {names}")
        raise UnknownSettingError(message.format(name=quoted(name), names=names))


class UnknownSettingError(ValueError):
    """No setting has this name."""


class Setting(NamedTuple):
    """One field of `Settings`, for a front end that offers them all."""

    field: str
    kind: Number | tuple[str, ...] | type  # a range, the choices, `bool` or `str`
    help: str

    @property
    def name(self) -> str:
        return self.field.replace("_", "-")

    @property
    def usage(self) -> str:
        """What it takes, as a usage line writes that."""
        if isinstance(self.kind, Number):
            return f"{self.kind.lowest}..{self.kind.highest}" if self.kind.highest < 1000 else "N"
        return "TEXT" if self.kind is str else f"[{'|'.join(self._choices)}]"

    @property
    def _choices(self) -> tuple[str, ...]:
        return self.kind if isinstance(self.kind, tuple) else ("true", "false")

    def read(self, text: str) -> Any:
        if isinstance(self.kind, Number):
            return self.kind.read(self.name, text)
        if self.kind is str:
            return text
        word = one_of(self.name, _SYNONYMS.get(text.lower(), text), self._choices)
        return word == "true" if self.kind is bool else word

    def text(self, settings: Settings) -> str:
        """Its value in `settings`, as `Settings.changed` reads it."""
        value = getattr(settings, self.field)
        return str(value).lower() if isinstance(value, bool) else str(value)


SETTINGS = tuple(Setting(field.name, *get_args(field.type)[1:]) for field in fields(Settings))


def setting_key(name: str) -> str:
    """The same for "Draw Rules" and "draw-rules", and for "UCI_Variant" and "variant"."""
    return re.sub(r"^uci|[ _-]", "", name.strip().lower())
