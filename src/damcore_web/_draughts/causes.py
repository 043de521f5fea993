"""Why a position or a game cannot be read, in Dutch too. The library says it in English."""

import re

from damcore.coach import describe_refusal
from damcore.pdn import Game, PdnError

_FEN = re.compile(r"bad FEN (['\"]).*?\1(?:\.\.\.)?: ", re.DOTALL)
_DUTCH = {
    r"no square (\d+): .* has squares 1 to (\d+)": "veld {0} bestaat niet: het bord loopt tot {1}",
    r"no such square: (.*)": "veld {0} bestaat niet",
    r"square (\d+) is given twice": "veld {0} staat er twee keer in",
    r"a white man on (\d+) would be a king": "een witte schijf op {0} zou een dam zijn",
    r"a black man on (\d+) would be a king": "een zwarte schijf op {0} zou een dam zijn",
    r"there are no pieces": "er staan geen stukken op het bord",
    r"both sides have a king": "beide kleuren hebben een dam, terwijl de eerste dam al wint",
    r"a chess FEN": "dit is een schaakstand; een damstand ziet eruit als W:W31-50:B1-20",
    r"side to move|to be to move": "het is niet duidelijk wie aan zet is: begin met W: of B:",
    r"the list (.*) must begin": "de lijst {0} moet met W of B beginnen",
    r"two \w+ lists": "een kleur staat er twee keer in",
    r"(\S+) is not a square or a range": "{0} is geen veld en geen reeks velden",
    r"the range (\S+) runs backwards": "de reeks {0} loopt achteruit",
    r"it has (\d+) squares instead of (\d+)": "het zijn {0} velden in plaats van {1}",
    r"(.*) may be another column": "{0} kan een andere kolom zijn: zet komma's tussen de velden",
    r"give the pieces of both sides": "geef de stukken van beide kleuren, op één regel",
    r"counts? (?:of )?king moves": "de telling van damzetten past niet bij deze stand of dit spel",
    r"(?:the variant|GameType) (.*) is not supported": "de spelsoort {0} speelt damcore niet",
    r"GameType (\d+) is not played on a board of (.*)": "spelsoort {0} hoort niet op een bord {1}",
    r"but the Variant tag says (.*)": "GameType en Variant {0} noemen elk een ander spel",
    r"a comment opens with": "een commentaar begint met {{ en wordt niet gesloten",
    r"a variation opens with": "een variant begint met ( en wordt niet gesloten",
    r"closes no variation": "een ) sluit geen variant",
    r"(.*) is not a tag like": '{0} is geen kopregel zoals [White "A"]',
    r"this is not PDN": "er staan geen kopregels en geen zetten in: dit is geen PDN",
    r"is longer than|more than [\d,]+|too many readings": "het is te lang of te ingewikkeld",
    r"the variation is kept as a comment": "een variant klopt niet en is als commentaar bewaard",
    r"no later move tells, so (\S+) is taken": "de slag kan op meer manieren; gekozen is {0}",
    r"(?:taken|kept) as a comment": "een stuk tekst is als commentaar bewaard",
    r"the Result tag says (\S+), but the moves end in (\S+),": "de uitslag is {1} of {0}; {1} telt",
    r"(\S+) is taken as a win .* which is (\S+)": "de uitslag {0} is gelezen als {1}",
    r"there is no GameType": "de spelsoort ontbreekt; de stand is gelezen als checkers",
    r"move number|is numbered": "een zetnummer klopt niet; misschien ontbreekt er een zet",
}
_UNKNOWN = "het staat er niet zoals FEN of PDN het voorschrijft"


def cause_of(error: ValueError, lang: str) -> str:
    if lang == "en":
        return str(error)
    reason = _FEN.sub("", error.reason if isinstance(error, PdnError) else str(error))
    for pattern, dutch in _DUTCH.items():
        if found := re.search(pattern, reason):
            return _place(error) + dutch.format(*found.groups())
    return _place(error) + _UNKNOWN


def cause_in_game(game: Game, lang: str) -> str:
    """Of a game that has an error. Its main line goes as far as the move that is refused."""
    assert game.error
    if lang != "en" and game.error.move:
        board = game.end()
        try:
            board.parse_move(game.error.move.partition(" ")[2])
        except ValueError as refusal:
            return _place(game.error) + describe_refusal(board, refusal, lang)
    return cause_of(game.error, lang)


def cause_in_set_up(error: ValueError, lang: str) -> str:
    """For someone who has placed pieces, and has written no FEN."""
    return _FEN.sub("", cause_of(error, lang)).partition(": write")[0]


def _place(error: ValueError) -> str:
    if not isinstance(error, PdnError):
        return ""
    return f"partij {error.game}, regel {error.line}{f', zet {error.move}' if error.move else ''}: "
