"""Cards listed by suit, as in "♣ A 10 8 ♦ H ♥ B 9 ♠ V 7", "S: AKQ H: 97" or "A K 7 ♠"."""

import re

from .spellings import CLEAR_SUITS, LETTER_CARDS, RANK_SPELLINGS, SUIT_LETTERS, SYMBOLS

_SYMBOL_OF = {suit: symbol for symbol, suit in SYMBOLS.items()}
_VOIDS = ("-", "–", "—", "GEEN", "RENONCE", "NONE", "VOID")
_FILLERS = ("AND", "EN", "OF", "VAN")


def listed_by_suit(text: str) -> list[str] | None:
    """The text of each card; None unless the text, in capitals, can be read in this way only."""
    text = re.sub(
        r"\b([CDHSKR]) ?[:=]", lambda found: f" {_SYMBOL_OF[SUIT_LETTERS[found[1]]]} ", text
    )
    suits = CLEAR_SUITS
    # A bare letter is a suit only among English ones, where H is not heer, nor K klaveren.
    is_english = re.search("[CD]", text) and re.search("[TJQK]", text)
    if is_english and re.fullmatch(r"[CDHS0-9TJQKA\s,;/|.\-–]+", text):
        suits = SUIT_LETTERS.copy()
        del suits["K"]
    known = sorted({*suits, *RANK_SPELLINGS, *_VOIDS, *_FILLERS}, key=len, reverse=True)
    words = []
    for word in re.findall(r"[^\s,;:=+&/|.()\[\]{}]+", text):
        tokens = re.findall("|".join(known), word)
        if "".join(tokens) != word:
            return None
        words.append([token for token in tokens if token not in _FILLERS])
    words = [word for word in words if word]
    if not words or _may_be_single_cards([token for word in words for token in word], suits):
        return None
    if words[0][0] in suits:
        # With a suit at both ends, either may be the one that is void.
        return None if words[-1][-1] in suits else _cards(words, suits)
    # With the suit last, the 7 of "JH 7 AS" is more likely a slip than a spade.
    ends = [index for index, word in enumerate(words) if word[-1] in suits]
    if any(len(words[index]) > 1 and index and index - 1 not in ends for index in ends):
        return None
    cards = _cards([word[::-1] for word in reversed(words)], suits)
    return cards and cards[::-1]


def _may_be_single_cards(tokens: list[str], suits: dict[str, str]) -> bool:
    """As "♠ A H 7", where H may be hearts."""
    pairs = zip(tokens[::2], tokens[1::2], strict=False)
    has_hearts = any(suits.get(token) == "H" for token in tokens)
    is_paired = all(any(token in suits or token == "H" for token in pair) for pair in pairs)
    return "H" in tokens and not has_hearts and len(tokens) % 2 == 0 and is_paired


def _cards(words: list[list[str]], suits: dict[str, str]) -> list[str] | None:
    """For words in which each suit comes before its ranks."""
    holdings: dict[str, list[str]] = {}
    ranks: list[str] | None = None
    for word in words:
        # A whole card in another notation, as in "♠A 10 7♥" or "♣ A 10 9H".
        is_card = any(t in suits for t in word) or (ranks and "".join(word) in LETTER_CARDS)
        if word[0] not in suits and (ranks is None or is_card):
            return None
        for token in word:
            if token not in suits:
                assert ranks is not None
                ranks.append(token)
            elif suits[token] in holdings:
                return None
            else:
                ranks = holdings[suits[token]] = []
    if not all(holdings.values()) and len(holdings) < len(_SYMBOL_OF):
        return None
    return [
        _SYMBOL_OF[suit] + rank
        for suit, holding in holdings.items()
        for rank in holding
        if rank not in _VOIDS
    ] or None
