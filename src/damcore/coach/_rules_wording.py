"""The rules in a player's words: why a move is refused, and how a game ended."""

from ..board import Board
from ..draws import Outcome, Reason
from ..errors import AmbiguousMoveError, IllegalMoveError
from ._chances import Verdict
from ._wording import Wording, capitalised

MAX_MOVES_SHOWN = 4

DRAW_RULES = {
    Reason.REPETITION: ("the same position three times", "drie keer dezelfde stand"),
    Reason.TWENTY_FIVE_MOVES: (
        "25 moves each by kings only, without a capture",
        "ieder 25 zetten met alleen dammen, zonder slag",
    ),
    Reason.SIXTEEN_MOVES: (
        "16 moves each against a lone king",
        "ieder 16 zetten tegen een enkele dam",
    ),
    Reason.FIVE_MOVES: ("5 moves each against a lone king", "ieder 5 zetten tegen een enkele dam"),
    Reason.ONE_KING_EACH: ("one king each", "dam tegen dam"),
    Reason.FORTY_MOVES: (
        "40 moves each by kings only, without a capture",
        "ieder 40 zetten met alleen dammen, zonder slag",
    ),
    Reason.SEVEN_MOVES: (
        "7 moves each with two kings against one",
        "ieder 7 zetten met twee dammen tegen één",
    ),
    Reason.TWO_MOVES: ("2 moves each with one king each", "ieder 2 zetten met dam tegen dam"),
}
_DRAWN = ("Draw: {rule}.", "Remise: {rule}.")
_WON = {
    Reason.NO_MOVES: (
        "{side} wins: {other} has no legal move.",
        "{side} wint: {other} kan niet meer zetten.",
    ),
    Reason.CROWNED: (
        "{side} wins: {other} has made the first king.",
        "{side} wint: {other} heeft als eerste dam gehaald.",
    ),
}
OUTCOME_PHRASES = (_DRAWN, *_WON.values())
_VERDICTS = {
    Verdict.FORCED: ("forced", "gedwongen"),
    Verdict.BEST: ("best", "beste zet"),
    Verdict.GOOD: ("good", "goed"),
    Verdict.INACCURACY: ("inaccuracy", "onnauwkeurig"),
    Verdict.MISTAKE: ("mistake", "fout"),
    Verdict.BLUNDER: ("blunder", "blunder"),
}
_BROKEN_RULES = {
    "game_over": ("The game is over.", "De partij is afgelopen."),
    "no_piece": ("There is no piece on that square.", "Op dat veld staat geen stuk."),
    "not_your_piece": (
        "That piece is {other}'s, and it is {side}'s turn.",
        "Dat stuk is van {other}, en {side} is aan zet.",
    ),
    "nothing_to_capture": ("There is nothing to capture.", "Er valt niets te slaan."),
    "capture_compulsory": ("Capturing is compulsory: {moves}.", "Slaan is verplicht: {moves}."),
    "most_pieces": (
        "You must take the most pieces: {moves}.",
        "Meerslag gaat voor, dus sla de meeste stukken: {moves}.",
    ),
    "greatest_worth": (
        "You must make the capture of the greatest worth, a king counting just under two men: "
        "{moves}.",
        "De slag van de hoogste waarde gaat voor, en een dam telt voor net geen twee schijven: "
        "{moves}.",
    ),
    "king_first": (
        "At equal worth, a king must capture rather than a man: {moves}.",
        "Bij gelijke waarde moet je met een dam slaan: {moves}.",
    ),
    "three_king_moves": (
        "A king may make only three moves in a row without a capture, while you still have a man.",
        "Een dam mag maar drie zetten achter elkaar doen zonder te slaan, zolang je nog een schijf "
        "hebt.",
    ),
    "halt_behind_king": (
        "A capture that ends with a king must stop just behind that king: {moves}.",
        "Een slag die met een dam eindigt, moet direct achter die dam stoppen: {moves}.",
    ),
    "unfinished_capture": (
        "A capture must be completed: {moves}.",
        "Een slag moet je afmaken: {moves}.",
    ),
    "wrong_route": (
        "No capture takes that route; play {moves}.",
        "Langs die weg kun je niet slaan; speel {moves}.",
    ),
    "occupied": ("That square is occupied.", "Dat veld is bezet."),
    "backwards": ("A man moves forwards only.", "Een schijf mag alleen vooruit schuiven."),
    "too_far": (
        "That piece moves one square at a time.",
        "Dat stuk schuift één veld per zet.",
    ),
    "blocked": ("Another piece is in the way.", "Er staat een stuk in de weg."),
    "not_diagonal": ("Pieces move along the diagonals.", "Stukken gaan alleen schuin."),
}
_ILLEGAL = ("That move is not legal here.", "Die zet mag hier niet.")
_AMBIGUOUS = (
    "That can be more than one capture: {moves}.",
    "Dat kan meer dan één slag zijn: {moves}.",
)
_NO_MOVE = (
    "That is not a move: write it like 32-28 or 28x19.",
    "Dat is geen zet: schrijf die als 32-28 of 28x19.",
)


def describe_verdict(verdict: Verdict | str, lang: str = "en") -> str:
    return Wording(lang).pick(_VERDICTS[Verdict(verdict)])


def describe_outcome(outcome: Outcome, lang: str = "en") -> str:
    words, winner, subject = Wording(lang), outcome.winner, outcome.subject
    if winner is None or subject is None:
        return words.pick(_DRAWN).format(rule=words.pick(DRAW_RULES[outcome.reason]))
    sides = {"side": words.side(winner), "other": words.side(subject)}
    return capitalised(words.pick(_WON[outcome.reason]).format(**sides))


def describe_refusal(board: Board, error: ValueError, lang: str = "en") -> str:
    """Why `board.push` or `board.parse_move` raised this error."""
    words, moves = Wording(lang), board.legal_moves
    if isinstance(error, AmbiguousMoveError):
        phrase, moves = _AMBIGUOUS, error.candidates
    elif isinstance(error, IllegalMoveError):
        phrase = _BROKEN_RULES.get(error.rule, _ILLEGAL)
    else:
        phrase = _NO_MOVE
    shown = [*map(str, moves[:MAX_MOVES_SHOWN]), *["…"] * (len(moves) > MAX_MOVES_SHOWN)]
    return words.pick(phrase).format(
        side=words.side(board.turn),
        other=words.side(board.turn.opponent),
        moves=words.pick((" or ", " of ")).join(shown),
    )
