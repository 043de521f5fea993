import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from damcore_support.files import append_whole, written_whole

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and locks")


def write(path, text, **options):
    with written_whole(path, **options) as file:
        file.write(text)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_other_content_is_kept_beside_the_new_file(tmp_path):
    path = tmp_path / "club.pdn"
    path.touch()
    write(path, "first", keep_old=True)
    write(path, "first", keep_old=True)
    assert contents(tmp_path) == {"club.pdn": "first"}
    for text, backup in (("second", "club.pdn.bak"), ("third", "club.pdn.2.bak")):
        with pytest.warns(UserWarning, match=f"kept as {backup}"):
            write(path, text, keep_old=True)
    expected = {"club.pdn": "third", "club.pdn.bak": "first", "club.pdn.2.bak": "second"}
    assert contents(tmp_path) == expected


@posix_only
def test_a_killed_run_is_cleared_up_and_a_live_one_is_left_alone(tmp_path):
    killed = """import os
from damcore_support.files import written_whole
with written_whole("a"):
    os.kill(os.getpid(), 9)"""
    subprocess.run([sys.executable, "-c", killed], cwd=tmp_path)
    (left,) = tmp_path.iterdir()
    (tmp_path / ".download.partial").write_text("not ours")
    with written_whole(tmp_path / "b") as live:
        assert not left.exists()
        live.write("slow")
        write(tmp_path / "b", "quick")
    assert contents(tmp_path) == {"b": "slow", ".download.partial": "not ours"}


@pytest.mark.parametrize(
    ("before", "gap"),
    [(b"", b""), (b"cut sho", b"\n\n"), (b"a\n", b"\n"), (b"a\r\n\r\n", b""), (b"a\n\n\n", b"")],
)
def test_a_record_is_added_behind_a_gap(tmp_path, before, gap):
    (path := tmp_path / "games").write_bytes(before)
    append_whole(path, "Zoë\n", "\n\n")
    assert path.read_bytes() == before + gap + "Zoë\n".encode()


def test_nothing_is_added_to_a_file_that_it_would_damage(tmp_path):
    (path := tmp_path / "games").write_text("a game", "utf-16")
    with pytest.raises(ValueError, match="UTF-16"):
        append_whole(path, "more")
    assert path.read_text("utf-16") == "a game"
    path.write_bytes(b"a long header " * 500 + bytes(9))
    with pytest.raises(ValueError, match="binary"):
        append_whole(path, "more")


def test_several_writers_add_to_one_file(tmp_path):
    records = [f"{number:05}" * 5000 for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda record: append_whole(tmp_path / "games", record), records))
    assert sorted((tmp_path / "games").read_text().split("\n")) == records


@posix_only
def test_a_full_disk_leaves_what_there_was(tmp_path):
    (tmp_path / "games").write_text("one\n")
    script = """import resource
from damcore_support.files import append_whole
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
append_whole("games", "two" * 100)"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert b"File too large: 'games'" in ran.stderr
    assert contents(tmp_path) == {"games": "one\n"}


def test_a_device_is_written_to_and_not_replaced():
    append_whole(os.devnull, "text")
    write(os.devnull, "text", keep_old=True)
    assert not os.path.isfile(os.devnull)


@posix_only
def test_a_terminal_gets_no_control_characters():
    screen, terminal = os.openpty()
    append_whole(os.ttyname(terminal), "a\x1b[2J")
    with written_whole(os.ttyname(terminal), "wb") as file:
        file.write("é\x9b.".encode())
    shown = b""
    while not shown.endswith(b"."):
        shown += os.read(screen, 100)
    os.close(screen)
    os.close(terminal)
    assert shown.decode() == "a?[2Jé?."
