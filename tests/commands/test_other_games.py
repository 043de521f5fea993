"""The commands say nothing of the other games that holds only in dammen."""

import json

import pytest

from damcore import Board, Engine

FULL_AGAINST_TEN = "W:W31-50:B1-10"


@pytest.mark.parametrize("weights", [None, "simple"])
@pytest.mark.parametrize("fen", [None, FULL_AGAINST_TEN, "W:W41-50:B1-20"])
def test_breakthrough_has_no_chance_of_a_draw(weights, fen):
    engine = Engine(hash_mb=1, weights=weights)
    win, draw, loss = engine.analyse(Board(fen, "breakthrough"), depth=2).chances
    assert (draw, win + loss) == (0, pytest.approx(1))
    assert 0 < win < 1


def test_a_draw_that_cannot_be_is_not_called_unlikely(run):
    text = run("damcore", "analyse", "--variant", "breakthrough", "--depth", 2).stdout
    assert "draws 0%" in text
    assert " men for White" in text


def test_antidraughts_has_no_score_in_men_and_no_leader_at_even_chances(run):
    arguments = ("analyse", "W:W31-50:B1-15", "--variant", "antidraughts", "--depth", 3)
    text = run("damcore", *arguments).stdout
    assert "White wins 50%" in text
    assert "Verdict:   unclear" in text
    assert " men" not in text
    assert "schijf" not in run("damcore", *arguments, "--lang", "nl").stdout


def test_a_game_by_its_name_on_lidraughts(run):
    listed = run("damcore", "moves", "--variant", "Frysk!", "--json")
    assert json.loads(listed.stdout)["fen"] == Board(variant="frysk").fen()


def test_a_mixed_file_is_listed_with_its_games(run):
    tags = ['[Event "?"]', '[GameType "20"]', '[GameType "25"]', '[GameType "40"]']
    text = "".join(f"{tag}\n1. 32-28 *\n\n" for tag in tags)
    records = run("damcore", "pdn", "-", "--variant", "bt", "--json", stdin=text).stdout
    variants = [json.loads(line)["variant"] for line in records.splitlines()]
    assert variants == ["breakthrough", "international", None, "frisian"]
    rows = run("damcore", "pdn", "-", stdin=text).stdout.splitlines()[1:]
    assert [row.split()[-1] for row in rows] == ["?", "?", "(frisian)"]
