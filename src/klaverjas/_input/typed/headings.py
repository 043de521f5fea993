"""The lines above the tricks: the contract, the rules, and how trumps were chosen."""

import re
from collections.abc import Iterable
from typing import Any

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from ..._errors import InvalidDealError
from ..._pack import seat_after
from ..notation import parse_seat, parse_suit
from ..spellings import CLEAR_SUITS, RANK_SPELLINGS, SEAT_SPELLINGS, SUIT_LETTERS

Fact = tuple[str, Any]


def any_word(words: Iterable[str]) -> str:
    """A pattern for any of these, as a whole word."""
    return rf"(?<!\w)(?:{'|'.join(sorted(words, key=len, reverse=True))})(?!\w)"


SEAT = any_word(SEAT_SPELLINGS)
_SEATS = rf"{SEAT}(?:(?: ?[,&] ?|,? (?:en|and) ){SEAT})*"
_SUIT = any_word([*CLEAR_SUITS, *SUIT_LETTERS])
_TURNED = any_word(["gedraaide?", "gekeerde?", "draaitroef", "turned up", "turned", "offered"])
_PASS = any_word(["pas", "past", "paste", "passen", "pasten", "gepast", "pass", "passes", "passed"])
_IS = any_word(["is", "was", "werd", "wordt", "are", "were", "heeft", "hebben", "has", "have"])
_CLEAR_SUIT = any_word(CLEAR_SUITS)
_RANK = "|".join(sorted(RANK_SPELLINGS.keys() - SEAT_SPELLINGS.keys(), key=len, reverse=True))
_CARD = rf"(?:{_RANK})(?: of)? ?({'|'.join(CLEAR_SUITS)})|({'|'.join(CLEAR_SUITS)}) ?(?:{_RANK})"
_LEADS = r"(?:komt uit|kwam uit|leads|led)\b"
# Turns of speech, each with its plain form.
_PLAIN_FORMS = [
    # A clause of an auction, as in "West: pas, Noord: harten".
    (rf"(?:^|(?<=[,;.] ))({SEAT}):? ({_CLEAR_SUIT})(?=[,;.]|$)", r"\1 plays \2"),
    (r"\b(neemt|nam)(?: hem| het)?( \w+)? aan\b", r"\1\2"),
    (
        rf"({SEAT})((?: (?!{SEAT})\S+){{1,2}}?),? (?:en|and) ({_LEADS})(?! ?:? ?{SEAT})",
        r"\1\2, \1 \3",
    ),
    (r"\b(?:we|wij) (?:play|played|spelen|speelden) (?=with|met|zonder|rotterdam|amsterdam)", ""),
    # Of a turned card only the suit counts.
    (rf"({_TURNED}(?: card| kaart)?(?: {_IS})?[ :=]+)(?:the |de )?(?:{_CARD})(?!\w)", r"\1\2\3"),
    (rf"(?<!\w)(?:{_CARD})((?: {_IS})? {_TURNED})", r"\1\2\3"),
    (rf"({_TURNED}) (?:card|kaart)\b", r"\1"),
]
_MYSELF = any_word(["ik", "I"])
# Phrases that are taken out of a line first, in this order. A value of None is in the phrase.
_PHRASES = [
    (r"\b(?:zonder|geen|niet|without|no) (?:seinen|signals)\b", "signals", "none"),
    (r"\b(?:(?:er wordt )?niet geseind|(?:we|wij) seinen niet)\b", "signals", "none"),
    (r"\b(?:(?:met|we|wij) seinen|with signals|(?:er wordt )?geseind)\b", "signals", "standard"),
    (r"\brotterdam(?:se?)?\b", "rules", "rotterdam"),
    (r"\bamsterdam(?:se?)?\b", "rules", "amsterdam"),
    (rf"{_TURNED}(?: {_IS})?[ :=]+({_SUIT})", "offered", None),
    (rf"({_SUIT})(?: {_IS})? {_TURNED}", "offered", None),
    (rf"{_TURNED}", "method", "turned"),
    (r"\b(?:vrije? (?:keuze|keus|troefkeuze|kiezen)|free(?: choice)?)\b", "method", "free"),
    (r"\b(?:verplicht(?: spelen| gaan)?|utrechts|forced)\b", "forced", True),
    (
        r"\b(?:(?:gever|deler) spreekt (?:als )?eerste?|dealer speaks first)\b",
        "first_speaker",
        "dealer",
    ),
    (
        rf"\b(?:iedereen|allen?|all|everyone|everybody)(?: {_IS})? {_PASS}",
        "passes",
        4,
    ),
    (r"\brond ?(?:pas|gepast)\b", "passes", 4),
    (rf"\b(?:na |after )?([0-4]) ?(?:x|keer|maal)? {_PASS}", "passes", None),
    (rf"(?:^|(?<=[,;.] )){_PASS} ?: ?({_SEATS})", "passed", None),
    (rf"({_SEATS})(?::| {_IS})? {_PASS}", "passed", None),
]
_KEYWORDS = {
    word: key
    for key, words in {
        "trump": "trump trumps troef troefkleur",
        "declarer": "declarer maker makers plays played makes made takes took names named chooses "
        "chose accepts accepted speler speel speelt speelde gaat ging maakt maakte gemaakt neemt "
        "nam kiest koos",
        "leader": "leader lead leads led uitkomst uitkomer uitkomen uit voorhand start begint",
        "dealer": "dealer deals deler dealt deelt deelde gedeeld gever geeft gaf gegeven",
        "signals": "signals seinen",
    }.items()
    for word in words.split()
}
_FILLERS = {
    *("is", "are", "was", "has", "the", "and", "in", "rules", "bidding", "then", "it"),
    *("heeft", "de", "en", "op", "komt", "kwam", "regels", "bieden", "dan", "daarna", "hem"),
}
_SIGNALS = {
    **dict.fromkeys(("standard", "standaard", "yes", "ja", "aan", "on"), "standard"),
    **dict.fromkeys(("none", "geen", "no", "nee", "off"), "none"),
}


def is_heading(line: str) -> bool:
    rest, facts = _phrases(line)
    return bool(facts) or any(word in _KEYWORDS for word in _words(rest))


def read_heading(line: str) -> list[Fact]:
    """Such as "troef: harten", "West past, Noord speelt harten" or "trump H leader W"."""
    if myself := re.search(_MYSELF, line, re.IGNORECASE):
        problem = _('write your seat in place of {word}, as in "South plays hearts"')
        raise InvalidDealError(problem.format(word=quoted(myself[0])))
    rest, facts = _phrases(line)
    keys = [_KEYWORDS[word] for word in _words(rest) if word in _KEYWORDS]
    values = [word for word in _words(rest) if word not in _KEYWORDS]
    if "declarer" in keys and "trump" not in keys and len(values) == len(keys) + 1:
        keys.insert(keys.index("declarer") + 1, "trump")
    if len(keys) != len(values):
        problem = _('cannot read {text}: write the contract as in "South plays hearts, West leads"')
        clauses = [clause.strip() for clause in re.split("[,;.]", rest) if _words(clause)]
        unread = [clause for clause in clauses if _KEYWORDS.keys().isdisjoint(_words(clause))]
        raise InvalidDealError(problem.format(text=quoted(unread[0] if unread else line)))
    return facts + [_fact(key, value) for key, value in zip(keys, values, strict=True)]


def _fact(key: str, value: str) -> Fact:
    if key in ("trump", "offered"):
        return key, parse_suit(value)
    if key == "signals":
        return key, _SIGNALS.get(value, value)
    if key == "dealer":
        return "leader", seat_after(parse_seat(value))
    return key, int(value) if key == "passes" else parse_seat(value)


def _phrases(line: str) -> tuple[str, list[Fact]]:
    """The line without them, and what they say."""
    facts: list[Fact] = []
    for pattern, plain in _PLAIN_FORMS:
        line = re.sub(pattern, plain, line, flags=re.IGNORECASE)
    for pattern, key, value in _PHRASES:
        while found := re.search(pattern, line, re.IGNORECASE):
            before = line[: found.start()]
            if key == "passed":
                seats = re.findall(SEAT, found[1], re.IGNORECASE)
                # In "gever: Zuid, West past" the first seat is the dealer.
                if len(seats) > 1 and _ends_in_keyword(before):
                    before += seats.pop(0)
                facts += [_fact(key, seat) for seat in seats]
            else:
                facts.append(_fact(key, found[1]) if value is None else (key, value))
            line = f"{before}, {line[found.end() :]}"
    return line, facts


def _ends_in_keyword(text: str) -> bool:
    return any(word in _KEYWORDS for word in _words(re.split("[,;.]", text)[-1])[-1:])


def _words(text: str) -> list[str]:
    words = re.findall(r"\w+|[♣♦♥♠♧♢♡♤❤]", text.lower())
    return [word for word in words if word not in _FILLERS]
