"""The tags that say which game is played, and how it ended."""

import re
from collections.abc import Mapping

from ..errors import quoted
from ..variants import VARIANTS

GAME_TYPES = {name: str(variant.pdn_game_type) for name, variant in VARIANTS.items()}

_BOARD_SIZES = {name: f"{variant.size}x{variant.size}" for name, variant in VARIANTS.items()}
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
    "40": "Frisian",
    "41": "Spantsiretti",
    "50": "Othello",
}
_OTHER_VARIANT = re.compile(
    "|".join([*_OTHER_GAMES.values(), "antidraughts", "breakthrough", "frysk", "killer", "pool"]),
    re.IGNORECASE,
)
_VAGUE = {"normal", "standard"}  # on a site for checkers, that is checkers
_SUPPORTED = "only {} are".format(
    " and ".join(f"{variant.title} ({variant.pdn_game_type})" for variant in VARIANTS.values())
)


def stated_variant(tags: Mapping[str, str]) -> str | None:
    """The variant that the tags name, if any. Raises ValueError for another game."""
    if _OTHER_VARIANT.search(tags.get("Variant", "")):
        raise ValueError(f"the variant {tags['Variant']} is not supported: {_SUPPORTED}")
    number, *details = "".join(tags.get("GameType", "").split()).split(",")
    if number in ("", "?"):
        words = set(re.findall(r"\w+", tags.get("Variant", "").lower()))
        named = (v.name for v in VARIANTS.values() if words & {v.name, *v._other_names} - _VAGUE)
        return next(named, None)
    for variant, game_type in GAME_TYPES.items():
        if number == game_type:
            if (size := "x".join(details[1:3])) not in ("", _BOARD_SIZES[variant]):
                raise ValueError(f"GameType {number} is not played on a board of {quoted(size)}")
            return variant
    name = f"{number} ({_OTHER_GAMES[number]})" if number in _OTHER_GAMES else quoted(number)
    raise ValueError(f"GameType {name} is not supported: {_SUPPORTED}")


def name_players(tags: dict[str, str], variant: str) -> None:
    """Some sites name the player who moves first P1, and the other P2."""
    first = VARIANTS[variant].first_to_move
    for tag, side in (("P1", first), ("P2", first.opponent)):
        if tag in tags:
            tags.setdefault(str(side), tags[tag])
