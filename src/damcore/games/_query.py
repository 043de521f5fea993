"""What to look for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from damcore_support.catalogue import _
from damcore_support.checks import one_of, quoted

from .._movetext.tokens import plain_result
from ..board import Board
from ..variants import INTERNATIONAL, VARIANTS, variant_named
from ._entries import KINDS
from ._tags import Outcome, outcome_of, precision, read_date, words_of

COLOURS = ("white", "black")
MAX_TEXT = 200
MAX_WORDS = 8

_EARLIEST, _LATEST = 1000_00_00, 9999_99_99
_NAMED = {
    "white": Outcome.WHITE_WON,
    "draw": Outcome.DRAW,
    "black": Outcome.BLACK_WON,
    "*": Outcome.UNKNOWN,
}
_FOR_THE_PLAYER = {
    "win": (Outcome.WHITE_WON, Outcome.BLACK_WON),
    "loss": (Outcome.BLACK_WON, Outcome.WHITE_WON),
}


@dataclass(frozen=True, kw_only=True)
class Query:
    """A game must meet all that is given. Raises ValueError for what makes no sense.

    Each word of `text` is part of a player's name, the event or the title.
    Of a `pattern`, only the pieces count: whatever else is on the board, and whoever is to move.
    With `either_colour`, it or the `position` also matches with the colours reversed.
    """

    player: str = ""
    colour: str | None = None
    event: str = ""
    text: str = ""
    since: str = ""
    until: str = ""
    result: str = ""
    variant: str | None = None
    kinds: Sequence[str] = KINDS
    position: Board | str | None = None
    pattern: Board | str | None = None
    either_colour: bool = False

    def __post_init__(self) -> None:
        for text in (self.player, self.event, self.text, self.since, self.until, self.result):
            if not isinstance(text, str):
                raise ValueError(_("give {value} as text, in quotes", value=quoted(text)))
            if len(text) > MAX_TEXT:
                raise ValueError(_("search for text of at most {most} characters", most=MAX_TEXT))
        if len(words_of(self.text)) > MAX_WORDS:
            raise ValueError(_("search for at most {most} words", most=MAX_WORDS))
        for kind in self.kinds:
            one_of("kind", kind, KINDS)
        if (self.colour or self._result() in _FOR_THE_PLAYER) and not self.player.strip():
            raise ValueError(_("a colour, a win or a loss is that of a player: name one"))
        self._outcomes()
        self._dates()

    def _boards(self) -> tuple[Board | None, Board | None]:
        """The position and the pattern."""
        given = self.position, self.pattern
        variant = next((each.variant for each in given if isinstance(each, Board)), self.variant)
        position, pattern = (
            each
            if each is None or isinstance(each, Board)
            else Board(each, variant or INTERNATIONAL.name)
            for each in given
        )
        return position, pattern

    def _dates(self) -> tuple[int, int]:
        if not (self.since.strip() or self.until.strip()):
            return 0, _LATEST
        since, until = _bound(self.since) or _EARLIEST, _bound(self.until) or _LATEST
        until += (0, 99_99, 99, 0)[precision(until)]
        if since > until:
            message = _("{since} is later than {until}")
            raise ValueError(message.format(since=self.since, until=self.until))
        return since, until

    def _outcomes(self) -> bytes:
        """For each colour of the player and each variant, a bit for each outcome that will do."""
        board = next(filter(None, self._boards()), None)
        variant = board.variant if board else self.variant and variant_named(self.variant).name
        colour = self.colour and one_of("colour", self.colour, COLOURS)
        return bytes(
            self._outcome_bits(side, name)
            if colour in (None, "", COLOURS[side]) and (variant or name) == name
            else 0
            for side in range(len(COLOURS))
            for name in VARIANTS
        )

    def _outcome_bits(self, side: int, variant: str) -> int:
        result = self._result()
        if not result:
            return (1 << len(Outcome)) - 1
        if result in _FOR_THE_PLAYER:
            return 1 << _FOR_THE_PLAYER[result][side]
        outcome = _NAMED.get(result, outcome_of(result, variant))
        if outcome == Outcome.UNKNOWN and result not in ("*", "0-0"):
            message = _("{text} is no result: choose 2-0, 1-1, 0-2, *, win or loss")
            raise ValueError(message.format(text=quoted(self.result)))
        return 1 << outcome

    def _result(self) -> str:
        return plain_result(self.result).lower()


def _bound(text: str) -> int:
    """Every number in it must be part of the date."""
    if not text.strip():
        return 0
    found = read_date(text)
    year, month, day = found // 10_000, found // 100 % 100, found % 100
    parts = re.findall(r"[^\W_]+", text)
    try:
        date(year, month or 1, day or 1)
        if len(parts) == precision(found) or parts == [str(found)]:
            return found
    except ValueError:
        pass
    raise ValueError(_("{text} is no date: write 2009, 2009-04 or 2009-04-17", text=quoted(text)))
