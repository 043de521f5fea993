"""The words of the card table, for showing it to people. `lang` is "en" or "nl"."""

__all__ = [
    "card_name",
    "error_text",
    "percent",
    "pick",
    "points",
    "rank_name",
    "seat_name",
    "suit_name",
    "verdict_name",
]

_SUITS = {
    "C": ("clubs", "klaveren"),
    "D": ("diamonds", "ruiten"),
    "H": ("hearts", "harten"),
    "S": ("spades", "schoppen"),
}
_RANKS = {
    "7": ("seven", "zeven"),
    "8": ("eight", "acht"),
    "9": ("nine", "negen"),
    "T": ("ten", "tien"),
    "J": ("jack", "boer"),
    "Q": ("queen", "vrouw"),
    "K": ("king", "heer"),
    "A": ("ace", "aas"),
}
_SEATS = {
    "N": ("North", "Noord"),
    "E": ("East", "Oost"),
    "S": ("South", "Zuid"),
    "W": ("West", "West"),
}
_VERDICTS = {
    "forced": ("forced", "gedwongen"),
    "best": ("best", "beste"),
    "good": ("good", "goed"),
    "inaccuracy": ("inaccuracy", "onnauwkeurig"),
    "mistake": ("mistake", "fout"),
    "blunder": ("blunder", "blunder"),
}


def pick(lang: str, english: str, dutch: str) -> str:
    """The one of two texts that is in this language."""
    if lang not in ("en", "nl"):
        raise ValueError(f"the language is 'en' or 'nl', not {lang!r}")
    return dutch if lang == "nl" else english


def error_text(error: Exception, lang: str = "en") -> str:
    """The message of any error of this library, translated if it has a translation."""
    dutch = error.explain("nl") if hasattr(error, "explain") else getattr(error, "dutch", None)
    return pick(lang, str(error), dutch or str(error))


def suit_name(suit: str, lang: str = "en") -> str:
    return pick(lang, *_SUITS[suit])


def seat_name(seat: str, lang: str = "en") -> str:
    return pick(lang, *_SEATS[seat])


def rank_name(rank: str, lang: str = "en") -> str:
    return pick(lang, *_RANKS[rank])


def card_name(card: str, lang: str = "en") -> str:
    """As in "the jack of hearts" or "hartenboer"."""
    rank, suit = rank_name(card[0], lang), suit_name(card[1], lang)
    return pick(lang, f"the {rank} of {suit}", suit + rank)


def verdict_name(verdict: str, lang: str = "en") -> str:
    return pick(lang, *_VERDICTS[verdict])


def percent(chance: float) -> str:
    """Never rounds a doubt to a certainty."""
    rounded = round(100 * chance)
    return f"{min(max(rounded, 1), 99) if 1e-9 < chance < 1 - 1e-9 else rounded}%"


def points(amount: float, lang: str = "en") -> str:
    """Rounded, as in "1 point" or "12 punten"."""
    if round(amount) == 1:
        return pick(lang, "1 point", "1 punt")
    return f"{amount:.0f} {pick(lang, 'points', 'punten')}"
