"""Text from columns, mails and other programs."""

import pytest

from damcore import Board, InvalidFenError
from damcore.pdn import Game, format_game, parse_games
from tests.pdn.samples import moves_of, only

EXCHANGE = "32-28 19-23 28x19 14x23"


def typed(text, fen=None, variant="international"):
    return " ".join(map(str, Board(fen, variant).push_line(text)))


@pytest.mark.parametrize(
    "text",
    [
        "32-28; 19-23; 28x19; 14x23",
        "1. 32-28, 19-23 ; 2. 28x19, 14x23;",
        "32-28 ; 19-23 ; 28x19 ; 14x23",
        "1. 32-28 (19-23) 2. 28x19 (14x23)",
        "1 32-28 (19-23) 2 28x19! (14x23) en wit staat goed",
        "1 32-28 19-23 2 28x19 14x23",
        "3228 1923 2819 1423.",
        "1. 3228, 1923 2. 2819! 1423",
        "32-28* 19-23 28х19* 14Х23",
        "32-28 {centre} 19-23 (18-23) 28x19 $1 (?) 14x23 1-1",
        "32-28 19-23 (18-23 38-32 (37-32)) 28x19 14x23 % the exchange",
        "32-28 19-23 28x19 14x23 en wit gaf na 45 minuten op (tijd). 0-2",
        "32-28 19-23 28x19 14x23 White resigns *",
        "32-28 19-23; a comment\n28x19 14x23 etc.",
    ],
)
def test_a_file_and_a_typed_line_read_alike(text):
    assert moves_of(only(text)) == typed(text) == EXCHANGE


@pytest.mark.parametrize(
    "text",
    [
        "32-28 19-23 28x19 l4x23",
        "32-28 19-23 28x19 14",
        "32-28 (19-23 28x19",
        "32-28 19-23 {28x19",
        "32-28 19-23 c3-d4",
    ],
)
def test_no_move_is_dropped_in_silence(text):
    assert only(text).error
    with pytest.raises(ValueError, match=r"move|closed"):
        typed(text)


@pytest.mark.parametrize("text", ["11x18 18x25 32-27", "c3xe5xg7 b8-c7", "1. c3:e5 e5:g7 b8c7"])
def test_a_jump_in_steps_or_letters(text):
    fen = "B:W15,22,32:B1,11"
    game = only(f'[Variant "English"] [FEN "{fen}"]\n{text}')
    assert game.end().fen() == "B:W27:B1,25"
    assert typed(text, fen, "american") == moves_of(game)


def test_words_after_the_moves_and_a_doubtful_comment_are_kept():
    assert only("32-28 19-23 wit geeft op!").main_line.nodes[-1].comments == ("wit geeft op!",)
    assert "taken as a comment" in str(only("32-28 19-23 ; 28x19").warnings[0])


@pytest.mark.parametrize(
    "between",
    [
        "*****",
        "* * *",
        "-----",
        "=====",
        "*",
        "12-03-2024",
        "2023-2024",
        "3-1 voor ons",
        "19:30",
        "1e ronde",
    ],
)
@pytest.mark.parametrize("ending", ["1-1", "*"])
def test_no_title_or_rule_is_a_game(between, ending):
    game = f'[Round "1"]\n1. {EXCHANGE} {ending}\n\n'
    title = "" if between == "*" else between
    games = list(parse_games(f"{title}\n{game}{between}\n\n{game}{between}\n"))
    assert list(map(moves_of, games)) == [EXCHANGE] * 2


@pytest.mark.parametrize("written", ["1-0", "0-2"])
def test_in_checkers_black_is_named_first(written):
    """The first release wrote a win for Black as 0-2."""
    game = only(f'[GameType "21"] [P1 "Anna"] [P2 "Bob"] [FEN "B:W15:B11"] 11x18 {written}')
    assert (game.result, game.tags["Black"]) == ("1-0", "Anna")
    assert Game.from_board(game.end()).result == "1-0"
    assert game.end().outcome().result == "0-2"


def test_what_is_written_follows_the_standard():
    written = format_game(only('[event "a"] [Event "b"] [Réf-1 "c"] [Result "2-0"] 32-28 0-2'))
    assert written == '[Event_ "a"]\n[Event "b"]\n[Ref_1 "c"]\n[Result "0-2"]\n\n1. 32-28 *\n\n'


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        ("Wit: 25 27 Zwart: 12 13", "W:W25,27:B12,13"),
        ("Zwart (3): 12, 13, dam op 46. Wit (2): 25, 27. Zwart aan zet", "B:W25,27:B12,13,K46"),
        (
            "White: men on 31-33, kings on 1 and 2; Black: 12. White to play and win.",
            "W:WK1,K2,31,32,33:B12",
        ),
        ("zwart speelt. wit 3 schijven op 31 t/m 33, zwart D5", "B:W31,32,33:BK5"),
        ('[FEN "W:W28:B12"] *', "W:W28:B12"),
        ("Wit: 25 Zwart: 12 aan zet: zwart", "B:W25:B12"),
        ("Zwart: 7/9, 12. Wit: 31 tot en met 33", "W:W31,32,33:B7,8,9,12"),
        ("Wit: 31/33/35 / Zwart: 7/9", "W:W31,33,35:B7,9"),
        ("Diagram 12. Wit 2: 31 32, zwart 3 stukken: 7 8 dam 46", "W:W31,32:B7,8,K46"),
        ("Blancs : 31 à 33, dame 5. Noirs : 7. Trait aux Noirs", "B:WK5,31,32,33:B7"),
        ("Белые: 31, дамка 5. Черные: 7. Ход черных", "B:WK5,31:B7"),
        ("Zw. 7/9, 12/3. W. 31/4, 38", "W:W31,32,33,34,38:B7,8,9,12,13"),
        ("Zwart 7.8.9 Wit 31.32", "W:W31,32:B7,8,9"),
        ("Zwart 7-9-12 Wit 31-34", "W:W31,34:B7,9,12"),
        ("Z aan zet. W: 31, 46 (dam) Z: 7, 5D", "B:W31,K46:BK5,7"),
        ("White: two kings on 1, 2, 31; Black (to move): one man on 7", "B:WK1,K2,31:B7"),
        ("White: 31; Black: 7; Black's move", "B:W31:B7"),
        ("Wit (Smit): 31 tm 32. Zwart (1 st.): 7. Wit speelt en wint!", "W:W31,32:B7"),
        ("Witte schijven: 31 32; witte dam: 46; zwarte schijven: 12", "W:W31,32,K46:B12"),
        ("Wit: 31 Zwart: 12. Zwart speelt, wit wint", "B:W31:B12"),
        ("Wit: 31 Zwart: 12. Zwart aan slag", "B:W31:B12"),
        ("W:W28;33:B12;13", "W:W28,33:B12,13"),
        ("W:W28 33:B12 13", "W:W28,33:B12,13"),
    ],
)
def test_positions(text, fen):
    assert Board(text).fen() == fen


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        ("W:Wa1,c1,Kd4:Bb8", "B:W32:B3,4,K15"),
        ("B:Wb8:Ba1,c1", "B:W32:B3,4"),
        ("W:Wd2:Bd6", "B:W23:B7"),
    ],
)
def test_lettered_squares_have_the_first_player_at_the_bottom(text, fen):
    assert Board(text, "american").fen() == fen
    with pytest.raises(InvalidFenError, match="which side plays up the board"):
        Board("W:Wf6:Bc3", "american")


@pytest.mark.parametrize(
    "text",
    [
        *(f"W:W28,33:B12,13{more}" for more in (";14", "\t5", " 34-39", " 2", " 6,5", "; 7;8")),
        *(f"W:W28:B12{more}" for more in (";14", "\t5", " 34-39")),
        "Wit: 25 27 dam Zwart: 12",
        "Wit: 25 27 46",
        "Witte schijven: 31; zwarte schijven: 12. Witte schijven: 32; zwarte schijven: 13",
        "Wit: 31/34 Zwart: 7/9",
        "Wit (4): 31, 34 Zwart: 7, 9",
        "Wit: 25, 46 dam, 27 Zwart: 12",
        "Wit: 25, 27 Zwart: 12, 13 34-39",
        "Dam op 46, wit: 25 Zwart: 12",
        "W:W28 33:B12 13 1-1",
        "?:W28:B12",
        "Wit: 25 27. Zwart: 12 13. 1. 33-37",
        "Wit: 25 27. Zwart: 12 13 wit aan zet 14",
        "Wit: 2 dammen 25 27 Zwart: 12",
        "Wit: dam op 46 en 47. Zwart: 12",
        "Wit: dammen 46 en 47, 33. Zwart: 12",
        "Wit: twee dammen op 46. Zwart: 12",
        "Wit: drie schijven op 31, 32. Zwart: 12",
        "Tweede speler aan zet. Wit: 31. Zwart: 12",
        "Wit (dam): 46. Zwart: 12",
        "Wit: 25 ongeveer 27 Zwart: 12",
    ],
)
def test_a_doubtful_position_is_refused(text):
    with pytest.raises(InvalidFenError):
        Board(text)


def test_a_game_in_two_columns():
    text = "1. 31-26 20-25  3. 32-27 19-23\n2. 36-31 15-20"
    assert moves_of(only(text)) == typed(text) == "31-26 20-25 36-31 15-20 32-27 19-23"


@pytest.mark.parametrize(
    "text", ["1. 31-26 20-25  3. 32-27 19-23\n4. 36-31 15-20", "1. 31-26 20-25 3. 32-27 18-22"]
)
def test_a_missing_line_is_noticed(text):
    assert "number 3 is out of place" in str(only(text).warnings[0])
    with pytest.raises(ValueError, match="number 3 is out of place"):
        typed(text)


def test_parentheses_with_a_result_or_a_numbered_move():
    assert only(f"{EXCHANGE} (2-0)").result == "2-0"
    assert typed("1. 32-28 19-23 (2. 28x19)") == "32-28 19-23"


def test_results_of_checkers_that_disagree():
    (warning,) = only('[GameType "21"] [Result "0-1"] 1. 11-15 23-19 0-2').warnings
    assert "says 0-1, but the moves end in 0-2" in str(warning)
