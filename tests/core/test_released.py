"""What users of earlier releases rely on: their files, and the order of arguments."""

import inspect
import lzma
import shutil

import pytest

from damcore import Board, Engine, book, tables
from tests.cases import DATA


def test_weights_of_format_version_2_score_as_they_did(tmp_path):
    packed = (DATA / "version-2" / "american.weights.xz").read_bytes()
    (tmp_path / "weights").write_bytes(lzma.decompress(packed))
    board = Board("W:W18,24,27,28,K10:B12,16,20,K22", "american")
    score = Engine(hash_mb=1, weights=tmp_path / "weights").evaluate(board)
    assert score == pytest.approx(0.81132, abs=1e-5)


@pytest.mark.filterwarnings("error")
def test_a_table_of_format_version_2_opens(tmp_path, monkeypatch):
    shutil.copy(DATA / "version-2" / "MvM.table", tmp_path)
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    assert tables.probe(Board("W:W33:B2")).plies == 17
    assert (1, 1, 0, 0, 736, 799, 450, 17) in tables.stats()


def test_a_book_of_format_version_1_opens(monkeypatch):
    monkeypatch.setattr(book, "SHIPPED", DATA / "version-1")
    monkeypatch.setattr(book, "_shipped", book._shipped.__wrapped__)
    assert str(book.choose_move(Board(variant="american"), variety=0)) == "11-15"


def test_the_limits_of_a_search_keep_their_places():
    names = list(inspect.signature(Engine.analyse).parameters)
    assert names[1:6] == ["board", "time", "depth", "nodes", "multipv"]
    with pytest.raises(TypeError, match="dept"):
        Engine(hash_mb=1).analyse(Board(), dept=3)
