"""Sentences, notes and shorthand among the moves."""

import re

import pytest

from damcore import Board, InvalidMoveError
from damcore.pdn import format_game, parse_games
from tests.pdn.samples import moves_of, only

START = "1. 33-28 18-23 2. 39-33 12-18"
FOUR = "33-28 18-23 39-33 12-18"
SIX = f"{FOUR} 44-39 7-12"
SHOT = '[FEN "W:W34,35,40,45:B5,23,25"]\n'


def typed(text):
    return " ".join(map(str, Board().push_line(text)))


def comments(game):
    return [comment for node in game.walk() for comment in node.comments]


@pytest.mark.parametrize(
    "between",
    [
        "Een klassiek begin.",
        "; Rustig opgebouwd.",
        ". Solid!",
        "klassiek",
        "(diagram)",
        "(zie diagram 2)",
        "Diagram 2.",
        "Zo speelde men al in 1948.",
        "1948 was een goed jaar.",
        "(Amsterdam, 1923)",
        "(1923)",
        "Gespeeld op 12-03-2024 om 19:30.",
        "De stand in de match was 1-1.",
        "Het stond 2-0 voor de thuisclub.",
        "Wit scoort hier 60% (in 45 partijen).",
        "Beter was 2... 17-21.",
        "Beter is 17-21, gevolgd door 21-26.",
        "Wit dreigt 34-29.",
        "Hier is 3. 31-27 ook goed.",
        "Sharper is 3. 34-29 23x34 4. 40x29, with chances.",
        "Bijv. 3. 31-27 7-12.",
        ". 3. 31-27 is nu het sterkst.",
        "31-27 is nu het sterkst.",
        "\n3. 31-27 was scherper.\n",
        "Goed. 3. 31-27 7-12 geeft niets.",
        "Waarom niet 17-21?",
        "Beter is 17-21\n",
        "\n\nLes Noirs menacent 23-29.\n\n",
        "Schwarz droht 23-29, z.B. 3. 31-27 23-29.",
        "Лучше 2... 17-21.",
        "(beter is 17-21)",
        "(17-21 is beter)",
        "Δ 23-29\n",
        "A",
        "(A)",
        "± ∞ +/- = N",
        "Leuk :-)",
        "(0:45)",
        "0:01:30",
        "(0.02)",
        "(1.45)",
        "(1.45-1.58)",
        "(1:45 / 1:58)",
        "– ",
        "+0.15",
        "-0.20",
        "In het seizoen 1997-1998 populair.",
        "De formatie 45-40-34 is sterk.",
        "Het team won met 12-8.",
        "Zie Jansen - Smit, 2-0.",
        "\nTussenstand: 1-1\n",
        "[2... 17-21 3. 44-39]",
        "好棋。",
    ],
)
def test_what_stands_between_moves_is_kept_and_not_played(between):
    text = f"{START} {between} 3. 44-39 7-12"
    game = only(text)
    assert moves_of(game) == typed(text) == SIX
    kept = re.findall(r"\w+", format_game(game))
    assert [word for word in re.findall(r"\w+", between) if word not in kept] == []
    assert moves_of(only(format_game(game))) == SIX


@pytest.mark.parametrize(
    "text",
    [
        "1) 33-28 18-23 2) 39-33 12-18 3) 44-39 7-12",
        "1: 33-28 18-23 2: 39-33 12-18 3: 44-39 7-12",
        "(1) 33-28 18-23 (2) 39-33 12-18 (3) 44-39 7-12",
        "1. 33-28 - 18-23 2. 39-33 – 12-18 3. 44-39 / 7-12",
        "1. **33-28** 18-23 | 2. 39-33 | 12-18 | 3. 44-39 7-12",
        "1. 33-28 2. 18-23 3. 39-33 4. 12-18 5. 44-39 6. 7-12",
        "1. 33-28 Goed. 1. 18-23 2. 39-33 12-18 3. 44-39 7-12",
        "1. 33-28 goed 18-23 rustig 2. 39-33 12-18 klassiek 3. 44-39 7-12",
        "1. 33-28 dreigt 28-23 18-23 2. 39-33 12-18 Goed. 3. 44-39 7-12",
        "1. 33-28 18-23 Na 2. 39-33 12-18 staat het gelijk. 3. 44-39 7-12",
        "1. 33-28 18-23 2. 39-33 12-18 Zie het diagram. 2... 12-18 3. 44-39 7-12",
        "33-28 18-23 Een klassiek begin. 39-33 12-18 Beter is 17-21. 44-39 7-12",
        "33-28 18-23\nEen klassiek begin\n39-33 12-18 44-39 7-12",
        "1. 33-28 (18-23) Goed. 2. 39-33 (12-18, rustig) (of 17-21) 3. 44-39 (7-12)",
        "1. 33-28 18-23 2. 39-33 (12-18) 3. 44-39 (7-12)",
        "3328 1823 Al in 1948 gespeeld. 3933 1218 4439 0712",
        "Partij: 1. 33-28 18-23 2. 39-33 12-18 3. 44-39 7-12.",
        f"{START} 3. 44-39 7-12 en wit gaf op wegens 4. 34-29 23x34.",
        f"{START} 3. 44-39 7-12 Wit dreigt nu 34-29",
        f"{START} 3. 44-39 7-12 Amsterdam 1948",
        f"{START} 3. 44-39 7-12 resigns *",
        "33-28 (op 18-23) 39-33 (natuurlijk 12-18) 44-39 (7-12 A)",
        "1;33-28;18-23\n2;39-33;12-18\n3;44-39;7-12\n",
        "| 1 | 33-28 | 18-23 |\n| 2 | 39-33 | 12-18 |\n|3|44-39|7-12|\n",
        "1.&nbsp;33\xad28 18\xa0-\xa023 2.&nbsp;39-33 12-18 3. 44-39 7-12",
        "1,33-28,18-23\n2,39-33,12-18\n3,44-39,7-12\n",
        "<b>1. 33-28</b> 18-23<br>2. 39-33&nbsp;12-18<br/>3. 44-39 7-12",
        "1. 33-28 18-23 rustig begin\n2. 39-33 12-18 klassiek\n3. 44-39 7-12 normaal",
        "1. 33-28 18-23 2. 39-33 Wit wil naar veld 27. 12-18 3. 44-39 7-12",
        f"{START} a) 3. 44-39 7-12\na) 2... 17-21 3. 44-39 21-26",
    ],
)
def test_a_game_as_columns_write_it(text):
    assert moves_of(only(text)) == typed(text) == SIX


@pytest.mark.parametrize(
    ("ending", "moves"),
    [
        ("and then 44-39", FOUR),
        ("Na 3. 44-39 7-12 staat het gelijk.", FOUR),
        ("Wit overwoog 3. 44-39.", FOUR),
        ("Goed. 3. 44-39 is nu de hoofdvariant.", FOUR),
        ("Beter is 17-21 3. 44-39 7-12", FOUR),
        ("A) 3. 44-39 B) 3. 31-27", FOUR),
        ("Goed. 2... 17-21 3. 44-39.", FOUR),
        ("Goed. 3. 44 39 7 12", FOUR),
        ("3. 44-39 Zwart antwoordt met 7-12 4. 31-27", f"{SIX} 31-27"),
        ("Er volgde: 3. 44-39 7-12.", SIX),
        ("Goed. 3. 44-39 7-12 geeft niets.", SIX),
    ],
)
def test_a_doubt_is_a_warning_in_a_file_and_refuses_a_typed_line(ending, moves):
    game = only(f"{START} {ending}")
    assert (moves_of(game), "is in a sentence" in str(game.warnings[0])) == (moves, True)
    with pytest.raises(InvalidMoveError, match=r"is in a sentence.*\{braces\}"):
        typed(f"{START} {ending}")


@pytest.mark.parametrize("text", ["hello", "32-28 1-1 19-23", '32-28 [Round "1"]'])
def test_what_a_typed_line_cannot_hold(text):
    with pytest.raises(InvalidMoveError):
        typed(text)


@pytest.mark.parametrize(
    ("marker", "note"),
    [
        ("A", "\nA) 1... 17-21 2. 39-33"),
        ("(A)", " (A) 17-21 39-33"),
        ("a", "\na. 1... 17-21 39-33"),
    ],
)
def test_a_lettered_note_is_a_variation(marker, note):
    game = only(f"1. 33-28 18-23 {marker} 2. 39-33 12-18{note} met spel.")
    (variation,) = game.main_line.nodes[1].variations
    assert (moves_of(game), game.warnings) == (FOUR, [])
    assert [str(node.move) for node in variation.nodes] == ["17-21", "39-33"]
    assert variation.nodes[-1].comments == ("met spel.",)


def test_a_note_never_goes_on_with_the_game():
    game = only("1. 33-28 18-23 A 2. 39-33 12-18\nA) 1... 17-21 2. 39-33 11-17\n3. 44-39 6-11")
    assert moves_of(game) == FOUR
    assert "44-39" in format_game(game)


@pytest.mark.parametrize(
    "solution",
    [
        "1. 34-30, 2. 40x18",
        "34-30 40x18",
        "34-30! en 40x18 wint.",
        "3430 2534 402918",
        "1. 34-30! (25x34) 2. 40x29x18",
        "1. 34-30 (gedwongen) 2. 40x29 29x18",
        "1. 34-30 x 2. 40x18 en wint.",
        "3430 2534 4029 2918",
        "Oplossing: 1. 34-30 25x34 2. 40x18.",
        "Wit wint door 34-30 (25x34) 40x18.",
    ],
)
def test_a_solution_in_shorthand(solution):
    game = only(SHOT + solution)
    assert (moves_of(game), game.warnings) == ("34-30 25x34 40x18", [])


@pytest.mark.parametrize("slip", ["7-l2", "1O-14", "3. 44-39x"])
def test_a_mistyped_move_after_a_remark_is_an_error(slip):
    number = "" if slip[1] == "." else "3. 44-39 "
    assert "is not a move" in str(only(f"{START} Goed. {number}{slip}").error)


def test_a_year_at_the_end_is_not_played():
    game = only(f"{START} 3. 44-39 1924")
    assert (len(game.moves), "taken as a year" in str(game.warnings[0])) == (5, True)
    assert typed("32-28 1923 28x19") == "32-28 19-23 28x19"


def test_a_note_after_the_result_starts_no_game():
    game = only(f"{START} 2-0\nA) 1... 17-21 2. 39-33")
    assert (moves_of(game), comments(game)) == (FOUR, ["A) 1... 17-21 2. 39-33"])


def test_a_better_reply_is_not_taken_for_one_that_is_left_out():
    assert only("33-28 (beter is 18-23) 39-33").error


def test_the_next_move_of_a_piece_is_no_next_jump():
    assert moves_of(only('[FEN "W:W26:B1,21"] 26x17 (1-6) 17-12')) == "26x17 1-6 17-12"
    assert moves_of(only('[FEN "W:W17:B1,21"] 17x26 (1-6) 26-21')) == "17x26 1-6 26-21"


def test_a_reply_that_is_left_out_is_never_guessed_in_silence():
    text = "1. 32-28 19-23 2. 28x19 3. 37-32"
    assert "a reply is left out: it could be 13x24 or 14x23" in str(only(text).error)
    assert "no later move tells" in str(only(f'[FEN "W:W31-50:B1-20"] {text}').warnings[0])
    assert moves_of(only(f"{text} 23-28")).startswith("32-28 19-23 28x19 14x23")
    assert "it is Black's turn" in str(only("1. 32-28 2. 37-32").error)


@pytest.mark.parametrize(
    "heading",
    [
        "W:W34,35,40,45:B5,23,25\n",
        "Z. 5, 23, 25; W. 34, 35, 40, 45.\n",
        "Zwart 3 schijven op 5, 23 en 25.\nWit vier schijven op 34, 35, 40 en 45.\n",
        "Opgave 1\nZwart: 5, 23, 25.\nWit: 34-35, 40, 45.\n\n",
        "Wit: 34/35, 40, 45. Zwart: 5, 23, 25. Wit speelt en wint: ",
        '[FEN "?:W34,35,40,45:B5,23,25"]\n',
    ],
)
def test_a_position_above_its_solution(heading):
    games = list(parse_games(f"{heading}1. 34-30 25x34 2. 40x18\n\n" * 2))
    assert [game.end().fen() for game in games] == ["B:W18,35,45:B5"] * 2
    assert only(format_game(games[1])).end().fen() == "B:W18,35,45:B5"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (f"{START} 0:2", "0-2"),
        (f'[Result "1 : 1"] {START}', "1-1"),
        (f'[Result "½:½"] {START}', "1/2-1/2"),
        (f'[Result "2-0 (tijd)"] {START}', "2-0"),
        (f'[Result "remise"] {START}', "1-1"),
        (f'[Uitslag "0-2"] {START}', "0-2"),
        (f"{START} en wit gaf op 0-2", "0-2"),
        (f"{START} en wit gaf op, 0-2.", "0-2"),
        (f"{START}\nUitslag 2-0.", "2-0"),
        (f"{START} De match eindigde in 1-1.", "*"),
        (f'[Round "1"]\nJansen - Pietersen 2-0\n{START}', "*"),
    ],
)
def test_results(text, result):
    game = only(text)
    assert (moves_of(game), game.result, game.warnings) == (FOUR, result, [])


def test_a_result_that_is_not_understood_is_reported():
    assert "which is no score" in str(only(f'[Result "gewonnen"] {START}').warnings[0])


def test_titles_between_games_without_tags():
    text = (
        f"Na 1. 32-28 19-23 ruilt wit.\n{START}\n\nJansen - Pietersen 2-0\n{START}\nKort: {START}"
    )
    games = list(parse_games(text))
    assert [(moves_of(game), game.result) for game in games][:2] == [(FOUR, "*")] * 2


@pytest.mark.parametrize(
    ("words", "moves"),
    [
        ("De partij ging verder met", SIX),
        ("Wit vervolgde met", SIX),
        ("Play continued with", SIX),
        ("Wit kon vervolgen met", FOUR),
        ("Beter was verder met", FOUR),
    ],
)
def test_a_sentence_may_say_how_the_game_went_on(words, moves):
    assert moves_of(only(f"{START} {words} 3. 44-39 7-12")) == moves


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("[2-0]", "2-0"),
        ("(1.45-1.58) 1-1", "1-1"),
        ("Remise.", "1-1"),
        ("en zwart gaf op.", "2-0"),
        ("White resigns", "0-2"),
        ("en zwart wint", "0-2"),
        ("Remise?", "*"),
        ("Wit biedt remise", "*"),
        ("en wit wint een schijf", "*"),
        ("{remise}", "*"),
    ],
)
def test_a_result_in_brackets_or_in_words(ending, result):
    game = only(f"{START} {ending}")
    assert (moves_of(game), game.result, game.warnings) == (FOUR, result, [])


def test_a_game_that_an_email_quotes_is_the_same_game():
    text = f'[White "Anna"]\n\n{START}\n3. 44-39 7-12 2-0\n'
    quoted = "".join(f"> > {line}" for line in text.splitlines(keepends=True))
    assert format_game(only(quoted)) == format_game(only(text))


def test_a_title_belongs_to_the_game_below_it():
    first, second = parse_games(f"{START} Goed.\n\nAnna - Bob\n{START}")
    assert (comments(first), second.main_line.comments) == (["Goed."], ("Anna - Bob",))
