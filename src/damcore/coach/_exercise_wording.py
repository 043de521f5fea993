"""Exercises in a player's words."""

from ..errors import quoted
from ._wording import Wording

_THEMES = {
    "majority": ("the majority rule", "meerslag"),
    "king_shot": ("a king shot", "damzet"),
    "breakthrough": ("a breakthrough", "doorbraak"),
    "king_capture": ("a king is caught", "damvangst"),
}


def describe_theme(theme: str, lang: str = "en") -> str:
    """One of an exercise's `themes`."""
    words = Wording(lang)
    name, _, count = theme.partition("_")
    if name == "sacrifices" and count.isdecimal():
        return words.counted("sacrifice", int(count))
    if theme not in _THEMES:
        raise ValueError(f"unknown theme {quoted(theme)}")
    return words.pick(_THEMES[theme])
