"""What programs written for the first release rely on."""

import dataclasses
import inspect
import pickle

import pytest

import damcore
from damcore import Board, Engine
from tests.cases import DATA


@pytest.fixture(scope="module")
def stored():
    return pickle.loads((DATA / "version-1" / "core.pickle").read_bytes())


def test_pickled_boards_and_moves_play_on(stored):
    assert stored["board"].legal_moves == [stored["move"]]
    assert stored["american"].legal_moves == [stored["jump"]]
    assert (str(stored["jump"]), stored["american"].ply) == ("15x22", 2)
    assert stored["piece"] == (damcore.BLACK, False)


def test_pickled_results(stored):
    analysis = stored["analysis"]
    assert (analysis.plies_to_win, analysis.proof, analysis.selective_depth) == (3, None, 0)
    assert dataclasses.replace(analysis) == analysis
    assert stored["outcome"].reason is damcore.Reason.ONE_KING_EACH
    assert stored["theory"] == damcore.tables.Theory("win", 3)


def test_pickled_errors(stored):
    assert stored["illegal"].rule == "capture_compulsory"
    assert "not a damcore weights file" in str(stored["damaged"])


def test_the_limits_of_a_search_keep_their_places():
    names = list(inspect.signature(Engine.analyse).parameters)
    assert names[1:6] == ["board", "time", "depth", "nodes", "multipv"]
    with pytest.raises(TypeError, match="dept"):
        Engine(hash_mb=1).analyse(Board(), dept=3)
