"""When the protocols and matches open the book, whatever is in it."""

import pytest

from damcore import Board, book
from damcore.lab.match import Match
from damcore.protocols._hub import Hub
from damcore.protocols._hub_syntax import read_arguments
from damcore.protocols._uci import Uci
from tests.protocols.clients import Conversation


@pytest.fixture
def odd_book(monkeypatch):
    """One move, which no search would choose: it gives a man away."""
    board = Board("W:W32,45,49,50:B1,2,3,23")
    monkeypatch.setattr(book, "_shipped", lambda _: {board.fen(): {"32-28": 0}})
    return board


@pytest.mark.parametrize(
    ("lines", "is_from_book", "depth"),
    [
        (["level time=100000", "go think"], True, "4"),
        (["level depth=8", "go think"], True, "8"),
        (["level depth=4", "go analyze"], False, "4"),
        (["set-param name=book value=false", "level depth=4", "go think"], False, "4"),
        (["set-param name=multipv value=2", "level depth=4", "go think"], False, "4"),
        (["set-param name=level value=8", "level depth=4", "go think"], False, "4"),
    ],
)
def test_the_book_is_for_play_at_full_strength(odd_book, lines, is_from_book, depth):
    hub = Conversation(Hub)
    hub.send("set-param name=book value=true", f"pos pos={odd_book.fen()}", *lines)
    info, done = map(read_arguments, hub.until("done")[-2:])
    hub.finish()
    assert (done["move"] == "32-28", info["depth"]) == (is_from_book, depth)
    assert ("score" in info, "ponder" in done) == (True, True)


def test_a_seed_fixes_the_book_move_and_variety_varies_it():
    uci = Conversation(Uci)

    def moves(variety):
        uci.send(
            "setoption name OwnBook value true", f"setoption name Book Variety value {variety}"
        )
        for seed in range(1, 13):
            uci.send(f"setoption name Seed value {seed}", "go depth 1")
            yield uci.until("bestmove")[-1].split()[1]

    assert list(moves(20)) == list(moves(20))
    assert len(set(moves(20))) > 1
    assert set(moves(0)) == {str(book.choose_move(Board(), 0))}
    uci.finish()


def test_a_match_has_a_book_only_when_asked(odd_book):
    games = Match("book=true", "damcore", games=2, depth=3, openings=[odd_book]).play(1)
    assert [str(game.board.move_stack[0]) == "32-28" for game in games] == [True, False]
