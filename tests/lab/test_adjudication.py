"""Ending the games of a match by the endgame tables."""

import json
import random

import pytest

from damcore import Board, pdn, tables
from damcore.lab.match import Match
from damcore.tables import _material
from damcore.tables._probe import Adjudicator
from tests import reference

KINGS_WIN = "W:WK1,K7:BK50"  # in 7 plies


@pytest.mark.parametrize(
    ("fen", "rules", "moves", "result"),
    [
        ("W:WK47,K48,K49:BK5", "fmjd", "", "1-1"),
        ("W:W33,46:B4,5", "fmjd", "", "2-0"),
        ("B:W46,47:B5,18", "fmjd", "", "0-2"),
        ("W:W33,46,47:B4,5", "fmjd", "", None),
        (f"{KINGS_WIN}:H43", "club", "", "2-0"),
        (f"{KINGS_WIN}:H44", "club", "", None),
        (KINGS_WIN, "fmjd", "1-6 50-45 6-1 45-50", None),
        (KINGS_WIN, "club", "1-6 50-45", "2-0"),
        (KINGS_WIN, "club", "1-6 50-45 6-1 45-50", None),  # a third repetition is near
    ],
)
def test_only_a_certain_result_is_given(fen, rules, moves, result):
    board = Board(fen, draw_rules=rules)
    board.push_line(moves)
    assert Adjudicator("international", 4).result_in_play(board) == result


@pytest.mark.parametrize(
    ("variant", "rules"),
    [*(("international", rules) for rules in ("club", "fmjd", "lidraughts")), ("american", "fmjd")],
)
def test_a_win_that_is_given_is_reached_under_the_draw_rules(variant, rules):
    rng, arbiter, given, withheld = random.Random(5), Adjudicator(variant, 4), 0, 0
    for _ in range(250):
        fen = reference.random_board(rng, rng.randint(3, 4), 0.7, variant).fen()
        counted = rng.choice([0, 6, 76 if variant == "american" else 47])
        board = Board(f"{fen}:H{counted}", variant, rules)
        reference.play_randomly(board, rng, rng.choice([0, 0, 2, 6]))
        if board.is_game_over() or tables.probe(board).result == "draw":
            continue
        result = arbiter.result_in_play(board)
        given, withheld = given + bool(result), withheld + (not result)
        while result and not board.is_game_over():
            board.push(next(iter(tables.probe(board).moves)))
        assert not result or board.outcome().result == result
    assert (given > 20, withheld > 0) == (True, True)


def test_a_win_without_a_distance_is_played_on(tmp_path, monkeypatch):
    """As with five and six pieces: it may take longer than the count of king moves allows."""
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    monkeypatch.setattr(_material, "MAX_PIECES_WITH_DISTANCES", 2)
    tables.Build(3).run()
    arbiter = Adjudicator("international", 3)
    assert tables.probe(Board(KINGS_WIN)).result == "win"
    assert arbiter.result_in_play(Board(KINGS_WIN)) is None
    assert arbiter.result_in_play(Board("W:WK46,K47:BK4")) == "1-1"


def test_the_command_ends_games_and_records_why(run, tmp_path):
    (tmp_path / "openings").write_text("B:W10,21,50:B3,15\n")
    options = ["--games", 2, "--depth", 1, "-j", 1, "--openings", "openings", "-o", "games.pdn"]
    ended = run("damcore", "match", "", "", *options, "--adjudicate", 4, "--json", cwd=tmp_path)
    assert json.loads(ended.stdout)["adjudicated"] == 2
    for game in pdn.read_games(tmp_path / "games.pdn"):
        assert (game.result, game.tags["Termination"], len(game.moves)) == (
            "2-0",
            "adjudication",
            1,
        )
        assert game.main_line.nodes[-1].comments == ("White wins (2-0), by the endgame tables",)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"adjudicate": 5}, "run `damcore tables build --pieces 5`"),
        ({"adjudicate": 7}, "adjudicate must be"),
        ({"adjudicate": 4, "variant": "frisian"}, "no endgame tables for"),
    ],
)
def test_missing_tables_are_named_before_the_match(options, cause):
    with pytest.raises(ValueError, match=cause):
        Match("", "", **options)
