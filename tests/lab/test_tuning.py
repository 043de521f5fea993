import itertools
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from damcore import Board, Engine
from damcore._core import core
from damcore._weights import SHIPPED
from damcore.lab import tuning
from damcore.lab._openings import LEADS, balanced_openings, sharp_openings
from damcore.lab.match import Match, read_engine
from damcore.lab.tuning import Conditions, Tuning
from tests.cases import DATA
from tests.cluster import dask_cluster  # noqa: F401

TINY = "--pairs", 3, "--nodes", 100, "--json"


@pytest.mark.parametrize("name", core.MARGINS)
def test_each_margin_reaches_the_search(name):
    def nodes(**margins):
        board = Board("W:W27,28,30,32-38,42,43,45,48:B3,6,8,9,12-16,18,19,21,23,24")
        return Engine(hash_mb=1, margins=margins).analyse(board, depth=11).nodes

    usual, lowest, highest = core.MARGINS[name]
    assert nodes(**{name: lowest}) != nodes(**{name: highest})
    assert nodes(**{name: usual}) == nodes()


@pytest.mark.parametrize("margins", [{"nothing": 1}, {"futile_base": 999}, {"futile_base": "3"}])
def test_a_bad_margin_is_named(margins):
    with pytest.raises(ValueError, match=next(iter(margins))):
        Engine(hash_mb=1, margins=margins)


def test_a_match_takes_margins_as_settings():
    blind = "standing-base=-60,standing-per-ply=5,futile_base=-60,futile_per_ply=0"
    match = Match("damcore", blind, games=30, depth=6, openings="sharp")
    assert match.run(jobs=1).score > 0.6
    with pytest.raises(ValueError, match="futile-base must be a number"):
        Match("damcore", "futile-base=wide")
    with pytest.raises(ValueError, match="the margin futile_per_ply meant"):
        Match("damcore", "futil-per-ply=50")


@pytest.mark.parametrize("variant", ["international", "american"])
@pytest.mark.parametrize("kind", LEADS)
def test_sharp_openings_are_quiet_even_and_lopsided(variant, kind):
    boards = list(itertools.islice(sharp_openings(variant, "fmjd", 1, kind=kind), 12))
    assert len({board.fen() for board in boards}) == 12
    engine = Engine(hash_mb=1, table_pieces=0)
    for board in boards:
        colors = [piece.color for piece in board.piece_map().values()]
        assert 2 * sum(colors) == len(colors)
        assert not board.must_capture
    leads = sorted(abs(engine.analyse(board, nodes=4000).score) for board in boards)
    assert LEADS[kind][0] <= leads[6] <= LEADS[kind][1]


def test_a_match_starts_from_the_set_that_is_named():
    game, _same_opening = Match("damcore", "damcore", games=2, depth=1, openings="mild").play(1)
    assert game.board.root().fen() in (SHIPPED / "international.mild").read_text().split()
    with pytest.raises(ValueError, match='"sharp" or "mild", not'):
        Match("damcore", "damcore", openings="wild")


def test_level_openings_do_not_run_out_where_they_are_rare():
    openings = itertools.islice(balanced_openings("antidraughts", "fmjd", seed=7), 100)
    assert len({board.fen() for board in openings}) == 100


def test_tuning_finds_a_margin_that_matters_and_resumes(monkeypatch, tmp_path):
    def play_game(pairing):
        first, second = (pairing.white, pairing.black)[:: 1 if pairing.number == 1 else -1]
        miss, other_miss = (abs(each.margins["history_bonus"] - 600) for each in (first, second))
        return SimpleNamespace(score=0.5 + (other_miss - miss) / 580)

    monkeypatch.setattr(tuning, "play_game", play_game)
    whole, cut = (Tuning(tmp_path / name, Conditions(pairs=400)) for name in ("whole", "cut"))
    assert sum(whole.play(jobs=1)) == 400
    assert whole.margins["history_bonus"] == pytest.approx(600, abs=55)
    next(cut.play(jobs=1))
    assert sum(Tuning(tmp_path / "cut", cut.conditions).play(jobs=1)) == 400 - cut.played
    assert (tmp_path / "cut").read_bytes() == (tmp_path / "whole").read_bytes()


def test_a_cluster_tunes_as_one_core_does(run, tmp_path, dask_cluster):  # noqa: F811
    here = run("damcore", "tune", tmp_path / "here", *TINY, "--jobs", 1)
    there = run("damcore", "tune", tmp_path / "there", *TINY, "--scheduler", dask_cluster.address)
    assert json.loads(here.stdout)["pairs"] == 3
    assert here.stdout == there.stdout


def test_another_file_is_never_taken_over(tmp_path):
    Tuning(tmp_path / "run", Conditions(seed=7))
    (tmp_path / "notes").write_text("mine")
    for name, cause in ("run", "--seed 7"), ("notes", "not the record"):
        with pytest.raises(ValueError, match=cause):
            Tuning(tmp_path / name, Conditions())
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_tuning_stays_with_its_network(run, tmp_path):
    network = Path(shutil.copy(SHIPPED / "international.weights", tmp_path / "mine.weights"))
    command = "damcore", "tune", tmp_path / "run", *TINY[:-1], "--jobs", 1, "--weights", network
    assert read_engine(run(*command).stdout.strip())["weights"] == str(network)
    shutil.copy(DATA / "version-1" / "international.weights", network)
    assert "mine.weights has changed" in run(*command).stderr
