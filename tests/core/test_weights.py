import json
import random

import pytest

from damcore import VARIANTS, Board, Engine, arrays
from damcore._system.container import read_container, write_container
from damcore._weights import SHIPPED
from tests import reference
from tests.cases import DATA, WOLDOUBY

INTERNATIONAL = SHIPPED / "international.weights"


def turned_round(board):
    last = reference.SIZES[board.variant] ** 2 // 2 + 1
    sides = [
        ",".join(
            f"{'K' * piece.king}{last - square}"
            for square, piece in board.piece_map().items()
            if piece.color == color
        )
        for color in (1, 0)
    ]
    return Board(f"{'BW'[board.turn]}:W{sides[0]}:B{sides[1]}", board.variant)


@pytest.mark.parametrize("variant", reference.SIZES)
def test_the_colours_are_scored_alike(variant):
    rng, engine = random.Random(1), Engine(hash_mb=1)
    for _ in range(100):
        board = reference.random_board(rng, rng.randint(2, 24), 0.2, variant)
        assert engine.evaluate(board) == engine.evaluate(turned_round(board))


def test_a_score_does_not_depend_on_the_positions_before_it():
    rng, engine = random.Random(2), Engine(hash_mb=1)
    boards = [reference.random_board(rng, rng.randint(2, 40), 0.3) for _ in range(30)]
    # One call updates the first layer from board to board, as the search does.
    assert list(arrays.evaluate(boards)) == [engine.evaluate(board) for board in boards]


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("international", "W:W31,33,35-39,42-44,47-49:B2-4,7-9,12-14,16,18,20"),
        ("american", "B:W21,22,24,25,27,28,30,32:B1,3,5,6,8,9,11,12,2"),
    ],
)
def test_a_man_up_reads_about_one(variant, fen):
    result = Engine(hash_mb=4).analyse(Board(fen, variant), depth=10)
    assert 0.6 < result.score < 1.6
    assert result.chances.win > 0.5 > 0.05 > result.chances.loss


@pytest.mark.parametrize("variant", reference.SIZES)
def test_shipped_networks_are_small_and_beat_counting(variant):
    from damcore.lab.match import Match

    assert (SHIPPED / f"{VARIANTS[variant]._network}.weights").stat().st_size < 2_500_000
    match = Match({"hash": 1}, {"hash": 1, "weights": "simple"}, games=20, depth=4, variant=variant)
    assert match.run(jobs=1).score > 0.7


def test_weights_of_format_version_1_open_and_score_as_they_did():
    engine = Engine(hash_mb=1, weights=DATA / "version-1" / "international.weights")
    boards = Board(), Board(WOLDOUBY), Board("B:WK46,33,28:BK5,12")
    units_per_man = 210
    assert [round(engine.evaluate(board) * units_per_man) for board in boards] == [2, -42, -34]


def rewritten(path, change):
    header, payload = read_container(INTERNATIONAL, "weights", 2, 1 << 24)
    change(header)
    write_container(path, "weights", header, bytes(payload))


def flipped(path):
    content = bytearray(INTERNATIONAL.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: None, "cannot read"),
        (lambda path: path.write_text("hello"), "not a damcore weights file"),
        (lambda path: path.write_bytes(INTERNATIONAL.read_bytes()[:5000]), "checksum"),
        (flipped, "checksum"),
        (lambda path: rewritten(path, lambda h: h.update(version=99)), "upgrade damcore"),
        (lambda path: rewritten(path, lambda h: h["network"].update(width=1024)), "does not fit"),
        (lambda path: rewritten(path, lambda h: h["network"].update(buckets=-1)), "not supported"),
        (lambda path: rewritten(path, lambda h: h["arrays"].pop()), "usable network"),
        (lambda path: rewritten(path, lambda h: h["scale"].update(units_per_man=0)), "scale"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, damage, cause):
    damage(tmp_path / "mine.weights")
    with pytest.raises(ValueError, match=cause) as refusal:
        Engine(hash_mb=1, weights=tmp_path / "mine.weights")
    assert "mine.weights" in str(refusal.value)


def test_the_weights_option(run):
    def analyse(*options):
        return run("damcore", "analyse", "--depth", 6, "--json", *options)

    shipped, named, simple = (
        json.loads(analyse(WOLDOUBY, *options).stdout)["lines"]
        for options in ([], ["--weights", INTERNATIONAL], ["--weights", "simple"])
    )
    assert shipped == named != simple
    refused = analyse("--variant", "american", "--weights", INTERNATIONAL)
    assert refused.returncode == 2
    assert "is for international, not for american" in refused.stderr
