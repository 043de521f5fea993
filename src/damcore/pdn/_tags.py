"""The tags that say which game is played, and how it ended."""

import re
from collections.abc import Mapping

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from ..draws import DRAW_RULES
from ..variants import AMERICAN, INTERNATIONAL, VARIANTS, Variant

_BY_GAME_TYPE = {str(v.pdn_game_type): v for v in VARIANTS.values() if v.pdn_game_type is not None}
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
# Their names also stand for any game on their board, and so tell less than a GameType.
_FAMILIES = (INTERNATIONAL, AMERICAN)
_VAGUE = {"normal", "standard"}  # on a site for checkers, that is checkers
_SUPPORTED = "damcore plays " + ", ".join(
    name if variant.pdn_game_type is None else f"{name} ({variant.pdn_game_type})"
    for name, variant in VARIANTS.items()
)


def stated_variant(tags: Mapping[str, str]) -> str | None:
    """The variant that the tags name, if any. Raises ValueError for another game."""
    named, typed = _by_name(tags.get("Variant", "")), _by_game_type(tags.get("GameType", ""))
    if named and typed and named not in _FAMILIES:
        # Programs that know no number for a game give that of dammen, or of its nearest relative.
        if typed is not INTERNATIONAL and typed._switches != named._switches:
            raise ValueError(
                f"GameType {typed.pdn_game_type} is {typed.title}, "
                f"but the Variant tag says {quoted(tags['Variant'])}"
            )
        if typed.start_fen == INTERNATIONAL.start_fen:
            return named.name
    variant = typed or named
    return variant.name if variant else None


def naming_tags(variant: str) -> dict[str, str]:
    """The tag that tells a reader which game this is."""
    number = VARIANTS[variant].pdn_game_type
    return {"Variant": variant.title()} if number is None else {"GameType": str(number)}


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
    if "GameType" in naming_tags(variant) and tags.get("GameType", "").strip() in ("", "?"):
        return True
    return known_variant(tags) != variant


def with_naming_tags(tags: Mapping[str, str], variant: str) -> dict[str, str]:
    """The tags with the one that names this game, and without one that contradicts it."""
    naming = naming_tags(variant)
    named = {**tags, **naming}
    if known_variant(named) != variant:
        del named["Variant" if "GameType" in naming else "GameType"]
    return named


def _by_name(text: str) -> Variant | None:
    if _OTHER_VARIANT.search(text):
        raise ValueError(f"the variant {text} is not supported: {_SUPPORTED}")
    words = re.findall(r"\w+", text.lower())
    names = {*words, "".join(words)} - _VAGUE
    found = [v for v in VARIANTS.values() if names & {v.name, *v._other_names}]
    # "Frisian checkers" and "international killer" are what their rarer word says.
    found = [variant for variant in found if variant not in _FAMILIES] or found
    return found[0] if found else None


def _by_game_type(text: str) -> Variant | None:
    number, *details = "".join(text.split()).split(",")
    if number in ("", "?"):
        return None
    if variant := _BY_GAME_TYPE.get(number):
        if (size := "x".join(details[1:3])) not in ("", f"{variant.size}x{variant.size}"):
            raise ValueError(f"GameType {number} is not played on a board of {quoted(size)}")
        return variant
    name = f"{number} ({_OTHER_GAMES[number]})" if number in _OTHER_GAMES else quoted(number)
    raise ValueError(f"GameType {name} is not supported: {_SUPPORTED}")


def draw_rules_of(tags: Mapping[str, str]) -> str:
    if (named := tags.get("DrawRules", "").strip().lower()) in DRAW_RULES:
        return named
    is_export = any("lidraughts" in tags.get(name, "").lower() for name in ("Site", "Annotator"))
    return "lidraughts" if is_export else "fmjd"


def check_tag_name(name: str) -> None:
    if not re.fullmatch(r"\w{1,255}", name):
        message = _("{name} cannot be the name of a tag: use letters and digits")
        raise ValueError(message.format(name=quoted(name)))


def name_players(tags: dict[str, str], variant: str) -> None:
    """Some sites name the player who moves first P1, and the other P2."""
    first = VARIANTS[variant].first_to_move
    for tag, side in (("P1", first), ("P2", first.opponent)):
        if tag in tags:
            tags.setdefault(str(side), tags[tag])
