"""The tags that say which game is played, by whom, from where and under which draw rules."""

import re
from collections.abc import Mapping
from functools import lru_cache

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from ..draws import DRAW_RULES
from ..variants import AMERICAN, INTERNATIONAL, VARIANTS, Variant

UNKNOWN = ("", "?", "-", "*")  # as the value of a tag

_BY_GAME_TYPE = {str(v.pdn_game_type): v for v in VARIANTS.values() if v.pdn_game_type is not None}
_BY_GAME_TYPE |= dict.fromkeys(("100", "10x10", "Dammen"), INTERNATIONAL)  # as some sites write it
_OTHER_GAMES = {
    "0": "chess",
    "1": "Chinese chess",
    "22": "Italian",
    "23": "American pool",
    "24": "Spanish",
    "25": "Russian",
    "26": "Brazilian",
    "27": "Canadian",
    "28": "Portuguese",
    "29": "Czech",
    "30": "Turkish",
    "31": "Thai",
    "41": "Spantsiretti",
    "50": "Othello",
}
_OTHER_VARIANT = re.compile("|".join([*_OTHER_GAMES.values(), "pool", "killer.?light"]), re.I)
# "International" and "checkers" may mean any game on that board, so a GameType overrules them.
_FAMILIES = (INTERNATIONAL, AMERICAN)
_VAGUE = {"normal", "standard"}  # on a site for checkers, that is checkers
_SUPPORTED = ", ".join(
    name if variant.pdn_game_type is None else f"{name} ({variant.pdn_game_type})"
    for name, variant in VARIANTS.items()
)
_OTHER_NAMES = {
    other: name
    for name, others in {
        "White": "wit weiß weiss blancs белые",
        "Black": "zwart schwarz noirs чёрные черные",
        "Result": "uitslag resultaat ergebnis résultat resultat результат",
    }.items()
    for other in others.split()
}


def stated_variant(tags: Mapping[str, str]) -> str | None:
    """The variant that the tags name, if any. Raises ValueError for another game."""
    named = _by_name(tags["Variant"]) if "Variant" in tags else None
    typed = _by_game_type(tags.get("GameType", ""))
    if named and typed and named not in _FAMILIES:
        # Programs that know no number for a game give that of dammen, or of its nearest relative.
        if typed is not INTERNATIONAL and typed._switches != named._switches:
            message = _("GameType {number} is {game}, but the Variant tag says {other}")
            other = quoted(tags["Variant"])
            raise ValueError(
                message.format(number=typed.pdn_game_type, game=typed.title, other=other)
            )
        if typed.start_fen == INTERNATIONAL.start_fen:
            return named.name
    variant = typed or named
    return variant.name if variant else None


def known_variant(tags: Mapping[str, str]) -> str | None:
    """The variant that the tags name, if it is one that is played here."""
    try:
        return stated_variant(tags)
    except ValueError:
        return None


def needs_naming_tags(tags: Mapping[str, str], variant: str) -> bool:
    """Dammen may go unnamed. Another game must be named, and by its GameType if it has one."""
    if variant == INTERNATIONAL.name:
        return known_variant(tags) not in (None, variant)
    lacks_number = VARIANTS[variant].pdn_game_type and tags.get("GameType", "").strip() in UNKNOWN
    return bool(lacks_number) or known_variant(tags) != variant


def with_naming_tags(tags: Mapping[str, str], variant: str) -> dict[str, str]:
    """The tags with the one that names this game, and without one that contradicts it."""
    number = VARIANTS[variant].pdn_game_type
    named = {**tags, "GameType": str(number)} if number else {**tags, "Variant": variant.title()}
    if known_variant(named) != variant:
        del named["Variant" if number else "GameType"]
    return named


def _by_name(text: str) -> Variant | None:
    if _OTHER_VARIANT.search(text):
        message = _("the variant {name} is not supported: damcore plays {known}")
        raise ValueError(message.format(name=quoted(text)[1:-1], known=_SUPPORTED))
    words = re.findall(r"\w+", text.lower())
    names = {*words, "".join(words)} - _VAGUE
    found = [v for v in VARIANTS.values() if names & {v.name, *v._other_names}]
    # "Frisian checkers" and "international killer" are what their rarer word says.
    found = [variant for variant in found if variant not in _FAMILIES] or found
    return found[0] if found else None


@lru_cache(maxsize=16)
def _by_game_type(text: str) -> Variant | None:
    number, *details = "".join(text.split()).split(",")
    if number in UNKNOWN:
        return None
    if variant := _BY_GAME_TYPE.get(number.lstrip("0")):
        if (size := "x".join(details[1:3])) not in ("", f"{variant.size}x{variant.size}"):
            message = _("GameType {number} is not played on a board of {size}")
            raise ValueError(message.format(number=number, size=quoted(size)))
        return variant
    if not number.isdecimal() and (variant := _by_name(text)):
        return variant
    name = f"{number} ({_OTHER_GAMES[number]})" if number in _OTHER_GAMES else quoted(number)
    message = _("GameType {name} is not supported: damcore plays {known}")
    raise ValueError(message.format(name=name, known=_SUPPORTED))


def tag_named(name: str, tags: Mapping[str, str]) -> str:
    """Also under that name in another language; "" if there is none."""
    if name in tags:
        return tags[name]
    return next((tags[other] for other in tags if _OTHER_NAMES.get(other.lower()) == name), "")


def stated_fen(tags: Mapping[str, str]) -> str | None:
    fen = tags.get("FEN", "").strip()
    return None if fen.strip("?-*.").lower() in ("", "none", "null") else fen


def draw_rules_of(tags: Mapping[str, str]) -> str:
    if (named := tags.get("DrawRules", "").strip().lower()) in DRAW_RULES:
        return named
    is_export = any("lidraughts" in tags.get(name, "").lower() for name in ("Site", "Annotator"))
    return "lidraughts" if is_export else "fmjd"


def check_tag_name(name: str) -> None:
    if not re.fullmatch(r"\w{1,255}", name):
        message = _("{name} cannot be the name of a tag: use letters and digits")
        raise ValueError(message.format(name=quoted(name)))


def add_standard_names(tags: dict[str, str], variant: str) -> None:
    """For tags in another language, and for P1 and P2, of whom P1 moves first."""
    first = VARIANTS[variant].first_to_move
    standard = _OTHER_NAMES | {"p1": str(first), "p2": str(first.opponent)}
    for name in [name for name in tags if name.lower() in standard]:
        tags.setdefault(standard[name.lower()], tags[name])
