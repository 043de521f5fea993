"""The other games of the 10x10 board, by Hub, UCI and DXP."""

import pytest

from damcore import Board
from damcore.lab.match import Match
from damcore.protocols import HubEngine
from damcore.protocols._hub import Hub
from damcore.protocols._hub_syntax import read_arguments, square_letters
from damcore.protocols._uci import Uci
from tests.protocols.clients import Conversation

# A position, and the best move there, which in dammen is illegal or loses.
TELLING = {
    "frisian": ("W:W28:B18", "28x8x18"),
    "frysk": ("W:W28:B18", "28x8x18"),
    "killer": ("W:WK46:BK28", "46x23x28"),
    "breakthrough": ("W:W6,33:B41,22", "6-1"),
    "antidraughts": ("W:W33:B22", "33-28"),
}
NAMES = {name: name for name in TELLING} | {
    "bt": "breakthrough",
    "losing": "antidraughts",
    "Frysk!": "frysk",
}


@pytest.mark.parametrize(("name", "variant"), NAMES.items())
def test_hub(name, variant):
    hub, (fen, move) = Conversation(Hub), TELLING[variant]
    position = square_letters(Board(fen, variant))
    hub.send(f"set-param name=variant value={name}", f"pos pos={position}")
    hub.send("level depth=4", "go think")
    *_, info, done = hub.until("done")
    hub.finish()
    assert read_arguments(done[5:])["move"] == move
    assert float(read_arguments(info[5:])["score"]) > 99


def test_hub_declares_the_names_that_scan_uses():
    hub = Conversation(Hub)
    hub.send("hub")
    [declared] = [line for line in hub.until("wait") if "name=variant" in line]
    hub.finish()
    assert 'values="normal american frisian frysk killer bt losing"' in declared


@pytest.mark.parametrize(("name", "variant"), NAMES.items())
def test_uci(name, variant):
    uci, (fen, move) = Conversation(Uci), TELLING[variant]
    uci.send(f"setoption name UCI_Variant value {name}", f"position fen {fen}", "go depth 4")
    *_, info, best = uci.until("bestmove")
    uci.finish()
    assert best.split()[1] == str(Board(fen, variant).parse_hub_move(move))
    assert " score mate 1 " in info


def test_another_engine_is_told_the_game(program):
    with HubEngine([program("damcore"), "hub", "--hash", "1"]) as other:
        fen, move = TELLING["antidraughts"]
        found = other.analyse(Board(fen, "antidraughts"), depth=4)
        assert (found.best_move.hub(), found.plies_to_win) == (move, 2)
        board = Board("W:WK35,46:B1:+0+335", "frisian")
        with pytest.raises(ValueError, match="Hub cannot pass on the count of king moves"):
            other.analyse(board, depth=1)


def test_a_game_by_dxp(program):
    follower = f"dxp:{program('damcore')} dxp --connect {{port}} --variant frisian --hash 1"
    opening = Board("W:W28:B9,18", "frisian")
    match = Match({"hash": 1}, follower, games=2, time=0.01, variant="frisian", openings=[opening])
    assert not any(game.forfeited for game in match.play(1))
