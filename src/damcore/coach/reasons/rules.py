"""The rules in a player's words: why a move is refused, and how a game ended."""

from damcore_support.catalogue import _, capitalised, joined, language, translated

from ..._rules.illegal import MAX_MOVES_SHOWN
from ...board import Board
from ...draws import Outcome, Reason
from ...errors import AmbiguousMoveError, IllegalMoveError
from .wording import side_name

DRAW_RULES = {
    Reason.REPETITION: _("the same position three times"),
    Reason.TWENTY_FIVE_MOVES: _("25 moves each by kings only, without a capture"),
    Reason.SIXTEEN_MOVES: _("16 moves each against a lone king"),
    Reason.FIVE_MOVES: _("5 moves each against a lone king"),
    Reason.ONE_KING_EACH: _("one king each"),
    Reason.FORTY_MOVES: _("40 moves each by kings only, without a capture"),
    Reason.SEVEN_MOVES: _("7 moves each with two kings against one"),
    Reason.TWO_MOVES: _("2 moves each with one king each"),
}
_DRAWN = _("Draw: {rule}.")
_WON = {
    Reason.NO_MOVES: _("{side} wins: {opponent} has no legal move."),
    Reason.CROWNED: _("{side} wins: {opponent} has made the first king."),
}
OUTCOME_PHRASES = (_DRAWN, *_WON.values())
_BROKEN_RULES = {
    "game_over": _("The game is over."),
    "no_piece": _("There is no piece on that square."),
    "not_your_piece": _("That piece is {opponent}'s, and it is {side}'s turn."),
    "nothing_to_capture": _("There is nothing to capture."),
    "capture_compulsory": _("Capturing is compulsory: {moves}."),
    "most_pieces": _("You must take the most pieces: {moves}."),
    "greatest_worth": _(
        "You must make the capture of the greatest worth, a king counting just under two men: "
        "{moves}."
    ),
    "king_first": _("At equal worth, a king must capture rather than a man: {moves}."),
    "three_king_moves": _(
        "A king may make only three moves in a row without a capture, while you still have a man."
    ),
    "halt_behind_king": _(
        "A capture that ends with a king must stop just behind that king: {moves}."
    ),
    "unfinished_capture": _("A capture must be completed: {moves}."),
    "wrong_route": _("No capture takes that route; play {moves}."),
    "occupied": _("That square is occupied."),
    "backwards": _("A man moves forwards only."),
    "too_far": _("That piece moves one square at a time."),
    "blocked": _("Another piece is in the way."),
    "not_diagonal": _("Pieces move along the diagonals."),
}
_ILLEGAL = _("That move is not legal here.")
_AMBIGUOUS = _("That can be more than one capture: {moves}.")
_NO_MOVE = _("That is not a move: write it like 32-28 or 28x19.")


def outcome_text(outcome: Outcome) -> str:
    winner, subject = outcome.winner, outcome.subject
    if winner is None or subject is None:
        return _DRAWN.format(rule=DRAW_RULES[outcome.reason])
    sides = {"side": side_name(winner), "opponent": side_name(subject)}
    return capitalised(_WON[outcome.reason].format(**sides))


def describe_outcome(outcome: Outcome, lang: str = "en") -> str:
    return translated(outcome_text(outcome), language(lang))


def describe_refusal(board: Board, error: ValueError, lang: str = "en") -> str:
    """Why `board.push` or `board.parse_move` raised this error."""
    moves = board.legal_moves
    if isinstance(error, AmbiguousMoveError):
        phrase, moves = _AMBIGUOUS, error.candidates
    elif isinstance(error, IllegalMoveError):
        phrase = _BROKEN_RULES.get(error.rule, _ILLEGAL)
    else:
        phrase = _NO_MOVE
    shown = [*map(str, moves[:MAX_MOVES_SHOWN]), *["…"] * (len(moves) > MAX_MOVES_SHOWN)]
    sides = {"side": side_name(board.turn), "opponent": side_name(board.turn.opponent)}
    return translated(phrase.format(moves=joined(_(" or "), shown), **sides), language(lang))
