"""Choosing games from files: by number, or by player."""

import difflib
import re
import unicodedata
from collections.abc import Iterator, Sequence

from damcore import Color
from damcore.pdn import Game
from damcore_support.catalogue import _, listed
from damcore_support.checks import quoted

from ..options import count_option
from ._pdn_input import Entry, Inputs

MOST_NAMES_SHOWN = 5

game_option = count_option(
    "--game numbers", "Only game N of each file; may be repeated.", multiple=True
)


def chosen_games(inputs: Inputs, numbers: Sequence[int]) -> Iterator[Entry]:
    entries = inputs.entries()
    return _numbered(inputs, entries, set(numbers)) if numbers else entries


def _numbered(inputs: Inputs, entries: Iterator[Entry], numbers: set[int]) -> Iterator[Entry]:
    last, highest = max(numbers), 0
    for entry in entries:
        highest = max(highest, entry.game.number)
        if entry.game.number in numbers:
            yield entry
        if highest == last and inputs.is_one_file(entry):
            return
    if highest < last:
        message = _("there is no game {number}: the last in {name} is game {last}")
        raise ValueError(message.format(number=last, name=inputs.name, last=highest))


class Player:
    """One person, asked for by any words of the name: their order, case and accents are free."""

    def __init__(self, asked: Sequence[str], entries: Iterator[Entry], is_all: bool) -> None:
        """`is_all` says that no game of the files was left out of the entries."""
        names: dict[frozenset[str], str] = {}
        candidates = []
        for entry in entries:
            playing = {_words(name): name for name in _names(entry.game).values()}
            names |= playing
            if any(_words(text) <= words for text in asked for words in playing):
                candidates.append(entry)
        self._spellings = [_the_one(text, names, is_all) for text in asked]
        self.name = names[self._spellings[0]]
        self.games = [entry for entry in candidates if self.side_in(entry.game) is not None]

    def side_in(self, game: Game) -> Color | None:
        sides = (side for side, name in _names(game).items() if _words(name) in self._spellings)
        return next(sides, None)


def _the_one(text: str, names: dict[frozenset[str], str], is_all: bool) -> frozenset[str]:
    asked = _words(text)
    if not asked:
        raise ValueError(_("--player needs a name, not {text}", text=quoted(text)))
    fitting = [asked] if asked in names else [words for words in names if asked <= words]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        shown = "; ".join(sorted(names[words] for words in fitting)[:MOST_NAMES_SHOWN])
        message = _(
            "{text} fits {count} players ({names}): give more of the name, "
            "or repeat --player for each spelling of it"
        )
        raise ValueError(message.format(text=quoted(text), count=len(fitting), names=shown))
    known = {word: name for words, name in names.items() for word in words}
    close = {known[each] for word in asked for each in difflib.get_close_matches(word, known, 1)}
    message = (
        _("no game has a player {text}")
        if is_all
        else _("no game chosen with --game has a player {text}")
    ).format(text=quoted(text))
    if close:
        names_meant = listed(sorted(close), either=True)
        message = _("{error}: did you mean {names}?", error=message, names=names_meant)
    raise ValueError(message)


def _names(game: Game) -> dict[Color, str]:
    return {side: " ".join(game.tags.get(str(side), "").split()) for side in Color}


def _words(name: str) -> frozenset[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return frozenset(
        re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
    )
