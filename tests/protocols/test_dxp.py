import json
import socket
import threading
import time
from contextlib import closing, contextmanager
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damcore import BLACK, Board, Engine, pdn
from damcore.play._settings import Settings
from damcore.protocols._hub_syntax import square_letters
from damcore.protocols.dxp import _link
from damcore.protocols.dxp._link import Address, Link
from damcore.protocols.dxp._messages import GameRequest, MoveMessage, minutes_text, read_message
from damcore.protocols.dxp._session import DxpSession
from tests.commands.running import posix_only
from tests.protocols.clients import SHORT_WIN, DxpPeer, dxp_listener


@contextmanager
def session(requests=(), move_time=0.01, gap=0, **options):
    """Yields the other side of the connection, with the games reported in `.games`."""
    ours, theirs = socket.socketpair()
    peer, errors = DxpPeer(theirs), []
    peer.games, peer.errors = [], errors
    engine = DxpSession(
        Settings(hash=1, book=False, **options),
        lambda _: None,
        peer.games.append,
        requests,
        move_time,
    )

    def serve():
        with closing(Link(ours)) as link:
            try:
                engine.run(link)
            except Exception as error:
                errors.append(error)

    with pytest.MonkeyPatch.context() as patch, theirs:
        patch.setattr(_link, "GAP_SECONDS", gap)
        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        yield peer
        theirs.close()
        thread.join(60)
    assert not thread.is_alive()
    assert requests or not errors


def request(color, fen=None, minutes="001", moves="000"):
    start = f"B{square_letters(Board(fen)).replace('b', 'z').replace('B', 'Z')}" if fen else "A"
    return f"R01{'tester':32}{color}{minutes}{moves}{start}"


def begin(peer, *arguments, **options):
    peer.send(request(*arguments, **options))
    answer = peer.receive()
    assert (answer[:8], len(answer), answer[-1]) == ("Adamcore", 34, "0")


def their_move(peer, board):
    board.push(board.parse_hub_move(read_message(peer.receive()).move))


def our_move(peer, board, move=None):
    peer.send(MoveMessage.of(board.push(move or board.legal_moves[0]), 0).text())


def test_messages_have_their_fixed_layout():
    assert read_message("M001205250422122320") == MoveMessage(12, "5x25x22x12x23x20")
    assert MoveMessage(12, "5x25x22x12x23x20").text() == "M001205250422122320"
    text = request("Z", "B:WK1,30:B7,K50", "0.5", "075")
    assert read_message(text)[:4] == ("tester", BLACK, 0.5, 75)
    assert read_message(text).text() == text
    assert [minutes_text(m) for m in (0, 0.01, 0.3, 2, 9.99, 12.7, 5000)] == [
        *("000", "0.1", "0.3", "002", "9.9", "012", "999")
    ]


def test_addresses_default_to_loopback():
    texts = ["", "80", ":80", "box", "box:80", "[::1]:80"]
    assert [str(Address.read(text)) for text in texts] == [
        *("127.0.0.1:27531", "127.0.0.1:80", "127.0.0.1:80", "box:27531", "box:80", "[::1]:80")
    ]
    with pytest.raises(ValueError, match="not an address"):
        Address.read("70000")


@pytest.mark.parametrize("ponder", [False, True])
def test_a_set_up_position_is_won_and_the_end_confirmed(ponder):
    with session(move_time=None, ponder=ponder) as peer:
        begin(peer, "W", SHORT_WIN, "000")
        assert peer.receive()[5:] == "393300"
        peer.send("Cwell played", "M000038290133")
        assert peer.receive()[5:] == "2325022930"
        peer.send("E10")
        assert peer.receive() == "E00"
    assert [(game.black, game.result) for game in peer.games] == [("tester", "2-0")]


@pytest.mark.parametrize(("end", "result"), [("E10", "0-2"), ("E20", "1-1"), ("E31", "2-0")])
def test_any_end_is_acknowledged_without_a_reason(end, result):
    with session() as peer:
        begin(peer, "Z")
        peer.send(end)
        assert peer.receive() == f"E0{end[2]}"
    assert [game.result for game in peer.games] == [result]


def test_it_ends_a_lost_game_and_plays_the_next():
    with session() as peer:
        begin(peer, "W", "W:W46:B41,37")
        assert peer.receive() == "E10"
        peer.send("E30")
        begin(peer, "W", minutes="0.5")
        their_move(peer, Board())


def test_a_follower_claims_a_lone_king_draw_only_if_the_initiator_does_not():
    board = Board("W:WK46:BK1", draw_rules="club")
    with session(move_time=0.001, draw_rules="club") as peer:
        begin(peer, "W", board.fen())
        while (message := peer.receive()).startswith("M"):
            board.push(read_message(message).move)
            our_move(peer, board, Engine(hash_mb=1).analyse(board, depth=4).best_move)
    assert (message, board.ply > 2) == ("E20", True)


@pytest.mark.parametrize("ponder", [False, True])
def test_take_backs(ponder):
    board = Board()
    with session(ponder=ponder) as peer:
        begin(peer, "Z")
        for _ in range(3):
            our_move(peer, board)
            their_move(peer, board)
        peer.send("B009W", "B000W", "B002Z")
        assert [peer.receive() for _ in range(3)] == ["K2", "K2", "K0"]
        for _ in range(3):
            board.pop()
        their_move(peer, board)
        peer.send("E00")
        assert peer.receive() == "E00"
    assert peer.games[0].board.move_stack == board.move_stack


def test_a_take_back_or_an_end_interrupts_a_long_thought():
    with session(move_time=None) as peer:
        begin(peer, "Z", minutes="999")
        peer.send("M0000322800", "B001W", "M0000312600", "E11")
        assert [peer.receive(), peer.receive()] == ["K0", "E01"]
    assert [str(move) for move in peer.games[0].board.move_stack] == ["31-26"]


def test_bad_requests_are_refused_and_other_nonsense_ignored():
    good = request("W")
    with session() as peer:
        peer.send("M0000322800", "E00", "K0", "X", "M12", "C" + "x" * 100_000, "\xff")
        for bad, code in [
            (good.replace("R01", "R02"), "1"),
            (good[:20], "2"),
            (good + "x" * 500, "2"),
            (good[:-1] + "BW" + "w" * 50, "2"),
        ]:
            peer.send(bad)
            assert peer.receive()[-1] == code
        begin(peer, "Z")
        peer.send(good)
        assert peer.receive()[-1] == "2"


def test_an_illegal_move_is_explained_and_ends_the_game():
    with session() as peer:
        begin(peer, "Z")
        peer.send("M0000322200")
        assert peer.receive().startswith("Cerror: 32-22")
        assert peer.receive() == "E00"
        begin(peer, "Z")


def test_consecutive_messages_are_kept_apart():
    with session(gap=0.1) as peer:
        began = time.monotonic()
        begin(peer, "W")
        peer.receive()
        assert time.monotonic() - began >= 0.1


def test_an_initiator_stops_at_the_move_limit_and_reports_a_refusal():
    board = Board()
    with session((GameRequest("us", BLACK, 1, 1, None),) * 2) as peer:
        assert peer.receive() == f"R01{'us':32}Z001001A"
        peer.send(f"A{'them':32}0")
        their_move(peer, board)
        our_move(peer, board)
        assert peer.receive() == "E00"
        peer.send("E00")
        assert peer.receive().startswith("R01")
        peer.send(f"A{'them':32}3")
    assert [game.reason for game in peer.games] == ["move_limit"]
    assert [str(error) for error in peer.errors] == ["them refused the game: no games"]


messages = st.sampled_from(
    [
        *(request(color, fen) for color in "WZ" for fen in (None, SHORT_WIN, "B:WK1:BK50")),
        *("M0000322800", "M0000192300", "M000038290133", "M0000999900", "M00003228"),
        *("E00", "E10", "E30", "B001W", "B001Z", "B002W", "B", "K0", "Chello", f"A{'x':32}0"),
    ]
) | st.text(st.characters(min_codepoint=0, max_codepoint=255), max_size=200).map("?{}".format)


@settings(max_examples=80)
@given(st.lists(messages, min_size=3, max_size=20), st.booleans())
def test_after_any_messages_a_new_game_can_be_played(sent, ponder):
    with session(move_time=None, ponder=ponder) as peer:
        peer.send(*sent, "E00", request("W", "W:W28:B23"))
        while peer.receive()[5:] != "28190123":
            pass


def test_two_commands_play_each_other_and_the_listener_stays(program, run, tmp_path):
    with dxp_listener(program("damcore"), "--time", "0.001") as (listener, port):
        with socket.create_connection(("127.0.0.1", port)) as visitor:
            DxpPeer(visitor).send(request("Z"))
            DxpPeer(visitor).receive()
        assert "tester - damcore" in listener.stdout.readline()
        options = ["--games", "2", "--fen", SHORT_WIN, "--time", "1", "--ponder", "--json"]
        ended = run("damcore", "dxp", "--connect", port, "-o", tmp_path / "games.pdn", *options)
        assert (ended.returncode, listener.poll()) == (0, None)
    first, second = map(json.loads, ended.stdout.splitlines())
    assert (first["moves"], first["result"]) == (["39-33", "38x29", "23x25"], "2-0")
    assert second["fen"] == SHORT_WIN
    saved = [(g.result, list(map(str, g.moves))) for g in pdn.read_games(tmp_path / "games.pdn")]
    assert saved == [(game["result"], game["moves"]) for game in (first, second)]


@posix_only
@pytest.mark.parametrize("ending", [["E10"], []], ids=["ended", "broken off"])
def test_a_game_that_cannot_be_saved_is_an_error_and_costs_no_other(program, tmp_path, ending):
    import resource

    (path := tmp_path / "games.pdn").write_text("1. 32-28 *\n")
    little_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (50, 50))
    with dxp_listener(program("damcore"), "-o", path, preexec_fn=little_room) as (listener, port):
        with socket.create_connection(("127.0.0.1", port)) as visitor:
            begin(DxpPeer(visitor), "Z")
            DxpPeer(visitor).send(*ending)
        assert listener.wait(60) == 2
        assert "games.pdn: File too large" in listener.stderr.read()
    assert path.read_text() == "1. 32-28 *\n"


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ended = run("damcore", "dxp", taken.getsockname()[1])
    assert ended.returncode == 2
    assert ended.stderr.startswith("error: cannot listen on 127.0.0.1:")
