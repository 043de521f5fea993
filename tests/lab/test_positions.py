import pytest

from damcore import Board
from damcore.lab.positions import is_heading, read_position

FEN = "W:W18,23,39:B30,38"


@pytest.mark.parametrize(
    ("line", "name", "best"),
    [
        (FEN, "", []),
        (f"{FEN};", "", []),
        (f"{FEN} # no. 3; bm is a secret", "no. 3; bm is a secret", []),
        (f'{FEN}; bm 39-33; id "one; #2"', "one; #2", ["39-33"]),
        (f"{FEN};ID “Coup Royal”;BM 39 - 33!, 18-12;", "Coup Royal", ["39-33", "18-12"]),
        (f'{FEN} bm 39-33; c0 "a remark"; acd 5 # short', "short", ["39-33"]),
        (f"12. {FEN}\tWhite wins", "White wins", []),
        (f'"{FEN}",win', "win", []),
        (f'[FEN "{FEN}"]; bm 39-33', "", ["39-33"]),
        (f"1;{FEN};3", "3", []),
        (f'7,"{FEN}",2-0', "2-0", []),
        (f'[FEN "{FEN}"] 1-1', "1-1", []),
        (f"{FEN},1-1", "1-1", []),
        (f"Diagram 3: {FEN} (wit wint)", "Diagram 3, (wit wint)", []),
        (f"{FEN} 1. 39-33", "1. 39-33", []),
        ("2. Wit: 18, 23, 39; Zwart: 30, 38; offer", "offer", []),
        (f"{FEN}; Amsterdam 1950", "Amsterdam 1950", []),
    ],
)
def test_a_line_is_read_as_people_write_it(line, name, best):
    position = read_position(line)
    assert (position.board, position.name) == (Board(FEN), name)
    assert list(map(str, position.best_moves)) == best


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nonsense # name", "bad FEN"),
        (f"{FEN}; bm 39-28", "bm: 39-28 is illegal"),
        (f"{FEN} en dam op 3", "bad FEN"),
        (f"{FEN},1O", "bad FEN"),
        (f"1,{FEN},3", "bad FEN"),
        (f"{FEN} {FEN}", "bad FEN"),
        ("W:W18,23;B30,38", "bad FEN"),
        (f"{FEN}; zwart aan zet", "contradicts the side to move"),
        (f"{FEN}; bm", "bm needs a move"),
        (f"{FEN}; bn 39-33", "unknown operation 'bn 39-33'"),
        (f"{FEN}; id x; best 39-33", "unknown operation 'best 39-33'"),
        (f'{FEN}; id "open; bm 39-33', "not closed"),
        (f"{FEN} # {'x' * 10_000}", "longer than 8,192"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_line_gets_its_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        read_position(line)


@pytest.mark.parametrize("line", ["number;position;note", "Opgaven, week 3", "Level 2:", "== A =="])
def test_a_heading_is_no_position(line):
    assert is_heading(line)
    assert not any(map(is_heading, ["not a fen", f"Opgave 3: {FEN}", "Stand: wit 25, zwart 12"]))


def test_which_moves_solve_a_position():
    def solutions(operations):
        position = read_position(FEN + operations)
        return [str(move) for move in position.board.legal_moves if position.is_solved_by(move)]

    assert solutions("") == []
    assert solutions("; bm 39-33") == ["39-33"]
    assert set(solutions("; am 39-33")) == set(map(str, Board(FEN).legal_moves)) - {"39-33"}
