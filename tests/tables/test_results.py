import random

import pytest

from damcore import Board, draws, tables
from damcore.tables import _build, _material
from tests import reference
from tests.cases import records

pytestmark = pytest.mark.usefixtures("three_pieces")


def test_counts():
    expected = [tuple(map(int, row.values())) for row in records("endgame_counts.tsv")]
    assert {row[:7] for row in tables.stats()} == {row for row in expected if sum(row[:4]) <= 3}


def test_longest_wins():
    cases = [(Board(c["fen"]), int(c["win_in_plies"])) for c in records("endgame_longest_wins.tsv")]
    cases = [(board, plies) for board, plies in cases if len(board.piece_map()) <= 3]
    assert len(cases) == 17
    for board, plies in cases:
        found = tables.probe(board)
        assert (found.result, found.plies) == ("win", plies)


def test_positions_of_either_colour_agree_with_their_best_move():
    rng = random.Random(1)
    for _ in range(1500):
        found = tables.probe(reference.random_board(rng, rng.randint(2, 3), 0.4))
        best = next(iter(found.moves.values()), tables.Theory("loss", 0))
        assert (found.result, found.plies) == (best.result, best.plies)


@pytest.mark.parametrize("rules", draws.DRAW_RULES)
def test_no_win_is_longer_than_a_count_that_starts_with_it(rules):
    """The search relies on this."""
    king_moves, lone_king = draws.search_limits(draws.rule_set("international", rules))
    for row in tables.stats():
        pieces = sum(row[:4])
        assert row.longest_win < king_moves
        if row.white_kings and row.black_kings:
            assert row.longest_win <= lone_king[pieces - 1]


def test_tables_without_distances_have_the_same_results(built, tmp_path, monkeypatch):
    """Five pieces are built this way, and take too long for a test."""
    rng = random.Random(2)
    boards = [reference.random_board(rng, 3, 0.4) for _ in range(300)]
    exact, counts = list(map(tables.probe, boards)), [row[:7] for row in tables.stats()]
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    monkeypatch.setattr(_material, "MAX_PIECES_WITH_DISTANCES", 2)
    monkeypatch.setattr(_build, "ENTRIES_PER_PART", 1000)
    tables.Build(3).run(threads=2)
    assert [row[:7] for row in tables.stats()] == counts
    found = list(map(tables.probe, boards))
    assert [probe.result for probe in found] == [probe.result for probe in exact]
    assert any(probe.result == "win" and probe.plies is None for probe in found)
    assert all(a.plies in (None, b.plies) for a, b in zip(found, exact, strict=True))


def test_finished_games_and_refusals():
    assert tables.probe(Board("W:W46:B37,41")) == tables.Probe("loss", 0, {})
    with pytest.raises(ValueError, match="40 pieces"):
        tables.probe(Board())
    with pytest.raises(ValueError, match="tables build --pieces 4"):
        tables.probe(Board("W:W33,46:B4,5"))
    with pytest.raises(ValueError, match="only positions of dammen"):
        tables.probe(Board("W:WK1:BK32", "american"))
