import random

import pytest

from damcore import Board, Engine, draws, tables
from damcore.tables import _material, _solver, _store
from damcore.variants import VARIANTS
from tests import reference
from tests.cases import records

VARIANTS_WITH_TABLES = [name for name, variant in VARIANTS.items() if variant.has_tables]


def test_counts():
    expected = [tuple(map(int, row.values())) for row in records("endgame_counts.tsv")]
    assert {row[:7] for row in tables.stats()} == set(expected)


def test_longest_wins():
    cases = [(Board(c["fen"]), int(c["win_in_plies"])) for c in records("endgame_longest_wins.tsv")]
    assert len(cases) == 42
    for board, plies in cases:
        found = tables.probe(board)
        assert (found.result, found.plies) == ("win", plies)


def test_positions_of_either_colour_agree_with_their_best_move():
    rng = random.Random(1)
    for _ in range(1500):
        found = tables.probe(reference.random_board(rng, rng.randint(2, 4), 0.4))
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


@pytest.mark.parametrize("variant", VARIANTS_WITH_TABLES)
def test_the_shipped_tables_equal_a_fresh_build(variant, tmp_path, monkeypatch):
    """Compared unpacked, since the packed bytes depend on the version of zlib."""

    def unpacked():
        opened = _store.open_tables(VARIANTS[variant], 4)
        for material in list(opened.unopened):
            opened.open_shipped(material)
        files = opened.files
        return {file.path.is_relative_to(tmp_path) for file in files.values()}, {
            material: (file.header | {"payload": None}, list(map(file.page, range(file.pages))))
            for material, file in files.items()
        }

    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    are_own, shipped = unpacked()
    assert (are_own, len(shipped), tables.complete_pieces(variant)) == ({False}, 41, 4)
    tables.Build(4, variant=variant).run(threads=2)
    assert unpacked() == ({True}, shipped)


@pytest.mark.parametrize("variant", VARIANTS_WITH_TABLES)
def test_the_builder_without_distances_finds_the_same(variant, tmp_path, monkeypatch):
    """Five and six pieces are built this way. The two builders share no move logic."""
    rng = random.Random(2)
    boards = [reference.random_board(rng, 4, 0.5, variant) for _ in range(1500)]
    exact, counts = list(map(tables.probe, boards)), [row[:7] for row in tables.stats(variant)]
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    monkeypatch.setattr(_material, "MAX_PIECES_WITH_DISTANCES", 2)
    monkeypatch.setattr(_solver, "PAGES_PER_PART", 3)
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
    with pytest.raises(ValueError, match="tables build --pieces 5"):
        tables.probe(Board("W:W33,46,47:B4,5"))
    with pytest.raises(ValueError, match="--variant american"):
        tables.probe(Board("W:WK1,K2,K3:BK31,K32", "american"))
