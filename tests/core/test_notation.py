import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damcore import AmbiguousMoveError, Board, IllegalMoveError, InvalidFenError, InvalidMoveError
from tests import reference
from tests.cases import records

TWO_ROUTES = "W:WK4:B13,20,32,37"
# What our message says, where the case words the cause differently.
CAUSES = {
    "a range runs backwards": "the range 50-31 runs backwards",
    "two side-to-move fields, or two black lists": "two black lists",
}


@pytest.mark.parametrize(
    "case", records("fen_spellings.jsonl"), ids=lambda case: ascii(case["text"])
)
def test_fen_spellings(case):
    if "fen" in case:
        assert Board(case["text"]).fen() == case["fen"]
    else:
        with pytest.raises(InvalidFenError, match=CAUSES.get(case["error"], case["error"])):
            Board(case["text"])


@pytest.mark.parametrize(
    "text", ["FEN: W:W15 19:B5 K 8", "“W:W15,19:B5,K8”", "W:W15;19:B5;K8;", "W:W15,19:Z5,D8"]
)
def test_more_fen_spellings(text):
    assert Board(text).fen() == "W:W15,19:B5,K8"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("W:W" + "31," * 5000, "longer than 4,096"),
        ("W:W31:X4", "must begin with W or B"),
        ("W:W3a:B4", "not a square"),
        ("W" + "e" * 49, "49 squares"),
        (b"W:W31:B4", "not bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refused_fens(text, cause):
    with pytest.raises(InvalidFenError, match=cause):
        Board(text)


def test_american_squares_end_at_32():
    with pytest.raises(InvalidFenError, match="no square 33"):
        Board("B:W33:B1", "american")


@settings(max_examples=300)
@given(
    st.text('WBZKH:,-. 0123456789e"[]', max_size=30)
    | st.text(max_size=20)
    # Random letters are hardly ever a position, so these are nearly one.
    | st.from_regex(r"[WB]:W(K?[1-4][0-9][,-]){0,3}:[BZ](K?[1-4]?[0-9][, ]){0,3}", fullmatch=True)
)
def test_any_text_is_a_position_or_a_fen_error(text):
    try:
        board = Board(text)
    except InvalidFenError:
        return
    assert Board(board.fen()) == board


@given(reference.boards)
def test_a_fen_that_we_write_reads_back(board):
    assert Board(board.fen(), board.variant).piece_map() == board.piece_map()


@given(
    reference.boards, st.lists(st.integers(0, 52), min_size=1, max_size=4), st.sampled_from("-x")
)
def test_any_numbers_are_a_legal_move_or_a_move_error(board, squares, separator):
    own = [square for square, piece in board.piece_map().items() if piece.color == board.turn]
    try:
        move = board.parse_move(separator.join(map(str, [own[0], *squares])))
    except (InvalidMoveError, IllegalMoveError, AmbiguousMoveError):
        return
    assert move in board.legal_moves
    assert move.from_square == own[0]
    assert board.parse_move(str(move)) == move


@pytest.mark.parametrize(
    "text", ["28x19", "28X19", "28 × 19", "28:19", "28-19", "028x19!", "28x19x23"]
)
def test_spellings_of_a_capture(text):
    assert Board("W:W28:B23").parse_move(text).captured == (23,)


def test_a_line_may_have_move_numbers_and_is_all_or_nothing():
    board = Board()
    played = board.push_line("1. 32 – 28 19-23, 2.28x19 2... 14x23")
    assert list(map(str, played)) == ["32-28", "19-23", "28x19", "14x23"]
    with pytest.raises(IllegalMoveError, match="ply 2: 33-28 is illegal"):
        board.push_line("37-32 33-28")
    assert board.move_stack == played


def test_an_ambiguous_capture_lists_the_candidates():
    board = Board(TWO_ROUTES)
    with pytest.raises(AmbiguousMoveError, match=r"4x27x38x15 .* or 4x31x42x15") as raised:
        board.push("4x15")
    assert raised.value.candidates == board.legal_moves
    assert board.parse_move("4x42x15").captured == (13, 20, 37)


def test_hub_moves_never_list_landing_squares():
    with pytest.raises(IllegalMoveError):
        Board(TWO_ROUTES).parse_hub_move("4x27x38x15")


@pytest.mark.parametrize(
    ("fen", "text", "rule", "words"),
    [
        (None, "28-23", "no_piece", "no piece on 28"),
        (None, "19-23", "not_your_piece", "White's turn"),
        (None, "37-32", "occupied", "32 is occupied"),
        (None, "32-23", "too_far", "one square at a time"),
        (None, "32-29", "not_diagonal", "not on one diagonal"),
        (None, "32x23", "nothing_to_capture", "nothing to capture"),
        ("W:W28:B1", "28-32", "backwards", "forwards only"),
        ("W:WK46,28:B1", "46-19", "blocked", "28 is in the way"),
        ("W:W28,45:B23", "45-40", "capture_compulsory", "a capture is compulsory"),
        ("W:W28,36:B14,23,31,21,11", "28x10", "most_pieces", "28x10 takes 2 pieces, but 3 can be"),
        ("W:W28:B14,23", "28x19", "unfinished_capture", "takes 1 piece, but 2 can be taken"),
        (TWO_ROUTES, "4x18x15", "wrong_route", "that route"),
        ("W:W46:B37,41", "46-41", "game_over", "game is over"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(fen, text, rule, words):
    board = Board(fen)
    with pytest.raises(IllegalMoveError, match=words) as raised:
        board.push(text)
    assert (raised.value.rule, board, board.ply) == (rule, Board(fen), 0)


def test_an_american_jump_must_be_completed():
    with pytest.raises(IllegalMoveError, match="a jump must be completed"):
        Board("B:W14,23:B9", "american").push("9x18")


@pytest.mark.parametrize(
    "move", ["", "32", "e2e4", "32-99", "3" * 999, None, 3228], ids=lambda m: str(m)[:9]
)
def test_what_is_not_a_move(move):
    with pytest.raises(InvalidMoveError):
        Board().push(move)
