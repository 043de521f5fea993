import itertools
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from damcore import Board, pdn
from damcore._weights import Scale, save_weights
from damcore.lab._entrants import dxp_control, read_description
from damcore.lab._openings import balanced_openings
from damcore.lab.games_file import GamesFile
from damcore.lab.match import Match, Sprt
from damcore.play._clock import TimeControl
from damcore.protocols.dxp import _client
from damcore.protocols.dxp._link import Address, connect
from tests.cluster import dask_cluster  # noqa: F401
from tests.protocols.clients import (
    PATIENCE,
    SHORT_WIN,
    DxpPeer,
    dxp_listener,
    free_port,
    has_ended,
    wait_for,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


def faulty(*arguments):
    script = Path(__file__).with_name("faulty_engine.py")
    return "hub:" + shlex.join([sys.executable, "-S", str(script), *map(str, arguments)])


@pytest.fixture
def patient_dxp(monkeypatch):
    monkeypatch.setattr(_client, "CONFIRMATION_SECONDS", PATIENCE)


def records(games):
    return sorted((game.number, game.result, str(game.board.move_stack)) for game in games)


def untrained_network(path):
    import numpy as np

    from damcore.lab.training.parameters import new_parameters, quantised

    arrays = quantised("international", new_parameters(256, np.random.default_rng(1)))
    save_weights(path, "international", arrays, Scale(), {})
    return path


@pytest.mark.parametrize("variant", ["international", "american"])
def test_each_opening_is_played_with_both_colours_and_depth_tells(variant):
    match = Match("depth=6", {"depth": 1}, games=7, variant=variant)
    games = list(match.play(1))
    assert [game.white for game in games] == [*match.names] * 4
    openings = [str(game.board.move_stack[:6]) for game in games]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == 4
    assert all(game.board.outcome().result == game.result for game in games)
    standing = match.standing
    assert (standing.games, sum(standing.pairs), standing.forfeits) == (8, 4, [0, 0])
    assert standing.elo > 0
    assert standing.elo_interval[0] < standing.elo


def test_openings_are_different_quiet_and_seeded():
    def some(seed):
        return list(itertools.islice(balanced_openings("american", "fmjd", seed), 40))

    assert len({board.fen() for board in some(1) if not board.must_capture}) == 40
    assert some(1) == some(1) != some(2)


def test_a_seed_gives_the_same_openings_whatever_network_is_shipped():
    openings = itertools.islice(balanced_openings("international", "fmjd", 1), 30)
    assert (
        " ".join(map(str, list(openings)[-1].move_stack)) == "32-27 19-24 33-29 24x33 39x28 20-24"
    )


def test_the_games_do_not_depend_on_the_number_of_processes():
    match = Match("level=2", "level=1", games=4, depth=2)
    assert records(match.play(1)) == records(match.play(2))


@pytest.mark.parametrize(("depths", "verdict"), [((5, 1), "H1"), ((1, 5), "H0")])
def test_the_sprt_ends_a_match(depths, verdict):
    engines = ({"depth": depth} for depth in depths)
    standing = Match(*engines, games=1000, sprt=Sprt(-200, 200)).run(1)
    assert (standing.verdict, standing.games < 40) == (verdict, True)


def test_descriptions_are_read_as_people_type_them():
    assert read_description(" damcore ") == {}
    expected = {"level": "3", "time": "0,5", "name": "My engine"}
    assert read_description("damcore:level=3, time=0,5 name=My engine") == expected


@pytest.mark.parametrize(
    ("engine", "options", "message"),
    [
        ("scan", {}, "neither a setting"),
        ("dept=3", {}, "is the limit depth meant"),
        ("levle=3", {}, "there is no setting 'levle'"),
        ("depth=0", {}, "depth must be"),
        ("variant=american", {}, "set for the match"),
        ("", {"clock": "fast"}, "not a clock"),
        ("hub:", {}, "command is empty"),
        ("hub:no-such-engine", {}, "cannot start no-such-engine"),
        ({"engine": faulty("crash"), "book": False}, {}, "has no parameter book"),
        (faulty("crash"), {"variant": "american"}, "does not play the variant"),
        ("dxp:engine {port}", {"depth": 3}, "DXP has no limit on depth"),
        ("dxp:./engine -c", {}, "must name the port"),
        ("", {"openings": [Board("W:W46:B41,37")]}, "is a finished game"),
    ],
)
def test_a_bad_set_up_is_an_error_not_a_forfeit(engine, options, message):
    with pytest.raises(ValueError, match=message):
        Match(engine, "", timeout=PATIENCE, **options).run(1)


@pytest.mark.parametrize(
    ("fault", "options", "reasons"),
    [
        ("crash", {"timeout": PATIENCE}, {"crash"}),
        ("illegal", {"timeout": PATIENCE}, {"illegal_move"}),
        ("empty", {"timeout": PATIENCE}, {"illegal_move"}),
        # These never answer, so a slow machine changes nothing.
        ("mute", {"timeout": 0.2}, {"hang"}),
        ("flood", {"timeout": 0.3}, {"hang"}),
        ("hang", {"clock": "0.2", "timeout": PATIENCE}, {"time"}),
    ],
)
def test_a_faulty_engine_forfeits_and_the_match_goes_on(fault, options, reasons):
    match = Match("depth=1", faulty(fault), games=2, **options)
    games = list(match.play(1))
    assert {game.reason for game in games} == reasons
    assert [game.detail.count(match.names[1]) for game in games] == [1, 1]
    assert (match.standing.wins, match.standing.forfeits) == (2, [0, 2])


def test_a_hub_engine_plays_without_book_and_tables_unless_asked(tmp_path):
    heard = tmp_path / "heard"
    engine = {"engine": faulty("listen", heard), "bb-size": 4}
    Match("depth=1", engine, games=2, timeout=PATIENCE).run(1)
    assert heard.read_text().splitlines()[:4] == [
        *("hub", "set-param name=book value=false", "set-param name=bb-size value=4", "init")
    ]


def test_hub_against_dxp(program):
    damcore = shlex.quote(program("damcore"))
    hub = {"engine": f"hub:{damcore} hub", "tt-size": 16, "depth": 4}
    dxp = f"dxp:{damcore} dxp --connect {{port}} --hash 1"
    match = Match(hub, dxp, games=2, clock="60+1", timeout=PATIENCE, openings=[Board(SHORT_WIN)])
    assert [(game.result, game.board.ply) for game in match.play(1)] == [("2-0", 3)] * 2


@pytest.mark.parametrize(
    ("limits", "seconds", "moves"),
    [
        ({"time": 1}, 60, 60),
        ({"time": 0.05}, 6, 120),
        ({"time": 0.001}, 6, 999),
        ({"clock": "60+0.5"}, 90, None),
        ({"clock": "40/100"}, 102, 40),
    ],
)
def test_limits_become_minutes_and_moves_for_dxp(limits, seconds, moves):
    control = dxp_control(TimeControl.read(limits))
    assert (control.period, control.period_moves, control.increment) == (seconds, moves, 0)


def test_a_running_dxp_engine_plays_all_games(program, patient_dxp):
    with dxp_listener(program("damcore"), "--time", "0.001", "--level", "1") as (_, port):
        standing = Match("depth=6", f"dxp:{port}", games=2, clock="600", timeout=PATIENCE).run()
    assert (standing.wins, standing.forfeits) == (2, [0, 0])


def test_a_dxp_engine_may_resign_and_come_back_after_a_crash(patient_dxp):
    port = free_port()

    def misbehave():
        for replies in (["M0000010200", "E10", "E20"], [None], [None]):
            with closing(connect(Address("127.0.0.1", port), 60)) as link:
                peer = DxpPeer(link._connection)
                for reply in replies:
                    while not peer.receive().startswith("R"):
                        pass
                    if reply:
                        peer.send(f"A{'x':32}0", reply)
                        peer.receive()
                        peer.send("E00") if reply[0] == "M" else None

    threading.Thread(target=misbehave, daemon=True).start()
    match = Match("depth=1", f"dxp-listen:{port}", games=6, clock="600", timeout=PATIENCE)
    reasons = [game.reason for game in match.play()]
    assert reasons == ["illegal_move", "resignation", "illegal_move", "crash", "crash", "crash"]


def test_the_command_reports_and_writes_its_games(run_here, tmp_path):
    openings, output = tmp_path / "openings.txt", tmp_path / "games.pdn"
    openings.write_text(f"{SHORT_WIN}\r\nnonsense\r\nW:W31-50:B1-20\r\n", "utf-16", newline="")
    options = ["--games", 4, "--depth", 4, "--openings", openings, "-j", 1, "-A", 'name=The "new"']
    ended = run_here("damcore", "match", "damcore", "damcore", *options, "-o", output, "--json")
    assert (ended.returncode, "line 2" in ended.stderr) == (1, True)
    result = json.loads(ended.stdout)
    assert (result["games"], result["pairs"], result["elo"]) == (4, [0, 0, 2, 0, 0], 0)
    games = list(pdn.read_games(output))
    assert [game.tags["White"] for game in games] == ['The "new"', "damcore"] * 2
    assert [game.end("fmjd").outcome().result for game in games] == [game.result for game in games]
    refused = run_here(
        "damcore", "match", "damcore", "damcore", "-o", tmp_path / "none" / "games.pdn"
    )
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)


def short_match(path, games=2):
    match = Match("", "", games=games, depth=4, openings=[Board(SHORT_WIN)], draw_rules="club")
    return list(match.play(1, file=GamesFile(path, "test")))


@pytest.mark.parametrize("ending", ["", " *", " 1-0\r\n"])
def test_games_are_added_to_what_is_there(tmp_path, ending):
    path, earlier = tmp_path / "club.pdn", f'[White "Andr\xe9"]\r\n1. 32-28 19-23{ending}'
    path.write_bytes(earlier.encode("cp1252"))
    short_match(path, 4)
    short_match(path, 2)
    assert path.read_bytes().startswith(earlier.encode("cp1252"))
    first, *games = pdn.read_games(path, encoding="cp1252")
    assert (len(first.moves), [game.tags["Round"] for game in games]) == (2, list("123412"))
    assert {game.tags["DrawRules"] for game in games} == {"club"}


def test_a_file_that_added_games_would_damage_is_refused(tmp_path):
    (tmp_path / "wide.pdn").write_text("1. 32-28 *", "utf-16")
    with pytest.raises(ValueError, match="UTF-16"):
        GamesFile(tmp_path / "wide.pdn", "test")


@posix_only
def test_a_full_disk_keeps_the_earlier_games_whole(run, tmp_path):
    import resource

    path = tmp_path / "games.pdn"
    short_match(path)
    earlier = path.read_bytes()

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(earlier) + 50,) * 2)

    options = ["depth=1", "depth=1", "-j", 1, "-o", path]
    ended = run("damcore", "match", *options, preexec_fn=leave_little_room)
    assert (ended.returncode, path.read_bytes()) == (2, earlier)
    assert "games are added to it" in ended.stderr


@posix_only
def test_a_pipe_gets_all_the_games(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        text = pool.submit(pipe.read_text)
        short_match(pipe)
        assert text.result().count("[Round") == 2


def test_the_games_are_never_written_over_an_input(run_here, tmp_path):
    network = untrained_network(tmp_path / "my.weights")
    content = network.read_bytes()
    ended = run_here("damcore", "match", f"weights={network}", "damcore", "-o", network)
    assert (ended.returncode, "is the input file" in ended.stderr) == (2, True)
    assert network.read_bytes() == content


@posix_only
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_an_interrupted_match_keeps_its_games_and_leaves_no_engine(program, tmp_path, ending):
    output, pids, openings = (tmp_path / name for name in ("games.pdn", "pids", "openings"))
    # In the first game the faulty engine is captured before it can hang.
    openings.write_text("W:W28:B23\n")
    command = [program("damcore"), "match", "damcore", faulty("hang", pids), "--json", "-j", "2"]
    command += ["--games", "2", "--timeout", "100", "--openings", openings, "-o", output]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as match:
        wait_for(lambda: output.exists() and pids.exists() and pids.read_text())
        match.send_signal(getattr(signal, ending))
        printed, errors = match.communicate(timeout=60)
    wait_for(lambda: has_ended(int(pids.read_text())))
    assert ([game.result for game in pdn.read_games(output)], errors) == (["2-0"], b"")
    if ending == "SIGTERM":
        assert (match.returncode, json.loads(printed)["games"]) == (130, 1)


def test_workers_need_not_have_the_weights_file(tmp_path, dask_cluster):  # noqa: F811
    network = untrained_network(tmp_path / "my.weights")
    match = Match({"weights": network}, "weights=simple", games=2, depth=2)
    at_home = records(match.play(1))
    network.unlink()
    assert records(match.play(scheduler=dask_cluster.address)) == at_home
    assert records(Match("", "weights=simple", games=2, depth=2).play(1)) != at_home


def test_a_cluster_plays_the_same_games_though_a_worker_dies(program, tmp_path, dask_cluster):  # noqa: F811
    output = tmp_path / "games.pdn"
    command = [program("damcore"), "match", "nodes=2000", "nodes=500", "--games", "12", "--json"]
    command += ["--adjudicate", "4"]
    command += ["--scheduler", dask_cluster.address, "-o", output]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as match:
        wait_for(output.exists)
        dask_cluster.kill_a_worker()
        result = json.loads(match.communicate(timeout=200)[0])
    assert (match.returncode, result["games"], result["forfeits"]) == (0, 12, [0, 0])
    at_home = [
        game.board.move_stack
        for game in Match("nodes=2000", "nodes=500", games=4, adjudicate=4).play(1)
    ]
    by_round = {int(game.tags["Round"]): game.moves for game in pdn.read_games(output)}
    assert [by_round[number] for number in range(1, 5)] == at_home
