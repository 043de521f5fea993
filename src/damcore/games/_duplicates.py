"""Whether two games with the same moves are one game, and joining their notes if they are."""

import re
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product

from ..pdn import Game, Node, Variation
from ._entries import TITLE_TAG
from ._tags import (
    Outcome,
    date_of,
    folded,
    has_players,
    is_known,
    outcome_of,
    precision,
    values_of,
    words_of,
)

# Two games of this length hardly ever have the same moves by chance.
LONG_PLIES = 40

_Tags = Mapping[str, str]
_SIDES = ("White", "Black")
# They follow from the moves or are compared as meant, so another spelling is worth nothing.
_TECHNICAL = {"FEN", "GameType", "PlyCount", "Result", "SetUp", "Variant"}
_NO_PART_OF_A_NAME = {"van", "v", "vd", "de", "den", "der", "ten", "ter", "von", "gmi", "mi", "mf"}
_MAX_NAME = 100
# Russian names above all reach us by Dutch, French, German and English ears.
_SOUNDS = {
    r"x": "ks",
    r"t?s?ch|t?s[hj]|z[hj]|t?z|ts|tj": "s",
    r"ck|[cq]": "k",
    r"gu(?=[ei])": "g",
    r"ph|[fw]": "v",
    r"o[eu]": "u",
    r"[jy]": "i",
    r"h": "",
    r"([a-z])(?=\1)": "",
}
_SPELLINGS = [(re.compile(spelling), sound) for spelling, sound in _SOUNDS.items()]
_LEAST_LIKENESS = 0.8


def is_same_game(one: _Tags, other: _Tags, plies: int) -> bool:
    """By the tags. In doubt they are two games: that loses nothing."""
    dates = [date_of(tags, ("Date", "Datum")) for tags in (one, other)]
    shared_precision = min(map(precision, dates))
    unit = 100 ** (3 - shared_precision)
    if shared_precision and dates[0] // unit != dates[1] // unit:
        return False

    def agree(name: str, are_alike: Callable[[str, str], bool]) -> bool | None:
        pairs = list(product(values_of(name, one), values_of(name, other)))
        return any(are_alike(*pair) for pair in pairs) if pairs else None

    players = [agree(side, _are_same_player) for side in _SIDES]
    if False in (
        *players,
        *(agree(name, _have_same_numbers) for name in ("Round", "Time", "UTCTime")),
        any(dates) or agree("Date", _have_same_numbers),
        agree("Site", lambda a, b: a == b or "://" not in a or "://" not in b),
        agree("Event", _are_of_same_year),
        agree(TITLE_TAG, str.__eq__),
    ):
        return False
    if all(players) and shared_precision == 3:
        return True
    if any(players):
        return plies >= LONG_PLIES or agree("Event", _are_same_event) is not False
    # The Event and the Site of a composed problem are its author and its source.
    if False in (agree(name, _are_same_event) for name in ("Event", "Site")):
        return False
    return plies >= LONG_PLIES or not (has_players(one) or has_players(other))


def have_same_result(one: str, other: str, variant: str) -> bool:
    return len({outcome_of(one, variant), outcome_of(other, variant)} - {Outcome.UNKNOWN}) < 2


def players_key(tags: _Tags) -> str:
    """Mostly equal for two spellings of the same players."""
    return "-".join([_key_of(tags.get(side, "")) for side in _SIDES])


@lru_cache(maxsize=65_536)
def _key_of(name: str) -> str:
    return _sound(_parts(name)[0])


def _parts(name: str) -> tuple[str, list[str]]:
    """The surname, and the other words."""
    before, comma, after = name[:_MAX_NAME].partition(",")
    first, second = (
        [word for word in words_of(text) if word not in _NO_PART_OF_A_NAME]
        for text in (before, after)
    )
    words = first + second or words_of(name[:_MAX_NAME]) or [""]
    candidates = [word for word in (first if comma else words) if len(word) > 1] or words
    words.remove(surname := candidates[-1])
    return surname, words


@lru_cache(maxsize=4096)
def _sound(word: str) -> str:
    for spelling, sound in _SPELLINGS:
        word = spelling.sub(sound, word)
    return word


@lru_cache(maxsize=4096)
def _are_same_player(one: str, other: str) -> bool:
    """Each word of the shorter name is in the longer, as a word that sounds alike or an initial."""
    if re.findall("[0-9]+", one) != re.findall("[0-9]+", other):
        return False
    parts = sorted(map(_parts, (one, other)), key=lambda part: len(part[1]))
    (surname, given), (other_surname, other_given) = parts
    if _sound_alike(surname, other_surname):
        return all(any(_may_be_same_word(a, b) for b in other_given) for a in given[:1]) or all(
            any(_may_be_same_word(a, b) for a in given) for b in other_given[:1]
        )
    # The surname may stand first, have two parts, or be written as one word with its particles.
    short, long = [surname, *given], [other_surname, *other_given]
    joined = {"".join(words_of(name.partition(",")[0])[-3:]) for name in (one, other)}
    return len(joined) == 1 or (
        all(any(_may_be_same_word(a, b) for b in long) for a in short)
        and any(_sound_alike(surname, b) for b in long)
    )


def _sound_alike(one: str, other: str) -> bool:
    one, other = _sound(one) or one, _sound(other) or other
    if min(len(one), len(other)) < 5:
        return one == other
    return SequenceMatcher(None, one, other).ratio() >= _LEAST_LIKENESS


def _may_be_same_word(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    is_initial = long.startswith(short) or _sound(long).startswith(_sound(short) or short)
    return is_initial or _sound_alike(one, other)


def _have_same_numbers(one: str, other: str) -> bool:
    """As far as both go: round 3 is round 3.1, and 17:20 is 17:20:58."""
    numbers = [re.findall("0*([0-9]+)", text) for text in (one, other)]
    return all(a == b for a, b in zip(*numbers, strict=False))


def _are_of_same_year(one: str, other: str) -> bool:
    years = [set(re.findall(r"\b[12][0-9]{3}\b", text)) for text in (one, other)]
    return not all(years) or bool(years[0] & years[1])


def _are_same_event(one: str, other: str) -> bool:
    words = [set(words_of(text)) for text in (one, other)]
    return words[0] <= words[1] or words[1] <= words[0]


def merge(game: Game, other: Game) -> bool:
    """Gives `game` all that only `other` has, and says whether that is anything of worth."""
    before = game.to_json()
    if outcome_of(game.result, game.variant) == Outcome.UNKNOWN and other.result != "*":
        game.result = game.tags["Result"] = other.result
    for name, value in other.tags.items():
        known = values_of(name, game.tags)
        if name in _TECHNICAL or not is_known(value):
            continue
        if not known:
            game.tags[name] = value
        elif folded(value) not in map(folded, known):
            game.tags.setdefault(f"{name}{len(known) + 1}", value)
    # A stack stands in for recursion, as variations nest deeply.
    unmerged = [(game.main_line, other.main_line)]
    while unmerged:
        line, more = unmerged.pop()
        line.comments = _joined(line.comments, more.comments)
        line.comments_after = _joined(line.comments_after, more.comments_after)
        for node, twin in zip(line.nodes, more.nodes, strict=False):
            unmerged += _merge_notes(node, twin)
        line.nodes += more.nodes[len(line.nodes) :]
    is_changed = game.to_json() != before
    game.tags |= {name: value for name, value in other.tags.items() if name not in game.tags}
    return is_changed


def _merge_notes(node: Node, twin: Node) -> list[tuple[Variation, Variation]]:
    """Returns the variations that both have."""
    node.mark = node.mark or twin.mark
    other_mark = (twin.mark,) if twin.mark not in ("", node.mark) else ()
    node.comments = _joined(node.comments, other_mark + twin.comments)
    node.nags += tuple(nag for nag in twin.nags if nag not in node.nags)
    shared, unmatched = [], list(node.variations)
    for line in twin.variations:
        alike = [own for own in unmatched if _go_the_same_way(own, line)]
        if alike:
            own = min(alike, key=lambda each: abs(len(each.nodes) - len(line.nodes)))
            unmatched.remove(own)
            shared.append((own, line))
        else:
            node.variations += (line,)
    return shared


def _go_the_same_way(one: Variation, other: Variation) -> bool:
    pairs = zip(one.nodes, other.nodes, strict=False)
    return one.setup == other.setup and all(
        (a.move, a.setup) == (b.move, b.setup) for a, b in pairs
    )


def _joined(comments: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    """Programs wrap a comment's lines where they like."""
    known = [text.split() for text in comments]
    return comments + tuple(text for text in more if text.split() not in known)
