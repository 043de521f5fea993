"""Run with `pytest bench`, on an idle machine."""

import pytest
from workloads import WALK_DEPTH, perft_cases, walk

import damcore
from damcore.lab.benchmark import standard_positions

CASES = {f"{case.variant} {case.name}": case for case in perft_cases()}
POSITIONS = {position.name: position.board for position in standard_positions()}
DEPTHS = (8, 12, 16, 20)


@pytest.mark.parametrize("name", CASES)
def test_perft(benchmark, name):
    case = CASES[name]
    board = damcore.Board(case.fen, case.variant)
    leaves = benchmark.pedantic(damcore.perft, (board, len(case.leaves)), rounds=1)
    assert leaves == case.leaves[-1]


def test_tree_walk(benchmark):
    board = damcore.Board()
    assert benchmark(walk, board, WALK_DEPTH) == damcore.perft(board, WALK_DEPTH)


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("name", POSITIONS)
def test_time_to_depth(benchmark, name, depth):
    engine, board = damcore.Engine(table_pieces=0), POSITIONS[name]
    benchmark.group = f"time to depth: {name}"
    result = benchmark.pedantic(
        lambda: engine.analyse(board, depth=depth), setup=engine.clear, rounds=3
    )
    benchmark.extra_info["nodes"] = result.nodes
    assert result.depth == depth
