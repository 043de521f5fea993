"""Large, deep and damaged input, and the compiled short cuts against the general reader."""

import io
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damcore._movetext import parser, resolve
from damcore._movetext.draft import MAX_NESTING
from damcore.pdn import PdnError, format_game, parse_games, read_games
from tests.pdn.samples import ANNOTATED, moves_of, only, picture
from tests.reference import boards, randoms

NEXT_GAME = '\n\n[Round "2"]\n1. 33-28 *\n'
FRAGMENTS = [
    *'{}()[]"%;$*!?.-x:/\\ \n\t01…é\x00',
    *["\n\n", "1.", "2...", "12.", "32-28", "19-23", "28x19", "1- 7", "1-1", "0-2", "4-6", "$1"],
    *['[Round "1"]', '[FEN "B:W50:B1"]', '/FEN "W:W32:B19"/', '[GameType "21"]', "{a}"],
]


@st.composite
def damaged_files(draw):
    text = ANNOTATED * 2
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(text)))
        patch = "".join(draw(st.lists(st.sampled_from(FRAGMENTS), max_size=5)))
        text = text[:start] + patch + text[start + draw(st.integers(0, 6)) :]
    return text


def read_without_short_cuts(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parser, "scan_plain", lambda text, column, *_: column)
        patch.setattr(resolve, "play_plain", lambda variant, state, *_: ([], state))
        return list(parse_games(text))


@settings(max_examples=200)
@given(damaged_files())
def test_damage_is_reported_or_else_survives_writing(text):
    games = list(parse_games(text))
    assert list(map(picture, games)) == list(map(picture, read_without_short_cuts(text)))
    for game in games:
        if game.error:
            assert game.error.game == game.number
            assert 1 <= game.error.line <= text.count("\n") + 1
        else:
            again = only(format_game(game))
            assert (again.error, again.moves) == (None, game.moves)
            assert format_game(again) == format_game(only(format_game(again)))


@given(boards, randoms)
def test_routes_read_the_same_without_short_cuts(board, rng):
    for move in board.legal_moves[:4]:
        route = [move.from_square, *move.path]
        route[rng.randrange(len(route))] += rng.choice([0, 0, 4, 5, -5, 6])
        text = f'[FEN "{board.fen()}"] 1. {"x".join(map(str, route))} *'
        assert list(map(picture, parse_games(text))) == list(
            map(picture, read_without_short_cuts(text))
        )


@pytest.mark.parametrize("innermost", ["", "19-22"])
def test_the_deepest_nesting_needs_no_stack(innermost):
    game = only(f"1. 32-28 {'(1. 33-28 ' * MAX_NESTING}{innermost}{')' * MAX_NESTING} 19-23")
    assert moves_of(game) == "32-28 19-23"
    assert format_game(game).count("(1. 33-28") == MAX_NESTING


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(" * 200_000, "nested more than 10,000 deep"),
        ("{" + "a" * 3_000_000 + "}", "longer than 1,000,000 characters"),
        ("{a} " * 5_000, "more than 1,000 comments"),
        ("$1" * 5_000, "more than 1,000 comments"),
        ("a. 32-28 " * 20_000, "more than 10,000 remarks"),
        ("{" * 50_000, "never closed"),
        ("1x" * 50_000 + "1", "longer than 256 characters"),
    ],
    ids=["nesting", "length", "comments", "signs", "remarks", "braces", "move"],
)
def test_beyond_a_limit_one_game_is_refused(text, reason):
    refused, following = parse_games(f"1. 32-28 {text}{NEXT_GAME}")
    assert reason in str(refused.error)
    assert len(str(refused.error)) < 200
    assert moves_of(following) == "33-28"


@pytest.mark.parametrize("line", ["\0" * 1_000_001, "\n", "y\n", "{\n"], ids=len)
def test_endless_input_is_refused_after_the_games_before_it(line):
    class Endless(io.StringIO):
        def readline(self, size):
            return super().readline(size) or line

    games = read_games(Endless(NEXT_GAME))
    assert moves_of(next(games)) == "33-28"
    with pytest.raises(PdnError, match=r"game 2, line \d+: .* the rest is not read"):
        next(games)


def test_several_ambiguous_captures_in_a_row():
    text = (
        '[FEN "B:WK2,K4,K7,K13,K15,K17,K19,K20,K24,K29,K31,K36,K40,K41,K42,K45'
        ':BK11,K22,K25,K26,K27,K33,K35,K38,K44,K46,K49"]\n'
        "25x1 2x43 26x10 17x50 46x30 15-47 35x44 50x25 49-43 25x48 1-12 45x7 10-32 7-34"
    )
    assert only(text).end().fen() == "B:WK4,K34,K36,K47,K48:BK32"
    assert only(f"{text} 1-6").error.move == "8... 1-6"


def test_going_back_has_a_budget(monkeypatch):
    monkeypatch.setattr(resolve, "MAX_RETRIES", -1)
    game = only('[FEN "W:WK5,17,49:B19,29,33,43"] 1. 5x48 29-34')
    assert "move 1. 5x48: too many readings" in str(game.error)


def test_games_come_while_the_file_is_being_read():
    file = io.StringIO(NEXT_GAME * 1_000)
    games = list(itertools.islice(read_games(file), 3))
    assert [game.number for game in games] == [1, 2, 3]
    assert file.tell() <= 4 * len(NEXT_GAME)
