import random

import pytest

from damcore import Board, Engine, draws, tables
from damcore.tables import _material, _results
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
    king_moves, lone_king, *_ = draws.search_limits(draws.rule_set("international", rules))
    for row in tables.stats():
        pieces = sum(row[:4])
        assert row.longest_win < king_moves
        if row.white_kings and row.black_kings:
            assert row.longest_win <= lone_king[pieces - 1]


@pytest.fixture(scope="module", params=["international", "american"])
def four_pieces(request, tmp_path_factory):
    """The variant, and a folder with its tables."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DAMCORE_TABLES", str(tmp_path_factory.mktemp("four")))
        tables.Build(4, variant=request.param).run(threads=2)
        return request.param, tables.folder()


@pytest.mark.parametrize("four_pieces", ["international"], indirect=True)
def test_the_published_figures_for_four_pieces(four_pieces, monkeypatch):
    monkeypatch.setenv("DAMCORE_TABLES", str(four_pieces[1]))
    expected = {tuple(map(int, row.values())) for row in records("endgame_counts.tsv")}
    assert {row[:7] for row in tables.stats()} == expected
    for case in records("endgame_longest_wins.tsv"):
        assert tables.probe(Board(case["fen"])).plies == int(case["win_in_plies"])


def test_the_builder_without_distances_finds_the_same(four_pieces, tmp_path, monkeypatch):
    """Five and six pieces are built this way. The two builders share no move logic."""
    (variant, folder), rng = four_pieces, random.Random(2)
    monkeypatch.setenv("DAMCORE_TABLES", str(folder))
    boards = [reference.random_board(rng, 4, 0.5, variant) for _ in range(1500)]
    exact, counts = list(map(tables.probe, boards)), [row[:7] for row in tables.stats(variant)]
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    monkeypatch.setattr(_material, "MAX_PIECES_WITH_DISTANCES", 2)
    monkeypatch.setattr(_results, "PAGES_PER_PART", 3)
    build, told = tables.Build(4, variant=variant), []
    build.run(2, lambda positions, _name: told.append(positions))
    assert sum(told) == build.positions
    assert [row[:7] for row in tables.stats(variant)] == counts
    found = list(map(tables.probe, boards))
    assert [probe.result for probe in found] == [probe.result for probe in exact]
    assert all(a.plies in (None, b.plies) for a, b in zip(found, exact, strict=True))

    won = next(
        b
        for b, probe in zip(boards, found, strict=True)
        if probe.result == "win" and not probe.plies and not b.must_capture
    )
    analysis = Engine(hash_mb=1).analyse(won, depth=1)
    assert analysis.score > 5
    assert analysis.plies_to_win or (analysis.proof is None and analysis.chances.win < 1)


def test_finished_games_and_refusals():
    assert tables.probe(Board("W:W46:B37,41")) == tables.Probe("loss", 0, {})
    with pytest.raises(ValueError, match="40 pieces"):
        tables.probe(Board())
    with pytest.raises(ValueError, match="tables build --pieces 4"):
        tables.probe(Board("W:W33,46:B4,5"))
    with pytest.raises(ValueError, match="--variant american"):
        tables.probe(Board("W:WK1:BK32", "american"))
